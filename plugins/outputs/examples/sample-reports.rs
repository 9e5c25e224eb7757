//! Writes the reports of the tests' made-up runs, for working on the page and for timing it.
//!
//! `cargo run -p seedwalk-outputs --example sample-reports -- FOLDER [NAME…]`

#[path = "../tests/outputs/runs.rs"]
mod runs;

use std::{fs, path::PathBuf, time::Instant};

use anyhow::{Context as _, Result};
use seedwalk_outputs::Html;
use seedwalk_sdk::{Context, Output, Plugin};

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let folder = PathBuf::from(arguments.next().context("name the folder to write to")?);
    let names: Vec<String> = arguments.collect();
    fs::create_dir_all(&folder)?;
    let samples = [
        ("notes", runs::notes as fn() -> _),
        ("hostile", runs::hostile),
        ("actions", runs::every_action),
        ("large", runs::large),
    ];
    for (name, make) in samples.into_iter().filter(|(name, _)| names.is_empty() || names.contains(&name.to_string())) {
        let (run, start) = (make(), Instant::now());
        Html::new(Default::default(), &Context::default())?.write(&run.report, run.folder.path())?;
        let bytes = fs::copy(run.folder.path().join("report.html"), folder.join(format!("{name}.html")))?;
        println!("{name}.html: {:.1} MB, written in {:.2?}", bytes as f64 / 1e6, start.elapsed());
    }
    Ok(())
}
