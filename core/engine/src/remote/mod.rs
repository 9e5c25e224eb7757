//! Watching and directing a run from another thread.

#[derive(Clone, Debug, Default)]
pub struct Remote {}
