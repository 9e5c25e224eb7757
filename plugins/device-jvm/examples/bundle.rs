//! Writes the offline runtime into the folder of a release archive. `.ci/release` calls it.

use anyhow::{Context, Result};

fn main() -> Result<()> {
    let folder = std::env::args_os().nth(1).context("usage: bundle FOLDER")?;
    seedwalk_device_jvm::runtime::write_bundle(folder.as_ref())
}
