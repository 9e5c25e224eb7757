//! The `graphviz` and `droidbot` outputs.

use std::{fs, process::Command};

use seedwalk_outputs::{DroidBot, Graphviz};
use serde_json::{Value, json};

use crate::{
    runs::{self, HOSTILE, Run},
    tools::{self, answer, node, write},
};

/// The lines of text that Graphviz draws for each node, cluster and edge.
fn drawn(run: &Run) -> [Vec<String>; 2] {
    write::<Graphviz>(&run.report, run.folder.path());
    let drawing = tools::run(Command::new("dot").arg("-Tjson").arg(run.folder.path().join("graph.dot")));
    let drawing: Value = serde_json::from_str(&drawing).unwrap();
    let text = |object: &Value| {
        object["_ldraw_"].as_array().unwrap().iter().filter_map(|op| op["text"].as_str()).collect::<Vec<_>>().join("|")
    };
    ["objects", "edges"].map(|kind| drawing[kind].as_array().unwrap().iter().map(text).collect())
}

#[test]
fn graphviz_draws_pages_in_their_activities_and_forward_transitions() {
    let [objects, mut edges] = drawn(&runs::notes());
    assert_eq!(objects, ["Main", "Settings", "Editor", "Main", "Main options menu", "Settings", "About"]);
    edges.sort();
    assert_eq!(edges, ["Tap “About”", "Tap “Add”|Tap “Eggs”", "Tap “More”", "Tap “Settings”"]);
}

#[test]
fn graphviz_draws_hostile_text_as_it_is() {
    let [objects, edges] = drawn(&runs::hostile());
    assert_eq!((objects.len(), edges.len()), (15, 14));
    for text in HOSTILE.into_iter().filter(|text| !text.contains(char::is_control)) {
        assert!(
            objects.contains(&text.to_owned()) && edges.contains(&format!("Tap “{text}”")),
            "{text} in {objects:?}"
        );
    }
}

/// The variable that `utg.js` defines when it runs.
fn utg(run: &Run) -> Value {
    write::<DroidBot>(&run.report, run.folder.path());
    let file = run.folder.path().join("utg.js");
    let program =
        "const page = {}; vm.runInNewContext(fs.readFileSync(process.argv[1], 'utf8'), page); JSON.stringify(page)";
    let globals = answer(node().args(["--print", program]).arg(&file));
    let as_json: Value = serde_json::from_str(fs::read_to_string(file).unwrap().split_once('\n').unwrap().1).unwrap();
    assert_eq!(globals.as_object().unwrap().len(), 1);
    assert_eq!(globals["utg"]["nodes"], as_json["nodes"]);
    as_json
}

#[test]
fn droidbot_gets_nodes_with_pictures_and_edges_between_them() {
    let run = runs::notes();
    let utg = utg(&run);
    assert_eq!([&utg["num_nodes"], &utg["num_edges"], &utg["num_reached_activities"]], [5, 8, 3]);
    let (main, editor, edge) = (&utg["nodes"][0], &utg["nodes"][1], &utg["edges"][0]);
    assert_eq!(main["label"], "Main\n<FIRST>");
    assert!(run.folder.path().join(editor["image"].as_str().unwrap()).is_file());
    assert_eq!([&edge["from"], &edge["to"], &edge["label"]], [&main["id"], &editor["id"], &json!("1, 2")]);
    assert_eq!(
        edge["events"][1],
        json!({ "event_id": 2, "event_type": "touch", "event_str": "Tap “Eggs”", "view_images": [] })
    );
}

#[test]
fn droidbots_viewer_gets_no_markup_from_the_app() {
    let utg = utg(&runs::hostile());
    let [nodes, edges] = ["nodes", "edges"].map(|kind| utg[kind].as_array().unwrap());
    let titles = nodes.iter().chain(edges).map(|item| &item["title"]);
    let pasted = titles.chain(edges.iter().map(|edge| &edge["events"][0]["event_str"])).chain([&utg["device_serial"]]);
    for html in pasted.map(|html| html.as_str().unwrap()) {
        let tags = html.split('<').skip(1).map(|tag| tag.split_once('>').unwrap().0.trim_start_matches('/'));
        tags.for_each(|tag| assert!(["table class=\"table\"", "table", "tr", "th", "td"].contains(&tag), "{html}"));
    }
    assert_eq!(
        edges[0]["events"][0]["event_str"],
        "Tap “&lt;/script&gt;&lt;script&gt;window.hacked = 1&lt;/script&gt;”"
    );
}
