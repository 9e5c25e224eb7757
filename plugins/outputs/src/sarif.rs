//! `findings.sarif`, for code scanning.

use std::{collections::BTreeSet, path::Path};

use seedwalk_sdk::{Context, Finding, Output, Plugin, Report, Result, Verdict};
use serde_json::{Value, json};

use crate::{files, words};

seedwalk_sdk::options! {
    /// Options of the `sarif` output.
    pub struct Options {
        /// The folder of the app's Java and Kotlin packages, from the root of its repository.
        source_root: String = "app/src/main/java".to_owned(),
        /// The file that findings without a place in the code are shown on.
        manifest: String = "app/src/main/AndroidManifest.xml".to_owned(),
    }
}

/// The `sarif` output.
pub struct Sarif(Options);

impl Plugin for Sarif {
    const NAME: &str = "sarif";
    const ABOUT: &str = "Writes findings.sarif, which code scanning shows on the line at fault";
    type Options = Options;

    fn new(options: Options, _: &Context) -> Result<Self> {
        Ok(Self(options))
    }
}

impl Output for Sarif {
    fn write(&mut self, report: &Report, folder: &Path) -> Result<()> {
        let detectors: BTreeSet<&str> = report.findings.iter().map(|finding| finding.detector.as_str()).collect();
        let rule =
            |name: &&str| json!({ "id": name, "shortDescription": message(&format!("Seedwalk's {name} detector")) });
        let trouble = words::trouble(report).map(|trouble| json!({ "level": "error", "message": message(trouble) }));
        let run = json!({
            "tool": { "driver": {
                "name": "Seedwalk",
                "semanticVersion": env!("CARGO_PKG_VERSION"),
                "rules": detectors.iter().map(rule).collect::<Value>(),
            } },
            "invocations": [{
                "executionSuccessful": trouble.is_none(),
                "toolExecutionNotifications": Vec::from_iter(trouble),
            }],
            "results": report.findings.iter().map(|finding| self.result(report, finding, folder)).collect::<Value>(),
        });
        let schema = "https://json.schemastore.org/sarif-2.1.0.json";
        files::write_json(folder, "findings.sarif", &json!({ "$schema": schema, "version": "2.1.0", "runs": [run] }))
    }
}

impl Sarif {
    fn result(&self, report: &Report, finding: &Finding, folder: &Path) -> Value {
        let level = match finding.verdict {
            verdict if verdict.fails() => "error",
            Verdict::Flaky => "warning",
            _ => "note",
        };
        let (file, line) = match &finding.alert.location {
            Some((file, line)) => (format!("{}/{file}", self.0.source_root), *line),
            None => (self.0.manifest.clone(), 0),
        };
        let functions =
            finding.alert.frame.iter().map(|frame| json!({ "fullyQualifiedName": frame, "kind": "function" }));
        json!({
            "ruleId": finding.detector,
            "level": level,
            "message": message(&format!("{}\n\n{}", words::line(&finding.alert.message), words::account(report, folder, finding))),
            "locations": [{
                "physicalLocation": {
                    "artifactLocation": { "uri": uri(&file), "uriBaseId": "%SRCROOT%" },
                    "region": { "startLine": line.max(1) },
                },
                "logicalLocations": functions.collect::<Value>(),
            }],
            "partialFingerprints": { "seedwalkFinding/v1": finding.id },
            "occurrenceCount": finding.count.max(1),
            "properties": { "verdict": finding.verdict, "details": finding.alert.details },
        })
    }
}

/// A relative URI that stays inside the repository, whatever file name the app's code claims.
fn uri(path: &str) -> String {
    let names = path.split('/').filter(|name| !matches!(*name, "" | "." | ".."));
    files::url(&names.collect::<Vec<_>>().join("/"))
}

/// Even in plain text, SARIF reads brackets as a link and braces as a placeholder.
fn message(text: &str) -> Value {
    let text = words::lines(text).replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    json!({ "text": text.replace('{', "{{").replace('}', "}}") })
}
