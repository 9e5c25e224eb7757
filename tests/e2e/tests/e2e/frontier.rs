//! The `frontier` profile.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::Scratch;

/// Holds the toy, and `toy.toml` as the frontier profile on the toy device.
fn with_toy(toy: &str) -> Scratch {
    let scratch = Scratch::with_toy(toy);
    scratch.write("toy.toml", scratch.read("toy.toml").replace("\"rldroid\"", "\"frontier\""));
    scratch
}

fn explore(scratch: &Scratch, out: &str, arguments: &str) -> Value {
    scratch.run(&format!("explore app.toy --profile toy.toml --set output.html.enabled=false --out {out} {arguments}"));
    let summary = scratch.json(&format!("{out}/summary.json"));
    assert_eq!(summary["outcome"], "completed");
    summary
}

fn pages(scratch: &Scratch, out: &str) -> BTreeSet<String> {
    let graph = scratch.json(&format!("{out}/graph.json"));
    graph["pages"].as_array().unwrap().iter().map(|page| page["name"].as_str().unwrap().to_owned()).collect()
}

/// The taps of a run in the maze, each as its screen and its widget.
fn taps(steps: &[Value]) -> Vec<String> {
    let clicks = steps.iter().filter(|step| step["action"]["event"] == "click");
    let before = |step: &Value| &steps[step["parent"].as_u64().unwrap() as usize - 1]["screen"];
    clicks.map(|step| format!("{} {}", before(step), step["action"]["widget"])).collect()
}

#[test]
fn it_passes_forms_passwords_and_locks_with_or_without_coverage() {
    for (toy, seed) in [("library", 1), ("library", 2), ("library unmeasured", 3), ("library unmeasured", 4)] {
        let scratch = with_toy(toy);
        let summary = explore(&scratch, "run", &format!("--steps 300 --seed {seed}"));
        assert_eq!(summary["pages"], 9, "{toy}, seed {seed}: {:?}", pages(&scratch, "run"));
        let finding = &summary["findings"][0];
        assert_eq!((&finding["frame"], &finding["verdict"]), (&"toy.App.print".into(), &"confirmed".into()));
    }
}

#[test]
fn each_mechanism_opens_its_own_page() {
    let scratch = with_toy("library");
    for (option, page) in [("comparisons", "Treasure"), ("doors", "Reminder")] {
        let summary = explore(&scratch, option, &format!("--steps 300 --set phase.frontier.{option}=false"));
        assert_eq!(summary["pages"], 8, "without {option}");
        assert!(!pages(&scratch, option).contains(page), "{page} without {option}");
    }
    explore(
        &scratch,
        "unread",
        "--steps 300 --set phase.frontier.messages=false --set phase.frontier.edge-cases=false",
    );
    assert!(!pages(&scratch, "unread").contains("Details"));
}

#[test]
fn one_seed_gives_one_run_and_another_seed_another() {
    let scratch = with_toy("library");
    for (out, seed) in [("first", 5), ("again", 5), ("other", 6)] {
        explore(&scratch, out, &format!("--steps 1200 --seed {seed} --set confirm.enabled=false"));
    }
    assert!(scratch.trace("first") == scratch.trace("again"));
    assert!(scratch.trace("first") != scratch.trace("other"));
}

#[test]
fn a_resumed_run_goes_on_to_what_is_untried() {
    let scratch = with_toy("maze 200");
    explore(&scratch, "run", "--steps 300");
    scratch.run("explore app.toy --profile toy.toml --out run --resume --steps 600").exits(0);
    let distinct = taps(&scratch.steps("run")).into_iter().collect::<BTreeSet<_>>().len();
    assert!(distinct > 480, "{distinct} distinct taps");
}

#[test]
fn workers_do_not_repeat_each_other() {
    let scratch = with_toy("maze 500");
    explore(&scratch, "run", "--set device.millis=5 --jobs 4 --steps 300");
    let taps = taps(&scratch.steps("run"));
    let repeated = taps.len() - taps.iter().collect::<BTreeSet<_>>().len();
    assert!(taps.len() > 250 && repeated < 15, "{repeated} of {} taps were repeated", taps.len());
}

#[test]
fn shards_overlap_less_than_seeds() {
    let scratch = with_toy("maze 100");
    let union = |flag: &str, suffix: &str| {
        let runs = (1..=4).flat_map(|number| {
            let out = format!("{flag}{number}");
            explore(&scratch, &out, &format!("--steps 150 --{flag} {number}{suffix}"));
            taps(&scratch.steps(&out))
        });
        runs.collect::<BTreeSet<_>>().len()
    };
    let (shards, seeds) = (union("shard", "/4"), union("seed", ""));
    assert!(shards > seeds + 20, "shards made {shards} distinct taps, and seeds {seeds}");
}

#[test]
fn it_finds_a_crash_of_the_demo_on_the_built_in_device() {
    let scratch = Scratch::with_demo();
    scratch.run("explore demo.apk --profile frontier --steps 300 --out run").exits(1);
    let findings = scratch.json("run/summary.json")["findings"].as_array().unwrap().clone();
    assert!(findings.iter().any(|finding| finding["verdict"] == "confirmed"), "{findings:?}");
}
