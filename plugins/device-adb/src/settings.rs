//! The device's settings that a run changes, and putting them back.
//!
//! Their old values are written to the device before any is changed, so that the next run, from any computer, can
//! restore what a killed one left.

use anyhow::Result;

use crate::adb::{Link, Script};
use crate::phone::FOLDER;

struct Setting {
    table: &'static str,
    name: &'static str,
    /// Its value during a run.
    ours: &'static str,
    /// What Android does while it is unset. Deleting some settings leaves their last value in force.
    unset: &'static str,
}

const SETTINGS: [Setting; 6] = [
    Setting { table: "global", name: "window_animation_scale", ours: "0", unset: "1" },
    Setting { table: "global", name: "transition_animation_scale", ours: "0", unset: "1" },
    Setting { table: "global", name: "animator_duration_scale", ours: "0", unset: "1" },
    Setting { table: "global", name: "stay_on_while_plugged_in", ours: "7", unset: "0" },
    Setting { table: "system", name: "accelerometer_rotation", ours: "0", unset: "0" },
    Setting { table: "system", name: "user_rotation", ours: "0", unset: "0" },
];

/// The values from before, one for each setting.
pub struct Saved(Vec<String>);

impl Saved {
    /// Records the present values, unless a run that was killed has recorded earlier ones.
    pub fn record(link: &Link) -> Result<Self> {
        let record = link.run(["cat", &path()])?;
        let recorded = |setting: &Setting| {
            record.lines().find_map(|line| Some(line.strip_prefix(setting.name)?.strip_prefix('=')?.to_owned()))
        };
        if let Some(values) = SETTINGS.iter().map(recorded).collect() {
            return Ok(Self(values));
        }
        let get = |script: Script, setting: &Setting| script.then(["settings", "get", setting.table, setting.name]);
        let outputs = link.run_all(&SETTINGS.iter().fold(Script::default(), get))?;
        let values: Vec<String> = outputs.iter().map(|text| text.lines().last().unwrap_or_default().into()).collect();
        let lines = SETTINGS.iter().zip(&values).map(|(setting, value)| format!("{}={value}\n", setting.name));
        link.push(lines.collect::<String>().as_bytes(), &path())?;
        Ok(Self(values))
    }

    /// Switches off animations and sleep, and holds the display upright.
    pub fn change(&self, link: &Link) -> Result<()> {
        let script = self.known().fold(Script::default(), |script, (setting, _)| put(script, setting, setting.ours));
        link.run_all(&script.then(["true"])).map(drop)
    }

    pub fn restore(&self, link: &Link) -> Result<()> {
        let script = self.known().fold(Script::default(), |script, (setting, value)| match value {
            "null" => put(script, setting, setting.unset).then(["settings", "delete", setting.table, setting.name]),
            _ => put(script, setting, value),
        });
        link.run_all(&script.then(["rm", "-f", &path()])).map(drop)
    }

    /// A setting that could not be read is left alone.
    fn known(&self) -> impl Iterator<Item = (&Setting, &str)> {
        let values = self.0.iter().map(|value| value.trim());
        SETTINGS.iter().zip(values).filter(|(_, value)| *value == "null" || value.parse::<f64>().is_ok())
    }
}

/// Adds turning the display on its side, or upright.
pub fn turn(script: Script, sideways: bool) -> Script {
    script.then(["settings", "put", "system", "user_rotation", if sideways { "1" } else { "0" }])
}

fn put(script: Script, setting: &Setting, value: &str) -> Script {
    script.then(["settings", "put", setting.table, setting.name, value])
}

fn path() -> String {
    format!("{FOLDER}/settings")
}
