//! `report.html`.

use std::path::Path;

use seedwalk_sdk::{Context, NoOptions, Output, Plugin, Report, Result};

use crate::{files, json};

/// The `html` output.
pub struct Html;

impl Plugin for Html {
    const NAME: &str = "html";
    const ABOUT: &str = "Writes report.html: the findings, the app's map and its coverage";
    type Options = NoOptions;

    fn new(_: NoOptions, _: &Context) -> Result<Self> {
        Ok(Self)
    }
}

impl Output for Html {
    fn write(&mut self, report: &Report, folder: &Path) -> Result<()> {
        let data = serde_json::json!({ "summary": json::summary(report), "pages": report.pages });
        let data = data.to_string().replace('<', "\\u003c");
        files::write(folder, "report.html", include_str!("../../web/index.html").replace("{{data}}", &data))
    }
}
