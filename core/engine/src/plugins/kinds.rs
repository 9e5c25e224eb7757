//! The SDK's traits, seen from the engine's side.

use std::path::{Path, PathBuf};

use seedwalk_sdk::{
    Action, Alert, Attach, Choice, Command, Handle as DeviceHandle, Installation, Model, Needs, Report, Response,
    Score, Screen, SeedGraph, Situation, Step, Value,
    abi::{Request, method},
};

use super::handle::{Handle, json};
use crate::Result;

/// A step in the form in which any number of plugins can be shown it.
pub struct StepView {
    json: Vec<u8>,
    screens: [Screen; 2],
}

impl StepView {
    pub fn new(step: &Step, before: &Screen, after: &Screen) -> Result<Self> {
        Ok(Self { json: json(step)?, screens: [before.clone(), after.clone()] })
    }

    fn request<'a>(&'a self, method: &'a str) -> Request<'a> {
        Request::new(method, &self.json).with_screens(&self.screens)
    }
}

/// A situation in the form in which any number of plugins can be asked about it.
pub struct Question<'a> {
    json: Vec<u8>,
    situation: Situation<'a>,
}

impl<'a> Question<'a> {
    pub fn new(situation: Situation<'a>) -> Result<Self> {
        Ok(Self { json: json(&(situation.worker, situation.state, situation.previous))?, situation })
    }

    pub fn situation(&self) -> Situation<'a> {
        self.situation
    }

    fn request(&'a self, method: &'a str) -> Request<'a> {
        let Situation { screen, offers, model, .. } = self.situation;
        Request::new(method, &self.json)
            .with_screens(std::slice::from_ref(screen))
            .with_offers(offers)
            .with_model(model)
    }
}

/// A plugin of any kind. The profile has checked the kind, so only that kind's methods are called.
pub struct Plugin {
    pub name: String,
    pub needs: Needs,
    handle: Handle,
}

impl Plugin {
    pub(super) fn new(name: &str, mut handle: Handle) -> Result<Self> {
        Ok(Self { name: name.to_owned(), needs: handle.ask(Request::new(method::NEEDS, &[]))?, handle })
    }

    pub fn broke(&self, how: &str) -> crate::Error {
        self.handle.broke(how)
    }

    pub fn observe(&mut self, step: &StepView, model: &Model) -> Result<()> {
        self.handle.call(step.request(method::OBSERVE).with_model(model)).map(drop)
    }

    /// `Null` if it saves nothing.
    pub fn save(&mut self) -> Result<serde_json::Value> {
        self.handle.ask_if_known(Request::new(method::SAVE, &[]))
    }

    pub fn load(&mut self, saved: &serde_json::Value) -> Result<()> {
        self.handle.ask_slowly(Request::new(method::LOAD, &json(saved)?))
    }

    pub fn fetch_app(&mut self) -> Result<Option<PathBuf>> {
        self.handle.ask_if_known(Request::new(method::FETCH_APP, &[]))
    }

    pub fn analyze(&mut self, app: &Path) -> Result<SeedGraph> {
        self.handle.ask_slowly(Request::new(method::ANALYZE, &json(&app)?))
    }

    pub fn connect(&mut self, attach: &Attach) -> Result<Connection> {
        let (label, timeout) = (self.handle.label().to_owned(), self.handle.timeout());
        let mut handle = self.handle.spawn(Request::new(method::CONNECT, &json(attach)?), label, timeout)?;
        Ok(Connection { installation: handle.ask_slowly(Request::new(method::INSTALLATION, &[]))?, handle })
    }

    pub fn classify(&mut self, screen: &Screen) -> Result<u64> {
        self.handle.ask(Request::new(method::CLASSIFY, &[]).with_screens(std::slice::from_ref(screen)))
    }

    pub fn similarity(&mut self, a: &Screen, b: &Screen) -> Result<f64> {
        self.handle.ask(Request::new(method::SIMILARITY, &[]).with_screens(&[a.clone(), b.clone()]))
    }

    /// Whether a replay may take one screen for the other.
    pub fn alike(&mut self, a: &Screen, b: &Screen) -> Result<bool> {
        Ok(self.similarity(a, b)? >= self.replay_threshold()?)
    }

    pub fn replay_threshold(&mut self) -> Result<f64> {
        self.handle.ask(Request::new(method::REPLAY_THRESHOLD, &[]))
    }

    pub fn score(&mut self, step: &StepView, model: &Model) -> Result<Score> {
        self.handle.ask(step.request(method::SCORE).with_model(model))
    }

    pub fn select(&mut self, question: &Question<'_>) -> Result<Choice> {
        self.handle.ask(question.request(method::SELECT))
    }

    pub fn fill(&mut self, screen: &Screen, fields: &[usize]) -> Result<Vec<Value>> {
        let values: Vec<Value> =
            self.handle.ask(Request::new(method::FILL, &json(&fields)?).with_screens(std::slice::from_ref(screen)))?;
        if values.len() != fields.len() {
            return Err(self.broke(&format!("gave {} values for {} fields", values.len(), fields.len())));
        }
        Ok(values)
    }

    pub fn check(&mut self, step: &StepView) -> Result<Vec<Alert>> {
        self.handle.ask(step.request(method::CHECK))
    }

    pub fn probe(&mut self, question: &Question<'_>) -> Result<Vec<Action>> {
        self.handle.ask(question.request(method::PROBE))
    }

    pub fn write(&mut self, report: &Report, folder: &Path) -> Result<()> {
        self.handle.ask_slowly(Request::new(method::WRITE, &json(&(report, folder))?).with_screens(&report.screens))
    }
}

/// One device with the app on it.
pub struct Connection {
    pub installation: Installation,
    handle: Handle,
}

impl Connection {
    pub fn perform(&mut self, command: &Command) -> Result<Response> {
        let reply = self.handle.call(Request::new(method::PERFORM, &json(command)?))?;
        let effects = self.handle.parse(&reply)?;
        let screen = reply.screen.into_option().ok_or_else(|| self.handle.broke("returned no screen"))?;
        Ok(Response { screen, effects })
    }

    pub fn snapshot(&mut self) -> Result<Option<DeviceHandle>> {
        self.handle.ask(Request::new(method::SNAPSHOT, &[]))
    }

    /// `screen`, the one last returned, with a screenshot if the device can take one.
    pub fn pictured(&mut self, screen: &Screen) -> Result<Screen> {
        if screen.screenshot().is_some() {
            return Ok(screen.clone());
        }
        let reply =
            self.handle.call(Request::new(method::SCREENSHOT, &[]).with_screens(std::slice::from_ref(screen)))?;
        Ok(reply.screen.unwrap_or_else(|| screen.clone()))
    }
}
