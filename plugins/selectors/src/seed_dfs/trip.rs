//! Ways from a finished screen to an unexecuted event.
//!
//! The ways run over events and not over states, because states come and go with the app's data.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use seedwalk_ledger::{EventId, Ledger};
use serde::{Deserialize, Serialize};

/// A restart is worth as many steps as this, since it is slow and loses what is not saved.
const RESTART_COST: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Leg {
    Event(EventId),
    Back,
    Restart,
}

#[derive(Serialize, Deserialize)]
pub struct Trip {
    pub legs: VecDeque<Leg>,
    /// The events that should be on screen at its end.
    pub goals: Vec<EventId>,
}

/// Presses Back, unless that is known to lead to none of the `wanted` events however often it is pressed.
pub fn by_back(ledger: &Ledger, here: &[EventId], wanted: impl Fn(EventId) -> bool) -> Option<Trip> {
    let (mut pressed, mut screen) = (Vec::new(), here);
    loop {
        let back = *screen.last().filter(|back| !pressed.contains(*back))?;
        pressed.push(back);
        let outcome = ledger.outcome(back);
        screen = outcome.unwrap_or_default();
        let goals: Vec<EventId> = screen.iter().copied().filter(|&event| wanted(event)).collect();
        if outcome.is_none() || !goals.is_empty() {
            return Some(Trip { legs: vec![Leg::Back; pressed.len()].into(), goals });
        }
    }
}

/// The shortest known way to any of the `wanted` events.
pub fn shortest(ledger: &Ledger, here: &[EventId], wanted: impl Fn(EventId) -> bool) -> Option<Trip> {
    // For each event that can be brought on screen, how. `None` stands for the screen here.
    let mut shown_by: FxHashMap<EventId, Option<Leg>> = here.iter().map(|&event| (event, None)).collect();
    let mut frontier: Vec<Leg> = here.iter().map(|&event| Leg::Event(event)).collect();
    for cost in 1.. {
        frontier.extend((cost == RESTART_COST).then_some(Leg::Restart));
        if frontier.is_empty() && cost > RESTART_COST {
            break;
        }
        for leg in std::mem::take(&mut frontier) {
            let screen = match leg {
                Leg::Event(event) => ledger.outcome(event).unwrap_or_default(),
                _ => ledger.launch(),
            };
            let mut goals = Vec::new();
            for &event in screen {
                shown_by.entry(event).or_insert_with(|| {
                    frontier.push(Leg::Event(event));
                    goals.extend(wanted(event).then_some(event));
                    Some(leg)
                });
            }
            if !goals.is_empty() {
                let earlier = |leg: &Leg| if let Leg::Event(event) = leg { shown_by[event] } else { None };
                let backwards: Vec<Leg> = std::iter::successors(Some(leg), earlier).collect();
                let plain =
                    |leg| if matches!(leg, Leg::Event(event) if ledger.is_back(event)) { Leg::Back } else { leg };
                return Some(Trip { legs: backwards.into_iter().rev().map(plain).collect(), goals });
            }
        }
    }
    None
}
