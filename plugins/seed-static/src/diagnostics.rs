//! What could not be read.

use std::cell::{Cell, RefCell};
use std::fmt::Display;

/// Lines that are listed before the rest are only counted.
const LISTED: usize = 100;

#[derive(Default)]
pub struct Diagnostics {
    lines: RefCell<Vec<String>>,
    unlisted: Cell<usize>,
}

impl Diagnostics {
    pub fn add(&self, line: impl Display) {
        let mut lines = self.lines.borrow_mut();
        if lines.len() < LISTED {
            // The app's names must not be able to add lines or drive a terminal.
            lines.push(line.to_string().replace(char::is_control, "\u{fffd}"));
        } else {
            self.unlisted.update(|count| count + 1);
        }
    }

    pub fn take(&self) -> Vec<String> {
        let more = self.unlisted.take();
        self.lines.take().into_iter().chain((more > 0).then(|| format!("and {more} more"))).collect()
    }
}
