//! What is linked into the program: plugins, profiles and the demo's app.

use seedwalk_engine::Shipped;
use seedwalk_sdk::Library;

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
