//! Which of an app's events count as executed, and what each one led to.
//!
//! RLDroid's reward and its depth-first search both ask for "unexecuted events". This library gives them one answer,
//! by the rules in `docs/method.md`. An event belongs to its page, so it does not begin anew in each state.

#![warn(missing_docs)]

mod naming;
mod role;
#[cfg(test)]
mod tests;
mod words;

use std::collections::BTreeMap;

pub use naming::{Name, is_scroll, is_transient, is_up, names, scope};
pub use role::{Role, role};
use rustc_hash::{FxHashMap, FxHashSet};
use seedwalk_sdk::{ActionKey, Event, Model, Offer, Screen, SeedGraph, State, Transition, offers};
use serde::{Deserialize, Serialize};
pub use words::Words;

/// What a row that shows nothing new costs its family. Any other widget costs 1.
const ROW: u32 = 8;

/// An event of a page. Events count from 0 in the order first seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EventId(usize);

/// The record of a run's events. It must see every step.
#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    patience: u32,
    last_step: u64,
    entries: Vec<Entry>,
    ids: FxHashMap<u64, EventId>,
    families: FxHashMap<u64, Family>,
    /// The events on each worker's screen.
    showing: BTreeMap<u32, Vec<(ActionKey, EventId)>>,
    launch: Vec<EventId>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    kind: Event,
    family: u64,
    repeats: bool,
    /// Whether it is inside a menu or dialog.
    nested: bool,
    /// Whether it has run in this round.
    ran: bool,
    /// The events on the screen that it led to last.
    outcome: Option<Vec<EventId>>,
    /// Whether that screen was a menu or dialog that it opened.
    opens: bool,
}

/// Events that are probably alike. Once several have shown nothing new, the rest count as executed.
#[derive(Default, Serialize, Deserialize)]
struct Family {
    hits: u32,
    misses: u32,
    /// How many more of its steps left the app than stayed in it.
    exits: i64,
}

/// What a screen showed for the first time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum News {
    Nothing,
    Events,
    /// A page, or a kind of widget on it.
    Family,
}

impl Ledger {
    /// An empty ledger. `patience` is the number of a list's rows that may show nothing new before the rest are skipped.
    pub fn new(patience: u32) -> Self {
        Self { patience, ..Self::default() }
    }

    /// Takes note of a step that `model` has counted. Telling it twice does no harm.
    pub fn record(&mut self, transition: &Transition<'_>, model: &Model, graph: &SeedGraph) {
        let step = transition.step;
        if std::mem::replace(&mut self.last_step, step.number) == step.number {
            return;
        }
        let taken = self.event(step.worker, step.action.key());
        let offers = step.to.map(|state| offered(transition.after, model.state(state), graph)).unwrap_or_default();
        let (outcome, news) = self.survey(transition.after, &offers);
        self.showing.insert(step.worker, offers.iter().map(Offer::key).zip(outcome.iter().copied()).collect());
        if matches!(step.action.event(), Event::Restart | Event::Reinstall) {
            self.launch = outcome;
        } else if let Some(event) = taken {
            self.judge_family(event, &outcome, news);
            let entry = &mut self.entries[event.0];
            entry.ran = true;
            entry.opens = naming::opens(transition) && !outcome.contains(&event);
            entry.outcome = Some(outcome);
        }
    }

    /// The event behind one of the actions on a worker's screen.
    pub fn event(&self, worker: u32, action: ActionKey) -> Option<EventId> {
        self.showing.get(&worker)?.iter().find(|(key, _)| *key == action).map(|&(_, event)| event)
    }

    /// The events on a worker's screen, with Back last.
    pub fn showing(&self, worker: u32) -> impl Iterator<Item = EventId> {
        self.showing.get(&worker).into_iter().flatten().map(|&(_, event)| event)
    }

    /// The events on the screen that the app opened on last.
    pub fn launch(&self) -> &[EventId] {
        &self.launch
    }

    /// The events on the screen that `event` led to last, with Back last. There are none outside the app, and the
    /// answer is `None` if it has never run.
    pub fn outcome(&self, event: EventId) -> Option<&[EventId]> {
        self.entries[event.0].outcome.as_deref()
    }

    /// Whether a worker is on the page that the app opened on last.
    pub fn is_at_launch(&self, worker: u32) -> bool {
        // Back comes last, and its family is its page.
        let page = |back: EventId| self.entries[back.0].family;
        self.showing(worker).last().map(page) == self.launch.last().copied().map(page)
    }

    /// The share of the known kinds of widget that known ways lead to, from a worker's screen or after a restart.
    pub fn reach(&self, worker: u32) -> f64 {
        let mut queue: Vec<EventId> = self.showing(worker).chain(self.launch.iter().copied()).collect();
        let (mut events, mut families) = (FxHashSet::default(), FxHashSet::default());
        while let Some(event) = queue.pop() {
            if events.insert(event) {
                families.insert(self.entries[event.0].family);
                queue.extend(self.outcome(event).unwrap_or_default());
            }
        }
        families.len() as f64 / self.families.len().max(1) as f64
    }

    /// Every event seen so far.
    pub fn events(&self) -> impl Iterator<Item = EventId> + use<> {
        (0..self.entries.len()).map(EventId)
    }

    /// Whether the event is a screen's Back.
    pub fn is_back(&self, event: EventId) -> bool {
        self.entries[event.0].kind == Event::Back
    }

    /// Whether the event and those like it have left the app more often than not.
    pub fn mostly_exits(&self, event: EventId) -> bool {
        self.families[&self.entries[event.0].family].exits > 0
    }

    /// Whether the event itself has run in this round, whatever is left in a menu that it opens.
    pub fn has_run(&self, event: EventId) -> bool {
        self.entries[event.0].ran
    }

    /// Whether the event has yet to run, or opens a menu or dialog with such an event inside. Back never is.
    pub fn is_unexecuted(&self, event: EventId) -> bool {
        self.finds_unexecuted(event, &mut FxHashSet::default())
    }

    /// Counts an event that could not be run as executed, and as leading nowhere.
    pub fn give_up(&mut self, event: EventId) {
        let entry = &mut self.entries[event.0];
        (entry.ran, entry.outcome) = (true, Some(Vec::new()));
    }

    /// Makes every event unexecuted again, but remembers where each led.
    pub fn begin_round(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.ran = false);
        self.families.values_mut().for_each(|family| family.misses = 0);
    }

    fn finds_unexecuted(&self, event: EventId, visited: &mut FxHashSet<EventId>) -> bool {
        let entry = &self.entries[event.0];
        if entry.kind == Event::Back {
            return false;
        }
        if !entry.ran {
            return !self.is_spent(entry.family);
        }
        // Dialogs may replace each other in a ring. Only newer events are inside, so none is inside itself.
        let mut inside = entry.outcome.iter().flatten().filter(|&&inner| !entry.nested || inner > event);
        entry.opens && visited.insert(event) && inside.any(|&inner| self.finds_unexecuted(inner, visited))
    }

    fn is_spent(&self, family: u64) -> bool {
        let Family { hits, misses, .. } = self.families[&family];
        misses / ROW >= self.patience.saturating_add(2 * hits)
    }

    fn judge_family(&mut self, event: EventId, outcome: &[EventId], news: News) {
        let entry = &self.entries[event.0];
        let family = self.families.entry(entry.family).or_default();
        family.exits += if outcome.is_empty() { 1 } else { -1 };
        match news {
            _ if entry.ran => {}
            News::Family => family.hits += 1,
            News::Events if is_scroll(entry.kind) => {}
            _ if !entry.repeats => family.misses += 1,
            // A row that leaves the screen also costs the way back.
            News::Nothing if is_scroll(entry.kind) || !outcome.contains(&event) => family.misses += ROW,
            // Labels can change for ever, so new events alone do not keep a family going.
            News::Events | News::Nothing => family.misses += ROW / 4,
        }
    }

    fn survey(&mut self, screen: &Screen, offers: &[Offer]) -> (Vec<EventId>, News) {
        let (nested, mut news) = (naming::is_transient(screen), News::Nothing);
        let mut events = Vec::with_capacity(offers.len());
        for (offer, name) in offers.iter().zip(naming::names(screen, offers)) {
            let (kind, family, fresh) = (offer.event(), name.family, EventId(self.entries.len()));
            self.families.entry(family).or_insert_with(|| {
                news = if name.partial { news } else { News::Family };
                Family::default()
            });
            let event = *self.ids.entry(name.event).or_insert(fresh);
            if event == fresh {
                self.entries.push(Entry {
                    kind,
                    family,
                    repeats: name.repeats,
                    nested,
                    ran: false,
                    outcome: None,
                    opens: false,
                });
                if !name.partial && !is_scroll(kind) && self.is_unexecuted(event) {
                    news = news.max(News::Events);
                }
            }
            if !name.partial {
                self.entries[event.0].family = family;
            }
            events.push(event);
        }
        (events, news)
    }
}

/// The offers that the engine made on `screen`. The state's actions tell which events the profile enables or blocks.
fn offered(screen: &Screen, state: &State, graph: &SeedGraph) -> Vec<Offer> {
    let mut enabled: Vec<Event> = state.actions().map(|action| action.event()).collect();
    enabled.sort_unstable();
    enabled.dedup();
    let allowed: FxHashSet<ActionKey> = state.actions().map(|action| action.key()).collect();
    let mut offers = offers(screen, &graph.pages_on(screen), &enabled);
    offers.retain(|offer| allowed.contains(&offer.key()));
    offers
}
