//! `seedwalk report`.

use std::path::Path;

use seedwalk_engine::{Registry, Result, StoredRun};

use super::summary;
use crate::{args::ProfileArgs, exit::Exit, terminal::Progress};

pub fn report(folder: &Path, confirm: bool, args: &ProfileArgs, registry: &mut Registry) -> Result<Exit> {
    let mut run = StoredRun::open(folder)?;
    let profile = args.load_for(&run, registry)?;
    for (_, name) in profile.missing.iter().filter(|(kind, _)| *kind == seedwalk_sdk::abi::Kind::Output) {
        log::warn!("the output `{name}` came from a library; pass --profile to write it too");
    }
    if confirm {
        let mut progress = Progress::new();
        run.confirm(&profile, registry, &mut |status| progress.show(status))?;
    }
    let report = seedwalk_engine::rebuild(&run, &profile, registry)?;
    summary::print(&report, folder);
    Ok(if confirm { summary::exit(&report) } else { Exit::Clean })
}
