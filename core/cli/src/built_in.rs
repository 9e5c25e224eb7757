//! What is linked into the program: plugins, profiles and the demo's app.

use std::{fs, path::PathBuf};

use seedwalk_engine::{Error, Result, Shipped};
use seedwalk_sdk::Library;
use tempfile::TempDir;

pub const LIBRARIES: &[fn() -> Library] = &[
    seedwalk_seed_static::plugins,
    seedwalk_device_jvm::plugins,
    seedwalk_device_adb::plugins,
    seedwalk_states::plugins,
    seedwalk_rewards::plugins,
    seedwalk_selectors::plugins,
    seedwalk_frontier::plugins,
    seedwalk_inputs::plugins,
    seedwalk_detectors::plugins,
    seedwalk_outputs::plugins,
];

macro_rules! profiles {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../../configs/", $name, ".toml")))),*]
    };
}

pub const PROFILES: &Shipped = profiles![
    "rldroid",
    "rldroid-rl-only",
    "rldroid-seed-only",
    "droidwalker",
    "monkey",
    "guided-monkey",
    "random",
    "frontier"
];

pub const DEFAULT_PROFILE: &str = "rldroid";

pub const DEMO_APK: &[u8] = include_bytes!("../../../tests/apps/demo/demo.apk");

/// A temporary folder, and the demo's app in it.
pub fn unpack_demo() -> Result<(TempDir, PathBuf)> {
    let failed = |error| Error::Failed(format!("cannot unpack the demo's app into the temporary folder: {error}"));
    let folder = tempfile::tempdir().map_err(failed)?;
    let path = folder.path().join("demo.apk");
    fs::write(&path, DEMO_APK).map_err(failed)?;
    Ok((folder, path))
}
