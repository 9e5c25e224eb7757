//! What the activity manager and the window manager say is in front.

use anyhow::Result;

use super::Session;
use crate::adb::Script;
use crate::app::App;
use crate::parse::dumpsys::{self, Component, Keyboard, Layer, Shown};

#[derive(Default)]
pub struct Front {
    pub activity: Option<Component>,
    /// From top to bottom.
    pub windows: Vec<Shown>,
    pub locked: bool,
    pub keyboard: Keyboard,
}

impl Front {
    /// The app's activity, if it is the resumed one.
    pub fn activity_of(&self, package: &str) -> Option<&Component> {
        self.activity.as_ref().filter(|activity| activity.package == package && !self.locked)
    }

    /// The layer of the app's window that has the focus.
    pub fn layer_of(&self, package: &str) -> Layer {
        let window = self.windows.iter().find(|window| window.package == package && window.takes_focus);
        window.map_or(Layer::Activity, |window| window.layer)
    }

    /// Whether the resumed activity has yet to show its window. The dump is then of the one before.
    pub fn is_changing(&self, app: &App) -> bool {
        let starting = self.windows.iter().any(|window| window.title.starts_with("Splash Screen "));
        let both = self.activity.as_ref().zip(dumpsys::topmost(&self.windows));
        starting || both.is_some_and(|(resumed, shown)| app.activity(&resumed.class) != app.activity(&shown.class))
    }
}

impl Session {
    /// Reads what is in front and the news in the log, in one round trip. Asking about the keyboard is slow.
    pub(super) fn read_front(&mut self, keyboard: bool) -> Result<()> {
        let script = Script::of(["dumpsys", "activity", "activities"]).then(["dumpsys", "window", "windows"]);
        let script = script.then(if keyboard { &["dumpsys", "input_method"][..] } else { &["true"] });
        let [activities, windows, input, now, log] = self.phone.link.run_each(&self.logbook.ask(script))?;
        self.logbook.read(&now, &log);
        let windows = dumpsys::windows(&windows);
        let mut activity = dumpsys::resumed(&activities).or_else(|| dumpsys::topmost(&windows));
        if activity.is_none() {
            activity = dumpsys::top(&self.phone.link.run(["dumpsys", "activity", "top"])?);
        }
        let (locked, keyboard) = (dumpsys::is_locked(&activities), dumpsys::keyboard(&input));
        self.front = Front { activity, windows, locked, keyboard };
        Ok(())
    }

    /// Reads the news in the log, and returns whether a crash's report has grown.
    pub(super) fn read_log(&mut self) -> Result<bool> {
        let [now, log] = self.phone.link.run_each(&self.logbook.ask(Script::default()))?;
        Ok(self.logbook.read(&now, &log))
    }

    /// Runs one command and drops what has been logged up to its end, which the steps to come have not caused.
    pub(super) fn run_unlogged(&mut self, words: [&str; 3]) -> Result<String> {
        let [said, now, log] = self.phone.link.run_each(&self.logbook.ask(Script::of(words)))?;
        self.logbook.read(&now, &log);
        self.logbook.take();
        Ok(said)
    }
}
