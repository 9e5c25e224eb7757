//! One device with the app on it. It outlives a dropped cable and a restarted server.

mod act;
mod front;
mod launch;
mod observe;
mod touch;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use front::Front;
use seedwalk_sdk::{Command, Connection, Effects, Event, Installation, Needs, Response, Screen, Screenshot, progress};

use crate::adb::{Link, Lost};
use crate::app::App;
use crate::dialogs::Reply;
use crate::drive::{Done, Driver};
use crate::host::pause;
use crate::install::Installed;
use crate::logbook::Logbook;
use crate::options::{AdbOptions, Permissions};
use crate::phone::Phone;
use crate::settings::Saved;

/// A device that is lost this often within one step will not get through it.
const MAX_LOSSES: u32 = 3;

pub struct Session {
    options: AdbOptions,
    app: Arc<App>,
    keeps_data: bool,
    needs: Needs,
    driver: Box<dyn Driver>,
    logbook: Logbook,
    /// The screen last returned, with what the window manager said of it and when.
    screen: Screen,
    front: Front,
    seen: Option<Instant>,
    sideways: bool,
    reply: Reply,
    /// The manifest's permissions that may be runtime ones.
    permissions: Vec<String>,
    /// Fields drop in order: the driver must stop first, as it puts back the rotation that it found.
    _settings: Restoring,
    phone: Phone,
}

/// Puts the device's settings back when it is dropped.
struct Restoring(Saved, Link);

impl Drop for Restoring {
    fn drop(&mut self) {
        let Self(saved, link) = self;
        if let Err(error) = saved.restore(link) {
            log::warn!("{} keeps Seedwalk's settings until the next run on it ends: {error:#}", link.serial);
        }
    }
}

impl Session {
    /// `driver` is called once the device is set up.
    pub fn open(
        phone: Phone,
        app: Arc<App>,
        installed: &Installed,
        options: &AdbOptions,
        needs: Needs,
        driver: impl FnOnce(&Phone) -> Result<Box<dyn Driver>>,
    ) -> Result<Self> {
        let settings = Restoring(Saved::record(&phone.link)?, phone.link.clone());
        settings.0.change(&phone.link)?;
        let mut session = Self {
            options: options.clone(),
            keeps_data: installed.keeps_data,
            needs,
            driver: driver(&phone)?,
            logbook: Logbook::new(app.clone(), installed.uid, needs.logs),
            screen: Screen::outside(),
            front: Front::default(),
            seen: None,
            sideways: false,
            reply: Reply::Dismiss,
            permissions: app.manifest.permissions.clone(),
            app,
            _settings: settings,
            phone,
        };
        session.reply = session.first_reply();
        // The log is read from now on.
        session.read_log()?;
        Ok(session)
    }

    /// A phone's contacts, messages and pictures are somebody's.
    fn first_reply(&self) -> Reply {
        match self.options.permissions {
            Permissions::Allow => Reply::Allow,
            _ if self.keeps_data => Reply::Dismiss,
            Permissions::Auto if self.phone.is_emulator => Reply::Allow,
            _ => Reply::Deny,
        }
    }

    /// Does `work`, again after each loss of the device. It is told whether an earlier attempt may have had an effect.
    fn persist<T>(&mut self, mut work: impl FnMut(&mut Self, bool) -> Result<T>) -> Result<T> {
        let (mut losses, mut sent) = (0, false);
        loop {
            let lost = match work(self, sent) {
                Ok(value) => return Ok(value),
                Err(error) => error.downcast::<Lost>()?,
            };
            (losses, sent) = (losses + 1, sent || lost.sent);
            if losses > MAX_LOSSES {
                bail!("{} was lost {losses} times in one step: {lost}", self.phone.link.serial);
            }
            // Whatever was on the screen, it must be looked at again before it is touched.
            self.seen = None;
            log::warn!("lost {} ({lost}); reconnecting", self.phone.link.serial);
            self.reconnect().with_context(|| format!("{} was lost and did not come back", self.phone.link.serial))?;
        }
    }

    fn reconnect(&mut self) -> Result<()> {
        let deadline = Instant::now() + Duration::from_secs_f64(self.options.reconnect_seconds);
        let link = self.phone.link.clone();
        loop {
            progress(&format!("Waiting for {}", link.serial));
            let answered = link.server.devices().and_then(|_| link.run(["true"])).or_else(|_| {
                progress(&format!("Connecting to {} again", link.serial));
                link.server.reattach(&link.serial);
                link.run(["true"])
            });
            match answered.and_then(|_| self.phone.wake()).and_then(|()| self.driver.start()) {
                Err(_) if Instant::now() < deadline => pause(Duration::from_millis(250))?,
                outcome => return outcome,
            }
        }
    }

    /// Carries out the command. One that may have reached the device is repeated only if that does no harm.
    fn attempt(&mut self, command: &Command) -> Result<Done> {
        let repeatable = matches!(command, Command::Launch | Command::Restart | Command::Reinstall | Command::Type(..));
        self.persist(|session, sent| match sent && !repeatable {
            true => Ok(Err("the device was lost, and may not have done it".to_owned())),
            false => session.act(command),
        })
    }
}

impl Connection for Session {
    fn installation(&mut self) -> Result<Installation> {
        let manifest = &self.app.manifest;
        let mut events = vec![Event::ClickAndLeave, Event::Rotate, Event::Background, Event::ProcessDeath, Event::Open];
        // The shell's second tap comes so late that it could land in another app.
        events.extend((!self.driver.waits_for_idle()).then_some(Event::DoubleClick));
        events.extend((self.has_runtime_permissions() && !self.keeps_data).then_some(Event::DenyPermissions));
        Ok(Installation {
            package: manifest.package.clone(),
            version: manifest.version_name.clone().unwrap_or_default(),
            activities: manifest.activities.iter().map(|activity| self.app.activity(&activity.name)).collect(),
            events,
            keeps_data: self.keeps_data,
            ..Installation::default()
        })
    }

    fn perform(&mut self, command: &Command) -> Result<Response> {
        let done = self.attempt(command)?;
        let starting = done.is_ok() && act::starts_app(command);
        let settled = self.persist(|session, _| session.observe(starting))?;
        let mut effects = Effects { unsettled: !settled, ..self.logbook.take() };
        if effects.crash.is_some() || effects.hang.is_some() {
            self.screen = Screen::outside();
            self.persist(|session, _| session.stop_app())?;
        } else {
            effects.refused = done.err();
        }
        effects.activities.extend(self.screen.page().map(|_| self.screen.facts().activity.to_string()));
        let screenshot = if self.needs.screenshots { self.screenshot()? } else { None };
        Ok(Response { screen: self.screen.with_screenshot(screenshot), effects })
    }

    fn screenshot(&mut self) -> Result<Option<Screenshot>> {
        // What other apps show is none of the run's business.
        if self.screen.page().is_none() {
            return Ok(None);
        }
        self.persist(|session, _| session.driver.screenshot())
    }
}
