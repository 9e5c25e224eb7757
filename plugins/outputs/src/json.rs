//! The files that scripts read: `summary.json`, `graph.json` and `seed.json`.

use std::path::Path;

use seedwalk_sdk::{
    Context, Finding, Output, Plugin, Report, Result, SeedGraph, SeenPage, SeenTransition, Widget, schemars,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::files;

/// Changes only when a field is removed or takes another meaning.
const FORMAT: u32 = 1;

/// A file of the `json` output.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(crate = "seedwalk_sdk::schemars")]
pub enum File {
    Summary,
    Graph,
    Seed,
}

seedwalk_sdk::options! {
    /// Options of the `json` output.
    pub struct Options {
        /// Which files to write: any of "summary", "graph" and "seed".
        files: Vec<File> = vec![File::Summary, File::Graph, File::Seed],
    }
}

/// The `json` output.
pub struct Json(Options);

impl Plugin for Json {
    const NAME: &str = "json";
    const ABOUT: &str = "Writes summary.json, graph.json and seed.json for scripts";
    type Options = Options;

    fn new(options: Options, _: &Context) -> Result<Self> {
        Ok(Self(options))
    }
}

impl Output for Json {
    fn write(&mut self, report: &Report, folder: &Path) -> Result<()> {
        self.0.files.iter().try_for_each(|file| match file {
            File::Summary => files::write_json(folder, "summary.json", &summary(report)),
            File::Graph => files::write_json(folder, "graph.json", &graph(report)),
            File::Seed => files::write_json(folder, "seed.json", &Seed { format: FORMAT, graph: &report.seed_graph }),
        })
    }
}

#[derive(Serialize)]
struct Seed<'a> {
    format: u32,
    #[serde(flatten)]
    graph: &'a SeedGraph,
}

/// The content of `summary.json`.
pub fn summary(report: &Report) -> Value {
    let methods = report.app.methods.as_ref().map(|all| json!({ "covered": report.covered.len(), "total": all.len() }));
    json!({
        "format": FORMAT,
        "package": report.app.package,
        "version": report.app.version,
        "profile": report.profile,
        "device": report.device,
        "seed": report.seed,
        "outcome": report.outcome,
        "error": report.error,
        "steps": report.steps,
        "seconds": report.seconds,
        "pages": report.pages.len(),
        "transitions": report.transitions.iter().filter(|transition| transition.is_forward()).count(),
        "states": report.states.len(),
        "activities": { "reached": report.activities.len(), "total": report.app.activities.len() },
        "methods": methods,
        "progress": report.progress,
        "findings": report.findings.iter().map(|found| finding(report, found)).collect::<Value>(),
        "refused_hosts": report.refused_hosts,
    })
}

fn finding(report: &Report, finding: &Finding) -> Value {
    json!({
        "id": finding.id,
        "detector": finding.detector,
        "exception": finding.alert.exception,
        "frame": finding.alert.frame,
        "verdict": finding.verdict,
        "steps": finding.path.len(),
        "message": finding.alert.message,
        "replays": finding.replays,
        "reproduced": finding.reproduced,
        "fresh_install": !report.app.keeps_data,
        "minimal": finding.minimal,
        "count": finding.count,
        "first_step": finding.step,
        "offline": finding.alert.offline,
        "host_limit": finding.alert.host_limit,
        "files": finding.files,
    })
}

fn graph(report: &Report) -> Value {
    json!({
        "format": FORMAT,
        "package": report.app.package,
        "pages": report.pages.iter().map(page).collect::<Value>(),
        "transitions": report.transitions.iter().map(transition).collect::<Value>(),
    })
}

/// A page of `graph.json`.
pub fn page(seen: &SeenPage) -> Value {
    json!({
        "id": seen.page.id,
        "kind": seen.page.kind,
        "name": seen.page.name,
        "activity": seen.page.activity,
        "start": seen.start,
        "state": seen.state,
        "first_step": seen.step,
        "visits": seen.visits,
        "screenshot": seen.screenshot,
    })
}

fn transition(transition: &SeenTransition) -> Value {
    // A key has an empty widget, as in the seed.
    let none = Widget::default();
    let widget = transition.action.widget().unwrap_or(&none);
    json!({
        "from": transition.from,
        "to": transition.to,
        "event": transition.action.event(),
        "widget": { "id": widget.id, "class": widget.class, "text": widget.text },
        "count": transition.count,
    })
}
