//! Writing outputs: at the end of a run, from a stored run, or for a seed graph alone.

use std::path::{Path, PathBuf};

use seedwalk_sdk::{Context, Installation, Report};

use crate::{App, Destination, Error, Profile, Registry, Result, StoredRun, plugins::Plugin};

/// An output that fails does not keep the others from being written.
pub(crate) fn write(outputs: &mut [Plugin], report: &Report, folder: &Path) -> Result<()> {
    outputs.iter_mut().map(|output| output.write(report, folder)).fold(Ok(()), Result::and)
}

/// Writes a stored run's outputs again, from its journal.
pub fn rebuild(run: &StoredRun, profile: &Profile, registry: &mut Registry) -> Result<Report> {
    let report = run.record.report();
    let context = Context { graph: report.seed_graph.clone(), seed: report.seed, ..Context::default() };
    write(&mut registry.create_all(&profile.outputs, &context)?, &report, run.path())?;
    Ok(report)
}

/// Runs the seed plugin alone, and gives the outputs a report with nothing but its graph.
pub fn analyze(app: &App, out: &Destination, profile: &Profile, registry: &mut Registry) -> Result<(PathBuf, Report)> {
    out.check()?;
    let seed = profile.seed.as_ref();
    let seed =
        seed.ok_or_else(|| Error::BadInput(format!("the profile {} has no [seed] to analyse with", profile.name)))?;
    let context = app.context(0)?;
    let seed_graph = registry.create(seed, &context)?.analyze(&app.path)?;
    let app = Installation { package: seed_graph.package.clone(), ..Installation::default() };
    let report = Report { profile: profile.name.clone(), app, seed_graph, ..Report::default() };
    let mut outputs = registry.create_all(&profile.outputs, &context)?;
    let folder = out.claim()?;
    write(&mut outputs, &report, &folder)?;
    Ok((folder, report))
}
