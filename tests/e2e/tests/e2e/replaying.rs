//! Confirming, minimising and replaying, on toy apps.

use serde_json::Value;

use crate::support::Scratch;

const WAY_TO_THE_CRASH: &str =
    "  1. click add\n  2. type \"a\" into text\n  3. click save\n  4. click note\n  5. click pin\n  6. click share\n";

fn only_finding(scratch: &Scratch, run: &str) -> Value {
    let findings = scratch.json(&format!("{run}/summary.json"))["findings"].clone();
    assert_eq!(findings.as_array().unwrap().len(), 1, "{findings}");
    findings[0].clone()
}

#[test]
fn a_crash_that_needs_data_is_confirmed_and_minimal_however_it_was_found() {
    let scratch = Scratch::with_toy("notes");
    let mut ids = Vec::new();
    for seed in 1..=6 {
        let selector = ["random", "seed-dfs", "epsilon-greedy"][seed % 3];
        let flags = format!("--steps 1500 --seed {seed} --out {seed} --set phase.1.selector={selector}");
        scratch
            .run(&format!("explore app.toy --profile toy.toml {flags}"))
            .exits(1)
            .says(WAY_TO_THE_CRASH)
            .says("confirmed 3/3");
        let finding = only_finding(&scratch, &seed.to_string());
        assert_eq!((&finding["verdict"], &finding["steps"]), (&"confirmed".into(), &6.into()));
        ids.push(finding["id"].clone());
    }
    assert!(ids.iter().all(|id| *id == ids[0]), "{ids:?}");
}

#[test]
fn replay_tells_still_happens_from_fixed_and_from_lost() {
    let scratch = Scratch::with_toy("notes");
    scratch.explore_toy("--steps 600").exits(1);
    let id = only_finding(&scratch, "run")["id"].as_str().unwrap().to_owned();
    let replay = |rest: &str| scratch.run(&format!("replay run --profile toy.toml --finding {} {rest}", &id[..4]));
    scratch.write("fixed.toy", "notes fixed");
    scratch.write("cut.toy", "notes cut");

    replay("").exits(1).says("Still happens");
    replay("--app fixed.toy").exits(0).says("Fixed");
    replay("--app cut.toy").exits(3).says("Could not get there: step 6 (click share)");
    replay("--app fixed.toy --set detector.crash.enabled=false").fails(2, &["detector `crash`"]);
    scratch.run("replay run --profile toy.toml --finding zzz").fails(2, &["unknown finding", &id]);
}

#[test]
fn a_crash_that_comes_and_goes_is_flaky_with_its_rate() {
    let scratch = Scratch::with_toy("flaky");
    scratch.explore_toy("--steps 20 --set confirm.replays=4").exits(0).says("flaky 2/4");
    assert_eq!(only_finding(&scratch, "run")["verdict"], "flaky");
}

#[test]
fn a_finding_that_outlasts_the_time_limit_keeps_its_long_path_which_replays() {
    let scratch = Scratch::with_toy("notes");
    scratch.explore_toy("--steps 1500 --set confirm.seconds=0 --set phase.1.selector=random").exits(1);
    let finding = only_finding(&scratch, "run");
    assert!(finding["verdict"] == "unconfirmed" && finding["steps"].as_u64().unwrap() > 6, "{finding}");
    scratch.run(&format!("replay run --profile toy.toml --finding {}", finding["id"].as_str().unwrap())).exits(1);

    scratch.write("run/journal.jsonl", scratch.read("run/journal.jsonl") + "{\"verdict\":{\"id");
    scratch.run("report run --confirm --profile toy.toml").exits(1).says(WAY_TO_THE_CRASH);
    scratch.run("report run --profile toy.toml").exits(0).says("confirmed 3/3");
}

#[test]
fn every_state_is_reached_again_with_the_data_that_it_needs() {
    let scratch = Scratch::with_toy("notes fixed");
    scratch.explore_toy("--steps 600 --set phase.1.selector=random").exits(0);
    assert_eq!(scratch.json("run/summary.json")["states"], 5);
    let ran =
        scratch.run("replay run --profile toy.toml --state 0,1,2,3,4 --out seen").exits(0).says("reached Note in");
    let pages: Vec<Value> =
        (0..5).map(|state| scratch.json(&format!("seen/state-{state}.json"))["page"]["name"].clone()).collect();
    assert_eq!(pages.iter().filter(|&page| page == "List").count(), 2, "with and without a note: {pages:?}");
    assert!(pages.contains(&"Note".into()) && scratch.path("seen/state-4.png").exists());
    assert_eq!(ran.stdout.matches(": reached ").count(), 5);
    assert!(!ran.stdout.contains("similar"), "{}", ran.stdout);
    scratch.run("replay run --profile toy.toml --state 0,5").fails(2, &["no state 5", "0 to 4"]);
}

#[test]
fn exploring_can_go_on_from_a_state() {
    let scratch = Scratch::with_toy("paper");
    scratch.explore_toy("--steps 16").exits(0);
    scratch.run("replay run --profile toy.toml --state 1 --explore --steps 10 --out on").exits(0);
    let steps = scratch.steps("on");
    assert_eq!((&steps[1]["purpose"], &steps[1]["action"]["widget"]["text"]), (&"replay".into(), &"Next".into()));
    assert_eq!((&steps[2]["purpose"], &steps[2]["action"]["widget"]["text"]), (&"explore".into(), &"Stay".into()));
    assert_eq!(steps.len(), 10);
}
