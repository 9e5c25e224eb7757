//! The `frontier` selector: go where the next step is likeliest to run new code.

mod travel;
mod upkeep;

use std::collections::{BTreeMap, BTreeSet};

use rand::{rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use seedwalk_sdk::{
    Action, Choice, Context, Ending, Event, Model, Needs, Plugin, Result, Selector, Situation, Transition, serde_json,
};
use serde::{Deserialize, Serialize};

use crate::{
    FrontierOptions,
    atlas::{Atlas, Lot},
    job::{Job, Materials, Next},
    route::Allowance,
    sort::{Manner, Manners, Sort},
    survey::{Survey, Surveyor},
    worker::{Awaited, Worker},
    worth::{Harvest, Task, Yields},
};

/// After this many choices without a step the app is restarted, and after twice as many nothing can be done.
const STUCK: u32 = 50;

/// How many jobs may fail before a choice is left to chance.
const ATTEMPTS: usize = 8;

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
            atlas[id].led_to(None);
            atlas[id].misses = atlas[id].misses.saturating_add(2);
        }
        self.miss(worker);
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

    fn observe(&mut self, transition: &Transition<'_>, model: &Model) -> Result<()> {
        let mut worker = self.memory.workers.remove(&transition.step.worker).unwrap_or_default();
        self.learn(transition, model, &mut worker);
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
