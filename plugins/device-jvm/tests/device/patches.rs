//! The host's checks of itself.

use std::io::read_to_string;

use seedwalk_apk::Apk;
use seedwalk_device_jvm::runtime::Runtime;
use seedwalk_device_jvm::sandbox::Sandbox;

/// What a main class of the host prints, and how it ends.
fn run(class: &str) -> (String, String) {
    let runtime = Runtime::prepare(Sandbox::On).unwrap();
    let app = runtime.install(&Apk::open(seedwalk_fixtures::apk("tasks")).unwrap(), None).unwrap();
    let mut check = runtime.spawn(&app, class, &[]).unwrap();
    let report = read_to_string(check.stdout.take().unwrap()).unwrap();
    (report, check.end())
}

#[test]
fn handing_over_between_threads_defines_no_class() {
    let (defined, ending) = run("dev.seedwalk.host.time.SchedulerCheck");
    assert_eq!(defined.trim(), "0", "{ending}");
}

#[test]
fn every_patch_replaces_a_method_of_the_framework() {
    let (report, ending) = run("dev.seedwalk.host.boot.PatchCheck");
    let (applied, unused): (Vec<_>, Vec<_>) = report.lines().partition(|line| line.starts_with("applies "));
    assert!(unused.is_empty(), "{unused:#?}");
    assert!(!applied.is_empty() && !ending.contains("Exception") && !ending.contains("Error"), "{ending}");
}
