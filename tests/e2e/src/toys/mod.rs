//! Apps that are a few lines of Rust.

mod builds;
mod markup;
mod maze;
mod notes;
mod paper;
mod staged;
mod steered;
mod unreliable;

use seedwalk_sdk::{Command, Effects, Screen, SeedGraph};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reaction {
    Shows,
    Closes,
    /// In the method of this name.
    Crashes(&'static str),
}

pub trait Toy: Send {
    /// Launches it, after wiping its data if `fresh`.
    fn start(&mut self, fresh: bool) -> Reaction;

    fn screen(&self) -> Screen;

    /// A tap on the widget with this id.
    fn click(&mut self, id: &str) -> Reaction;

    fn back(&mut self) -> Reaction {
        Reaction::Closes
    }

    fn enter(&mut self, _text: &str) -> Reaction {
        Reaction::Shows
    }

    /// Starts one of its activities directly.
    fn open(&mut self, _activity: &str) -> Reaction {
        self.start(false)
    }

    /// Any command that has no method above.
    fn other(&mut self, _command: &Command) -> Reaction {
        Reaction::Shows
    }

    /// How many methods it has, if it measures coverage.
    fn methods(&self) -> Option<u32> {
        None
    }

    /// What else the last command did.
    fn effects(&mut self) -> Effects {
        Effects::default()
    }

    fn seed(&self) -> SeedGraph {
        SeedGraph::default()
    }
}

/// The toy whose name is the first word of `text`. A second word picks a build of it.
pub fn named(text: &str) -> Option<Box<dyn Toy>> {
    let (name, build) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
    Some(match name {
        "paper" => Box::new(paper::Paper::Home),
        "notes" => Box::new(notes::Notes::new(build)),
        "markup" => Box::new(markup::Markup::default()),
        "maze" => Box::new(maze::Maze::new(build.parse().ok()?)),
        "flaky" => Box::new(unreliable::Flaky),
        "stillborn" => Box::new(unreliable::Stillborn),
        _ => return [builds::named, staged::named, steered::named].iter().find_map(|named| named(name, build)),
    })
}
