//! RLDroid's first phase.

mod order;
#[cfg(test)]
mod tests;
mod trip;

use std::collections::BTreeMap;

use order::Order;

use seedwalk_ledger::{EventId, Ledger};
use seedwalk_sdk::{
    Action, ActionKey, Choice, Context, Ending, Event, Model, Offer, Plugin, Result, SeedGraph, Selector, Situation,
    Transition,
};
use serde::{Deserialize, Serialize};
use trip::{Leg, Trip};

use crate::controls::{empty_fields, submits};

/// After this many trips have missed an event, it is left for the next round.
const TRIPS: u32 = 2;

/// How often Back is pressed in the hope of an unexecuted event to which no way is known.
const BLIND_BACKS: u32 = 3;

/// With less than this share of the known app within reach, the search has locked itself out.
const LOCKED_OUT: f64 = 0.25;

seedwalk_sdk::options! {
    /// Options of [`SeedDfs`].
    pub struct SeedDfsOptions {
        /// How many of a list's rows may show nothing new before the rest count as executed.
        #[schemars(range(min = 1))]
        rows: u32 = 3,
        /// Whether a form's empty fields are filled before it is submitted.
        fill_forms: bool = true,
        /// Whether a form's Save, and buttons such as Delete, Cancel and Up, wait for the page's other events, as Back does.
        exits_last: bool = true,
    }
}

/// The `seed-dfs` selector.
pub struct SeedDfs {
    options: SeedDfsOptions,
    graph: SeedGraph,
    seed: u64,
    memory: Memory,
}

#[derive(Serialize, Deserialize)]
struct Memory {
    ledger: Ledger,
    round: Round,
    workers: BTreeMap<u32, Worker>,
}

/// One pass over all events.
#[derive(Default, Serialize, Deserialize)]
struct Round {
    number: u32,
    /// Whether it has found a state, or run an event for the first time.
    fruitful: bool,
    /// How many events were known when it last wiped the app's data.
    wiped_at: usize,
    missed: BTreeMap<EventId, u32>,
}

#[derive(Default, Serialize, Deserialize)]
struct Worker {
    trip: Option<Trip>,
    /// How often it has pressed Back blindly since its last unexecuted event.
    blind_backs: u32,
    /// The event that was chosen last.
    chosen: Option<EventId>,
    /// The fields filled for the coming submission. A field may reject the text and stay empty.
    filled: Vec<ActionKey>,
}

impl SeedDfs {
    fn decide(&mut self, situation: &Situation<'_>, worker: &mut Worker) -> Choice {
        loop {
            if let Some(offer) = self.unexecuted(situation) {
                (worker.trip, worker.blind_backs) = (None, 0);
                return self.run(situation, worker, offer);
            }
            if let Some(choice) = self.travel(situation, worker) {
                return choice;
            }
            worker.trip = self.plan(situation).or_else(|| self.blind_back(worker));
            if worker.trip.is_some() {
                continue;
            }
            let Memory { ledger, round, .. } = &mut self.memory;
            // Wiping again is of no use unless the last time led to something new.
            let known = ledger.events().count();
            if known > round.wiped_at && ledger.reach(situation.worker) < LOCKED_OUT {
                (round.wiped_at, round.missed) = (known, BTreeMap::new());
                return Choice::Act(Action::Reinstall);
            }
            if !round.fruitful {
                return Choice::Done;
            }
            *round = Round { number: round.number + 1, ..Round::default() };
            ledger.begin_round();
        }
    }

    fn event(&self, situation: &Situation<'_>, offer: &Offer) -> Option<EventId> {
        self.memory.ledger.event(situation.worker, offer.key())
    }

    /// The first of the unexecuted events on screen.
    fn unexecuted<'a>(&self, situation: &Situation<'a>) -> Option<&'a Offer> {
        let Memory { ledger, round, .. } = &self.memory;
        let order = Order { round: round.number, seed: self.seed, exits_last: self.options.exits_last };
        let events = situation.offers.iter().filter_map(|offer| Some((offer, self.event(situation, offer)?)));
        let open = events.filter(|&(_, event)| ledger.is_unexecuted(event));
        let rank =
            |&(offer, event): &(&Offer, EventId)| order.rank(situation, offer, event, ledger.outcome(event).is_some());
        open.min_by_key(rank).map(|(offer, _)| offer)
    }

    /// Takes the offer, unless a field must be filled first.
    fn run(&mut self, situation: &Situation<'_>, worker: &mut Worker, offer: &Offer) -> Choice {
        let fills = self.options.fill_forms && submits(situation, offer);
        let field = empty_fields(situation).find(|field| fills && !worker.filled.contains(&field.key()));
        match field {
            Some(field) => worker.filled.push(field.key()),
            None => worker.filled.clear(),
        }
        let offer = field.unwrap_or(offer);
        worker.chosen = self.event(situation, offer);
        let is_first = |event| !self.memory.ledger.is_back(event) && self.memory.ledger.outcome(event).is_none();
        self.memory.round.fruitful |= worker.chosen.is_some_and(is_first);
        situation.take(offer)
    }

    /// The next step of the worker's trip. A trip that ends here has failed, since nothing here is unexecuted.
    fn travel(&mut self, situation: &Situation<'_>, worker: &mut Worker) -> Option<Choice> {
        let mut trip = worker.trip.take()?;
        let leg = trip.legs.front().copied();
        let offer = situation.offers.iter().find(|offer| match leg {
            Some(Leg::Event(event)) => self.event(situation, offer) == Some(event),
            _ => leg == Some(Leg::Back) && offer.event() == Event::Back,
        });
        let choice = match offer {
            Some(offer) => self.run(situation, worker, offer),
            None if leg == Some(Leg::Restart) => {
                worker.filled.clear();
                Choice::Act(Action::Restart)
            }
            None => {
                trip.goals.into_iter().for_each(|goal| *self.memory.round.missed.entry(goal).or_default() += 1);
                return None;
            }
        };
        if worker.filled.is_empty() {
            trip.legs.pop_front();
        }
        worker.trip = Some(trip);
        Some(choice)
    }

    /// Look-alike screens can hide a way: Back may close one of two equal dialogs, and seem to do nothing.
    fn blind_back(&self, worker: &mut Worker) -> Option<Trip> {
        worker.blind_backs += 1;
        let hopeful = worker.blind_backs <= BLIND_BACKS && self.memory.ledger.events().any(|event| self.wants(event));
        hopeful.then(|| Trip { legs: [Leg::Back].into(), goals: Vec::new() })
    }

    fn wants(&self, event: EventId) -> bool {
        let Memory { ledger, round, .. } = &self.memory;
        round.missed.get(&event).is_none_or(|&trips| trips < TRIPS) && ledger.is_unexecuted(event)
    }

    fn plan(&self, situation: &Situation<'_>) -> Option<Trip> {
        let ledger = &self.memory.ledger;
        let here: Vec<EventId> = situation.offers.iter().filter_map(|offer| self.event(situation, offer)).collect();
        let wanted = |event| self.wants(event);
        let Some(&back) = here.last().filter(|&&event| ledger.is_back(event)) else {
            return trip::shortest(ledger, &here, wanted);
        };
        let (by_back, shortest) = (|| trip::by_back(ledger, &here, wanted), || trip::shortest(ledger, &here, wanted));
        if ledger.mostly_exits(back) { shortest().or_else(by_back) } else { by_back().or_else(shortest) }
    }
}

impl Plugin for SeedDfs {
    const NAME: &str = "seed-dfs";
    const ABOUT: &str = "RLDroid's first phase: depth first, the seed's events before the others";
    type Options = SeedDfsOptions;

    fn new(options: SeedDfsOptions, context: &Context) -> Result<Self> {
        let memory = Memory { ledger: Ledger::new(options.rows), round: Round::default(), workers: BTreeMap::new() };
        Ok(Self { options, graph: context.graph.clone(), seed: context.seed, memory })
    }

    fn observe(&mut self, transition: &Transition<'_>, model: &Model) -> Result<()> {
        self.memory.ledger.record(transition, model, &self.graph);
        self.memory.round.fruitful |= transition.step.new_state;
        Ok(())
    }

    remembers!();
}

impl Selector for SeedDfs {
    fn select(&mut self, situation: &Situation<'_>) -> Result<Choice> {
        let mut worker = self.memory.workers.remove(&situation.worker).unwrap_or_default();
        if let Some(event) = worker.chosen.take().filter(|_| situation.previous == Ending::Lost) {
            self.memory.ledger.give_up(event);
        }
        let choice = self.decide(situation, &mut worker);
        self.memory.workers.insert(situation.worker, worker);
        Ok(choice)
    }
}
