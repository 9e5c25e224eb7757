//! `seedwalk merge`.

use seedwalk_engine::{Error, Registry, Result};

use crate::exit::Exit;

/// Join runs of one app into one run
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _registry: &mut Registry) -> Result<Exit> {
    Err(Error::BadInput("`merge` is not built yet".to_owned()))
}
