//! The traits that plugins implement.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use anyhow::Result;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use crate::{
    Action, Alert, Attach, Choice, Command, Installation, Model, Needs, Options, Report, Response, Score, Screen,
    Screenshot, SeedGraph, Shard, Situation, Transition, Value, stable_hash,
};

/// What a plugin is told when it is created.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Context {
    /// The app's package on disk.
    pub app: PathBuf,
    /// R8's `mapping.txt` for it, if the user gave one.
    pub mapping: Option<PathBuf>,
    /// The run's seed. Take all randomness from it, so that a run can be repeated.
    pub seed: u64,
    /// The seed graph. It is empty for seed and device plugins.
    pub graph: SeedGraph,
    /// Which part of the work is this run's. A selector does its own part first.
    pub shard: Shard,
}

impl Context {
    /// A random generator that depends only on the run's seed, its shard and `name`, such as the plugin's.
    pub fn rng(&self, name: &str) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(
            stable_hash((self.seed, name)).wrapping_add(u64::from(self.shard.number() - 1)),
        )
    }
}

/// An error that is the user's to fix, such as a file that is no APK. It ends the command with exit code 2, and its
/// text is all that the user sees, so it says what to do. Any other error gives exit code 3.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadInput(pub String);

impl fmt::Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadInput {}

/// What every plugin has. It also implements the trait of its kind.
///
/// Within a step the engine calls the state abstraction, the rewards and the detectors, and then every plugin's
/// [`observe`](Plugin::observe). An error or a panic ends the run.
pub trait Plugin: Sized + Send + 'static {
    /// The name in profiles, in lower case with hyphens.
    const NAME: &'static str;
    /// One line that says what it does.
    const ABOUT: &'static str;
    /// Its options; see [`options!`](crate::options) and [`NoOptions`](crate::NoOptions).
    type Options: Options;

    /// Creates the plugin.
    fn new(options: Self::Options, context: &Context) -> Result<Self>;

    /// What it needs captured at every step.
    fn needs(&self) -> Needs {
        Needs::default()
    }

    /// Sees every step of every phase, after the model and the Q-table have. Seed and device plugins are not called.
    fn observe(&mut self, _transition: &Transition<'_>, _model: &Model) -> Result<()> {
        Ok(())
    }

    /// What it has learnt, for [`load`](Plugin::load).
    fn save(&self) -> Result<serde_json::Value> {
        Ok(serde_json::Value::Null)
    }

    /// Takes back what [`save`](Plugin::save) gave.
    fn load(&mut self, _saved: serde_json::Value) -> Result<()> {
        Ok(())
    }
}

/// What does the package promise?
pub trait Seed: Plugin {
    /// Predicts the pages and transitions of the app at `app`.
    fn analyze(&mut self, app: &Path) -> Result<SeedGraph>;
}

/// What is on screen, and what did this action do?
pub trait Device: Plugin {
    /// Opens a connection to a device of its own, with [`Context::app`] installed but not started. The engine confirms
    /// findings on new connections, so they share nothing with earlier ones.
    fn connect(&mut self, request: &Attach) -> Result<Box<dyn Connection>>;

    /// If [`Context::app`] is no file but names an app that is on the device, copies that to the host and gives its
    /// path: an APK or a folder of splits, which lasts as long as the plugin. It is called before `connect`.
    fn fetch_app(&mut self) -> Result<Option<PathBuf>> {
        Ok(None)
    }
}

/// One device with the app on it. Dropping it releases the device and ends every process that it started.
pub trait Connection: Send {
    /// The app, and what the device can do.
    fn installation(&mut self) -> Result<Installation>;

    /// Carries out a command and waits for the app to settle. Whatever the app does is a response; an error means that
    /// the device is lost for good.
    fn perform(&mut self, command: &Command) -> Result<Response>;

    /// A picture of the screen last returned, or `None` if it cannot be taken. Taking it must not affect the app.
    fn screenshot(&mut self) -> Result<Option<Screenshot>>;

    /// Saves the app's data for [`Command::Restore`]. `None` if the device cannot.
    fn snapshot(&mut self) -> Result<Option<crate::Handle>> {
        Ok(None)
    }
}

/// Have we been here before, and how alike are two screens?
pub trait StateAbstraction: Plugin {
    /// A number for the screen's state: screens with equal numbers are one state. The engine gives states their own
    /// numbers, so a hash will do. It is only asked about screens of the app.
    fn classify(&mut self, screen: &Screen) -> Result<u64>;

    /// How alike two screens are, from 0 to 1. Either may lack its screenshot.
    fn similarity(&mut self, a: &Screen, b: &Screen) -> Result<f64>;

    /// The similarity from which a replay takes a screen to be the one that it expected.
    fn replay_threshold(&self) -> f64 {
        0.7
    }
}

/// What was that step worth?
pub trait Reward: Plugin {
    /// Scores a step. The model has counted it, but the Q-table has not learnt from it yet. Steps that start outside
    /// the app are not scored.
    fn score(&mut self, transition: &Transition<'_>, model: &Model) -> Result<Score>;
}

/// What next?
pub trait Selector: Plugin {
    /// Chooses what to do.
    fn select(&mut self, situation: &Situation<'_>) -> Result<Choice>;
}

/// What goes in this form's fields?
pub trait Input: Plugin {
    /// A value for each of `fields`, which are editable nodes of [`Screen::front`] about to be filled together.
    fn fill(&mut self, screen: &Screen, fields: &[usize]) -> Result<Vec<Value>>;
}

/// Is something wrong?
///
/// Replays use instances of their own, which get only `check`. Each replay starts with [`Action::Reinstall`]: forget
/// the app's past then. Raise an alert every time its cause is seen; the engine merges them.
pub trait Detector: Plugin {
    /// Judges a step.
    fn check(&mut self, transition: &Transition<'_>) -> Result<Vec<Alert>>;

    /// Actions to run before the selector's next choice, to provoke what this detector looks for. They count as steps.
    fn probe(&mut self, _situation: &Situation<'_>) -> Result<Vec<Action>> {
        Ok(Vec::new())
    }
}

/// How is it shown?
pub trait Output: Plugin {
    /// Writes files into the run's folder. It may be called several times, and then replaces what it wrote before.
    fn write(&mut self, report: &Report, folder: &Path) -> Result<()>;
}
