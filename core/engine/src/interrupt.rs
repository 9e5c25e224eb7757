//! The user's request to stop.

use std::sync::atomic::{AtomicBool, Ordering};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// Asks the running command to end after its current step.
pub fn request() {
    REQUESTED.store(true, Ordering::Relaxed);
}

/// Whether the user has asked to stop.
pub extern "C" fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
