//! Comparing profiles over apps and seeds. `docs/compare.md` defines the measures and the folder.
//!
//! Each run is a `seedwalk explore` in a process of its own, so that no plugin can end the comparison or leave
//! anything behind for the next run.

mod analysis;
mod export;
mod folder;
mod inputs;
mod measure;
mod plan;
mod runner;
mod show;
mod statistics;

pub use analysis::Results;
pub use folder::Comparison;
pub use inputs::{Contender, Inputs};
pub use plan::Slot;
pub use show::lines;
