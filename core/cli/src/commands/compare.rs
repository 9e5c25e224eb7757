//! `seedwalk compare`.

use seedwalk_engine::{Error, Registry, Result};

use crate::exit::Exit;

/// Run profiles over apps and seeds on equal budgets, and compare them
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _registry: &mut Registry) -> Result<Exit> {
    Err(Error::BadInput("`compare` is not built yet".to_owned()))
}
