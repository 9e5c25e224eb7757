//! The two ways to see and touch a device's screen.

mod http;
mod jar;
mod server;
mod shell;

use anyhow::Result;
pub use jar::jar;
use seedwalk_sdk::{Point, Screen, Screenshot};
pub use server::ServerDriver;
pub use shell::ShellDriver;

use crate::parse::hierarchy::Hierarchy;

/// The codes of `android.view.KeyEvent`.
pub mod key {
    pub const HOME: u32 = 3;
    pub const BACK: u32 = 4;
    pub const SHIFT: u32 = 59;
    pub const ENTER: u32 = 66;
    pub const DELETE: u32 = 67;
    pub const MENU: u32 = 82;
    pub const FORWARD_DELETE: u32 = 112;
    pub const MOVE_END: u32 = 123;

    /// Whether the key goes to the app: digits, letters, signs, directions and editing. Others start other apps, call,
    /// lock the device or change its settings.
    pub fn stays_in_app(code: u32) -> bool {
        matches!(code, BACK | 7..=23 | 29..=62 | 66..=77 | 81 | MENU | 92 | 93 | 111 | 112 | 122 | 123)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Tap(Point),
    /// A press, if it ends where it began.
    Swipe {
        from: Point,
        to: Point,
        millis: u32,
    },
    Key(u32),
}

/// Whether something was done, or why not.
pub type Done = Result<(), String>;

pub trait Driver: Send {
    /// Makes it ready, at first and after the device was lost.
    fn start(&mut self) -> Result<()>;

    /// The active window as it is now. The inner error says why there is no dump.
    fn dump(&mut self) -> Result<Result<Hierarchy>>;

    /// Whether a dump is only made of a screen that has settled.
    fn waits_for_idle(&self) -> bool;

    fn send(&mut self, inputs: &[Input]) -> Result<()>;

    /// Replaces the text of a field on the present screen. `at` is where it may be touched.
    fn fill(&mut self, screen: &Screen, field: usize, at: Point, text: &str) -> Result<Done>;

    fn screenshot(&mut self) -> Result<Option<Screenshot>>;
}
