//! The ways that the engine replays for the `regression` output.

use serde_json::{Value, json};

use crate::support::Scratch;

#[test]
fn the_suite_creates_the_data_that_a_page_needs() {
    let scratch = Scratch::with_toy("notes fixed");
    scratch.explore_toy("--steps 600 --set phase.1.selector=random --set output.regression.enabled=true").exits(0);
    let suite = scratch.json("run/regression/paths.json");
    assert_eq!(suite["left_out"], json!([]));

    let word = |step: &Value| step["action"]["widget"]["id"].as_str().unwrap_or("back").replace("app:id/", "");
    let words = |path: &Value| path["steps"].as_array().unwrap().iter().map(word).collect::<Vec<_>>().join(" ");
    let paths = suite["paths"].as_array().unwrap();
    assert!(paths.iter().all(|path| path["replayed"] == true), "{suite}");
    assert!(paths.iter().map(words).any(|path| path.ends_with("add text save note")), "{suite}");

    scratch.run("report run --profile toy.toml --set output.regression.enabled=true").exits(0);
    assert_eq!(scratch.json("run/regression/paths.json"), suite, "the journal keeps the ways");
}

#[test]
fn no_way_is_replayed_unless_an_output_asks() {
    let scratch = Scratch::with_toy("notes fixed");
    scratch.explore_toy("--steps 100").exits(0);
    scratch.run("report run --profile toy.toml --set output.regression.enabled=true").exits(0);
    assert_eq!(scratch.json("run/regression/paths.json")["paths"][0]["name"], "draft-001");
}
