//! Maestro itself runs the flows, on a driver that shows one screen and notes what is done to it.

use std::{fs, path::PathBuf};

use seedwalk_outputs::{Maestro, Regression};
use seedwalk_sdk::{Action, Alert, Event, Expect, Handle, StateId, Verdict};
use serde_json::{Value, json};

use crate::{
    runs::{self, HOSTILE, Run, screen},
    tools::{JAVA, answer, list, write},
};

/// The screen to show, then the flow to run on it.
fn job(run: &Run, finding: usize) -> [PathBuf; 2] {
    write::<Maestro>(&run.report, run.folder.path());
    let screen = run.folder.path().join("screen.json");
    fs::write(&screen, serde_json::to_vec(run.report.screens[0].nodes()).unwrap()).unwrap();
    [screen, run.folder.path().join(format!("maestro/finding-f{finding}.yaml"))]
}

/// Rows that look alike, with a tap on the last of each kind.
fn twins() -> Run {
    let row = |text: &str| format!("\n Frame #row clickable\n  Text \"{text}\"\n  Button \"Delete\" clickable");
    let mut run = Run::new(screen("Main", &format!("List list{}{}{}", row("Tea"), row("Tea"), row("Milk"))));
    let taps = [4, 7, 9].map(|node| (StateId(0), Action::Click { widget: run.report.screens[0].widget(node) }));
    run.find(Verdict::Confirmed, runs::crash(), taps.into());
    run.find(Verdict::Confirmed, runs::crash(), vec![(StateId(0), Action::Restore { handle: Handle(1) })]);
    for text in ["M.lk", "Mil"] {
        let expect = Some(Expect::Text { text: text.into() });
        run.find(Verdict::Confirmed, Alert { expect, ..Alert::default() }, Vec::new());
    }
    run
}

/// The driver's calls of one method, without the method's name.
fn calls<'a>(result: &'a Value, method: &str) -> Vec<&'a str> {
    let calls = result["calls"].as_array().unwrap().iter().map(|call| call.as_str().unwrap());
    calls.filter_map(|call| call.strip_prefix(method)?.strip_prefix(' ')).collect()
}

#[test]
fn maestro_does_what_the_findings_say() {
    let (hostile, every, twins) = (runs::hostile(), runs::every_action(), twins());
    let jobs = [job(&hostile, 0), job(&every, 0), job(&twins, 0), job(&twins, 1), job(&twins, 2), job(&twins, 3)];
    let results = answer(JAVA.program("RunFlows").env("MAESTRO_PIN", "4711").args(jobs.as_flattened()));
    let [hostile, every, twins, impossible, lost, kept] = [0, 1, 2, 3, 4, 5].map(|index| &results[index]);
    assert_eq!([hostile, every, twins].map(|result| &result["error"]), [&Value::Null; 3]);

    let buttons = (1..=HOSTILE.len()).map(|row| format!("180,{}", 48 * row + 24));
    assert_eq!(calls(hostile, "tap")[..HOSTILE.len()], buttons.collect::<Vec<_>>());
    assert_eq!(calls(hostile, "inputText").concat(), HOSTILE.concat());
    assert_eq!(calls(hostile, "stopApp").len(), 1, "only the launch stops the app");

    assert_eq!(calls(twins, "tap"), ["180,144", "180,216", "180,264"]);
    assert_eq!(impossible["error"], "Assertion is false: false is true");
    assert_eq!([&lost["error"], &kept["error"]].map(Value::is_null), [false, true], "{lost} {kept}");

    let launch = "setPermissions app {all=allow}; launchApp app {}";
    let restart = "setPermissions app {all=allow}; stopApp app; launchApp app {}";
    let expected = [
        &format!("clearAppState app; {restart}"),
        "tap 180,72",
        "longPress 180,216",
        "tap 180,216; tap 180,216",
        &format!("tap 180,216; pressKey HOME; {launch}"),
        "tap 180,24; eraseText 200; inputText 4711; hideKeyboard",
        "tap 180,264; eraseText 200; hideKeyboard",
        "tap 180,24; pressKey ENTER",
        "swipe 180,115 180,7 400; swipe 180,168 LEFT 400",
        "backPress; pressKey REMOTE_MENU; pressKey VOLUME_UP",
        "tap 36,72; swipe 36,72 180,360 300",
        "openLink app://x/%22%24{1}%60%20y app false false",
        &format!("{launch}; {restart}"),
        "setOrientation LANDSCAPE_LEFT",
        &format!("pressKey HOME; {launch}"),
        &format!("pressKey HOME; killApp app; {launch}"),
        "pressKey HOME; setPermissions app {all=deny}; launchApp app {}",
        &format!("setOrientation PORTRAIT; clearAppState app; {restart}"),
    ];
    assert_eq!(every["calls"], json!(expected.join("; ").split("; ").collect::<Vec<_>>()));
}

#[test]
fn maestro_parses_every_flow() {
    let mut long = runs::notes();
    let tap = long.action(StateId(0), Event::Click, "add");
    long.find(Verdict::Unconfirmed, runs::crash(), vec![(StateId(0), tap); 2001]);
    let runs = [long, runs::hostile()];
    let flows = runs.iter().flat_map(|run| {
        write::<Maestro>(&run.report, run.folder.path());
        write::<Regression>(&run.report, run.folder.path());
        ["maestro", "regression/maestro"].map(|folder| list(run.folder.path().join(folder))).concat()
    });
    let parsed = answer(JAVA.program("ParseFlows").args(flows));
    assert_eq!(parsed.as_array().unwrap().len(), (4 + 1) + (15 + 14));
    assert!(parsed[3][2].as_str().unwrap().contains("2001 steps were not shortened"), "{}", parsed[3]);
    let regression = [
        "Assert that id: app:id/add is visible",
        "Tap on id: app:id/add",
        "Assert that id: app:id/title is visible",
        "Press back",
        "Assert that id: app:id/add is visible",
        "Tap on \"More\"",
        "Assert that \"Settings\" is visible",
        "Tap on \"Settings\"",
        "Assert that id: app:id/about is visible",
        "Tap on id: app:id/about",
        "Assert that \"Credits\" is visible",
    ];
    assert_eq!(parsed[4].as_array().unwrap()[2..], regression);
}
