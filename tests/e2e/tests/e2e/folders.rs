//! A run's folder: never overwritten, rebuilt from its journal, and only data.

use std::fs;

use crate::support::Scratch;

#[test]
fn nothing_is_ever_overwritten() {
    let scratch = Scratch::with_toy("paper");
    scratch.write("run/thesis.txt", "mine");
    scratch.explore_toy("--steps 3").fails(2, &["run is not empty"]);
    assert_eq!(scratch.path("run").read_dir().unwrap().count(), 1);

    for expected in ["seedwalk-out/app/", "seedwalk-out/app-2/"] {
        scratch.run("explore app.toy --profile toy.toml --steps 3").exits(0).says(expected);
    }
    scratch.run("explore app.toy --profile toy.toml --out seedwalk-out/app").fails(2, &["already holds a run"]);
    scratch.run("explore app.toy --profile toy.toml --out app.toy").fails(2, &["cannot be the output folder"]);
}

#[test]
fn the_journal_alone_rebuilds_every_output() {
    let scratch = Scratch::with_toy("notes");
    scratch.explore_toy("--steps 600").exits(1);
    let names = ["summary.json", "graph.json", "seed.json", "report.html"].map(|name| format!("run/{name}"));
    let written = names.clone().map(|name| scratch.read(&name));
    names.iter().for_each(|name| fs::remove_file(scratch.path(name)).unwrap());
    scratch.run("report run --profile toy.toml").exits(0);
    assert!(names.map(|name| scratch.read(&name)) == written);
}

#[test]
fn a_journal_that_was_cut_anywhere_opens() {
    let scratch = Scratch::with_toy("notes");
    scratch.explore_toy("--steps 200").exits(1);
    let journal = scratch.read("run/journal.jsonl");
    for tenths in 1..10 {
        scratch.write("run/journal.jsonl", &journal.as_bytes()[..journal.len() * tenths / 10]);
        scratch.run("report run --profile toy.toml").exits(0);
        let summary = scratch.json("run/summary.json");
        assert_eq!(
            (&summary["outcome"], &summary["steps"]),
            (&"interrupted".into(), &scratch.steps("run").len().into())
        );
    }
}

#[test]
fn a_damaged_or_newer_journal_is_refused_with_the_cause() {
    let scratch = Scratch::with_toy("paper");
    scratch.explore_toy("--steps 16").exits(0);
    let journal = scratch.read("run/journal.jsonl");
    let cases = [
        ("{\"format\":1}", "{\"format\":2}", "needs a newer Seedwalk"),
        ("\"parent\":3,", "\"parent\":99,", "step 4 does not follow"),
        ("\"from\":1,", "\"from\":77,", "does not follow"),
        ("\"nodes\":[0,", "\"nodes\":[900,", "never stored"),
        ("{\"step\":{", "{\"step\"{", "damaged"),
    ];
    for (good, bad, message) in cases {
        scratch.write("run/journal.jsonl", journal.replacen(good, bad, 1));
        scratch.run("report run --profile toy.toml").fails(2, &[message]);
    }
    scratch.run("report nowhere").fails(2, &["nowhere does not exist"]);
    scratch.run("report .").fails(2, &["not a run's folder"]);
}

#[test]
fn a_stored_run_loads_no_library_and_lifts_no_safeguard() {
    let scratch = Scratch::with_toy("paper");
    scratch.explore_toy("--steps 5").exits(0);
    scratch.run("replay run --state 0").fails(2, &["device `toy`", "never loads", "--profile"]);

    let library = crate::support::library("test_plugins");
    let replay = |flag: &str| {
        let mut command = scratch.command(&format!("replay run --state 0 {flag}"));
        crate::support::Ran::of(command.arg(format!("--set=device.library={library}")))
    };
    scratch
        .write("run/profile.toml", scratch.read("run/profile.toml").replace("[device]", "[device]\ndangerous = true"));
    replay("").exits(0);
    replay("--set device.dangerous=true").fails(3, &["the dangerous option is set"]);
}

#[test]
fn a_stored_run_reaches_no_file_outside_its_folder() {
    let scratch = Scratch::with_toy("paper");
    scratch.explore_toy("--steps 5").exits(0);
    scratch.write("private.png", fs::read(scratch.path("run/screenshots/1.png")).unwrap());
    let journal = scratch.read("run/journal.jsonl");
    scratch.write(
        "run/journal.jsonl",
        journal.replace("screenshots/1.png", "../private.png").replace("\"app.toy\"", "\"../app.toy\""),
    );
    scratch.run("report run --profile toy.toml").exits(0);
    assert!(
        !scratch.read("run/report.html").contains("private.png")
            && !scratch.read("run/graph.json").contains("private.png")
    );
    scratch.run("replay run --profile toy.toml --state 0").fails(2, &["no longer holds the app"]);

    std::os::unix::fs::symlink(scratch.path("private.png"), scratch.path("run/screenshots/9.png")).unwrap();
    scratch.run("report run --profile toy.toml").fails(2, &["9.png is a link"]);
}
