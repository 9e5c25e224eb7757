//! Starting, stopping and wiping the app.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use seedwalk_sdk::{Intent, SystemEvent};

use super::Session;
use crate::adb::Script;
use crate::dialogs::Reply;
use crate::drive::{Done, Input, key};
use crate::host::pause;
use crate::parse::dumpsys;
use crate::settings;

/// `NEW_TASK` and `RESET_TASK_IF_NEEDED`, as a launcher sets them.
const AS_LAUNCHER: &str = "0x10200000";
/// With `CLEAR_TASK` too, since another app's activity may be left on top of the task.
const AFRESH: &str = "0x10208000";
const RUNTIME_PERMISSIONS_API: u32 = 23;
const PERMISSIONS_PER_SCRIPT: usize = 6;

impl Session {
    pub(super) fn launch(&mut self) -> Result<Done> {
        self.start(&self.launcher(Script::default(), AS_LAUNCHER))
    }

    pub(super) fn restart(&mut self) -> Result<Done> {
        self.start(&self.launcher(Script::of(["am", "force-stop", self.app.package()]), AFRESH))
    }

    pub(super) fn reinstall(&mut self) -> Result<Done> {
        if self.keeps_data {
            self.stop_app()?;
        } else {
            let package = self.app.package().to_owned();
            let said = self.run_unlogged(["pm", "clear", &package])?;
            let cause = said.trim().lines().next().unwrap_or_default();
            ensure!(said.contains("Success"), "the device did not erase the data of {package}: {cause}");
        }
        self.reply = self.first_reply();
        if self.reply == Reply::Allow && !self.keeps_data {
            self.set_permissions("grant")?;
        }
        let upright = settings::turn(Script::default(), false);
        let started = self.start(&self.launcher(upright, AFRESH))?;
        self.sideways = false;
        started.map(Ok).map_err(|reason| anyhow::anyhow!("the app does not start: {reason}"))
    }

    /// Ends the app after a crash or an ANR, which also closes Android's dialog about it.
    pub(super) fn stop_app(&mut self) -> Result<()> {
        let package = self.app.package().to_owned();
        self.run_unlogged(["am", "force-stop", &package]).map(drop)
    }

    /// Only the app can take the intent, and only through what it exports.
    pub(super) fn send_intent(&mut self, intent: &Intent) -> Result<Done> {
        let package = self.app.package();
        let component = format!("{package}/{}", intent.component);
        let mut words = vec!["am", "start"];
        words.extend(if intent.component.is_empty() { ["-p", package] } else { ["-n", &component] });
        let named = [("-a", &intent.action), ("-d", &intent.data), ("-t", &intent.mime)].into_iter();
        let options = named.chain(intent.categories.iter().map(|category| ("-c", category)));
        words.extend(options.filter(|(_, value)| !value.is_empty()).flat_map(|(flag, value)| [flag, value.as_str()]));
        words.extend(intent.extras.iter().flat_map(|(name, value)| ["--es", name.as_str(), value.as_str()]));
        let script = Script::of(words);
        if !script.fits() {
            return Ok(Err("the intent is too long for the device's shell".to_owned()));
        }
        // Android's reason repeats the intent, which may hold a secret.
        Ok(self.start(&script)?.map_err(|_| "no exported activity takes the intent".to_owned()))
    }

    pub(super) fn leave_and_return(&mut self, event: SystemEvent) -> Result<Done> {
        self.driver.send(&[Input::Key(key::HOME)])?;
        // The app saves its state when it has stopped, and Android kills only a process that has.
        let deadline = Instant::now() + Duration::from_secs_f64(self.options.settle_seconds);
        loop {
            pause(self.quiet() * 3)?;
            self.read_front(false)?;
            if self.front.activity_of(self.app.package()).is_none() || Instant::now() >= deadline {
                break;
            }
        }
        match event {
            SystemEvent::ProcessDeath => drop(self.phone.link.run(["am", "kill", self.app.package()])?),
            SystemEvent::DenyPermissions => {
                self.reply = Reply::Deny;
                self.set_permissions("revoke")?;
            }
            SystemEvent::Background | SystemEvent::Rotate => {}
        }
        self.launch()
    }

    pub(super) fn has_runtime_permissions(&self) -> bool {
        self.phone.api.min(self.app.manifest.target_sdk) >= RUNTIME_PERMISSIONS_API
    }

    /// Android complains of each permission that is no runtime one, which is then not tried again.
    fn set_permissions(&mut self, verb: &str) -> Result<()> {
        let mut changeable = Vec::new();
        for names in self.permissions.chunks(PERMISSIONS_PER_SCRIPT).filter(|_| self.has_runtime_permissions()) {
            let add = |script: Script, name: &String| script.then(["pm", verb, self.app.package(), name]);
            let script = names.iter().fold(Script::default(), add);
            let said = if script.fits() { self.phone.link.run_all(&script)? } else { Vec::new() };
            changeable.extend(names.iter().zip(said).filter(|(_, said)| said.is_empty()).map(|(name, _)| name.clone()));
        }
        self.permissions = changeable;
        Ok(())
    }

    fn launcher(&self, script: Script, flags: &str) -> Script {
        let intent = ["-a", "android.intent.action.MAIN", "-c", "android.intent.category.LAUNCHER", "-f", flags];
        script.then(["am", "start", "-n", &self.app.launcher].into_iter().chain(intent))
    }

    /// Runs a script that ends with `am start`. That is not asked to wait, as it may do so for ever if the app crashes.
    fn start(&self, script: &Script) -> Result<Done> {
        let said = self.phone.link.run_all(script)?.pop().unwrap_or_default();
        let started = dumpsys::started(&said).map_err(str::to_owned);
        Ok(started.map(|activity| activity.iter().for_each(|activity| log::debug!("started {activity}"))))
    }
}
