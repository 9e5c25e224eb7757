//! `seedwalk plugin check`.

use std::path::PathBuf;

use seedwalk_engine::{App, Checked, Registry, Result};

use crate::{args::ProfileArgs, built_in, commands::summary::count, exit::Exit, terminal::say};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The dynamic library, with or without the platform's prefix and suffix
    library: PathBuf,
    /// The app to give a seed or a device [default: the demo's]
    #[arg(long, value_name = "APP")]
    app: Option<PathBuf>,
    /// A profile that gives the library's plugins their options [default: none, so each has its defaults]
    #[arg(long, value_name = "FILE")]
    profile: Option<String>,
}

pub fn check(Args { library, app, profile }: Args, registry: &mut Registry) -> Result<Exit> {
    let profile = ProfileArgs { profile, set: Vec::new(), device: None }.load(registry)?;
    let (scratch, demo) = built_in::unpack_demo()?;
    let app = App { path: app.unwrap_or(demo), mapping: None };
    let checked = seedwalk_engine::check(&library, &app, scratch.path(), &profile, registry)?;
    for Checked { kind, name, rules } in &checked {
        say(format!("{kind} {name}"));
        for (demand, breach) in rules {
            say(breach
                .as_ref()
                .map_or(format!("  ok      {demand}"), |breach| format!("  FAILED  {demand}: {breach}")));
        }
    }
    let failed = checked.iter().filter(|plugin| plugin.rules.values().any(Option::is_some)).count();
    say(format!("{} checked, {failed} failed", count(checked.len(), "plugin")));
    Ok(if failed == 0 { Exit::Clean } else { Exit::Findings })
}
