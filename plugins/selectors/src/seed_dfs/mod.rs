//! RLDroid's first phase.

mod order;
mod round;
#[cfg(test)]
mod tests;
mod trip;

use std::collections::BTreeMap;

use order::Order;
use round::Round;

use seedwalk_ledger::{EventId, Ledger};
use seedwalk_sdk::{
    Action, ActionKey, Choice, Context, Ending, Event, Model, Offer, Plugin, Result, SeedGraph, Selector, Shard,
    Situation, Transition,
};
use serde::{Deserialize, Serialize};
use trip::{Leg, Trip};

use crate::{
    controls::{empty_fields, submits},
    place::wipe_leads_away,
};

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
    shard: Shard,
    memory: Memory,
}

#[derive(Serialize, Deserialize)]
struct Memory {
    ledger: Ledger,
    round: Round,
    /// The worker that is being asked is taken out meanwhile.
    workers: BTreeMap<u32, Worker>,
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
    /// Whether it found nothing to do in this round when it was last asked.
    waits: bool,
}

impl Worker {
    /// Whether it is running the event, or is on its way to it.
    fn claims(&self, event: EventId) -> bool {
        self.chosen == Some(event) || self.trip.as_ref().is_some_and(|trip| trip.goals.contains(&event))
    }
}

impl SeedDfs {
    fn decide(&mut self, situation: &Situation<'_>, worker: &mut Worker) -> Choice {
        loop {
            let choice = self.go_on(situation, worker);
            worker.waits = choice.is_none();
            if let Some(choice) = choice {
                return choice;
            }
            let Memory { ledger, round, workers: others } = &mut self.memory;
            if others.values().any(|other| !other.waits) {
                return Choice::Done;
            }
            let opens_elsewhere = ledger.is_at_launch(situation.worker) && wipe_leads_away(situation);
            if opens_elsewhere && ledger.reach(situation.worker) < LOCKED_OUT && round.may_wipe(ledger) {
                worker.waits = false;
                return Choice::Act(Action::Reinstall);
            }
            if !round.fruitful {
                return Choice::Done;
            }
            let stalled = round.is_stalled();
            *round = round.next();
            ledger.begin_round();
            if stalled {
                worker.waits = false;
                return Choice::Act(Action::Restart);
            }
        }
    }

    /// The round's next choice, or `None` when it is over.
    fn go_on(&mut self, situation: &Situation<'_>, worker: &mut Worker) -> Option<Choice> {
        if self.memory.round.is_stalled() {
            worker.trip = None;
            return None;
        }
        if let Some(offer) = self.unexecuted(situation) {
            (worker.trip, worker.blind_backs) = (None, 0);
            return Some(self.run(situation, worker, offer));
        }
        loop {
            if let Some(choice) = self.travel(situation, worker) {
                return Some(choice);
            }
            worker.trip = Some(self.plan(situation).or_else(|| self.blind_back(worker))?);
        }
    }

    fn event(&self, situation: &Situation<'_>, offer: &Offer) -> Option<EventId> {
        self.memory.ledger.event(situation.worker, offer.key())
    }

    /// The first of the unexecuted events on screen.
    fn unexecuted<'a>(&self, situation: &Situation<'a>) -> Option<&'a Offer> {
        let Memory { ledger, round, .. } = &self.memory;
        let order =
            Order { round: round.number, seed: self.seed, exits_last: self.options.exits_last, shard: self.shard };
        let events = situation.offers.iter().filter_map(|offer| Some((offer, self.event(situation, offer)?)));
        let taken = |event| self.memory.workers.values().any(|other| other.chosen == Some(event));
        let open = events.filter(|&(_, event)| round.is_due(ledger, event) && !taken(event));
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
        if let Some(event) = worker.chosen {
            self.memory.round.chose(&self.memory.ledger, event);
        }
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
                self.memory.round.miss(trip.goals);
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
        let Memory { ledger, round, workers: others } = &self.memory;
        round.wants(ledger, event) && !others.values().any(|other| other.claims(event))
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
        Ok(Self { options, graph: context.graph.clone(), seed: context.seed, shard: context.shard, memory })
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
