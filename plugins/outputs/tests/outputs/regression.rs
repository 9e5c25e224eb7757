use seedwalk_outputs::Regression;
use seedwalk_sdk::{Action, Event, Handle, StateId};
use serde_json::{Value, json};

use crate::{
    runs::{self, Run, screen},
    tools::{read_json, try_write},
};

const MAIN: StateId = StateId(0);

/// Each path as its widgets' labels, or its events where there is no label; and the pages left out.
fn paths(run: &Run, options: Value) -> (Vec<String>, Value) {
    try_write::<Regression>(options, &run.report, run.folder.path()).unwrap();
    let mut index = read_json(run.folder.path().join("regression/paths.json"));
    let word = |step: &Value| {
        let action: Action = serde_json::from_value(step["action"].clone()).unwrap();
        action
            .widget()
            .filter(|_| action.event() == Event::Click)
            .map_or(action.event().to_string(), |w| w.text.clone())
    };
    let words = |path: &Value| path["steps"].as_array().unwrap().iter().map(word).collect::<Vec<_>>().join(" ");
    (index["paths"].as_array().unwrap().iter().map(words).collect(), index["left_out"].take())
}

fn buttons(activity: &str, labels: &str) -> seedwalk_sdk::Screen {
    let buttons: String = labels.split(' ').map(|label| format!("\n Button \"{label}\" clickable")).collect();
    screen(activity, &format!("List scroll-down{buttons}"))
}

/// Opens a page from which Back was seen to return.
fn open(run: &mut Run, from: StateId, label: &str, labels: &str) -> StateId {
    let to = run.tap(from, label, buttons(label, labels));
    run.link(to, Action::Back, from);
    to
}

#[test]
fn one_path_goes_back_and_on_until_it_is_full() {
    let run = runs::notes();
    assert_eq!(paths(&run, json!({})), (vec!["Add back More Settings About".into()], json!([])));
    assert_eq!(paths(&run, json!({ "max-steps": 4 })).0, ["Add", "More Settings About"]);
}

#[test]
fn a_menu_is_opened_again_and_a_list_is_scrolled_last() {
    let mut run = Run::new(buttons("Main", "More Top"));
    let scrolled = run.step(MAIN, run.action(MAIN, Event::ScrollDown, "More"), buttons("Main", "Bottom"));
    open(&mut run, scrolled, "Bottom", "x");
    let menu = screen("Main", "Frame\nList @options-menu\n Text \"A\" clickable\n Text \"B\" clickable");
    let menu = run.tap(MAIN, "More", menu);
    for item in ["A", "B"] {
        let page = run.tap(menu, item, buttons(item, "x"));
        run.link(page, Action::Back, MAIN);
    }
    open(&mut run, MAIN, "Top", "x");
    assert_eq!(paths(&run, json!({})).0, ["More A back More B back Top back scroll-down Bottom"]);
}

#[test]
fn a_path_starts_afresh_where_back_is_unknown_or_the_page_may_have_changed() {
    let mut run = Run::new(buttons("Main", "Trap Drawer"));
    run.tap(MAIN, "Trap", buttons("Trap", "x"));
    let drawer = run.tap(MAIN, "Drawer", buttons("Main", "A B"));
    open(&mut run, drawer, "A", "x");
    open(&mut run, drawer, "B", "x");
    assert_eq!(paths(&run, json!({})).0, ["Drawer A", "Drawer B", "Trap"]);
}

#[test]
fn a_page_that_only_a_snapshot_leads_to_is_named_as_left_out() {
    let mut run = Run::new(buttons("Main", "x"));
    run.step(MAIN, Action::Restore { handle: Handle(1) }, buttons("Deep", "x"));
    assert_eq!(paths(&run, json!({})), (vec![String::new()], json!(["activity:app.Deep"])));
}

#[test]
fn replayed_ways_displace_the_graphs() {
    let mut run = runs::notes();
    let mut typing = run.report.findings[1].path.clone();
    typing[2].action = Action::Menu;
    (run.report.pages[0].way, run.report.pages[3].way) = (Some(Vec::new()), Some(typing));
    let left_out = json!(["menu:app.Main:options", "dialog:app.About"]);
    assert_eq!(paths(&run, json!({})), (vec!["Add type menu".into()], left_out));
    assert!(run.folder.path().join("regression/maestro/path-001.yaml").is_file());
}
