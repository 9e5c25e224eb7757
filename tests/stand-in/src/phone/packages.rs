//! `pm`. The phone holds one app at most.

use std::fs;

use anyhow::Result;
use seedwalk_sdk::{Command, Connection};
use tempfile::TempDir;

use super::{Phone, UID};
use crate::Android;

const FOLDER: &str = "/data/app/~~Tcfj39lE==/app-flAvj3Qa==";

pub struct Package {
    pub name: String,
    pub running: Box<dyn Connection>,
    installed: String,
    updated: String,
    _apks: TempDir,
}

impl Phone {
    /// Installs an app as its user would have, long ago.
    pub fn preinstall(&mut self, apks: Vec<Vec<u8>>) {
        self.package = None;
        self.install(apks, "2024-01-05 08:00:00").expect("the app can be installed");
    }

    /// The installed app's APKs.
    pub fn apks(&self) -> Vec<Vec<u8>> {
        self.files.iter().filter(|(path, _)| path.starts_with(FOLDER)).map(|(_, apk)| apk.clone()).collect()
    }

    pub(super) fn pm(&mut self, words: &[&str]) -> Option<String> {
        let is_installed = |name: &str| name == self.package_name();
        Some(match *words {
            ["list", "packages", "-u"] => {
                let names = ["android", "com.android.settings", self.package_name()];
                names.iter().filter(|name| !name.is_empty()).map(|name| format!("package:{name}\n")).collect()
            }
            ["path", name] => {
                let paths = self.files.keys().filter(|path| path.starts_with(FOLDER) && is_installed(name));
                paths.map(|path| format!("package:{path}\n")).collect()
            }
            ["install-create", ..] => {
                self.session.clear();
                "Success: created install session [1234]\n".to_owned()
            }
            ["install-write", "-S", size, "1234", _, path] => {
                self.session.push(self.files.get(path).filter(|apk| apk.len().to_string() == size)?.clone());
                format!("Success: streamed {size} bytes\n")
            }
            ["install-commit", "1234"] if self.wants_signatures => {
                "Failure [INSTALL_PARSE_FAILED_NO_CERTIFICATES: Failed to collect certificates]\n".to_owned()
            }
            ["install-commit", "1234"] => {
                let apks = std::mem::take(&mut self.session);
                match self.install(apks, &self.date()) {
                    Ok(()) => "Success\n".to_owned(),
                    Err(error) => format!("Failure [{error:#}]\n"),
                }
            }
            ["uninstall", name] if is_installed(name) => {
                self.package = None;
                "Success\n".to_owned()
            }
            ["clear", name] if is_installed(name) => {
                self.stop_app(Command::Reinstall);
                "Success\n".to_owned()
            }
            ["uninstall", _] => "Failure [DELETE_FAILED_INTERNAL_ERROR]\n".to_owned(),
            ["grant" | "revoke", name, _] if is_installed(name) => String::new(),
            _ => return None,
        })
    }

    /// `dumpsys package NAME`.
    pub(super) fn describe_package(&self, wanted: &str) -> String {
        let Some(Package { name, installed, updated, .. }) = self.package.as_ref().filter(|it| it.name == wanted)
        else {
            return format!("Unable to find package: {wanted}\n");
        };
        let (first, last) = (format!("firstInstallTime={installed}"), format!("lastUpdateTime={updated}"));
        let details = match self.android {
            Android::V15 => format!("appId={UID}\n    {last}\n    User 0: installed=true\n      {first}"),
            _ => format!("userId={UID}\n    {first}\n    {last}"),
        };
        format!("Packages:\n  Package [{name}] (5d1f0a2):\n    {details}\n")
    }

    pub(super) fn date(&self) -> String {
        format!("2025-{}", &self.now()[.."06-11 10:00:00".len()])
    }

    fn install(&mut self, apks: Vec<Vec<u8>>, time: &str) -> Result<()> {
        let folder = tempfile::tempdir()?;
        self.files.retain(|path, _| !path.starts_with(FOLDER));
        for (index, apk) in apks.into_iter().enumerate() {
            fs::write(folder.path().join(format!("{index}.apk")), &apk)?;
            self.files.insert(format!("{FOLDER}/split_{index}.apk"), apk);
        }
        let name = seedwalk_apk::Apk::open(folder.path())?.manifest().package.clone();
        let installed = self.package.take().map_or(time.to_owned(), |old| old.installed);
        let mut running = (self.runner.start)(folder.path())?;
        // A JVM's first start is slow, and only installing may be.
        running.perform(&Command::Reinstall)?;
        self.package = Some(Package { name, running, installed, updated: time.to_owned(), _apks: folder });
        self.stop_app(Command::Reinstall);
        Ok(())
    }
}
