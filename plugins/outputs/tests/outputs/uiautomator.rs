//! The tests are compiled against UI Automator 2.3.0. They then run with its device replaced by the one in `java/fake`.

use std::{fs, path::Path};

use seedwalk_outputs::{Regression, UiAutomator};
use seedwalk_sdk::{Action, Alert, Expect, StateId, Verdict};
use serde_json::{Value, json};

use crate::{
    runs::{self, HOSTILE, Run},
    tools::{self, JAVA, answer, here, java, javac, list, write},
};

fn library() -> String {
    format!("{}:{}", JAVA.ui_automator.display(), JAVA.class_path)
}

fn compile(run: &Run, classes: &Path) {
    write::<UiAutomator>(&run.report, run.folder.path());
    write::<Regression>(&run.report, run.folder.path());
    let sources = ["uiautomator", "regression/uiautomator"].map(|folder| list(run.folder.path().join(folder)));
    tools::run(javac(&library(), classes).args(sources.concat()));
}

#[test]
fn every_action_and_the_longest_path_compile() {
    let mut run = runs::every_action();
    let typing = run.report.findings[0].path[5].action.clone();
    let Action::Type { mut widget, value } = typing else { panic!("{typing}") };
    (widget.id, widget.ordinal) = ("app:id/name".into(), 300);
    run.find(Verdict::Unconfirmed, runs::crash(), vec![(StateId(0), Action::Type { widget, value }); 2000]);
    let classes = tempfile::tempdir().unwrap();
    compile(&run, classes.path());
    assert!(classes.path().join("seedwalk/findings/Findingf1Test.class").is_file());
    assert!(classes.path().join("seedwalk/regression/Draft001Test.class").is_file());
}

#[test]
fn a_test_takes_its_steps_and_fails_until_the_app_is_fixed() {
    let mut run = runs::hostile();
    for detector in ["not-responding", "logged-exception"] {
        run.find(Verdict::Confirmed, runs::crash(), Vec::new()).detector = detector.into();
    }
    let some = |text: &str| Some(text.to_owned());
    let expectations = [
        (Expect::Text { text: "日本語".into() }, 0),
        (Expect::Widget { id: some("fie.d"), text: None }, 0),
        (Expect::Gone, 15),
        (Expect::Label, 1),
        (Expect::Label, 2),
        (Expect::Size { dp: 49 }, 1),
        (Expect::Size { dp: 48 }, 1),
    ];
    for (expect, node) in expectations {
        let alert =
            Alert { expect: Some(expect), widget: Some(run.report.screens[0].widget(node)), ..Alert::default() };
        run.find(Verdict::Confirmed, alert, Vec::new());
    }
    let classes = tempfile::tempdir().unwrap();
    compile(&run, classes.path());
    tools::run(javac(&library(), classes.path()).args(list(here("java/fake"))));

    let nodes = run.report.screens[0].nodes();
    let job = |finding: usize, log: Value, shown: usize| json!({ "test": format!("seedwalk.findings.Findingf{finding}Test"), "logs": log, "nodes": nodes[..shown] });
    let crash = |package: &str| json!({ "crash": format!("FATAL EXCEPTION: main\nProcess: {package}, PID: 7\nBoom") });
    let jobs = [
        (job(0, json!({}), 16), "passed"),
        (job(0, crash("app"), 16), "The app crashed.\nProcess: app, PID: 7\nBoom"),
        (job(0, crash("app.other"), 16), "passed"),
        (job(0, json!({}), 5), "Could not get there"),
        (job(1, json!({}), 16), "Put an assertion here"),
        (job(15, json!({ "events": "[0,7,app,0,Input dispatching timed out]" }), 16), "The app stopped responding."),
        (job(15, json!({}), 16), "passed"),
        (job(16, json!({ "main": runs::crash().details }), 16), "The app logged java.lang.ArithmeticException"),
        (job(16, json!({ "main": "java.lang.ArithmeticException\n\tat other.Code.run" }), 16), "passed"),
        (job(17, json!({}), 15), "No widget has"),
        (job(17, json!({}), 16), "passed"),
        (job(18, json!({}), 1), "No widget has"),
        (job(18, json!({}), 2), "passed"),
        (job(19, json!({}), 16), "A widget has"),
        (job(19, json!({}), 15), "passed"),
        (job(20, json!({}), 16), "It has no label"),
        (job(21, json!({}), 16), "passed"),
        (job(22, json!({}), 16), "It is only 48 dp"),
        (job(23, json!({}), 16), "passed"),
    ];
    let file = classes.path().join("jobs.json");
    fs::write(&file, Value::from_iter(jobs.iter().map(|(job, _)| job.clone())).to_string()).unwrap();
    let results = answer(java(&format!("{}:{}", classes.path().display(), library()), "RunTests").arg(file));

    for (index, (_, outcome)) in jobs.iter().enumerate() {
        assert!(results[index]["outcome"].as_str().unwrap().starts_with(outcome), "{index}: {}", results[index]);
    }
    let taps = HOSTILE.map(|text| format!("click {text}"));
    assert_eq!(results[0]["calls"], json!([taps, HOSTILE.map(|text| format!("setText {text}"))].concat()));
}
