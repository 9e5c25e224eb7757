//! The parts of a profile that are the engine's own.

use seedwalk_sdk::{
    Event,
    schemars::{self, JsonSchema},
};
use serde::{Deserialize, Serialize};

use super::steering::{BlockRule, FieldRule, FlowRule, Require, Stop};

seedwalk_sdk::options! {
    pub struct Settings {
        /// Q-learning.
        learning: Learning = Learning::default(),
        /// Actions beyond those of a screen's widgets.
        actions: Actions = Actions::default(),
        /// Replaying and minimising findings.
        confirm: Confirm = Confirm::default(),
        /// Safeguards.
        limits: Limits = Limits::default(),
        /// Set-up flows.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        flow: Vec<FlowRule> = Vec::new(),
        /// Values for fields.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        field: Vec<FieldRule> = Vec::new(),
        /// What is never touched.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        block: Vec<BlockRule> = Vec::new(),
        /// Deep links to explore from.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        links: Vec<String> = Vec::new(),
        /// Environment variables to mask, besides those that flows, fields and links name.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        secrets: Vec<String> = Vec::new(),
        /// When exploring ends before its budget does.
        stop: Stop = Stop::default(),
        /// What a run must reach to count as a test.
        require: Require = Require::default(),
    }
}

seedwalk_sdk::options! {
    pub struct Learning {
        /// How far each step moves a Q-value.
        #[schemars(range(min = 0.0, max = 1.0))]
        rate: f64 = 0.1,
        /// How much the next state's best Q-value counts.
        #[schemars(range(min = 0.0, max = 1.0))]
        discount: f64 = 0.9,
    }
}

seedwalk_sdk::options! {
    pub struct Actions {
        /// The system events to offer on every screen.
        events: Vec<ExtraEvent> = Vec::new(),
    }
}

seedwalk_sdk::options! {
    pub struct Confirm {
        /// Whether findings are replayed and minimised after exploring.
        enabled: bool = true,
        /// The time limit for all findings together.
        #[schemars(range(min = 0.0, max = 1e6))]
        seconds: f64 = 120.0,
        /// How many replays must all show a finding for it to be confirmed.
        #[schemars(range(min = 1, max = 1000))]
        replays: u32 = 3,
    }
}

seedwalk_sdk::options! {
    pub struct Limits {
        /// After how many seconds without an answer a plugin counts as hung. Setting up and writing get ten times that.
        #[schemars(range(min = 0.1, max = 1e6))]
        plugin_seconds: f64 = 60.0,
    }
}

seedwalk_sdk::options! {
    /// The keys of a phase besides its selector's options.
    pub struct Timing {
        /// Its part of the budget, relative to the other phases' shares.
        #[schemars(range(min = 0.0))]
        share: f64 = 1.0,
        /// Whether it begins by restarting the app.
        restart: bool = false,
    }
}

seedwalk_sdk::options! {
    /// The keys of a reward besides its options.
    pub struct Weighting {
        /// What its score is multiplied by.
        weight: f64 = 1.0,
    }
}

seedwalk_sdk::options! {
    /// The keys of a seed, a detector or an output besides its options.
    pub struct Switch {
        /// Whether it is used.
        enabled: bool = true,
    }
}

/// An event that a profile can enable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(crate = "schemars")]
pub enum ExtraEvent {
    Rotate,
    Background,
    ProcessDeath,
    DenyPermissions,
    DoubleClick,
    ClickAndLeave,
}

impl From<ExtraEvent> for Event {
    fn from(event: ExtraEvent) -> Self {
        match event {
            ExtraEvent::Rotate => Self::Rotate,
            ExtraEvent::Background => Self::Background,
            ExtraEvent::ProcessDeath => Self::ProcessDeath,
            ExtraEvent::DenyPermissions => Self::DenyPermissions,
            ExtraEvent::DoubleClick => Self::DoubleClick,
            ExtraEvent::ClickAndLeave => Self::ClickAndLeave,
        }
    }
}
