//! The `junit` and `sarif` outputs.

use seedwalk_outputs::{JUnit, Sarif};
use seedwalk_sdk::{Report, RunOutcome};
use serde_json::{Value, json};

use crate::{
    runs::{self, HOSTILE, Run},
    tools::{self, JAVA, answer, here, node, read_json, write},
};

fn samples() -> [Run; 3] {
    let report = Report { outcome: RunOutcome::Failed, error: Some("It never <started>".into()), ..Report::default() };
    [runs::notes(), runs::hostile(), Run { report, folder: tempfile::tempdir().unwrap() }]
}

#[test]
fn surefire_reads_the_junit_file() {
    let samples = samples();
    samples.iter().for_each(|run| write::<JUnit>(&run.report, run.folder.path()));
    let read = answer(JAVA.program("ReadJUnit").args(samples.iter().map(|run| run.folder.path().join("junit.xml"))));
    let column =
        |run: usize, name: &str| read[run].as_array().unwrap().iter().map(|case| case[name].clone()).collect::<Value>();

    assert_eq!(column(0, "name"), json!(["explore", "crash f0", "crash f1 in app.Editor.average", "crash f2"]));
    assert_eq!(column(0, "status"), json!(["passed", "skipped", "failed", "skipped"]));
    let detail = read[0][2]["detail"].as_str().unwrap();
    for part in
        ["3 of 3 replays", "2. Type “Tea” into title\n", "' --finding f1", "    at app.Editor.average(Editor.java:12)"]
    {
        assert!(detail.contains(part), "{part} in {detail}");
    }

    assert_eq!(read[1].as_array().unwrap().len(), 2 + HOSTILE.len());
    for (index, text) in HOSTILE.into_iter().enumerate().filter(|(_, text)| !text.contains(char::is_control)) {
        assert_eq!(read[1][index + 2]["message"], text);
    }
    assert_eq!([column(2, "status"), column(2, "message")], [json!(["error"]), json!(["It never <started>"])]);
}

#[test]
fn the_sarif_file_fits_its_schema_and_points_at_the_code() {
    let samples = samples();
    samples.iter().for_each(|run| write::<Sarif>(&run.report, run.folder.path()));
    let files = samples.each_ref().map(|run| run.folder.path().join("findings.sarif"));
    tools::run(node().arg(here("validate-sarif.js")).args(&files));
    let [notes, hostile, failed] = files.map(|file| read_json(file)["runs"][0].take());
    let place = |result: &Value| result["locations"][0]["physicalLocation"].clone();

    assert_eq!([0, 1, 2].map(|index| &notes["results"][index]["level"]), ["warning", "error", "note"]);
    assert_eq!(place(&notes["results"][1])["artifactLocation"]["uri"], "app/src/main/java/app/Editor.java");
    assert_eq!(place(&notes["results"][1])["region"]["startLine"], 12);
    assert_eq!(place(&notes["results"][0])["artifactLocation"]["uri"], "app/src/main/AndroidManifest.xml");

    let link = &hostile["results"][12];
    assert!(
        link["message"]["text"].as_str().unwrap().starts_with(r"\[link\](https://example.invalid) {{0}}"),
        "{link}"
    );
    assert!(place(link)["artifactLocation"]["uri"].as_str().unwrap().starts_with("app/src/main/java/%5Blink"));
    assert_eq!([&notes, &failed].map(|run| &run["invocations"][0]["executionSuccessful"]), [true, false]);
}
