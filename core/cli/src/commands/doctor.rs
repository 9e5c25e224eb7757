//! `seedwalk doctor`.

use seedwalk_engine::{Error, Registry, Result};

use crate::exit::Exit;

/// Check Java, Maven, the cache, the sandbox and adb
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _registry: &mut Registry) -> Result<Exit> {
    Err(Error::BadInput("`doctor` is not built yet".to_owned()))
}
