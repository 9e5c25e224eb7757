//! Writes the reports that the tests in `browser/` open in Chromium.

use std::fs;

use seedwalk_outputs::Html;
use seedwalk_sdk::{Action, Report, RunOutcome};
use serde_json::json;

use crate::{
    runs::{self, HOSTILE, Run},
    tools::{self, here, node, try_write, write},
};

fn browse(script: &str, runs: &[(&str, &Run)]) {
    let folders = runs.iter().map(|(name, run)| (name, run.folder.path()));
    tools::run(node().arg(here("browser").join(script)).envs(folders).env("HOSTILE", json!(HOSTILE).to_string()));
}

/// It has JPEGs, data that was kept, a refused host, an obfuscated dialog, and a finding that was not filmed.
fn from_a_phone() -> Run {
    let mut run = runs::notes();
    for path in tools::list(run.folder.path().join("screens")) {
        image::open(&path).unwrap().save_with_format(path, image::ImageFormat::Jpeg).unwrap();
    }
    let report = &mut run.report;
    (report.app.keeps_data, report.refused_hosts) = (true, vec!["api.example.com".into()]);
    report.device = "adb".into();
    report.pages[4].page.name = "a.b.c".into();
    report.findings[1].minimal = false;
    report.findings[1].path.iter_mut().for_each(|step| step.screenshot = None);
    run
}

#[test]
fn the_page_works_in_chromium() {
    let failed =
        Report { outcome: RunOutcome::Failed, error: Some("No launcher activity".into()), ..Report::default() };
    let failed = Run { report: failed, folder: tempfile::tempdir().unwrap() };
    let (notes, mut clean, hostile) = (runs::notes(), runs::notes(), runs::hostile());
    clean.report.findings.drain(..2);
    let Some((_, Action::Click { widget })) = &mut clean.report.states[1].way else { panic!("no tap opens state 1") };
    widget.text = "New".into();
    let phone = from_a_phone();
    let runs =
        [("NOTES", &notes), ("PHONE", &phone), ("CLEAN", &clean), ("FAILED", &failed), ("HOSTILE_RUN", &hostile)];
    runs.iter().for_each(|(_, run)| write::<Html>(&run.report, run.folder.path()));
    browse("page.js", &runs);
}

#[test]
fn a_large_run_makes_a_page_that_can_be_mailed_and_read() {
    let run = runs::large();
    try_write::<Html>(json!({ "picture-megabytes": 1 }), &run.report, run.folder.path()).unwrap();
    let size = fs::metadata(run.folder.path().join("report.html")).unwrap().len();
    assert!(size < 5_000_000, "{size} bytes");
    browse("large.js", &[("LARGE", &run)]);
}
