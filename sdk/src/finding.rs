//! Things that are wrong with an app.

use serde::{Deserialize, Serialize};

use crate::{Action, ScreenId, Text, Widget};

/// What a detector reports.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Alert {
    /// Names the cause. Alerts of one detector with one key are one finding, and a replay succeeds when it raises the
    /// same key, so leave out whatever varies between runs or builds.
    pub key: String,
    /// One line that says what is wrong.
    pub message: String,
    /// A stack trace or other details.
    pub details: String,
    /// The class of the root cause, if an exception is involved.
    pub exception: Option<String>,
    /// The first frame in the app's code, as `package.Class.method`.
    pub frame: Option<String>,
    /// That frame's source file, relative to the source root, and its line or 0.
    pub location: Option<(String, u32)>,
    /// The evidence that the device is at fault and not the app.
    pub host_limit: Option<String>,
    /// Whether it followed from having no network.
    pub offline: bool,
    /// Files to keep with the finding.
    pub attachments: Vec<Attachment>,
    /// The widget at fault, on the screen after the step. The report marks it.
    pub widget: Option<Widget>,
    /// What holds on that screen once the cause is fixed. Exported tests assert it.
    pub expect: Option<Expect>,
}

/// A check that another tool can make on a screen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "that", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Expect {
    /// Some widget's text contains this one.
    Text {
        /// The text itself, not a pattern.
        text: String,
    },
    /// Some widget matches. Each part is a regular expression for a whole text, and at least one is given.
    Widget {
        /// Its id, with or without the package.
        id: Option<String>,
        /// Its text or description.
        text: Option<String>,
    },
    /// [`Alert::widget`] is gone, or shows another text.
    Gone,
    /// [`Alert::widget`] has a label.
    Label,
    /// [`Alert::widget`] is large enough.
    Size {
        /// Its least width and height.
        dp: u32,
    },
    /// A check that was added after this plugin was built.
    #[serde(other)]
    Unknown,
}

impl Alert {
    /// An alert with its key and its message.
    pub fn new(key: impl Into<String>, message: impl Into<String>) -> Self {
        Self { key: key.into(), message: message.into(), ..Self::default() }
    }
}

/// A file that a detector adds to its finding.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attachment {
    /// A file name, such as `request.json`.
    pub name: String,
    /// The content.
    pub bytes: Vec<u8>,
}

/// How far a finding can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// Every replay from a fresh install showed it again.
    Confirmed,
    /// Only some replays showed it again, or none did.
    Flaky,
    /// It has not been replayed.
    Unconfirmed,
    /// The device caused it, not the app.
    HostLimit,
}

impl Verdict {
    /// The name in outputs.
    pub fn name(self) -> &'static str {
        match self {
            Self::Confirmed => "confirmed",
            Self::Flaky => "flaky",
            Self::Unconfirmed => "unconfirmed",
            Self::HostLimit => "host-limit",
        }
    }

    /// Whether a finding with this verdict makes the run fail.
    pub fn fails(self) -> bool {
        matches!(self, Self::Confirmed | Self::Unconfirmed)
    }
}

/// One cause of trouble, and the way to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// Hexadecimal digits derived from the detector's name and the alert's key.
    pub id: String,
    /// The detector's name.
    pub detector: String,
    /// The first alert. Its attachments are not here but in `files`.
    pub alert: Alert,
    /// The attachments, relative to the run's folder.
    pub files: Vec<String>,
    /// A picture of the screen that raised it, relative to the run's folder; `None` if the app was gone.
    #[serde(default)]
    pub screenshot: Option<String>,
    /// The number of the step that first raised it.
    pub step: u64,
    /// How many steps raised it.
    pub count: u64,
    /// How far it can be trusted.
    pub verdict: Verdict,
    /// How often `path` was replayed on a fresh device.
    pub replays: u32,
    /// How many of those replays showed it again.
    pub reproduced: u32,
    /// Whether dropping any one action of `path` was seen to lose it.
    pub minimal: bool,
    /// The actions that follow a fresh install and launch. The last one raises the alert.
    pub path: Vec<Move>,
}

/// An action on a recorded path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    /// What to do.
    pub action: Action,
    /// The id of the page on which it is done; `None` outside the app.
    pub page: Option<Text>,
    /// The screen on which it was done.
    #[serde(default)]
    pub screen: ScreenId,
    /// A picture of the screen on which it is done, relative to the run's folder.
    pub screenshot: Option<String>,
}
