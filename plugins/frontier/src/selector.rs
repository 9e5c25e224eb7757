//! The `frontier` selector: go where the next step is likeliest to run new code.

use std::collections::{BTreeMap, BTreeSet};

use rand::{RngExt, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use rustc_hash::FxHashSet;
use seedwalk_sdk::{
    Action, Choice, Context, Ending, Event, Model, Needs, Plugin, Result, Selector, Situation, SystemEvent, Transition,
    serde_json,
};
use serde::{Deserialize, Serialize};

use crate::{
    FrontierOptions,
    atlas::{Atlas, Lot, MoveId},
    job::{Job, Materials, Next},
    life::Life,
    recall::worth_recalling,
    route::{Allowance, Search, Trip},
    sort::{Manner, Manners, Sort},
    survey::{Survey, Surveyor},
    worker::{Awaited, Worker},
    worth::{Harvest, Task, Yields},
};

/// After this many choices without a step the app is restarted, and after twice as many nothing can be done.
const STUCK: u32 = 50;

/// How many jobs may fail before a choice is left to chance.
const ATTEMPTS: usize = 8;

/// After this many steps without a gain, one choice in `WANDER_ODDS` begins a random walk of `WANDER_STEPS`.
const WANDER_AFTER: u32 = 40;
const WANDER_ODDS: u32 = 8;
const WANDER_STEPS: u32 = 12;

/// The `frontier` selector.
pub struct Frontier {
    pub(crate) options: FrontierOptions,
    pub(crate) surveyor: Surveyor,
    pub(crate) memory: Memory,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Memory {
    pub atlas: Atlas,
    pub yields: Yields,
    pub allowance: Allowance,
    /// The latest texts that forms have accepted.
    pub entries: Vec<String>,
    /// Whether any step has earned a reward, which none does without coverage.
    pub has_rewards: bool,
    /// Hashes of the crashes so far.
    pub crashes: BTreeSet<u64>,
    pub rng: Xoshiro256PlusPlus,
    workers: BTreeMap<u32, Worker>,
}

impl Frontier {
    fn decide(&mut self, situation: &Situation<'_>, worker: &mut Worker) -> Choice {
        let survey = self.surveyor.survey(situation.screen, &mut self.memory.atlas);
        if worker.trail.view().is_none_or(|view| view.signature != survey.view.signature) {
            worker.trail.arrive(survey.view.clone(), 0, false);
        }
        self.note_allowed(situation);
        self.note_silence(situation, worker);
        match worker.stuck {
            STUCK => return Choice::Act(Action::Restart),
            stuck if stuck > 2 * STUCK => return Choice::Done,
            _ => {}
        }
        for _ in 0..ATTEMPTS {
            if worker.job.is_none() {
                if let Some(choice) = self.upkeep(situation, &survey, worker) {
                    return choice;
                }
                worker.job = self.next_job(&survey, worker);
            }
            if let Some(choice) = self.insure(worker) {
                return choice;
            }
            let Some(mut job) = worker.job.take() else { break };
            match job.next(situation, &survey, &self.memory.atlas, &mut self.memory.rng) {
                Next::Prepare(action) => {
                    worker.job = Some(job);
                    return Choice::Act(action);
                }
                Next::Finish(action) => {
                    worker.awaited = Awaited::Job(job);
                    return Choice::Act(action);
                }
                Next::Fail => self.give_up(&job, worker),
            }
        }
        situation.offers.choose(&mut self.memory.rng).map_or(Choice::Done, |offer| situation.take(offer))
    }

    /// The engine offers the optional events that the profile enables and the device can do.
    fn note_allowed(&mut self, situation: &Situation<'_>) {
        let has = |event: Event| situation.offers.iter().any(|offer| offer.event() == event);
        let (options, yields) = (&self.options, &mut self.memory.yields);
        for (sort, event) in
            [(Sort::Rotate, Event::Rotate), (Sort::Background, Event::Background), (Sort::Death, Event::ProcessDeath)]
        {
            yields.barred[sort as usize] = !has(event);
        }
        let known = if has(Event::Click) { Manners::default() } else { yields.allowed };
        yields.allowed = known
            .with(Manner::Filled, options.forms)
            .with(Manner::Blank, options.edge_cases)
            .with(Manner::Odd, options.edge_cases)
            .with(Manner::Echo, options.edge_cases)
            .with(Manner::Swipe, options.gestures)
            .with(Manner::Drag, options.gestures)
            .with(Manner::Double, has(Event::DoubleClick))
            .with(Manner::Hurried, has(Event::ClickAndLeave))
            .with(Manner::Rotated, has(Event::Rotate))
            .with(Manner::Revived, has(Event::ProcessDeath));
    }

    /// Takes note of a choice that no step came of.
    fn note_silence(&mut self, situation: &Situation<'_>, worker: &mut Worker) {
        worker.stuck += 1;
        match std::mem::take(&mut worker.awaited) {
            Awaited::Job(job) if situation.previous == Ending::Lost => self.give_up(&job, worker),
            Awaited::Save if situation.previous == Ending::Lost => worker.life.saving_failed(),
            Awaited::Renewal if situation.previous == Ending::Lost => worker.life.forget_saves(),
            Awaited::Turn(page) => self.memory.atlas.pages[page].fixed = true,
            _ => {}
        }
    }

    fn give_up(&mut self, job: &Job, worker: &mut Worker) {
        let (atlas, id) = (&mut self.memory.atlas, job.task.id);
        let setting = worker.trail.view().map(|view| view.setting).unwrap_or_default();
        self.memory.yields.note(atlas, job.task, setting, Harvest::default(), job.chosen);
        if job.task.manner == Manner::Plain {
            atlas[id].led_to(setting.context, None);
            atlas[id].misses = atlas[id].misses.saturating_add(2);
        }
        self.miss(worker);
    }

    /// Ends a trip that has lost its way.
    fn miss(&mut self, worker: &mut Worker) {
        if let Some(trip) = worker.trip.take() {
            let goal = &mut self.memory.atlas[trip.goal.id];
            goal.misses = goal.misses.saturating_add(1);
        }
    }

    /// What has to be done between jobs, to the device and the app's data.
    fn upkeep(&mut self, situation: &Situation<'_>, survey: &Survey, worker: &mut Worker) -> Option<Choice> {
        let offered = |event: Event| situation.offers.iter().find(|offer| offer.event() == event);
        let is_fixed = self.memory.atlas.pages[survey.page].fixed;
        if worker.is_turned(situation.screen) && !is_fixed && offered(Event::Rotate).is_some() {
            worker.awaited = Awaited::Turn(survey.page);
            return Some(Choice::Act(Action::System { what: SystemEvent::Rotate }));
        }
        if !self.options.renew {
            return None;
        }
        if worker.life.age == 0 && worker.life.is_denied() && worker.stuck == 1 {
            return offered(Event::DenyPermissions).map(|offer| situation.take(offer));
        }
        let action = worker.life.end(&mut self.memory.rng)?;
        worker.drop_plans();
        self.memory.atlas.forgive();
        worker.awaited = Awaited::Renewal;
        Some(Choice::Act(action))
    }

    /// Saves the app's data if it holds something new, or if the worker's job puts it at risk.
    fn insure(&mut self, worker: &mut Worker) -> Option<Choice> {
        let atlas = &mut self.memory.atlas;
        let it = &atlas[worker.job.as_ref().filter(|_| self.options.renew)?.task.id];
        let is_trial = it.sort == Sort::Upset && self.options.recall;
        let Some(name) = worker.life.save(is_trial || (it.sort == Sort::Destroy && !it.has_run())) else {
            if is_trial {
                worker.life.begin_trial();
            }
            return None;
        };
        let showing = worker.trail.frames.iter().flat_map(|frame| &frame.view.moves);
        showing.for_each(|&id| atlas[id].origin = worker.life.origin);
        worker.awaited = Awaited::Save;
        Some(Choice::Save(name))
    }

    fn next_job(&mut self, survey: &Survey, worker: &mut Worker) -> Option<Job> {
        let errand = worker.errand.as_mut().and_then(|errand| errand.next(&worker.trail, &self.memory.atlas));
        let (task, chosen) = match errand {
            Some(id) => (Task::plain(id), false),
            None => {
                worker.errand = None;
                self.wander(survey, worker).map(|task| (task, false)).or_else(|| self.travel(survey, worker))?
            }
        };
        let spent =
            worker.trail.frames.last().filter(|frame| frame.used).map(|frame| frame.typed.clone()).unwrap_or_default();
        let Memory { atlas, entries, rng, .. } = &mut self.memory;
        Some(Job::new(task, chosen, Materials { atlas, survey, entries, spent, fill_forms: self.options.forms, rng }))
    }

    /// Some crashes need a sequence of moves, none of which is promising by itself.
    fn wander(&mut self, survey: &Survey, worker: &mut Worker) -> Option<Task> {
        let Memory { atlas, yields, rng, .. } = &mut self.memory;
        let may_begin = self.options.wander && worker.trip.is_none() && worker.life.idle >= WANDER_AFTER;
        if may_begin && worker.wandering == 0 && rng.random_ratio(1, WANDER_ODDS) {
            worker.wandering = WANDER_STEPS;
        }
        worker.wandering = worker.wandering.checked_sub(1)?;
        let weight =
            |&id: &MoveId| if yields.barred[atlas[id].sort as usize] { 0.0 } else { atlas[id].sort.prior().sqrt() };
        survey.view.moves.choose_weighted(rng, weight).ok().copied().map(Task::plain)
    }

    /// The next leg of the worker's trip or its goal, and whether it is the goal.
    fn travel(&mut self, survey: &Survey, worker: &mut Worker) -> Option<(Task, bool)> {
        if worker.trip.as_ref().is_some_and(|trip| self.is_outdone(trip, worker)) {
            worker.trip = None;
        }
        if let Some(next) = self.go_on(survey, worker) {
            return Some(next);
        }
        self.miss(worker);
        let claimed: Vec<MoveId> = self.memory.workers.values().flat_map(Worker::claims).collect();
        let Memory { atlas, yields, allowance, .. } = &mut self.memory;
        let found = Search::new(atlas, yields, &self.options, &worker.trail, &claimed).run(allowance);
        let trip = found.trip?;
        if let Some(moves) = found.within_reach {
            self.review(&moves, trip.worth, &mut worker.life);
        }
        let first = self.memory.atlas[trip.legs.last().copied().unwrap_or(trip.goal.id)].sort;
        if let Some(exit) = first.abandons().then(|| self.better_exit(first, worker)).flatten() {
            return Some((Task::plain(exit), true));
        }
        worker.trip = Some(trip);
        self.go_on(survey, worker)
    }

    /// Whether a trip has come past something better than its goal.
    fn is_outdone(&self, trip: &Trip, worker: &Worker) -> bool {
        let Memory { atlas, yields, .. } = &self.memory;
        let Some(view) = worker.trail.view().filter(|_| !trip.legs.is_empty()) else { return false };
        view.moves.iter().any(|&id| !atlas[id].has_run() && yields.best(atlas, id, view.setting).1 > trip.worth)
    }

    /// Skips to the last of the trip's moves that is on the screen. `None` if there is no trip, or none is.
    fn go_on(&self, survey: &Survey, worker: &mut Worker) -> Option<(Task, bool)> {
        let (trip, atlas, moves) = (worker.trip.as_mut()?, &self.memory.atlas, &survey.view.moves);
        let is_at_hand = |id: MoveId| moves.contains(&id) || atlas.door_action(id).is_some();
        let is_early = !trip.legs.is_empty()
            && trip.opener.is_some_and(|opener| worker.trail.view().is_some_and(|view| view.setting.opener != opener));
        if is_at_hand(trip.goal.id) && !is_early {
            return worker.trip.take().map(|trip| (trip.goal, true));
        }
        let next = trip.legs.len().checked_sub(1)?;
        let place =
            trip.legs.iter().position(|leg| moves.contains(leg) && atlas[*leg].sort != Sort::Back).unwrap_or(next);
        let leg = trip.legs[place];
        trip.legs.truncate(place);
        let stand_in = || moves.iter().copied().find(|&other| atlas.are_alike(leg, other));
        Some((Task::plain(Some(leg).filter(|&leg| is_at_hand(leg)).or_else(stand_in)?), false))
    }

    /// A way off the worker's screen that does more than the `planned` one: it saves what was changed, or is untried.
    fn better_exit(&self, planned: Sort, worker: &mut Worker) -> Option<MoveId> {
        let (frame, atlas) = (worker.trail.frames.last_mut()?, &self.memory.atlas);
        let is_edited = std::mem::take(&mut frame.edited) && self.options.forms;
        let of = |sort: Sort| frame.view.moves.iter().copied().filter(move |&id| atlas[id].sort == sort);
        let is_due = |id: MoveId| {
            if atlas[id].has_run() { is_edited && atlas[id].guesses.refusals < 3 } else { atlas[id].misses == 0 }
        };
        let commits = of(Sort::Commit).filter(|&id| is_due(id));
        let untried = || of(Sort::Leave).find(|&id| planned == Sort::Back && !atlas[id].has_run());
        commits.max_by_key(|&id| atlas[id].guesses.was_accepted).or_else(untried)
    }

    /// Looks at what the app's data has put out of reach. `rival` is the worth of the best task within it.
    fn review(&mut self, within_reach: &FxHashSet<MoveId>, rival: f32, life: &mut Life) {
        let Memory { atlas, yields, .. } = &mut self.memory;
        let families: FxHashSet<usize> = within_reach.iter().map(|&id| atlas[id].family).collect();
        life.note_reach(families.len() as f32 / atlas.families.len() as f32);
        if self.options.recall
            && life.is_review_due()
            && let Some(origin) = worth_recalling(atlas, yields, life, within_reach, rival)
        {
            life.recall(origin);
        }
    }
}

impl Plugin for Frontier {
    const NAME: &str = "frontier";
    const ABOUT: &str =
        "Goes where the next step is likeliest to run new code, and works through forms and other ways in";
    type Options = FrontierOptions;

    fn new(options: FrontierOptions, context: &Context) -> Result<Self> {
        let mut atlas = Atlas::default();
        atlas.open_door(&Action::Restart, Lot { luck: 1.0, is_foreign: false });
        let (yields, allowance, entries, crashes, workers) = Default::default();
        let memory = Memory {
            atlas,
            yields,
            allowance,
            entries,
            crashes,
            workers,
            has_rewards: false,
            rng: context.rng(Self::NAME),
        };
        Ok(Self { options, surveyor: Surveyor::new(context), memory })
    }

    fn needs(&self) -> Needs {
        Needs { comparisons: self.options.comparisons, doors: self.options.doors, ..Needs::default() }
    }

    fn observe(&mut self, transition: &Transition<'_>, _: &Model) -> Result<()> {
        let mut worker = self.memory.workers.remove(&transition.step.worker).unwrap_or_default();
        self.learn(transition, &mut worker);
        self.memory.workers.insert(transition.step.worker, worker);
        Ok(())
    }

    fn save(&self) -> Result<serde_json::Value> {
        Ok(serde_json::to_value(&self.memory)?)
    }

    fn load(&mut self, saved: serde_json::Value) -> Result<()> {
        self.memory = serde_json::from_value(saved)?;
        self.surveyor.forget();
        Ok(())
    }
}

impl Selector for Frontier {
    fn select(&mut self, situation: &Situation<'_>) -> Result<Choice> {
        let mut worker = self.memory.workers.remove(&situation.worker).unwrap_or_default();
        let choice = self.decide(situation, &mut worker);
        self.memory.workers.insert(situation.worker, worker);
        Ok(choice)
    }
}
