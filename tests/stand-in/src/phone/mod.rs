//! The phone's state, and the app's life on it.

mod dumps;
mod input;
mod log;
mod packages;
mod programs;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use packages::Package;
use seedwalk_sdk::{Command, Connection, Response, Result, Screen, SystemEvent};

use crate::Android;
use crate::daemon::Cable;

/// What runs the phone's app.
pub struct Runner {
    /// The app's part of the display, upright.
    pub(crate) size: (u32, u32),
    /// Takes the folder with the app's APKs.
    pub(crate) start: Start,
}

type Start = Box<dyn Fn(&Path) -> Result<Box<dyn Connection>> + Send>;
type Mishap = Box<dyn FnOnce(&mut Phone) + Send>;

pub const ASK_PERMISSION: &str = "android.content.pm.action.REQUEST_PERMISSIONS";
/// The heights of the bars above and below the app.
const STATUS_BAR: i32 = 24;
const NAVIGATION_BAR: i32 = 48;
const UID: u32 = 10207;

/// What has the focus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Front {
    #[default]
    Launcher,
    App,
    Settings,
    Shade,
    PermissionDialog,
    CrashDialog,
    /// The app, with its main thread blocked.
    Frozen,
}

pub struct Phone {
    pub is_emulator: bool,
    pub is_authorised: bool,
    pub is_locked: bool,
    /// It accepts connections and answers nothing on them.
    pub is_hung: bool,
    /// The screen changes all the time.
    pub is_restless: bool,
    /// It refuses every APK as Android does an unsigned one.
    pub wants_signatures: bool,
    /// So many of the next dumps are cut short.
    pub half_dumps: u32,
    /// So many of the next dumps fail, and write nothing.
    pub failed_dumps: u32,
    pub front: Front,
    pub settings: BTreeMap<String, String>,
    pub files: BTreeMap<String, Vec<u8>>,

    /// Each service that was opened and each call of openatx's server: a round trip each.
    pub requests: Vec<String>,
    /// Each program that the shell ran, with its arguments.
    pub commands: Vec<Vec<String>>,
    /// What a careful driver would never have done, such as a tap in Settings.
    pub mistakes: Vec<String>,
    /// Each text that a field was given.
    pub typed: Vec<String>,
    /// The buttons of Android's dialogs that were tapped.
    pub answers: Vec<String>,
    /// How many touches and key presses it has had.
    pub inputs: usize,
    /// How many of openatx's servers are running.
    pub servers: u32,

    pub(crate) cables: Vec<Arc<Cable>>,
    pub(crate) is_off: bool,
    android: Android,
    number: String,
    booted: Instant,
    runner: Runner,
    package: Option<Package>,
    /// The APKs of the install that is under way.
    session: Vec<Vec<u8>>,
    /// What the app showed last.
    screen: Screen,
    /// What the app goes through when it is next started.
    next_start: Command,
    pid: u32,
    /// The field that has the focus, as a node of the screen.
    focus: Option<usize>,
    keyboard: bool,
    log: Vec<log::Entry>,
    mishaps: BTreeMap<usize, Mishap>,
}

impl Phone {
    pub(crate) fn new(android: Android, number: &str, runner: Runner) -> Self {
        let settings = [("window_animation_scale", "0.5"), ("accelerometer_rotation", "1"), ("user_rotation", "0")];
        Self {
            is_emulator: false,
            is_authorised: true,
            is_locked: false,
            is_hung: false,
            is_restless: false,
            wants_signatures: false,
            half_dumps: 0,
            failed_dumps: 0,
            front: Front::Launcher,
            settings: settings.map(|(name, value)| (name.to_owned(), value.to_owned())).into(),
            files: BTreeMap::new(),
            requests: Vec::new(),
            commands: Vec::new(),
            mistakes: Vec::new(),
            typed: Vec::new(),
            answers: Vec::new(),
            inputs: 0,
            servers: 0,
            cables: Vec::new(),
            is_off: false,
            android,
            number: number.to_owned(),
            booted: Instant::now(),
            runner,
            package: None,
            session: Vec::new(),
            screen: Screen::outside(),
            next_start: Command::Reinstall,
            pid: 4000,
            focus: None,
            keyboard: false,
            log: Vec::new(),
            mishaps: BTreeMap::new(),
        }
    }

    /// Lets `mishap` happen when the phone has taken its n-th input, before it answers.
    pub fn at_input(&mut self, number: usize, mishap: impl FnOnce(&mut Self) + Send + 'static) {
        self.mishaps.insert(number, Box::new(mishap));
    }

    pub fn cut_cable(&mut self) {
        self.cables.drain(..).for_each(|cable| cable.cut());
    }

    /// Stops answering until the server connects anew.
    pub fn fall_silent(&mut self) {
        self.cables.iter().for_each(|cable| cable.silent.store(true, Ordering::SeqCst));
    }

    /// Whether the shell has run a command that starts with these words.
    pub fn ran(&self, words: &[&str]) -> bool {
        self.commands.iter().any(|command| command.iter().take(words.len()).eq(words))
    }

    pub(crate) fn switch_off(&mut self) {
        (self.is_off, self.package) = (true, None);
        self.mishaps.clear();
        self.cut_cable();
    }

    /// The date and the time, as `06-11 10:00:00.000`.
    fn now(&self) -> String {
        let time = self.booted.elapsed();
        let (seconds, millis) = (time.as_secs(), time.subsec_millis());
        format!("06-11 {:02}:{:02}:{:02}.{millis:03}", 10 + seconds / 3600, seconds / 60 % 60, seconds % 60)
    }

    fn package_name(&self) -> &str {
        self.package.as_ref().map_or("", |package| &package.name)
    }

    /// `then` is what the app will go through at its next start. Wiping is not undone by a later stop.
    fn stop_app(&mut self, then: Command) {
        if self.next_start != Command::Reinstall {
            self.next_start = then;
        }
        if matches!(self.front, Front::App | Front::Frozen | Front::CrashDialog | Front::PermissionDialog) {
            self.front = Front::Launcher;
        }
        self.keyboard = false;
    }

    fn start_app(&mut self) {
        let command = std::mem::replace(&mut self.next_start, Command::Launch);
        if !matches!(command, Command::Launch | Command::System(SystemEvent::Background)) {
            self.pid += 1;
            self.log_start();
        }
        self.perform(&command);
    }

    fn perform(&mut self, command: &Command) {
        let Some(package) = &mut self.package else { return };
        let Response { screen, effects } = match package.running.perform(command) {
            Ok(response) => response,
            Err(error) => return self.mistakes.push(format!("the app's device failed: {error:#}")),
        };
        if screen.page() != self.screen.page() || matches!(command, Command::Reinstall | Command::Restart) {
            (self.focus, self.keyboard) = (None, false);
        }
        self.front = if screen.page().is_some() { Front::App } else { Front::Launcher };
        self.screen = if screen.page().is_some() { screen } else { self.screen.clone() };
        if let Some(crash) = &effects.crash {
            let process = self.package_name().to_owned();
            self.log_crash(self.pid, &process, crash);
            (self.front, self.next_start) = (Front::CrashDialog, Command::Restart);
        } else if effects.hang.is_some() {
            (self.front, self.next_start) = (Front::Frozen, Command::Restart);
        } else if let Some(intent) = effects.intents.first().filter(|_| self.front == Front::App) {
            self.front = if intent.action == ASK_PERMISSION { Front::PermissionDialog } else { Front::Settings };
            self.log_intent(intent);
        }
    }
}
