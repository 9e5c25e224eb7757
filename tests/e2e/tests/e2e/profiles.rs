//! Profiles: how they combine, and what their errors say.

use crate::support::{Scratch, checkout};

fn error_in(profile: &str, parts: &[&str]) {
    let scratch = Scratch::new();
    scratch.write("my.toml", profile);
    scratch.run("explore app.apk --profile my.toml").fails(2, parts);
    assert!(!scratch.path("seedwalk-out").exists());
}

#[test]
fn errors_name_the_file_the_line_and_the_nearest_name() {
    let cases: [(&str, &[&str]); 13] = [
        ("[state]\ntreshold = 0.9", &["my.toml:3", "`treshold`", "`threshold`"]),
        ("[state]\nplugin = \"layout-imag\"", &["my.toml:3", "`layout-image`"]),
        ("[stat]\nplugin = \"structure\"", &["my.toml:2", "`state`"]),
        ("[state]\nthreshold = \"high\"", &["my.toml:3", "must be a number"]),
        ("[state]\nthreshold = 1.5", &["my.toml:3", "at most 1"]),
        ("[state]\nthreshold = nan", &["my.toml:3", "out of range"]),
        ("[[phase]]\nselector = \"random\"\n\nshar = 1", &["my.toml:5", "`share`"]),
        ("[[phase]]\nselecter = \"random\"", &["my.toml:3", "`selector`"]),
        ("[[phase]]\nselector = \"crash\"", &["my.toml:3", "kind detector"]),
        ("[[phase]]\nselector = \"random\"\nshare = 0", &["no [[phase]] with a share"]),
        ("[actions]\nevents = [\n\"rotat\"]", &["my.toml:4", "`rotate`"]),
        ("[[detector]]\nplugin = \"mine\"\nlibrary = \"build/mine\"", &["my.toml:4", "no library", "build/"]),
        ("[state\n", &["my.toml:2"]),
    ];
    for (body, parts) in cases {
        error_in(&format!("extends = \"rldroid\"\n{body}"), parts);
    }
    error_in("extends = \"rldriod\"", &["my.toml:1", "`rldroid`"]);
    error_in("extends = \"my.toml\"", &["my.toml:1", "extends itself"]);
    error_in("", &["no [device]", "extends"]);
}

#[test]
fn an_error_in_a_parent_names_the_parent() {
    let scratch = Scratch::new();
    scratch.write("team/base.toml", "extends = \"rldroid\"\n\n[learning]\nrat = 0.2");
    scratch.write("team/my.toml", "extends = \"base.toml\"");
    scratch.run("explore app.apk --profile team/my.toml").fails(2, &["team/base.toml:4", "`rate`"]);
}

#[test]
fn errors_in_flags_name_the_flag() {
    let scratch = Scratch::new();
    scratch.run("explore app.apk --set state.treshold=1").fails(2, &["--set state.treshold=1", "`threshold`"]);
    scratch.run("explore app.apk --set phase.greedy.epsilon=1").fails(2, &["`epsilon-greedy`"]);
    scratch.run("explore app.apk --set epsilon").fails(2, &["KEY=VALUE"]);
    scratch.run("explore app.apk --device jmv").fails(2, &["`jvm`"]);
    scratch.run("explore app.apk --profile randum").fails(2, &["`random`"]);
    scratch.run("explore app.apk --profile gone.toml").fails(2, &["no file gone.toml"]);
}

#[test]
fn a_child_replaces_phases_adds_outputs_and_merges_options() {
    let scratch = Scratch::with_toy("paper");
    let child = "extends = \"../toy.toml\"
        [state]
        threshold = 0.5
        [[phase]]
        selector = \"random\"
        [[output]]
        plugin = \"graphviz\"
        [[output]]
        plugin = \"html\"
        enabled = false";
    scratch.write("sub/child.toml", child);
    scratch.run("explore app.toy --profile sub/child.toml --set learning.rate=0.5 --steps 5 --out run").exits(0);
    let resolved = scratch.read("run/profile.toml");
    for line in
        ["threshold = 0.5", "rate = 0.5", "discount = 0.9", "selector = \"random\"", "plugin = \"layout-image\""]
    {
        assert!(resolved.contains(line), "no {line} in:\n{resolved}");
    }
    assert_eq!(resolved.matches("[[phase]]").count(), 1);
    assert!(scratch.path("run/summary.json").exists() && scratch.path("run/graph.dot").exists());
    assert!(!scratch.path("run/report.html").exists());
    assert_eq!(scratch.json("run/summary.json")["profile"], "child");
}

#[test]
fn the_resolved_profile_repeats_the_run() {
    let scratch = Scratch::with_toy("notes fixed");
    scratch.explore_toy("--steps 200 --set phase.2.epsilon=0.7 --set phase.1.share=0.1").exits(0);
    scratch.run("explore app.toy --profile run/profile.toml --steps 200 --out again").exits(0);
    scratch.run("explore app.toy --profile toy.toml --steps 200 --out other").exits(0);
    assert_eq!(scratch.trace("run"), scratch.trace("again"));
    assert_ne!(scratch.trace("run"), scratch.trace("other"));
}

#[test]
fn a_profile_may_be_saved_as_windows_saves_it() {
    let scratch = Scratch::with_toy("paper");
    let text = "\u{feff}# Größe\r\nextends = 'toy.toml'\r\n\r\n[state]\r\nthreshold = 0.5\r\n";
    scratch.write("my.toml", text);
    scratch.run("explore app.toy --profile my.toml --steps 3 --out run").exits(0);
    assert!(scratch.read("run/profile.toml").contains("threshold = 0.5"));

    scratch.write("my.toml", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    scratch.run("explore app.toy --profile my.toml").fails(2, &["my.toml", "UTF-8"]);
}

#[test]
fn every_shipped_profile_explores() {
    let scratch = Scratch::with_toy("notes fixed");
    let toy = scratch.read("toy.toml");
    for file in checkout().join("configs").read_dir().unwrap() {
        let name = file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        scratch.write("my.toml", toy.replace("\"rldroid\"", &format!("{name:?}")));
        scratch.run(&format!("explore app.toy --profile my.toml --steps 600 --out {name}")).exits(0);
        let pages = scratch.json(&format!("{name}/summary.json"))["pages"].as_u64().unwrap();
        // The toy device ignores touches at coordinates, which are all that Monkey makes.
        assert!(pages >= if name.ends_with("monkey") { 1 } else { 3 }, "{name} found {pages} pages");
    }
}

#[test]
fn plugins_list_their_options() {
    Scratch::with_toy("paper")
        .run("plugin list --profile toy.toml")
        .exits(0)
        .says("selector epsilon-greedy")
        .says("epsilon (a number, default 0.2): ")
        .says("detector faulty (");
}
