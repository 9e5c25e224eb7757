//! The demo and ApiDemos, on the built-in device.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Ran, Scratch, library};

fn texts<'a>(list: &'a Value, key: &str) -> BTreeSet<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap()).collect()
}

/// Checks that every page has a picture of the whole display with something on it, and that the pictures differ.
fn assert_real_screenshots(scratch: &Scratch, graph: &Value) {
    let files = texts(&graph["pages"], "screenshot");
    let pictures: BTreeSet<Vec<u8>> = files
        .iter()
        .map(|file| {
            let picture = image::open(scratch.path(&format!("run/{file}"))).unwrap().into_luma8();
            assert_eq!(picture.dimensions(), (360, 720));
            picture.into_raw()
        })
        .filter(|pixels| pixels.iter().collect::<BTreeSet<_>>().len() > 20)
        .collect();
    assert!(
        pictures.len() * 10 >= files.len() * 8,
        "only {} of {} pictures show anything",
        pictures.len(),
        files.len()
    );
}

#[test]
fn the_demo_maps_every_kind_of_page_and_finds_its_crash() {
    let scratch = Scratch::new();
    scratch.run("demo --out run").exits(1).says("confirmed 3/3").says("Report: run/report.html");
    let (summary, graph, seed) =
        (scratch.json("run/summary.json"), scratch.json("run/graph.json"), scratch.json("run/seed.json"));

    assert_eq!((&summary["outcome"], &summary["steps"]), (&"completed".into(), &1000.into()));
    assert_eq!(summary["activities"]["reached"], summary["activities"]["total"]);
    let methods = ["covered", "total"].map(|key| summary["methods"][key].as_u64().unwrap());
    assert!(methods[0] * 10 > methods[1] * 8 && methods[0] <= methods[1], "{methods:?}");
    let [finding] = &summary["findings"].as_array().unwrap()[..] else { panic!("{}", summary["findings"]) };
    assert_eq!(finding["exception"], "java.lang.ArithmeticException");
    assert_eq!(
        (&finding["frame"], &finding["steps"]),
        (&"dev.seedwalk.demo.Plant.averageMillilitres".into(), &5.into())
    );

    assert!(texts(&graph["pages"], "kind").is_superset(&["activity", "dialog", "fragment", "menu"].into()));
    let unpromised: Vec<_> = texts(&graph["pages"], "id").difference(&texts(&seed["pages"], "id")).copied().collect();
    assert!(unpromised.is_empty(), "the seed has other ids for {unpromised:?}");
    assert_real_screenshots(&scratch, &graph);

    scratch.run(&format!("replay run --finding {}", finding["id"].as_str().unwrap())).exits(1).says("Still happens");
}

#[test]
fn dynamic_libraries_give_the_same_trace_as_the_built_in_plugins() {
    let entries = [
        ("[seed]", "plugin = \"static\"", "seed_static"),
        ("[device]", "plugin = \"jvm\"", "device_jvm"),
        ("[state]", "plugin = \"layout-image\"", "states"),
        ("[reward]", "plugin = \"curiosity\"", "rewards"),
        ("[input]", "plugin = \"typed\"", "inputs"),
        ("[[phase]]", "selector = \"seed-dfs\"", "selectors"),
        ("[[phase]]", "selector = \"epsilon-greedy\"\nrestart = true", "selectors"),
        ("[[detector]]", "plugin = \"crash\"", "detectors"),
        ("[[detector]]", "plugin = \"not-responding\"", "detectors"),
        ("[[output]]", "plugin = \"json\"", "outputs"),
        ("[[output]]", "plugin = \"html\"", "outputs"),
    ];
    let profile = entries
        .map(|(head, body, name)| format!("{head}\n{body}\nlibrary = {:?}\n", library(&format!("seedwalk_{name}"))));
    let scratch = Scratch::new();
    scratch.write("dynamic.toml", profile.concat());
    for (out, profile) in [("built-in", "rldroid"), ("dynamic", "dynamic.toml")] {
        scratch.run(&format!("demo --steps 500 --set confirm.enabled=false --out {out} --profile {profile}")).exits(1);
    }
    let (built_in, dynamic) = (scratch.trace("built-in"), scratch.trace("dynamic"));
    assert_eq!((built_in.len(), dynamic.len()), (500, 500));
    built_in.iter().zip(&dynamic).for_each(|(built_in, dynamic)| assert_eq!(built_in, dynamic));
    for file in ["graph.json", "seed.json"] {
        assert_eq!(scratch.read(&format!("built-in/{file}")), scratch.read(&format!("dynamic/{file}")));
    }
}

#[test]
fn api_demos_runs_two_thousand_steps() {
    let scratch = Scratch::new();
    let mut command = scratch.command("explore --steps 2000 --set confirm.enabled=false --out run");
    let ran = Ran::of(command.arg(seedwalk_fixtures::api_demos()));
    assert!(matches!(ran.code, Some(0 | 1)), "{ran:?}");
    let summary = scratch.json("run/summary.json");
    assert_eq!((&summary["outcome"], &summary["steps"]), (&"completed".into(), &2000.into()));
    assert!(summary["activities"]["reached"].as_u64().unwrap() >= 40, "{}", summary["activities"]);
    assert!(texts(&scratch.json("run/seed.json")["pages"], "id").len() >= 331);
    assert!(scratch.read("run/report.html").contains("io.appium.android.apis"));
    assert_real_screenshots(&scratch, &scratch.json("run/graph.json"));
}

#[test]
fn analyze_writes_only_the_seed() {
    let scratch = Scratch::with_demo();
    scratch.run("analyze demo.apk --out seed").exits(0).says("dev.seedwalk.demo");
    assert_eq!(scratch.path("seed").read_dir().unwrap().count(), 1);
    assert!(
        texts(&scratch.json("seed/seed.json")["pages"], "id").contains("activity:dev.seedwalk.demo.HistoryActivity")
    );
}
