//! Replaying on a build whose texts have changed.
//!
//! A row or a button without an id goes by its label. Once that is translated, only its position is left, and that is
//! a guess if the list was also reordered. So the other readings of a path are tried too.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use seedwalk_sdk::{Action, Move, Screen, letters};

/// How many readings of one path are tried at most.
const READINGS: usize = 40;

/// An action whose widget could not be told by its id or its label.
pub struct Guess {
    /// Its index in the path.
    pub index: usize,
    /// The same action on each other widget that it might have meant.
    pub others: Vec<Action>,
    /// The rest of the screen reads as before, so the widget is more likely gone than translated.
    pub doubtful: bool,
}

impl Guess {
    /// `None` if the action's widget can be told on `screen`.
    pub fn of(index: usize, action: &Action, screen: &Screen, recorded: &Screen) -> Option<Self> {
        let widget = action.widget().filter(|widget| !widget.text.is_empty() && widget.goes_by_label())?;
        let kin: Vec<usize> = screen.front().filter(|&node| screen.widget_kind(node) == widget.kind).collect();
        if kin.iter().any(|&node| screen.label(node) == widget.text) {
            return None;
        }
        let (old, new) = (labels(recorded), labels(screen));
        let chosen = screen.find(widget);
        let others =
            kin.into_iter().filter(|&node| Some(node) != chosen && !old.contains(&letters(screen.label(node))));
        let others = others.map(|node| {
            let mut other = action.clone();
            other.widget_mut().into_iter().for_each(|widget| *widget = screen.widget(node));
            other
        });
        let kept = old.intersection(&new).count();
        Some(Self {
            index,
            others: others.collect(),
            doubtful: !new.contains(&letters(&widget.text)) && kept * 2 >= old.len(),
        })
    }
}

fn labels(screen: &Screen) -> FxHashSet<String> {
    screen.front().map(|node| letters(screen.label(node))).filter(|label| !label.is_empty()).collect()
}

/// The readings of a path that are still to be tried, the plainest first.
pub struct Readings {
    /// Each with the first index that it has not settled.
    queue: VecDeque<(Vec<Move>, usize)>,
    current: (Vec<Move>, usize),
    tried: usize,
}

impl Readings {
    pub fn of(path: &[Move]) -> Self {
        Self { queue: [(path.to_vec(), 0)].into(), current: Default::default(), tried: 0 }
    }

    pub fn next(&mut self) -> Option<&[Move]> {
        self.current = self.queue.pop_front().filter(|_| self.tried < READINGS)?;
        self.tried += 1;
        Some(&self.current.0)
    }

    /// Adds the readings that the replay of the last one left open.
    pub fn branch(&mut self, guesses: &[Guess]) {
        let (path, settled) = &self.current;
        let open = guesses.iter().filter(|guess| guess.index >= *settled);
        for (index, other) in
            open.flat_map(|guess| guess.others.iter().map(|other| (guess.index, other))).take(READINGS)
        {
            let mut reading = path.clone();
            reading[index].action = other.clone();
            self.queue.push_back((reading, index + 1));
        }
    }
}
