//! The plugin's options.

use seedwalk_sdk::schemars::JsonSchema;
use serde::{Deserialize, Serialize};

macro_rules! choices {
    ($(#[$meta:meta])* $name:ident { $($variant:ident),* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "kebab-case")]
        #[schemars(crate = "seedwalk_sdk::schemars")]
        $(#[$meta])*
        pub enum $name { $($variant),* }
    };
}

choices!(DriverChoice { Auto, Shell, Server });
choices!(Existing { Refuse, Keep, Update, Wipe });
choices!(Permissions { Auto, Allow, Deny });

seedwalk_sdk::options! {
    /// The options of the `adb` device.
    // An app on a phone has no sandbox, so a run's folder alone must not choose this device.
    #[schemars(extend("x-privileged" = true))]
    pub struct AdbOptions {
        /// The device's serial, several with commas between them, or `all`. If empty, `ANDROID_SERIAL` or the only one.
        #[schemars(extend("x-privileged" = true))]
        serial: String = String::new(),
        /// The adb server, as `HOST:PORT`. If empty, the one that the `adb` program would use.
        #[schemars(extend("x-privileged" = true))]
        adb_address: String = String::new(),
        /// What to do if the app was on the device before: `keep` explores it with its data, `update` may also replace
        /// it, and `wipe` may also erase its data.
        #[schemars(extend("x-privileged" = true))]
        existing: Existing = Existing::Refuse,
        /// `shell` drives with stock commands. `server` is faster, and opens a port without credentials on the device.
        /// `auto` takes the server on emulators only.
        #[schemars(extend("x-privileged" = true))]
        driver: DriverChoice = DriverChoice::Auto,
        /// A copy of the server's `u2.jar`, instead of fetching it.
        #[schemars(extend("x-privileged" = true))]
        server_jar: String = String::new(),
        /// Whether the app gets runtime permissions. `auto` allows them on emulators only, and not to a kept app.
        #[schemars(extend("x-privileged" = true))]
        permissions: Permissions = Permissions::Auto,
        /// How long a screen must stay the same to count as settled.
        #[schemars(range(min = 0, max = 5000))]
        quiet_millis: u32 = 200,
        /// How long to wait for that. An app that is starting gets five times as long.
        #[schemars(range(min = 0.01, max = 10.0))]
        settle_seconds: f64 = 3.0,
        /// How long the device may take to answer one call.
        #[schemars(range(min = 0.1, max = 600.0))]
        timeout_seconds: f64 = 20.0,
        /// How long to wait for a lost device to come back.
        #[schemars(range(min = 0.0, max = 86400.0))]
        reconnect_seconds: f64 = 60.0,
    }
}
