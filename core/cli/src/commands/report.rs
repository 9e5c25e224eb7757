//! `seedwalk report`.

use std::path::Path;

use seedwalk_engine::{Registry, Result, StoredRun};

use super::summary;
use crate::{args::ProfileArgs, exit::Exit};

pub fn report(folder: &Path, args: &ProfileArgs, registry: &mut Registry) -> Result<Exit> {
    let run = StoredRun::open(folder)?;
    let profile = args.load_for(&run, registry)?;
    for (_, name) in profile.missing.iter().filter(|(kind, _)| *kind == seedwalk_sdk::abi::Kind::Output) {
        log::warn!("the output `{name}` came from a library; pass --profile to write it too");
    }
    let report = seedwalk_engine::rebuild(&run, &profile, registry)?;
    summary::print(&report, folder);
    Ok(Exit::Clean)
}
