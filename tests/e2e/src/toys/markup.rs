//! An app whose every text is markup and script.

use seedwalk_sdk::{Screen, testing::capture};

use super::{Reaction, Toy};

const MARKUP: &str = "</script><img src=x onerror='window.hacked=1'>";
const ROOMS: usize = 30;

/// A ring of rooms. The third has a button that crashes.
#[derive(Default)]
pub struct Markup {
    room: usize,
}

impl Toy for Markup {
    fn start(&mut self, _: bool) -> Reaction {
        self.room = 0;
        Reaction::Shows
    }

    fn screen(&self) -> Screen {
        let outline = format!("Frame\n Button #next \"{MARKUP}\" clickable");
        let crashing = if self.room == 2 { "\n Button #crash clickable" } else { "" };
        let mut capture = capture(&format!("toy.Room{}", self.room), &(outline + crashing));
        capture.facts.route = format!("{MARKUP} {}", self.room).into();
        Screen::new(capture)
    }

    fn click(&mut self, id: &str) -> Reaction {
        self.room = (self.room + 1) % ROOMS;
        if id == "crash" { Reaction::Crashes(MARKUP) } else { Reaction::Shows }
    }

    fn methods(&self) -> Option<u32> {
        Some(ROOMS as u32)
    }

    fn effects(&mut self) -> seedwalk_sdk::Effects {
        let refused_hosts = vec![MARKUP.to_owned()];
        seedwalk_sdk::Effects { methods: vec![self.room as u32], refused_hosts, ..Default::default() }
    }
}
