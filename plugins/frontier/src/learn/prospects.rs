//! What a step tells about moves that have not been made yet.

use seedwalk_sdk::{Action, State, Transition};

use super::Lesson;
use crate::{Frontier, atlas::MoveId, sort::Sort, survey::Survey, trail::Turn, view::View, worker::Worker};

/// A reward from which a step may have stored data of a new sort.
const NEWS: f32 = 1.4;

/// The inherited Q-value that doubles a move's worth. Higher ones add no more.
const PROVEN: f64 = 0.05;

impl Frontier {
    /// A new state has Q-values only if they come from an earlier run, in which those moves led to new code.
    pub(super) fn note_inherited_values(&mut self, state: &State, survey: &Survey) {
        for (offer, &id) in survey.offers.iter().zip(&survey.view.moves) {
            let (it, q) = (&mut self.memory.atlas[id], state.q(offer.key()));
            if q > 0.0 {
                it.luck = it.luck.max(1.0 + (q / PROVEN).min(1.0) as f32);
            }
        }
    }

    /// Moves that a known move shows without running new code are mostly old ones under new labels.
    pub(super) fn note_relabelling(&mut self, transition: &Transition<'_>, made: Option<MoveId>, new: &[MoveId]) {
        let (atlas, is_rewarded) = (&mut self.memory.atlas, transition.step.reward.total() > 0.0);
        self.memory.has_rewards |= is_rewarded;
        let is_known = made.is_some_and(|id| atlas[id].has_run() && atlas[id].sort != Sort::ScrollOn);
        if is_known && self.memory.has_rewards && !is_rewarded {
            for &id in new {
                if atlas.families[atlas[id].family].latest.is_some() {
                    atlas[id].luck *= 0.5;
                }
            }
        }
    }

    /// The app's first page has no page above it, so its Up button opens something.
    pub(super) fn note_drawer(&mut self, worker: &Worker) {
        let atlas = &mut self.memory.atlas;
        let restart = &atlas[atlas.doors[0].0];
        let is_first = |view: &&View| {
            restart.outcomes.first().is_none_or(|it| it.view.scope == view.scope || it.view.is_transient)
        };
        let is_root = worker.trail.frames.iter().filter(|frame| !frame.view.is_transient).count() == 1;
        if let Some(view) = worker.trail.view().filter(|view| is_root && !view.is_transient).filter(is_first) {
            view.moves.iter().for_each(|&id| atlas[id].favoured |= atlas[id].sort == Sort::Leave);
        }
    }

    pub(super) fn note_doors(&mut self, transition: &Transition<'_>) {
        let (atlas, doors) = (&mut self.memory.atlas, &transition.step.effects.doors);
        if !self.options.doors {
            return;
        }
        if !doors.is_empty() && matches!(transition.step.action, Action::Reinstall | Action::Restore { .. }) {
            atlas.close_doors();
        }
        // The seed stands in for a device that cannot tell.
        let entries = self.surveyor.graph.entries.iter().filter(|_| transition.step.number == 1 && doors.is_empty());
        let links: Vec<Action> = entries.map(|entry| Action::Open { intent: entry.intent.clone() }).collect();
        for door in doors.iter().chain(&links) {
            atlas.open_door(door, self.surveyor.lot(door.key().0));
        }
    }

    /// A row that appears after fruitful editing probably holds what no other row does.
    pub(super) fn note_creations(&mut self, lesson: &Lesson<'_>, new: &[MoveId], worker: &mut Worker) {
        if self.options.forms && matches!(lesson.turn, Turn::Returned(gain) if gain >= 1.0) {
            for sort in [Sort::Row, Sort::HoldRow] {
                if let Some(&row) = new.iter().find(|&&id| self.memory.atlas[id].sort == sort) {
                    (self.memory.atlas[row].favoured, worker.life.has_news) = (true, true);
                }
            }
        }
    }

    /// Much new code without a new screen has probably stored something, which other pages may show.
    pub(super) fn note_news(&mut self, lesson: &Lesson<'_>) {
        let (atlas, id) = (&mut self.memory.atlas, lesson.task.id);
        if self.options.revisit
            && lesson.harvest.reward >= NEWS
            && lesson.turn != Turn::Opened
            && atlas[id].sort != Sort::Back
        {
            atlas.news += 1;
            atlas[id].news = atlas.news;
        }
    }

    /// A deletion that has been begun is best confirmed at once.
    pub(super) fn note_question(&mut self, lesson: &Lesson<'_>, new: &[MoveId]) {
        let atlas = &mut self.memory.atlas;
        if atlas[lesson.task.id].sort == Sort::Destroy && lesson.turn == Turn::Opened && lesson.after.view.is_transient
        {
            new.iter().for_each(|&id| atlas[id].favoured |= matches!(atlas[id].sort, Sort::Destroy | Sort::Commit));
        }
    }
}
