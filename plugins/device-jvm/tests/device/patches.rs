//! The host's replacements of framework methods.

use std::io::read_to_string;

use seedwalk_apk::Apk;
use seedwalk_device_jvm::runtime::Runtime;
use seedwalk_device_jvm::sandbox::Sandbox;

#[test]
fn every_patch_replaces_a_method_of_the_framework() {
    let runtime = Runtime::prepare(Sandbox::On).unwrap();
    let app = runtime.install(&Apk::open(seedwalk_fixtures::apk("tasks")).unwrap(), None).unwrap();
    let mut check = runtime.spawn(&app, "dev.seedwalk.host.boot.PatchCheck", &[]).unwrap();
    let report = read_to_string(check.stdout.take().unwrap()).unwrap();
    let (applied, unused): (Vec<_>, Vec<_>) = report.lines().partition(|line| line.starts_with("applies "));
    assert!(unused.is_empty(), "{unused:#?}");
    let ending = check.end();
    assert!(!applied.is_empty() && !ending.contains("Exception") && !ending.contains("Error"), "{ending}");
}
