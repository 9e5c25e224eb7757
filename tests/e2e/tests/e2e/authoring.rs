//! `plugin new` and `plugin check`.

use std::{
    fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
};

use crate::support::{Ran, Scratch, cargo, library, succeed};

const KINDS: [&str; 8] = ["seed", "device", "state", "reward", "selector", "input", "detector", "output"];

/// Gives a new crate a target folder that all tests share, so that the SDK's dependencies are built once.
pub fn share_target(folder: &Path) {
    let shared: PathBuf = Path::new(env!("CARGO_TARGET_TMPDIR")).join("new-plugins");
    fs::create_dir_all(&shared).unwrap();
    symlink(shared, folder.join("target")).unwrap();
}

#[test]
fn a_new_crate_of_each_kind_passes_its_test_and_its_check_and_runs_with_its_profile() {
    let (scratch, bench) = (Scratch::with_toy("notes fixed"), "my plugin");
    scratch.run("plugin new seed seed").exits(0);
    fs::rename(scratch.path("seed"), scratch.path(bench)).unwrap();
    share_target(&scratch.path(bench));
    let cargo = |command: &str| {
        let mut cargo = cargo();
        Ran::from(succeed(cargo.arg(command).env_remove("CARGO_TARGET_DIR").current_dir(scratch.path(bench))))
    };
    let seedwalk = |arguments: &str| Ran::of(scratch.command(arguments).current_dir(scratch.path(bench)));

    for kind in KINDS {
        // All kinds take turns in one folder, so that their copies of the SDK are built once too.
        scratch.run(&format!("plugin new {kind} My-{kind}")).exits(0).says(&format!("check target/debug/my_{kind} "));
        for file in ["Cargo.toml", "profile.toml", "src/lib.rs"] {
            scratch.write(&format!("{bench}/{file}"), scratch.read(&format!("My-{kind}/{file}")));
        }
        cargo("test").says("1 passed");
        let built = cargo("build");
        assert!(!built.stderr.contains("warning"), "{}", built.stderr);
        seedwalk(&format!("plugin check target/debug/my_{kind} --profile profile.toml"))
            .exits(0)
            .says("1 plugin checked, 0 failed");

        let on_toy = scratch.read(&format!("{bench}/profile.toml")).replace("rldroid", "../toy.toml");
        scratch.write(&format!("{bench}/on-toy.toml"), on_toy);
        seedwalk(&format!("explore ../app.toy --profile on-toy.toml --steps 30 --out ../run-{kind}")).exits(0);
        assert!(scratch.read(&format!("run-{kind}/profile.toml")).contains(&format!("my_{kind}")));
    }
    assert!(scratch.read("run-output/pages.txt").contains("activity:toy.List\n"));
}

#[test]
fn a_new_crate_overwrites_nothing_and_gets_a_name_that_cargo_takes() {
    let scratch = Scratch::new();
    scratch.write("taken/Cargo.toml", "mine");
    scratch.run("plugin new detector taken").fails(2, &["taken is not empty"]);
    scratch.run("plugin new detector taken/Cargo.toml").fails(2, &["cannot be written"]);
    assert_eq!(scratch.read("taken/Cargo.toml"), "mine");
    assert!(scratch.run("plugin new detecter x").exits(2).stderr.contains("detector"));
    for (folder, name) in [("a/3D.Prüfer", "plugin_3d_pr_fer"), ("test", "plugin_test")] {
        scratch.run(&format!("plugin new input {folder}")).exits(0);
        assert!(scratch.read(&format!("{folder}/Cargo.toml")).contains(&format!("name = \"{name}\"")));
    }
}

#[test]
fn the_built_in_plugins_keep_their_contracts() {
    let scratch = Scratch::new();
    for family in ["seed_static", "states", "rewards", "frontier", "inputs", "detectors", "outputs"] {
        let mut check = scratch.command("plugin check");
        Ran::of(check.arg(library(&format!("seedwalk_{family}")))).exits(0).says(" checked, 0 failed");
    }
}

#[test]
fn each_rule_catches_the_plugin_that_breaks_it() {
    let ran = Ran::of(Scratch::new().command("plugin check").arg(library("broken_plugins"))).exits(1);
    let (mut plugin, mut failures, mut demands) = ("", Vec::new(), Vec::new());
    for line in ran.stdout.lines() {
        match line.trim().split_once("  ") {
            Some(("FAILED", rest)) => failures.push((plugin, rest.split(": ").next().unwrap())),
            Some((_, demand)) => demands.push(demand.trim()),
            None => plugin = line,
        }
    }
    let expected = [
        ("reward Bad_Name", "has a name in lower case with hyphens"),
        ("reward twin", "has its name to itself"),
        ("reward twin", "has its name to itself"),
        ("reward two-lines", "says in one line what it does"),
        ("reward panics", "answers without an error or a panic"),
        ("reward random", "repeats itself with the same seed"),
        ("reward forgetful", "loads what it saves"),
        ("reward same-term", "gives each term a name of its own"),
        ("seed same-page", "lists each page once"),
        ("seed dangling", "links only pages that it lists"),
        ("device nameless", "names the app's package"),
        ("device blank", "shows the app after installing it"),
        ("device stale", "starts afresh when it installs again"),
        ("device unlisted", "covers only methods that it lists"),
        ("device undead", "shows nothing of an app that has crashed"),
        ("state unsteady", "gives one screen one number"),
        ("state stranger", "takes a screen for its own record"),
        ("state too-alike", "keeps similarities from 0 to 1"),
        ("selector ghost", "acts on widgets that are on the screen"),
        ("selector lost", "goes only to states that exist"),
        ("input few-values", "answers without an error or a panic"),
        ("detector keyless", "gives each alert a key and a message"),
        ("detector only-once", "raises the same keys in every replay"),
        ("output appends", "replaces what it wrote before"),
        ("output vandal", "leaves the journal alone"),
        ("output bad-options", "explains each option"),
        ("output bad-options", "leaves the engine's keys alone"),
    ];
    assert_eq!(failures, expected);
    demands.retain(|demand| expected.iter().all(|(_, broken)| broken != demand));
    assert_eq!(demands, [""; 0], "no plugin shows that these can fail");
}

#[test]
fn what_is_no_library_cannot_be_checked() {
    let scratch = Scratch::new();
    scratch.run("plugin check target/debug/mine").fails(2, &["there is no library", "build it first"]);
    Ran::of(scratch.command("plugin check").arg(library("no_plugin"))).fails(2, &["is not a Seedwalk plugin library"]);
    Ran::of(scratch.command("plugin check --app gone.apk").arg(library("worked_examples"))).fails(2, &["gone.apk"]);
}
