//! `seedwalk analyze`.

use std::path::PathBuf;

use seedwalk_engine::{Registry, Result};

use super::{destination, summary::count};
use crate::{
    args::{AppArgs, ProfileArgs},
    exit::Exit,
    terminal::say,
};

pub fn analyze(app: AppArgs, out: Option<PathBuf>, mut args: ProfileArgs, registry: &mut Registry) -> Result<Exit> {
    args.set.push(r#"output.json.files=["seed"]"#.to_owned());
    let mut profile = args.load(registry)?;
    profile.outputs.retain(|output| output.name() == "json");
    let out = destination(out, &app.path, "-seed");
    let (folder, report) = seedwalk_engine::analyze(&app.into(), &out, &profile, registry)?;

    let graph = &report.seed_graph;
    say(format!(
        "{}: {}, {}",
        graph.package,
        count(graph.pages.len(), "page"),
        count(graph.transitions.len(), "transition")
    ));
    if !graph.diagnostics.is_empty() {
        say(format!("{} could not be read; see \"diagnostics\"", count(graph.diagnostics.len(), "part")));
    }
    say(format!("Seed graph: {}", folder.join("seed.json").display()));
    Ok(Exit::Clean)
}
