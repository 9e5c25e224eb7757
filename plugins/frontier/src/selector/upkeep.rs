//! Looking after the device and the app's data.

use rustc_hash::FxHashSet;
use seedwalk_sdk::{Action, Choice, Event, Situation, SystemEvent};

use super::{Frontier, Memory};
use crate::{
    atlas::MoveId,
    life::Life,
    recall::worth_recalling,
    sort::{Manner, Sort},
    survey::Survey,
    worker::{Awaited, Worker},
};

/// How often a change of language is undone. An app may insist on one.
const TRIALS: u16 = 6;

impl Frontier {
    /// What has to be done between jobs, to the device and the app's data.
    pub(super) fn upkeep(&mut self, situation: &Situation<'_>, survey: &Survey, worker: &mut Worker) -> Option<Choice> {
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
    pub(super) fn insure(&mut self, worker: &mut Worker) -> Option<Choice> {
        let atlas = &mut self.memory.atlas;
        let it = &atlas[worker.job.as_ref().filter(|_| self.options.renew)?.task.id];
        let is_trial = self.options.recall && it.sort == Sort::Upset && it.tries[Manner::Plain as usize] < TRIALS;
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

    /// Looks at what the app's data has put out of reach. `rival` is the worth of the best task within it.
    pub(super) fn review(&mut self, within_reach: &FxHashSet<MoveId>, rival: f32, life: &mut Life) {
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
