//! Budgets, seeds, exit codes and interruptions, on toy apps.

use crate::support::Scratch;

#[test]
fn the_seed_decides_the_run() {
    let scratch = Scratch::with_toy("maze 30");
    for (out, seed) in [("a", 1), ("b", 1), ("c", 2)] {
        scratch.run(&format!("explore app.toy --profile toy.toml --steps 400 --seed {seed} --out {out}")).exits(0);
    }
    assert_eq!(scratch.trace("a"), scratch.trace("b"));
    assert_ne!(scratch.trace("a"), scratch.trace("c"));
}

#[test]
fn every_action_counts_and_phases_get_their_shares() {
    let scratch = Scratch::with_toy("maze 200");
    scratch.explore_toy("--steps 350 --set phase.1.share=3 --set phase.2.share=4").exits(0);
    let steps = scratch.steps("run");
    assert_eq!(steps.len(), 350);
    assert_eq!(steps.iter().filter(|step| step["phase"] == 0).count(), 150);
    assert_eq!(steps[150]["action"]["event"], "restart");

    let summary = scratch.json("run/summary.json");
    assert_eq!((&summary["outcome"], &summary["methods"]["total"]), (&"completed".into(), &200.into()));
    let rows: Vec<u64> =
        summary["progress"].as_array().unwrap().iter().map(|row| row["step"].as_u64().unwrap()).collect();
    assert!(rows.ends_with(&[100, 200, 300, 350]), "{rows:?}");
}

#[test]
fn a_budget_of_time_runs_both_phases() {
    let scratch = Scratch::with_toy("maze 2000");
    scratch.explore_toy("--time 2s").exits(0);
    assert!(scratch.json("run/summary.json")["seconds"]["explore"].as_f64().unwrap() >= 2.0);
    assert_eq!(scratch.steps("run").last().unwrap()["phase"], 1);
}

#[test]
fn a_search_with_nothing_left_is_exhausted() {
    let scratch = Scratch::with_toy("notes fixed");
    scratch.explore_toy("--steps 5000 --set phase.1.selector=dfs --set phase.2.share=0").exits(0).says("nothing left");
    let summary = scratch.json("run/summary.json");
    assert_eq!((&summary["outcome"], &summary["methods"]), (&"exhausted".into(), &serde_json::Value::Null));
    assert!(scratch.steps("run").iter().any(|step| step["action"]["event"] == "resend"));
}

#[test]
fn an_app_that_never_starts_is_not_tested() {
    let scratch = Scratch::with_toy("stillborn");
    scratch.explore_toy("--steps 100").exits(3);
    let summary = scratch.json("run/summary.json");
    assert_eq!((&summary["outcome"], &summary["findings"][0]["frame"]), (&"failed".into(), &"toy.App.onCreate".into()));
}

#[test]
fn a_crash_that_was_not_replayed_fails_the_run_and_its_message_stays_text() {
    let scratch = Scratch::with_toy("notes");
    let ran = scratch.explore_toy("--steps 600 --set confirm.enabled=false").exits(1);
    assert_eq!(scratch.json("run/summary.json")["findings"][0]["verdict"], "unconfirmed");
    assert!(!ran.stdout.contains('\u{1b}') && !ran.stdout.contains("\nerror: forged"), "{}", ran.stdout);
}
