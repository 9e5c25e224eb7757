use seedwalk_sdk::{
    Action, Event, Point, Route, Screen, StateId, Value,
    serde_json::{self, json},
    testing::{Walk, capture, screen},
};

use super::*;
use crate::simulation::App;

const FORM: &str = "Frame\n Text\nFrame @dialog\n EditText #name editable\n Row clickable\n  Text \"Save\"";

fn external(command: &[&str]) -> Result<External> {
    let command = command.iter().map(|&word| word.to_owned()).collect();
    External::new(ExternalOptions { command, timeout: 20, xml: true }, &Context::default())
}

fn failure(script: &str, patience: Duration) -> String {
    let mut selector = External { patience, ..external(&["sh", "-c", script]).unwrap() };
    format!("{:#}", selector.select(&Walk::new(screen("app.Main", FORM)).situation()).unwrap_err())
}

#[test]
fn the_example_policy_tries_every_action() {
    let policy = concat!(env!("CARGO_MANIFEST_DIR"), "/policies/least_tried.py");
    let app = App::new(&[("Trap", "Frame\n Button \"x\" clickable\n Button \"y\" clickable")]);
    let trace = app.explore(|| external(&["python3", policy]).unwrap(), 3);
    assert!(["x", "y", "back"].iter().all(|name| trace.contains(name)), "{trace}");
}

#[test]
fn a_request_holds_the_top_window_and_its_actions() {
    let walk = Walk::new(screen("app.Main", FORM));
    let setting = Setting { package: "app".into(), seed: 7, xml: false };
    let line = protocol::request(&walk.situation(), std::slice::from_ref(walk.transition().step), &setting);
    let request: serde_json::Value = serde_json::from_str(&line).unwrap();
    let column =
        |list: &str, name: &str| json!(Vec::from_iter(request[list].as_array().unwrap().iter().map(|row| &row[name])));
    assert_eq!(column("nodes", "parent"), json!([null, 0, 0, 2]));
    assert_eq!(column("nodes", "flags"), json!([[], ["editable"], ["clickable"], []]));
    assert_eq!(column("actions", "node"), json!([1, 2, null]));
    assert_eq!(column("actions", "label"), json!(["", "Save", ""]));
    assert_eq!(column("steps", "action"), json!([{"event": "reinstall"}]));
    assert_eq!((&request["activity"], &request["xml"]), (&json!("app.Main"), &json!(null)));
}

#[test]
fn hostile_text_stays_text_for_an_xml_parser() {
    let mut capture = capture("app.Main", FORM);
    capture.nodes[5].text = "\"/><a &amp;\n\u{1}é".into();
    let script = r#"
import json, sys, xml.etree.ElementTree as tree
node = tree.fromstring(json.loads(input())["xml"])[0][1]
print(json.dumps({"type": {"action": 0, "text": node.get("index") + node.get("clickable") + node[0].get("text")}}))"#;
    let choice = external(&["python3", "-c", script]).unwrap().select(&Walk::new(Screen::new(capture)).situation());
    let Choice::Act(Action::Type { value, .. }) = choice.unwrap() else { panic!("it did not type") };
    assert_eq!(value, Some(Value::Text("1true\"/><a &amp;\n.é".into())));
}

#[test]
fn each_kind_of_reply_is_followed() {
    let walk = Walk::new(screen("app.Main", FORM));
    let (from, to) = (Point { x: 1, y: 2 }, Point { x: 3, y: 4 });
    let cases = [
        (r#"{"choose": 1}"#, Choice::Act(walk.action(Event::Click, "Save"))),
        (r#"{"tap": [1, 2]}"#, Choice::Act(Action::Gesture { from, to: from, millis: 10 })),
        (r#"{"swipe": [1, 2, 3, 4]}"#, Choice::Act(Action::Gesture { from, to, millis: 300 })),
        (r#"{"act": {"event": "restart"}}"#, Choice::Act(Action::Restart)),
        (r#"{"go-to": 0}"#, Choice::GoTo(StateId(0), Route::Walk)),
        (r#""done""#, Choice::Done),
    ];
    for (reply, expected) in cases {
        assert_eq!(protocol::choice(reply, &walk.situation()).unwrap(), expected);
    }
}

#[test]
fn a_bad_reply_is_quoted_with_its_fault() {
    let cases = [
        (r#"{"choose": 3}"#, "only 3 actions"),
        (r#"{"type": {"action": 1, "text": ""}}"#, "no field"),
        (r#"{"tap": [360, 0]}"#, "only 360 × 720"),
        (r#"{"act": {"event": "fly"}}"#, "no such event"),
        (r#"{"go-to": 1}"#, "no such state"),
        (r#"{"chose": 0}"#, "expected one of `choose`"),
        ("Loading model", "\"Loading model\""),
    ];
    for (reply, fault) in cases {
        let error = failure(&format!("read line; echo '{reply}'"), Duration::from_secs(20));
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn a_program_that_is_missing_ends_floods_or_stays_silent_is_named() {
    assert!(external(&[]).is_err_and(|error| error.is::<BadInput>()));
    assert!(external(&["./no-such-policy"]).is_err_and(|error| error.is::<BadInput>()));
    let patience = Duration::from_secs(20);
    assert_eq!(failure("exit 7", patience), "\"sh\" ended without a reply (exit status: 7)");
    assert!(failure("read line; head -c 1048576 /dev/zero", patience).contains("longer than 1 MiB"));
    assert!(failure("read line; sleep 0.5", Duration::ZERO).contains("does it flush"));
}
