//! How an app's process ended.

use std::fmt;

use serde::{Deserialize, Serialize};

/// An uncaught exception. It displays as a Java stack trace.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Crash {
    /// The thread's name.
    pub thread: String,
    /// The exception and its causes, outermost first.
    pub chain: Vec<Throwable>,
    /// The evidence that the device caused it and not the app, such as a native library that it cannot load.
    pub host_limit: Option<String>,
    /// Whether it followed from having no network.
    pub offline: bool,
}

/// One exception of a chain.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Throwable {
    /// Its class.
    pub class: String,
    /// Its message, or empty.
    pub message: String,
    /// Its stack, innermost first.
    pub frames: Vec<Frame>,
}

/// A main thread that stopped responding.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hang {
    /// Its stack, innermost first.
    pub frames: Vec<Frame>,
    /// The evidence that the device caused it and not the app.
    pub host_limit: Option<String>,
}

/// A frame of a stack.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Frame {
    /// The class.
    pub class: String,
    /// The method.
    pub method: String,
    /// The source file, or empty.
    pub file: String,
    /// The line, or 0.
    pub line: u32,
    /// Whose code it is.
    pub owner: Owner,
}

/// Whose code a frame is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Owner {
    /// Android's or Java's.
    #[default]
    Platform,
    /// A library's that the app bundles.
    Library,
    /// The app's own.
    App,
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = if self.file.is_empty() { "Unknown Source" } else { &self.file };
        match self.line {
            0 => write!(f, "{}.{}({file})", self.class, self.method),
            line => write!(f, "{}.{}({file}:{line})", self.class, self.method),
        }
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (depth, throwable) in self.chain.iter().enumerate() {
            let prefix = if depth == 0 { "" } else { "Caused by: " };
            let colon = if throwable.message.is_empty() { "" } else { ": " };
            writeln!(f, "{prefix}{}{colon}{}", throwable.class, throwable.message)?;
            throwable.frames.iter().try_for_each(|frame| writeln!(f, "\tat {frame}"))?;
        }
        Ok(())
    }
}
