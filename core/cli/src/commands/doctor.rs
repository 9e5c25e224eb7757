//! `seedwalk doctor`.

use seedwalk_device_jvm::{
    runtime::{Jdk, cache_status, find_maven, needs_compiler},
    sandbox::Sandbox,
};
use seedwalk_engine::{Registry, Result};
use seedwalk_sdk::anyhow::{self, Context};

use crate::{exit::Exit, terminal::say};

/// Check Java, Maven, the cache, the sandbox and adb, and say how to mend each
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  seedwalk doctor
  JAVA_HOME=/opt/jdk-21 SEEDWALK_CACHE=/mnt/cache seedwalk doctor

The exit code is 2 if the built-in device cannot run. What only --device adb needs does not count.")]
pub struct Args {}

/// What was found, or what is wrong and how to mend it.
type Finding = anyhow::Result<String>;

pub fn run(_args: Args, _registry: &mut Registry) -> Result<Exit> {
    let is_fetched = cache_status().is_ok_and(|(_, is_fetched)| is_fetched);
    let checks = [
        ("Java", java(), true),
        ("Maven", find_maven().map(|path| path.display().to_string()), !is_fetched),
        ("Cache", cache(), true),
        ("Sandbox", Sandbox::On.check().map(|()| "this system can confine an app".to_owned()), true),
        ("adb", seedwalk_device_adb::check().map_err(anyhow::Error::msg), false),
    ];
    let mut is_ready = true;
    for (name, finding, is_needed) in checks {
        is_ready &= finding.is_ok() || !is_needed;
        let (verdict, text) = match finding {
            Ok(found) => ("ok", found),
            Err(problem) => (if is_needed { "FAILED" } else { "optional" }, format!("{problem:#}")),
        };
        say(format!("{name:8} {verdict:9} {text}"));
    }
    say("");
    say(if is_ready {
        "The built-in device is ready. Try: seedwalk demo"
    } else {
        "The built-in device cannot run yet."
    });
    Ok(if is_ready { Exit::Clean } else { Exit::BadInput })
}

fn java() -> Finding {
    let jdk = Jdk::find()?;
    if needs_compiler().unwrap_or(true) {
        jdk.javac()?;
    }
    Ok(format!("{} in {}", jdk.version, jdk.home.display()))
}

fn cache() -> Finding {
    let (folder, is_fetched) = cache_status()?;
    // Each new app is translated into it.
    tempfile::tempfile_in(&folder)
        .ok()
        .with_context(|| format!("cannot write to {}; set SEEDWALK_CACHE to another folder", folder.display()))?;
    let runtime = if is_fetched { "Android's runtime is there" } else { "the first run fetches Android's runtime" };
    Ok(format!("{}; {runtime}", folder.display()))
}
