use seedwalk_outputs::Json;
use serde_json::{Value, json};

use crate::{
    runs,
    tools::{list, read_json, try_write, write},
};

/// Checks that `actual` has all that `expected` has. It may have more fields.
fn assert_has(actual: &Value, expected: Value) {
    match expected {
        Value::Object(fields) => fields.into_iter().for_each(|(name, value)| {
            assert_has(actual.get(&name).unwrap_or_else(|| panic!("{actual} lacks {name}")), value);
        }),
        other => assert_eq!(*actual, other),
    }
}

#[test]
fn the_three_files_have_their_documented_shapes() {
    let run = runs::notes();
    write::<Json>(&run.report, run.folder.path());
    let [summary, graph, seed] =
        ["summary", "graph", "seed"].map(|name| read_json(run.folder.path().join(format!("{name}.json"))));

    assert_has(
        &summary,
        json!({
            "format": 1, "package": "app", "profile": "rldroid", "device": "jvm", "seed": 7, "outcome": "completed",
            "steps": 18, "seconds": { "setup": 0.0, "explore": 0.0, "confirm": 0.0 }, "pages": 5, "transitions": 5,
            "states": 6, "activities": { "reached": 3, "total": 4 }, "methods": { "covered": 2, "total": 4 },
        }),
    );
    assert_has(&summary["progress"][1], json!({ "step": 6, "seconds": 0.12, "pages": 2, "methods": 2 }));
    assert_has(
        &summary["findings"][1],
        json!({
            "id": "f1", "detector": "crash", "exception": "java.lang.ArithmeticException", "frame": "app.Editor.average",
            "verdict": "confirmed", "steps": 3, "fresh_install": true,
        }),
    );

    let editor = json!({ "id": "activity:app.Editor", "kind": "activity", "name": "Editor", "activity": "app.Editor" });
    let add =
        json!({ "from": "activity:app.Main", "to": editor["id"], "event": "click", "widget": { "id": "app:id/add" } });
    for (file, page) in [(&graph, 1), (&seed, 0)] {
        assert_eq!(file["format"], 1);
        assert_has(&file["pages"][page], editor.clone());
        assert_has(&file["transitions"][0], add.clone());
    }
    assert_eq!(graph["transitions"].as_array().unwrap().len(), 11, "Back and self-loops are kept");
    assert_has(&graph["transitions"][5], json!({ "event": "back", "widget": { "id": "", "class": "", "text": "" } }));
}

#[test]
fn methods_are_null_where_the_device_cannot_count_them() {
    let run = runs::every_action();
    write::<Json>(&run.report, run.folder.path());
    assert_has(&read_json(run.folder.path().join("summary.json")), json!({ "methods": null }));
}

#[test]
fn kept_data_and_refused_hosts_are_told() {
    let mut run = runs::notes();
    (run.report.app.keeps_data, run.report.refused_hosts) = (true, vec!["api.example.com".into()]);
    write::<Json>(&run.report, run.folder.path());
    let summary = read_json(run.folder.path().join("summary.json"));
    assert_has(&summary, json!({ "refused_hosts": ["api.example.com"] }));
    assert_has(&summary["findings"][0], json!({ "fresh_install": false }));
}

#[test]
fn only_the_files_asked_for_are_written() {
    let folder = tempfile::tempdir().unwrap();
    try_write::<Json>(json!({ "files": ["seed"] }), &Default::default(), folder.path()).unwrap();
    assert_eq!(list(folder.path().into()), [folder.path().join("seed.json")]);
    let error = try_write::<Json>(json!({ "files": ["sede"] }), &Default::default(), folder.path()).unwrap_err();
    assert!(error.to_string().contains("`seed`"), "{error}");
}
