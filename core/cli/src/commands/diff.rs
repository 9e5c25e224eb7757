//! `seedwalk diff`.

use seedwalk_engine::{Error, Registry, Result};

use crate::exit::Exit;

/// Show the findings and pages in which two runs differ
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _registry: &mut Registry) -> Result<Exit> {
    Err(Error::BadInput("`diff` is not built yet".to_owned()))
}
