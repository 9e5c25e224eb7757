//! Libraries that are not what they should be, and plugins that fail.

use crate::support::{Scratch, library};

fn with_detector(library: &str, options: &str) -> Scratch {
    let scratch = Scratch::with_toy("notes fixed");
    let detector = format!("[[detector]]\nplugin = \"faulty\"\nlibrary = {library:?}\n{options}");
    scratch.write("toy.toml", scratch.read("toy.toml") + &detector);
    scratch
}

#[test]
fn a_library_that_is_no_plugin_or_is_incompatible_is_refused_by_name() {
    let cases = [
        ("no_plugin", "is not a Seedwalk plugin library"),
        ("other_interface", "incompatible plugin interface 2"),
        ("other_layout", "incompatible plugin interface"),
    ];
    for (name, reason) in cases {
        let scratch = with_detector(&library(name), "");
        scratch.explore_toy("").fails(2, &["toy.toml:10", name, reason]);
        assert!(!scratch.path("run").exists());
    }
    with_detector("app.toy", "").explore_toy("").fails(2, &["app.toy", "cannot be loaded as a dynamic library"]);
    with_detector(&library("seedwalk_detectors"), "").explore_toy("").fails(2, &["`faulty`", "seedwalk_detectors"]);
}

#[test]
fn a_plugin_that_fails_or_panics_ends_the_run_with_its_outputs() {
    for (fault, message) in [("error", "the disk is on fire"), ("panic", "panicked: this cannot happen")] {
        let scratch = with_detector(&library("test_plugins"), &format!("fault = {fault:?}"));
        let ran = scratch.explore_toy("--steps 50").fails(3, &["the detector `faulty`", "test_plugins", message]);
        assert_eq!(ran.stderr.lines().count(), 1, "{}", ran.stderr);
        let summary = scratch.json("run/summary.json");
        assert_eq!((&summary["outcome"], &summary["steps"]), (&"failed".into(), &5.into()));
    }
}

#[test]
fn a_plugin_that_hangs_or_crashes_is_named_and_the_journal_is_kept() {
    for (fault, message) in [("hang", "hung"), ("segfault", "segmentation fault"), ("overflow", "segmentation fault")] {
        let scratch = with_detector(&library("test_plugins"), &format!("fault = {fault:?}"));
        let limit = if fault == "hang" { 3 } else { 60 };
        scratch
            .explore_toy(&format!("--steps 50 --set limits.plugin-seconds={limit}"))
            .fails(3, &["the detector `faulty`", message]);
        scratch.run("report run --profile toy.toml").exits(0);
        assert_eq!(scratch.json("run/summary.json")["steps"], 5);
    }
}

#[test]
fn a_librarys_log_reaches_the_terminal_as_text() {
    let ran = with_detector(&library("test_plugins"), "fault = \"warn\"").explore_toy("--steps 9").exits(0);
    assert_eq!(ran.stderr, "warn: a line from the library\\u{1b}[2J\n");
}
