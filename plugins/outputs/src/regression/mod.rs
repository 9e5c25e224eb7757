//! A regression suite: few paths that between them show every page.

mod tours;

use std::{collections::HashSet, path::Path};

use seedwalk_sdk::{Context, Needs, Output, Plugin, Report, Result, schemars};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    files, maestro,
    script::{Check, Locator, Script, Step, Steps},
    uiautomator, words,
};
use tours::Tour;

/// A tool that runs the suite.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(crate = "seedwalk_sdk::schemars")]
pub enum Format {
    Maestro,
    UiAutomator,
}

seedwalk_sdk::options! {
    /// Options of the `regression` output.
    pub struct Options {
        /// The tools to write the suite for: any of "maestro" and "uiautomator".
        formats: Vec<Format> = vec![Format::Maestro, Format::UiAutomator],
        /// A path goes Back and on to further pages while it has at most this many steps. With 0, none goes Back.
        #[schemars(range(max = 1000))]
        max_steps: usize = 50,
    }
}

/// The `regression` output.
pub struct Regression(Options);

impl Plugin for Regression {
    const NAME: &str = "regression";
    const ABOUT: &str = "Writes a regression suite of few paths that cover every page";
    type Options = Options;

    fn new(options: Options, _: &Context) -> Result<Self> {
        Ok(Self(options))
    }

    fn needs(&self) -> Needs {
        Needs { ways: true, ..Needs::default() }
    }
}

impl Output for Regression {
    fn write(&mut self, report: &Report, folder: &Path) -> Result<()> {
        let tours = tours::covering(report, self.0.max_steps);
        let steps = Steps::new(report);
        let scripts: Vec<_> =
            tours.iter().zip(1..).map(|(tour, number)| script(report, &steps, tour, number)).collect();
        files::write_set(folder, "regression", &[])?;
        for format in &self.0.formats {
            match format {
                Format::Maestro => maestro::write(&scripts, report, folder, "regression/maestro")?,
                Format::UiAutomator => {
                    uiautomator::write(&scripts, report, folder, "regression/uiautomator", "seedwalk.regression")?;
                }
            }
        }
        files::write_json(&folder.join("regression"), "paths.json", &index(report, &tours, &scripts))
    }
}

fn script<'a>(report: &'a Report, steps: &Steps<'a>, tour: &Tour<'a>, number: usize) -> Script<'a> {
    let name = |id: &'a str| report.pages.iter().find(|seen| seen.page.id == id).map_or(id, |seen| &seen.page.name);
    let arrival = |to: &'a str, from: &str| {
        Some(Step::See(name(to), Locator::landmark(steps.screens_of(to), steps.screens_of(from))?))
    };

    let mut script: Vec<Step> = arrival(tour.start, "").into_iter().collect();
    for (&(action, to), from) in tour.moves.iter().zip(tour.pages()) {
        script.push(steps.of(action, Some(from)));
        script.extend((to != from).then(|| arrival(to, from)).flatten());
    }
    let mut listed = HashSet::from([""]);
    let names: Vec<_> = tour.pages().filter(|page| listed.insert(page)).map(name).collect();
    let about = vec![words::line(&format!("Visits {}", names.join(", ")))];
    let name = format!("{}-{number:03}", if tour.replayed { "path" } else { "draft" });
    Script { name, about, steps: script, finding: None, check: Check::NoCrash }
}

/// The content of `paths.json`.
fn index(report: &Report, tours: &[Tour], scripts: &[Script]) -> serde_json::Value {
    let path = |(tour, script): (&Tour, &Script)| {
        let steps: Vec<_> = tour.moves.iter().map(|(action, to)| json!({ "action": action, "page": to })).collect();
        json!({ "name": script.name, "replayed": tour.replayed, "start": tour.start, "steps": steps })
    };
    let covered: HashSet<&str> = tours.iter().flat_map(Tour::pages).collect();
    let left_out: Vec<_> = report.pages.iter().map(|seen| &*seen.page.id).filter(|id| !covered.contains(id)).collect();
    if tours.iter().any(|tour| !tour.replayed) {
        log::warn!("the regression suite is only a draft: to have its paths replayed, enable it while exploring");
    } else if !left_out.is_empty() {
        log::warn!("the regression suite leaves out {} pages that no replay reached in time", left_out.len());
    }
    json!({ "format": 1, "paths": tours.iter().zip(scripts).map(path).collect::<Vec<_>>(), "left_out": left_out })
}
