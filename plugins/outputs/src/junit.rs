//! `junit.xml`, for a CI server's test view.

use std::{path::Path, time::Duration};

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use seedwalk_sdk::{Finding, Output, Report, Result};

use crate::{files, words};

crate::plain_plugin!(JUnit, "junit", "Writes junit.xml, with a test case for the run and one for each finding");

impl Output for JUnit {
    fn write(&mut self, report: &Report, folder: &Path) -> Result<()> {
        let package = words::line(&report.app.package);
        let mut suite = TestSuite::new(format!("seedwalk.{package}"));
        suite.add_property(("profile", words::line(&report.profile).as_str()));
        suite.add_property(("device", words::line(&report.device).as_str()));
        suite.add_property(("seed", report.seed.to_string().as_str()));
        let findings = report.findings.iter().map(|finding| finding_case(report, finding, folder));
        for mut case in std::iter::once(run_case(report)).chain(findings) {
            case.set_classname(format!("seedwalk.{package}"));
            suite.add_test_case(case);
        }
        let seconds = report.seconds.setup + report.seconds.explore + report.seconds.confirm;
        suite.set_time(Duration::try_from_secs_f64(seconds).unwrap_or_default());

        let mut junit = quick_junit::Report::new("seedwalk");
        junit.add_test_suite(suite);
        files::write(folder, "junit.xml", junit.to_string()?)
    }
}

/// Without it, a run that tested nothing would look like one that found nothing.
fn run_case(report: &Report) -> TestCase {
    let status = words::trouble(report).map_or_else(TestCaseStatus::success, |trouble| {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(words::line(trouble)).set_type("could-not-test").set_description(words::lines(trouble));
        status
    });
    let mut case = TestCase::new("explore", status);
    case.set_time(Duration::try_from_secs_f64(report.seconds.explore).unwrap_or_default());
    let refused: String =
        report.refused_hosts.iter().map(|host| format!("\nRefused host: {}", words::line(host))).collect();
    case.set_system_out(format!("{} steps reached {} pages.{refused}", report.steps, report.pages.len()));
    case
}

fn finding_case(report: &Report, finding: &Finding, folder: &Path) -> TestCase {
    let alert = &finding.alert;
    let details = format!("{}\n\n{}", words::account(report, folder, finding), words::lines(&alert.details));
    let status = if finding.verdict.fails() {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_type(words::line(alert.exception.as_ref().unwrap_or(&finding.detector)));
        status.set_message(words::line(&alert.message)).set_description(details);
        status
    } else {
        let mut status = TestCaseStatus::skipped();
        status.set_message(format!("{}: {}", finding.verdict.name(), words::line(&alert.message)));
        status.set_description(details);
        status
    };
    // The name is what a server follows from build to build, so it leaves out the message, which varies.
    let place = alert.frame.as_ref().map_or(String::new(), |frame| format!(" in {frame}"));
    let mut case = TestCase::new(words::line(&format!("{} {}{place}", finding.detector, finding.id)), status);
    case.set_time(Duration::ZERO);
    case
}
