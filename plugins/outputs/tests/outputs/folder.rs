//! Outputs keep to the run's folder, and to their own files in it.

use std::{fs, os::unix::fs::symlink};

use seedwalk_outputs::{DroidBot, Html, Json, Maestro, UiAutomator};
use serde_json::json;

use crate::{
    runs,
    tools::{list, try_write, write},
};

#[test]
fn a_second_call_drops_its_stale_files_and_keeps_the_users() {
    let mut run = runs::notes();
    let flows = run.folder.path().join("maestro");
    write::<Maestro>(&run.report, run.folder.path());
    fs::write(flows.join("finding-mine.yaml"), "appId: app\n").unwrap();
    run.report.findings.truncate(1);
    write::<Maestro>(&run.report, run.folder.path());
    assert_eq!(list(flows.clone()), ["finding-f0.yaml", "finding-mine.yaml"].map(|name| flows.join(name)));
}

#[test]
fn links_in_the_folder_are_not_written_through() {
    let (run, outside) = (runs::notes(), tempfile::tempdir().unwrap());
    let precious = outside.path().join("precious");
    fs::write(&precious, "kept").unwrap();
    symlink(&precious, run.folder.path().join("summary.json")).unwrap();
    symlink(outside.path(), run.folder.path().join("maestro")).unwrap();

    write::<Json>(&run.report, run.folder.path());
    let error = try_write::<Maestro>(json!({}), &run.report, run.folder.path()).unwrap_err();
    assert!(error.to_string().contains("maestro is a file or a link"), "{error}");
    assert_eq!(fs::read_to_string(&precious).unwrap(), "kept");
    assert_eq!(list(outside.path().into()), [precious]);
}

#[test]
fn pictures_are_only_taken_from_inside_the_folder() {
    let (mut run, other) = (runs::notes(), runs::every_action());
    let private = other.folder.path().join("screens/0.png");
    symlink(&private, run.folder.path().join("link.png")).unwrap();
    fs::write(run.folder.path().join("text.png"), "no picture").unwrap();
    let upwards = format!("../{}/screens/0.png", other.folder.path().file_name().unwrap().display());
    let paths = [
        private.display().to_string(),
        upwards,
        "link.png".into(),
        "text.png".into(),
        "https://example.invalid/x".into(),
    ];
    run.report.pages.iter_mut().zip(paths).for_each(|(page, path)| page.screenshot = Some(path));
    run.report.states.iter_mut().for_each(|state| state.screenshot = None);
    run.report.findings.clear();

    write::<Html>(&run.report, run.folder.path());
    write::<DroidBot>(&run.report, run.folder.path());
    let [page, utg] = ["report.html", "utg.js"].map(|name| fs::read_to_string(run.folder.path().join(name)).unwrap());
    assert!(page.contains(r#""pictures":{}"#));
    assert!([page, utg].iter().all(|text| !text.contains("0.png") && !text.contains("example.invalid")));
}

#[test]
fn names_from_a_strangers_run_make_no_paths_or_commands() {
    let mut run = runs::every_action();
    run.report.findings[0].id = "../../x; y".into();
    write::<Maestro>(&run.report, run.folder.path());
    assert_eq!(list(run.folder.path().join("maestro")), [run.folder.path().join("maestro/finding-______x__y.yaml")]);

    run.report.app.package = "app; reboot".into();
    let error = try_write::<UiAutomator>(json!({}), &run.report, run.folder.path()).unwrap_err();
    assert!(error.to_string().contains("not a package name"), "{error}");
}
