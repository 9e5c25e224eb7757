use std::fmt;

/// Why an app, or a part of it, cannot be read: one line that names the cause.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(String);

/// The result of reading an app.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        // Messages quote names from the app, which must not be able to add lines or drive a terminal.
        Self(message.into().replace(char::is_control, "\u{fffd}"))
    }

    /// Says which file the error is about.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self::new(format!("{place}: {}", self.0))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Returns an [`Error`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::Error::new(format!($($message)*))) };
}
pub(crate) use refuse;
