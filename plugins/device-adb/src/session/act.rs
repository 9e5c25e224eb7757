//! What each command is on a device.

use std::thread;
use std::time::Duration;

use anyhow::Result;
use seedwalk_sdk::{Command, Flags, SystemEvent, Target};

use super::Session;
use crate::adb::Script;
use crate::drive::{Done, Input, key};
use crate::settings;

const LONG_PRESS_MILLIS: u32 = 800;
/// After this long, something else may have come in front.
const STALE: Duration = Duration::from_secs(2);
/// The longest wait or gesture.
const MAX_MILLIS: u32 = 10_000;

/// Whether the app comes up from outside after the command.
pub fn starts_app(command: &Command) -> bool {
    match command {
        Command::System(event) => *event != SystemEvent::Rotate,
        Command::Launch | Command::Restart | Command::Reinstall | Command::Open(_) | Command::ClickAndLeave(_) => true,
        _ => false,
    }
}

impl Session {
    pub(super) fn act(&mut self, command: &Command) -> Result<Done> {
        match command {
            Command::Launch => self.launch(),
            Command::Restart => self.restart(),
            Command::Reinstall => self.reinstall(),
            Command::Open(intent) => self.send_intent(intent),
            Command::System(SystemEvent::Rotate) => {
                self.phone.link.run_all(&settings::turn(Script::default(), !self.sideways))?;
                self.sideways = !self.sideways;
                Ok(Ok(()))
            }
            Command::System(event) => self.leave_and_return(*event),
            Command::Wait { millis } => {
                thread::sleep(Duration::from_millis(MAX_MILLIS.min(*millis).into()));
                Ok(Ok(()))
            }
            _ if !self.is_still_in_front()? => Ok(Err("the app is not in front".to_owned())),
            Command::Type(target, text) => self.fill(target, text),
            _ => match self.inputs(command) {
                Err(reason) => Ok(Err(reason)),
                Ok(inputs) => {
                    self.driver.send(&inputs)?;
                    match command {
                        Command::ClickAndLeave(_) => self.leave_and_return(SystemEvent::Background),
                        _ => Ok(Ok(())),
                    }
                }
            },
        }
    }

    fn is_still_in_front(&mut self) -> Result<bool> {
        if self.screen.page().is_none() || self.seen.is_some_and(|seen| seen.elapsed() < STALE) {
            return Ok(self.screen.page().is_some());
        }
        self.is_active()
    }

    fn fill(&mut self, target: &Target, text: &str) -> Result<Done> {
        match self.reach(target) {
            Ok(at) => self.driver.fill(&self.screen, target.node, at, text),
            Err(reason) => Ok(Err(reason)),
        }
    }

    fn inputs(&self, command: &Command) -> Result<Vec<Input>, String> {
        let tap = |target| self.reach(target).map(Input::Tap);
        Ok(match command {
            Command::Click(target) | Command::ClickAndLeave(target) => vec![tap(target)?],
            Command::DoubleClick(target) => vec![tap(target)?; 2],
            Command::LongClick(target) => {
                let point = self.reach(target)?;
                vec![self.swipe(point, point, LONG_PRESS_MILLIS)]
            }
            Command::Submit(target) => {
                let tap = tap(target)?;
                let focusing = (!self.screen.nodes()[target.node].is(Flags::FOCUSED)).then_some(tap);
                focusing.into_iter().chain([Input::Key(key::ENTER)]).collect()
            }
            Command::Scroll(target, direction) => vec![self.scroll(target, *direction)],
            Command::Gesture { from, to, millis } => vec![self.swipe(*from, *to, MAX_MILLIS.min(*millis))],
            Command::Back => vec![Input::Key(key::BACK)],
            Command::Menu => vec![Input::Key(key::MENU)],
            Command::Key(code) if key::stays_in_app(*code) || *code == key::HOME => vec![Input::Key(*code)],
            Command::Key(_) => return Err("the key could start another app or change the device".to_owned()),
            _ => return Err("the adb device cannot do this".to_owned()),
        })
    }
}
