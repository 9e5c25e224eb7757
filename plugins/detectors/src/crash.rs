//! The two ways in which Android ends an app: an uncaught exception, and a main thread that does not respond.

use seedwalk_sdk::{Alert, Context, Detector, NoOptions, Owner, Plugin, Result, Transition};

use crate::cause;

seedwalk_sdk::options! {
    /// Options of [`Crashes`].
    pub struct CrashOptions {
        /// How many of the app's frames tell causes apart. With more than one, a fault is reported for each caller.
        #[schemars(range(min = 1, max = 100))]
        frames: usize = 1,
    }
}

/// The `crash` detector.
pub struct Crashes(CrashOptions);

impl Plugin for Crashes {
    const NAME: &str = "crash";
    const ABOUT: &str = "Uncaught exceptions";
    type Options = CrashOptions;

    fn new(options: CrashOptions, _: &Context) -> Result<Self> {
        Ok(Self(options))
    }
}

impl Detector for Crashes {
    fn check(&mut self, transition: &Transition<'_>) -> Result<Vec<Alert>> {
        let step = transition.step;
        let alerts = step.effects.crash.iter().map(|crash| Alert {
            details: crash.to_string(),
            host_limit: crash.host_limit.clone(),
            offline: crash.offline,
            ..cause::alert(&crash.chain, self.0.frames, &step.action)
        });
        Ok(alerts.collect())
    }
}

/// The `not-responding` detector.
pub struct NotResponding;

impl Plugin for NotResponding {
    const NAME: &str = "not-responding";
    const ABOUT: &str = "A main thread that stops responding";
    type Options = NoOptions;

    fn new(_: NoOptions, _: &Context) -> Result<Self> {
        Ok(Self)
    }
}

impl Detector for NotResponding {
    fn check(&mut self, transition: &Transition<'_>) -> Result<Vec<Alert>> {
        let Some(hang) = &transition.step.effects.hang else { return Ok(Vec::new()) };
        // A busy thread is caught at a different place each time. The call that never returned is always the same.
        let frames = cause::blamed([hang.frames.as_slice()].into_iter());
        let entry = frames.last().copied().filter(|frame| frame.owner != Owner::Platform);
        let place = match entry {
            Some(frame) => cause::stable_name(frame),
            None => transition.before.page().map_or("the app's start", |page| &page.id).to_owned(),
        };
        let key = [place.clone()].into_iter().chain(cause::listener_of(&hang.frames, entry, &transition.step.action));
        let alert = Alert {
            details: hang.frames.iter().map(|frame| format!("\tat {frame}\n")).collect(),
            host_limit: hang.host_limit.clone(),
            ..Alert::new(key.collect::<Vec<_>>().join(" "), format!("The main thread stopped responding in {place}"))
        };
        Ok(vec![cause::located(alert, entry)])
    }
}

#[cfg(test)]
mod tests {
    use seedwalk_sdk::{
        Crash, Effects, Event, Frame, Hang, Screen, Throwable,
        testing::{Walk, screen},
    };

    use super::*;

    /// Frames such as `app.Main.save:12`, separated by spaces.
    fn stack(frames: &str) -> Vec<Frame> {
        let frame = |text: &str| {
            let (name, line) = text.split_once(':').unwrap_or((text, "0"));
            let (class, method) = name.rsplit_once('.').unwrap();
            let owner = match class.split('.').next() {
                Some("app") => Owner::App,
                Some("lib") => Owner::Library,
                _ => Owner::Platform,
            };
            Frame {
                class: class.into(),
                method: method.into(),
                file: "Main.java".into(),
                line: line.parse().unwrap(),
                owner,
            }
        };
        frames.split_whitespace().map(frame).collect()
    }

    fn throwable(class: &str, frames: &str) -> Throwable {
        Throwable { class: class.into(), message: format!("at {frames}\nmore"), frames: stack(frames) }
    }

    fn alerts(mut detector: impl Detector, button: &str, effects: Effects) -> Vec<Alert> {
        let mut walk = Walk::new(screen("app.Main", "Frame\n Button #a clickable\n Button #b clickable"));
        detector.check(&walk.step_with(walk.action(Event::Click, button), Screen::outside(), effects)).unwrap()
    }

    fn crash(button: &str, crash: Crash) -> Alert {
        alerts(Crashes(CrashOptions::default()), button, Effects { crash: Some(crash), ..Effects::default() }).remove(0)
    }

    fn key(button: &str, class: &str, frames: &str) -> String {
        crash(button, Crash { chain: vec![throwable(class, frames)], ..Crash::default() }).key
    }

    #[test]
    fn the_root_cause_and_its_first_frame_in_the_app_are_reported() {
        let chain =
            vec![throwable("Wrapper", "app.Main.start:1"), throwable("Npe", "lib.Db.get:7 app.ui.Main.save:12")];
        let alert = crash("a", Crash { chain, host_limit: Some("libx".into()), offline: true, ..Crash::default() });
        assert_eq!(alert.key, "Npe app.ui.Main.save");
        assert_eq!(alert.message, "Npe: at lib.Db.get:7 app.ui.Main.save:12");
        assert_eq!((alert.exception.unwrap(), alert.frame.unwrap()), ("Npe".into(), "app.ui.Main.save".into()));
        assert_eq!(alert.location, Some(("app/ui/Main.java".into(), 12)));
        assert!(alert.offline && alert.host_limit.is_some() && alert.details.contains("Caused by: Npe"));
    }

    #[test]
    fn without_app_frames_the_wrapper_and_then_a_library_is_blamed() {
        let chain =
            vec![throwable("Inflate", "android.Inflater.run app.Main.onCreate"), throwable("Cnf", "java.L.load")];
        assert_eq!(crash("a", Crash { chain, ..Crash::default() }).key, "Cnf app.Main.onCreate");
        assert_eq!(key("a", "E", "java.List.get lib.Pager.show"), "E lib.Pager.show");
        assert_eq!(key("a", "E", ""), "E");
        assert_eq!(crash("a", Crash::default()).key, "unknown");
    }

    #[test]
    fn one_cause_has_one_key_across_callers_and_builds() {
        let pairs = [
            ("app.Db.get:1 app.Main.open", "app.Db.get:9 app.Other.list"),
            ("app.Main.lambda$onCreate$0", "app.Main.lambda$onCreate$12"),
            ("app.Main.onCreate$lambda-3", "app.Main.onCreate$lambda-4"),
            ("app.Main$2.run", "app.Main.access$100 app.Main$$ExternalSyntheticLambda1.run app.Main$3.run"),
        ];
        pairs.iter().for_each(|(old, new)| assert_eq!(key("a", "E", old), key("b", "E", new)));
        let cycle = "app.T.odd app.T.even ".repeat(4);
        let overflow = |top: &str| key("a", "java.lang.StackOverflowError", &format!("{top} {cycle}"));
        assert_eq!(overflow("app.A.leaf"), overflow("app.T.even"));
    }

    #[test]
    fn different_causes_have_different_keys() {
        assert_ne!(key("a", "E", "app.Db.get"), key("a", "F", "app.Db.get"));
        assert_ne!(key("a", "E", "app.U.requireSet app.A.run"), key("a", "E", "app.U.requireSet app.B.run"));
        let listener = |number| format!("app.Main${number}.onClick android.view.View.performClick");
        assert_ne!(key("a", "E", &listener(1)), key("b", "E", &listener(2)));
        assert_eq!(key("a", "E", &listener(1)), key("a", "E", &listener(2)));
    }

    #[test]
    fn a_hang_is_named_by_the_call_that_never_returned() {
        let hang = |frames| {
            let hang = Some(Hang { frames: stack(frames), host_limit: None });
            alerts(NotResponding, "a", Effects { hang, ..Effects::default() }).remove(0).key
        };
        assert_eq!(hang("app.Sum.add app.Main.onResume android.os.Looper.loop"), "app.Main.onResume");
        assert_eq!(hang("java.Math.abs app.Main.onResume android.os.Looper.loop"), "app.Main.onResume");
        assert_eq!(hang("android.os.Looper.loop"), "activity:app.Main");
    }

    #[test]
    fn a_quiet_step_raises_nothing() {
        assert_eq!(alerts(Crashes(CrashOptions::default()), "a", Effects::default()), []);
        assert_eq!(alerts(NotResponding, "a", Effects::default()), []);
    }
}
