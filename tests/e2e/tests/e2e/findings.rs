//! Findings in real APKs: across builds, through a mapping, and from system events.

use std::{collections::BTreeMap, fs};

use serde_json::Value;

use crate::support::Scratch;

/// Holds each build of a fixture as `VARIANT.apk`, with its mapping as `VARIANT.txt` if it has one.
fn with_builds(app: &str, variants: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    fs::copy(seedwalk_fixtures::apk(app), scratch.path("app.apk")).unwrap();
    for variant in variants {
        let apk = seedwalk_fixtures::apk(&format!("{app}:{variant}"));
        fs::copy(&apk, scratch.path(&format!("{variant}.apk"))).unwrap();
        if let Ok(mapping) = fs::read(apk.with_file_name("mapping.txt")) {
            scratch.write(&format!("{variant}.txt"), mapping);
        }
    }
    scratch
}

fn findings(scratch: &Scratch, run: &str) -> Vec<Value> {
    scratch.json(&format!("{run}/summary.json"))["findings"].as_array().unwrap().clone()
}

#[test]
fn a_finding_follows_its_app_through_later_builds() {
    let scratch = with_builds("shelf", &["second", "fixed", "cut", "shrunk"]);
    let path =
        "  1. click \"Archive\" (text1)\n  2. type \"a\" into EditText 1\n  3. click \"SAVE\"\n  4. click \"EXPORT\"\n";
    let ran = scratch.run("explore app.apk --profile random --steps 600 --out run").exits(1).says("confirmed 3/3");
    assert!(ran.stdout.to_lowercase().contains(&path.to_lowercase()), "{}", ran.stdout);
    let [finding] = &findings(&scratch, "run")[..] else { panic!("{}", ran.stdout) };
    let replay =
        |app: &str| scratch.run(&format!("replay run --finding {} --app {app}", finding["id"].as_str().unwrap()));

    replay("second.apk").exits(1).says("Still happens");
    replay("fixed.apk").exits(0).says("Fixed");
    replay("cut.apk").exits(3).says("Could not get there");
    // The same id means the same root cause and frame, read through the mapping.
    replay("shrunk.apk --mapping shrunk.txt").exits(1).says("Still happens");

    let last = scratch.json("run/summary.json")["states"].as_u64().unwrap() - 1;
    let states: Vec<String> = (0..=last).map(|state| state.to_string()).collect();
    let ran = scratch.run(&format!("replay run --state {} --app second.apk", states.join(","))).exits(0);
    assert_eq!(ran.stdout.matches(": reached").count(), states.len());
}

#[test]
fn each_system_event_finds_the_crash_that_only_it_can() {
    let scratch = with_builds("fragile", &[]);
    scratch.run("explore app.apk --profile random --steps 100 --out taps").exits(0);

    let events = r#"["rotate","background","process-death","deny-permissions","double-click","click-and-leave"]"#;
    scratch
        .run(&format!("explore app.apk --profile random --steps 200 --out run --set actions.events={events}"))
        .exits(1);
    let journal = scratch.read("run/journal.jsonl");
    let verdicts: Vec<Value> = journal
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).unwrap().get("verdict").cloned())
        .collect();
    let found: BTreeMap<String, Vec<&str>> = findings(&scratch, "run")
        .iter()
        .map(|finding| {
            let verdict = verdicts.iter().find(|verdict| verdict["id"] == finding["id"]).unwrap();
            assert_eq!(verdict["verdict"], "confirmed", "{finding}");
            let actions = verdict["path"].as_array().unwrap().iter().map(|step| &step["action"]);
            let events = actions.map(|action| action["what"].as_str().or(action["event"].as_str()).unwrap());
            (finding["frame"].as_str().unwrap().rsplit('.').next().unwrap().to_owned(), events.collect())
        })
        .collect();
    let expected = [
        ("afterProcessDeath", vec!["process-death"]),
        ("onRetainNonConfigurationInstance", vec!["rotate"]),
        ("photo", vec!["deny-permissions", "click"]),
        ("send", vec!["double-click"]),
        ("sent", vec!["click-and-leave"]),
    ];
    assert_eq!(found, expected.map(|(method, events)| (method.to_owned(), events)).into());
}
