//! Going on with, joining and comparing stored runs.

mod diff;
mod lost;
mod merge;
mod recheck;
mod splice;
mod stopped;

pub use diff::{Diff, FindingChange, Findings, PageChange, Pages};
pub use merge::Merge;
pub(crate) use recheck::recheck;
pub use stopped::Stopped;

pub use crate::folder::{Fate, Rechecked};
