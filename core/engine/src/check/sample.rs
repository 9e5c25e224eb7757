//! A made-up walk with what plugins tend to overlook: a dialog, an empty screen, a crash, and texts of every sort.

use seedwalk_sdk::{
    Action, Crash, Effects, Event, Installation, LogLine, Report, RunOutcome, Screen, Screenshot, SeenPage, SeenState,
    SeenTransition, Throwable, Value,
    testing::{Walk, screen},
};
use serde_json::json;

use crate::{
    Result,
    plugins::{Plugin, StepView},
};

const MAIN: &str = r#"
    Frame
      Button #add "Add" clickable
      Button #blank "TODO <b>Größe</b> 日本語 😀" clickable long-clickable
      Image clickable
      List #notes list scroll-down
        Text #row "Milk" clickable"#;
const FORM: &str = r#"
    Frame
      EditText #mail editable submits
      EditText #password "secret" editable password
      EditText editable
      Button #save "Save" clickable"#;

pub fn main_screen() -> Screen {
    screen("app.Main", MAIN)
}

/// Each step's event, its widget, and the screen and effects that it leads to.
fn script() -> Vec<(Event, &'static str, Screen, Effects)> {
    let (main, form, none) = (main_screen, || screen("app.Form", FORM), Effects::default);
    let dialog = format!("{FORM}\n    Frame @dialog=app.Form.ask\n      Button #ok \"OK\" clickable");
    let cause = Throwable { class: "java.lang.IllegalStateException".to_owned(), ..Throwable::default() };
    let crash = Some(Crash { thread: "main".to_owned(), chain: vec![cause], ..Crash::default() });
    let logs = vec![LogLine { priority: 6, tag: "app".to_owned(), message: "Could not save".to_owned() }];
    vec![
        (Event::Click, "add", form(), Effects { methods: vec![0, 1], ..none() }),
        (Event::Type, "mail", screen("app.Form", &FORM.replace("#mail", "#mail \"a@b.c\"")), none()),
        (Event::Click, "save", screen("app.Form", &dialog), Effects { logs, toasts: vec!["Oh".to_owned()], ..none() }),
        (Event::Click, "ok", Screen::outside(), Effects { crash, ..none() }),
        (Event::Launch, "", main(), none()),
        (Event::Click, "blank", screen("app.Blank", ""), Effects { unsettled: true, ..none() }),
        (Event::Back, "", main(), none()),
        (Event::ScrollDown, "notes", main(), none()),
        (Event::Click, "add", form(), none()),
    ]
}

/// Calls `visit` after each step, beginning with a fresh install.
fn walk(pictured: bool, mut visit: impl FnMut(&Walk) -> Result<()>) -> Result<()> {
    let shown = |screen: Screen| {
        let shade = screen.nodes().len() as u8 * 20;
        let picture = || Screenshot::new(360, 720, vec![shade; 360 * 720 * 4]).ok();
        screen.with_screenshot(screen.page().filter(|_| pictured).and_then(|_| picture()))
    };
    let mut walk = Walk::new(shown(main_screen()));
    visit(&walk)?;
    for (event, name, after, effects) in script() {
        let mut action = if event == Event::Launch { Action::Launch } else { walk.action(event, name) };
        if let Action::Type { value, .. } = &mut action {
            *value = Some(Value::Text("a@b.c".to_owned()));
        }
        walk.step_with(action, shown(after), effects);
        visit(&walk)?;
    }
    Ok(())
}

/// Takes a plugin along, which observes each step and is then `ask`ed about it. Returns the answers.
pub fn tour<T>(plugin: &mut Plugin, mut ask: impl FnMut(&mut Plugin, &Walk, &StepView) -> Result<T>) -> Result<Vec<T>> {
    let mut answers = Vec::new();
    walk(plugin.needs.screenshots, |walk| {
        let transition = walk.transition();
        let view = StepView::new(transition.step, transition.before, transition.after)?;
        plugin.observe(&view, &walk.model)?;
        answers.push(ask(plugin, walk, &view)?);
        Ok(())
    })?;
    Ok(answers)
}

/// Shows a detector the walk as a replay would: without states, and through `check` alone. Returns its alerts' keys.
pub fn replay(detector: &mut Plugin) -> Result<Vec<Vec<String>>> {
    let mut keys = Vec::new();
    walk(detector.needs.screenshots, |walk| {
        let transition = walk.transition();
        let mut step = transition.step.clone();
        (step.from, step.to, step.new_state, step.purpose) = (None, None, false, seedwalk_sdk::Purpose::Replay);
        let alerts = detector.check(&StepView::new(&step, transition.before, transition.after)?)?;
        keys.push(alerts.into_iter().map(|alert| alert.key).collect());
        Ok(())
    })?;
    Ok(keys)
}

/// The report of a run that took the walk, and found its crash.
pub fn report() -> Result<Report> {
    let app = Installation { package: "app".to_owned(), ..Installation::default() };
    let mut report = Report { app, outcome: RunOutcome::Completed, ..Report::default() };
    let mut path = Vec::new();
    walk(false, |walk| {
        let seedwalk_sdk::Transition { step, before, after } = walk.transition();
        let from = before.page().map(|page| page.id.clone());
        report.steps = step.number;
        path.extend(step.parent.map(|_| json!({ "action": step.action, "page": from })));
        if step.effects.crash.is_some() {
            let finding = json!({
                "id": "0123456789", "detector": "crash", "alert": { "key": "key", "message": "It <b>broke</b>\n" },
                "files": [], "step": step.number, "count": 1, "verdict": "confirmed", "replays": 3, "reproduced": 3,
                "minimal": true, "path": path,
            });
            report.findings.push(serde_json::from_value(finding).expect("this is a finding's shape"));
        }
        let (Some(page), Some(state), true) = (after.page(), step.to, step.new_state) else { return Ok(()) };
        let (action, step, way) = (step.action.clone(), step.number, step.from.map(|from| (from, step.action.clone())));
        if report.pages.iter().all(|seen| seen.page != *page) {
            let (page, start) = (page.clone(), way.is_none());
            report.pages.push(SeenPage { page, state, screenshot: None, step, visits: 1, start, way: None });
        }
        report.transitions.extend(from.map(|from| SeenTransition { from, to: page.id.clone(), action, count: 1 }));
        report.states.push(SeenState { page: page.id.clone(), screenshot: None, step, visits: 1, way });
        report.screens.push(after.clone());
        Ok(())
    })?;
    Ok(report)
}
