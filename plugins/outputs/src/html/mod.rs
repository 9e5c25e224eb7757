//! `report.html`: one file that holds the run's data and the scripts that draw it.

mod album;
mod coverage;
pub mod data;
pub mod document;
pub mod pictures;
mod titles;
mod unreached;

use std::path::Path;

use seedwalk_sdk::{Context, Output, Plugin, Report, Result};

use crate::files;

seedwalk_sdk::options! {
    /// Options of the `html` output.
    pub struct Options {
        /// Megabytes of pictures to keep inside the page, so that it can be copied alone. They are shrunk to fit.
        #[schemars(range(min = 0.0, max = 200.0))]
        picture_megabytes: f64 = 8.0,
    }
}

/// The `html` output.
pub struct Html(Options);

impl Plugin for Html {
    const NAME: &str = "html";
    const ABOUT: &str = "Writes report.html: the findings, the app's map and its coverage";
    type Options = Options;

    fn new(options: Options, _: &Context) -> Result<Self> {
        Ok(Self(options))
    }
}

impl Output for Html {
    fn write(&mut self, report: &Report, folder: &Path) -> Result<()> {
        let data = data::build(report, folder, (self.0.picture_megabytes * 1e6) as usize);
        files::write(folder, "report.html", document::with(&serde_json::to_string(&data)?))
    }
}
