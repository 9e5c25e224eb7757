//! What can be done to an app.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{ActionKey, Door, Handle, Intent, Point, Widget, WidgetKey, stable_hash};

macro_rules! events {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// The kind of an action.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Event {
            $($(#[$doc])* #[serde(rename = $name)] $variant,)*
            /// An event that was added after this plugin was built.
            #[serde(rename = "unknown", other)]
            Unknown,
        }

        impl Event {
            /// The name in profiles and outputs.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                    Self::Unknown => "unknown",
                }
            }

            /// Codes are positions in the list of events, which therefore only grows at its end.
            pub(crate) fn code(self) -> u8 {
                if self == Self::Unknown { u8::MAX } else { self as u8 }
            }

            pub(crate) fn from_code(code: u8) -> Self {
                [$(Self::$variant,)*].get(usize::from(code)).copied().unwrap_or(Self::Unknown)
            }
        }
    };
}

events! {
    /// A tap.
    Click = "click",
    /// A long press.
    LongClick = "long-click",
    /// Replacing a field's text.
    Type = "type",
    /// The keyboard's action key on a field.
    Submit = "submit",
    /// Bringing content above into view.
    ScrollUp = "scroll-up",
    /// Bringing content below into view.
    ScrollDown = "scroll-down",
    /// Bringing content on the left into view.
    ScrollLeft = "scroll-left",
    /// Bringing content on the right into view.
    ScrollRight = "scroll-right",
    /// The Back key.
    Back = "back",
    /// The Menu key.
    Menu = "menu",
    /// Any other key.
    Key = "key",
    /// A touch or a swipe at coordinates.
    Gesture = "gesture",
    /// Letting time pass.
    Wait = "wait",
    /// A tap on the launcher's icon.
    Launch = "launch",
    /// Killing the app and launching it.
    Restart = "restart",
    /// Wiping the app's data and launching it.
    Reinstall = "reinstall",
    /// Two taps, the second before the first has settled.
    DoubleClick = "double-click",
    /// A tap, then Home before it has settled, and back.
    ClickAndLeave = "click-and-leave",
    /// Turning the device.
    Rotate = "rotate",
    /// Home, and back to the app.
    Background = "background",
    /// Home, the system kills the process, and back to the app.
    ProcessDeath = "process-death",
    /// Revoking the runtime permissions, and denying them from then on.
    DenyPermissions = "deny-permissions",
    /// Entering the app from outside, as a link or a share does.
    Open = "open",
    /// Sending again the intent that started an activity.
    Resend = "resend",
    /// Restoring saved data and launching the app.
    Restore = "restore",
    /// Entering the app through a [`Door`].
    Enter = "enter",
}

impl Event {
    /// Whether it starts or enters the app, and so does not depend on what is showing.
    pub fn enters(self) -> bool {
        matches!(
            self,
            Self::Launch | Self::Restart | Self::Reinstall | Self::Open | Self::Resend | Self::Restore | Self::Enter
        )
    }

    /// Whether a device does it only if it says so in [`Installation::events`](crate::Installation::events).
    pub fn is_optional(self) -> bool {
        self > Self::Reinstall
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Where the content that a scroll brings into view lies. The finger moves the other way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    /// Above.
    Up,
    /// Below.
    Down,
    /// To the left.
    Left,
    /// To the right.
    Right,
}

/// Something that befalls an app without a touch on it. Each is described at the [`Event`] of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum SystemEvent {
    Rotate,
    Background,
    ProcessDeath,
    DenyPermissions,
}

/// What goes into a field.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Value {
    /// This text.
    Text(String),
    /// The secret of this name. Only the engine knows its text.
    Secret(String),
}

/// One thing to do, described so that it can be done again on another screen, device or build.
///
/// Each variant is described at the [`Event`] of the same name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Action {
    Click {
        widget: Widget,
    },
    LongClick {
        widget: Widget,
    },
    DoubleClick {
        widget: Widget,
    },
    ClickAndLeave {
        widget: Widget,
    },
    /// Without a value, the engine asks the input plugin for one. A recorded action always has its value.
    Type {
        widget: Widget,
        value: Option<Value>,
    },
    Submit {
        widget: Widget,
    },
    Scroll {
        widget: Widget,
        direction: Direction,
    },
    Back,
    Menu,
    /// `code` is one of `android.view.KeyEvent`'s.
    Key {
        code: u32,
    },
    Gesture {
        from: Point,
        to: Point,
        millis: u32,
    },
    Wait {
        millis: u32,
    },
    Launch,
    Restart,
    Reinstall,
    System {
        what: SystemEvent,
    },
    Open {
        intent: Intent,
    },
    Resend {
        handle: Handle,
    },
    /// A selector gives the name that it chose in [`Choice::Save`](crate::Choice::Save).
    Restore {
        handle: Handle,
    },
    Enter {
        door: Door,
    },
    #[serde(other)]
    Unknown,
}

macro_rules! widget_of {
    ($action:expr) => {
        match $action {
            Action::Click { widget }
            | Action::LongClick { widget }
            | Action::DoubleClick { widget }
            | Action::ClickAndLeave { widget }
            | Action::Type { widget, .. }
            | Action::Submit { widget }
            | Action::Scroll { widget, .. } => Some(widget),
            _ => None,
        }
    };
}

impl Action {
    /// The kind of action.
    pub fn event(&self) -> Event {
        match self {
            Self::Click { .. } => Event::Click,
            Self::LongClick { .. } => Event::LongClick,
            Self::DoubleClick { .. } => Event::DoubleClick,
            Self::ClickAndLeave { .. } => Event::ClickAndLeave,
            Self::Type { .. } => Event::Type,
            Self::Submit { .. } => Event::Submit,
            Self::Scroll { direction: Direction::Up, .. } => Event::ScrollUp,
            Self::Scroll { direction: Direction::Down, .. } => Event::ScrollDown,
            Self::Scroll { direction: Direction::Left, .. } => Event::ScrollLeft,
            Self::Scroll { direction: Direction::Right, .. } => Event::ScrollRight,
            Self::Back => Event::Back,
            Self::Menu => Event::Menu,
            Self::Key { .. } => Event::Key,
            Self::Gesture { .. } => Event::Gesture,
            Self::Wait { .. } => Event::Wait,
            Self::Launch => Event::Launch,
            Self::Restart => Event::Restart,
            Self::Reinstall => Event::Reinstall,
            Self::System { what: SystemEvent::Rotate } => Event::Rotate,
            Self::System { what: SystemEvent::Background } => Event::Background,
            Self::System { what: SystemEvent::ProcessDeath } => Event::ProcessDeath,
            Self::System { what: SystemEvent::DenyPermissions } => Event::DenyPermissions,
            Self::Open { .. } => Event::Open,
            Self::Resend { .. } => Event::Resend,
            Self::Restore { .. } => Event::Restore,
            Self::Enter { .. } => Event::Enter,
            Self::Unknown => Event::Unknown,
        }
    }

    /// The widget that it acts on, if any.
    pub fn widget(&self) -> Option<&Widget> {
        widget_of!(self)
    }

    /// The widget that it acts on, to change it.
    pub fn widget_mut(&mut self) -> Option<&mut Widget> {
        widget_of!(self)
    }

    /// The action that is `event`, on `widget` if there is one. `None` if the event needs more than that.
    pub fn of(event: Event, widget: Option<Widget>) -> Option<Self> {
        let scroll = |widget, direction| Self::Scroll { widget, direction };
        Some(match (event, widget) {
            (Event::Click, Some(widget)) => Self::Click { widget },
            (Event::LongClick, Some(widget)) => Self::LongClick { widget },
            (Event::DoubleClick, Some(widget)) => Self::DoubleClick { widget },
            (Event::ClickAndLeave, Some(widget)) => Self::ClickAndLeave { widget },
            (Event::Type, Some(widget)) => Self::Type { widget, value: None },
            (Event::Submit, Some(widget)) => Self::Submit { widget },
            (Event::ScrollUp, Some(widget)) => scroll(widget, Direction::Up),
            (Event::ScrollDown, Some(widget)) => scroll(widget, Direction::Down),
            (Event::ScrollLeft, Some(widget)) => scroll(widget, Direction::Left),
            (Event::ScrollRight, Some(widget)) => scroll(widget, Direction::Right),
            (Event::Back, None) => Self::Back,
            (Event::Menu, None) => Self::Menu,
            (Event::Launch, None) => Self::Launch,
            (Event::Restart, None) => Self::Restart,
            (Event::Reinstall, None) => Self::Reinstall,
            (Event::Rotate, None) => Self::System { what: SystemEvent::Rotate },
            (Event::Background, None) => Self::System { what: SystemEvent::Background },
            (Event::ProcessDeath, None) => Self::System { what: SystemEvent::ProcessDeath },
            (Event::DenyPermissions, None) => Self::System { what: SystemEvent::DenyPermissions },
            _ => return None,
        })
    }

    /// Names the action within a state. It equals the key of the [`Offer`](crate::Offer) that the action came from.
    pub fn key(&self) -> ActionKey {
        let subject = match self {
            Self::Key { code } => WidgetKey(u64::from(*code)),
            Self::Open { intent } => WidgetKey(stable_hash(intent)),
            Self::Enter { door } => WidgetKey(stable_hash(door)),
            _ => self.widget().map(Widget::key).unwrap_or_default(),
        };
        key(self.event(), subject)
    }
}

pub(crate) fn key(event: Event, subject: WidgetKey) -> ActionKey {
    ActionKey(stable_hash((event.code(), subject)))
}

/// A short phrase, such as `click "Save" (save)`. The app's text is quoted and escaped.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.event())?;
        match self {
            Self::Type { value: Some(Value::Text(text)), .. } => write!(f, " {text:?} into")?,
            Self::Type { value: Some(Value::Secret(name)), .. } => write!(f, " the secret {name} into")?,
            Self::Key { code } => write!(f, " {code}")?,
            Self::Gesture { from, to, .. } => write!(f, " {},{} to {},{}", from.x, from.y, to.x, to.y)?,
            Self::Wait { millis } => write!(f, " {millis} ms")?,
            Self::Open { intent } => write!(f, " {:?} {:?}", intent.action, intent.data)?,
            Self::Enter { door } => write!(f, " by {door}")?,
            _ => {}
        }
        let Some(widget) = self.widget() else { return Ok(()) };
        let class = widget.class.rsplit('.').next().unwrap_or_default().escape_debug();
        match (widget.text.as_str(), widget.short_id()) {
            ("", "") => write!(f, " {class} {}", widget.ordinal + 1),
            ("", id) => write!(f, " {}", id.escape_debug()),
            (text, "") => write!(f, " {text:?}"),
            (text, id) => write!(f, " {text:?} ({})", id.escape_debug()),
        }
    }
}
