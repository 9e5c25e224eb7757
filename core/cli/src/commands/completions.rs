//! `seedwalk completions`.

use seedwalk_engine::{Error, Registry, Result};

use crate::exit::Exit;

/// Print a shell's completion script
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _registry: &mut Registry) -> Result<Exit> {
    Err(Error::BadInput("`completions` is not built yet".to_owned()))
}
