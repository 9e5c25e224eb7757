//! The plugin, and what all its connections share.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use anyhow::{Context as _, Result};
use regex::Regex;
use seedwalk_sdk::{Attach, Connection, Context, Device, Plugin};
use tempfile::TempDir;

use crate::app::App;
use crate::drive::{self, Driver, ServerDriver, ShellDriver};
use crate::install;
use crate::options::{AdbOptions, DriverChoice};
use crate::parse::pattern;
use crate::phone::Phone;
use crate::session::Session;

static PACKAGE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[A-Za-z][A-Za-z0-9_]*(\.[A-Za-z][A-Za-z0-9_]*)+$"));

/// The `adb` device.
pub struct Adb {
    options: AdbOptions,
    context: Context,
    app: Option<Arc<App>>,
    jar: Option<Arc<Vec<u8>>>,
    /// Holds an app that was copied from the device.
    pulled: Option<TempDir>,
}

impl Plugin for Adb {
    const NAME: &str = "adb";
    const ABOUT: &str = "Drives a phone or an emulator through adb";
    type Options = AdbOptions;

    fn new(options: AdbOptions, context: &Context) -> Result<Self> {
        Ok(Self { options, context: context.clone(), app: None, jar: None, pulled: None })
    }
}

impl Device for Adb {
    fn fetch_app(&mut self) -> Result<Option<PathBuf>> {
        let path = &self.context.app;
        let is_archive = path.extension().is_some_and(|end| ["apk", "apks", "xapk", "aab"].iter().any(|it| end == *it));
        let name = path.to_str().filter(|name| PACKAGE.is_match(name) && !is_archive && !path.exists());
        let Some(package) = name else { return Ok(None) };
        let phone = Phone::claim(&self.options)?;
        let folder = self.pulled.insert(tempfile::tempdir()?).path();
        self.context.app = match &install::fetch(&phone.link, package, self.options.existing, folder)?[..] {
            [only] => only.clone(),
            _ => folder.to_owned(),
        };
        Ok(Some(self.context.app.clone()))
    }

    fn connect(&mut self, request: &Attach) -> Result<Box<dyn Connection>> {
        let app = match &self.app {
            Some(app) => app.clone(),
            None => self.app.insert(App::open(&self.context.app, self.context.mapping.as_deref())?.into()).clone(),
        };
        let options = self.options.clone();
        let phone = Phone::claim(&options)?;
        phone.wake()?;
        let installed = install::install(&phone.link, &app, options.existing)?;
        let driver = |phone: &Phone| self.driver(phone, app.package());
        Ok(Box::new(Session::open(phone, app.clone(), &installed, &options, request.needs, driver)?))
    }
}

impl Adb {
    fn driver(&mut self, phone: &Phone, package: &str) -> Result<Box<dyn Driver>> {
        match self.options.driver {
            DriverChoice::Server => return self.server(phone, package),
            DriverChoice::Auto if phone.is_emulator => match self.server(phone, package) {
                Ok(server) => return Ok(server),
                Err(error) => log::warn!("driving with the shell's commands, which is slower: {error:#}"),
            },
            DriverChoice::Auto | DriverChoice::Shell => {}
        }
        Ok(Box::new(ShellDriver::new(&phone.link, package)))
    }

    fn server(&mut self, phone: &Phone, package: &str) -> Result<Box<dyn Driver>> {
        let jar = match &self.jar {
            Some(jar) => jar,
            None => self.jar.insert(drive::jar(&self.options.server_jar)?.into()),
        };
        let mut server = ServerDriver::new(&phone.link, package, jar.clone());
        server.start().with_context(|| format!("cannot drive {}", phone.link.serial))?;
        Ok(Box::new(server))
    }
}
