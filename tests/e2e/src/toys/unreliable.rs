//! Apps that cannot be relied on.

use std::sync::atomic::{AtomicU32, Ordering};

use seedwalk_sdk::{Screen, testing::screen};

use super::{Reaction, Toy};

/// Its one button crashes every other time, however often the app is reinstalled.
pub struct Flaky;

impl Toy for Flaky {
    fn start(&mut self, _: bool) -> Reaction {
        Reaction::Shows
    }

    fn screen(&self) -> Screen {
        screen("toy.Main", "Button #try clickable")
    }

    fn click(&mut self, _: &str) -> Reaction {
        static CLICKS: AtomicU32 = AtomicU32::new(0);
        if CLICKS.fetch_add(1, Ordering::Relaxed).is_multiple_of(2) {
            Reaction::Crashes("race")
        } else {
            Reaction::Shows
        }
    }
}

/// It crashes at every launch.
pub struct Stillborn;

impl Toy for Stillborn {
    fn start(&mut self, _: bool) -> Reaction {
        Reaction::Crashes("onCreate")
    }

    fn screen(&self) -> Screen {
        Screen::outside()
    }

    fn click(&mut self, _: &str) -> Reaction {
        Reaction::Closes
    }
}
