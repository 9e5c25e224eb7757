//! The exit codes.

use seedwalk_engine::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Clean = 0,
    /// Confirmed findings, or ones that were not replayed.
    Findings = 1,
    BadInput = 2,
    /// The app never started, the device was lost, or a replay lost its way.
    Untested = 3,
}

impl From<&Error> for Exit {
    fn from(error: &Error) -> Self {
        match error {
            Error::BadInput(_) => Self::BadInput,
            Error::Failed(_) => Self::Untested,
        }
    }
}
