//! Picking from a long run the few steps that a given step probably depends on.
//!
//! A step needs its widget. The step after which that widget was first seen brought it about: a note's row first shows
//! after a note was saved. That step needs its own widget, and what was typed before it; and so on back to the launch.
//! The steps that are picked need not follow on from one another, since the replay finds its own way between them.

use rustc_hash::{FxHashMap, FxHashSet};
use seedwalk_sdk::{Action, Event, Page, ScreenId, Widget};

use super::navigation::shows;
use crate::record::Record;

/// How far back a form's fields are looked for.
const FORM_STEPS: usize = 150;
/// The most steps to keep of those between a page's last sight without a widget and its first with it.
const ABSENCE_STEPS: usize = 60;

pub struct Causes<'a> {
    record: &'a Record,
    /// The steps from the fresh install on. Everything else here is a position in them.
    steps: Vec<u64>,
}

impl<'a> Causes<'a> {
    pub fn new(record: &'a Record, last: u64) -> Self {
        let mut steps: Vec<u64> = record.history.ancestry(last).collect();
        steps.reverse();
        Self { record, steps }
    }

    /// The causes of a step, and the step. `wide` adds each form's first submission, and what happened just before each
    /// widget appeared.
    pub fn of(&self, number: u64, wide: bool) -> Vec<u64> {
        let last = self.steps.partition_point(|&step| step < number);
        let mut picked = Vec::new();
        let mut position = last;
        while position > 0 {
            picked.push(position);
            picked.extend(self.form(position).into_iter().rev());
            let (sight, absence) = self.first_sight(position);
            if let Some(absence) = absence.filter(|_| wide) {
                picked.push(sight);
                picked.extend((absence + 1..sight).rev().take(ABSENCE_STEPS));
            }
            position = sight;
        }
        picked.reverse();
        let mut seen = FxHashSet::default();
        let setup = if wide { self.submissions(last) } else { Vec::new() };
        picked.retain(|&position| seen.insert(position));
        setup.into_iter().chain(picked).map(|position| self.steps[position]).collect()
    }

    fn action(&self, position: usize) -> &'a Action {
        self.record.history.action(self.steps[position])
    }

    fn screen(&self, position: usize) -> ScreenId {
        self.record.history.step(self.steps[position]).screen
    }

    /// The page that the step at `position` led to.
    fn page(&self, position: usize) -> Option<&'a Page> {
        self.record.screens.page(self.screen(position))
    }

    /// The first step that showed the page and the widget on which the step at `position` acts, and the last before it
    /// that showed the page without the widget.
    fn first_sight(&self, position: usize) -> (usize, Option<usize>) {
        let (page, widget) = (self.page(position - 1).map(|page| &page.id), self.action(position).widget());
        let mut known: FxHashMap<ScreenId, bool> = FxHashMap::default();
        let mut has = |screen: ScreenId, widget: &Widget| {
            *known.entry(screen).or_insert_with(|| shows(&self.record.screens.get(screen), widget))
        };
        let mut absence = None;
        for earlier in (0..position - 1).filter(|&earlier| self.page(earlier).map(|page| &page.id) == page) {
            if widget.is_none_or(|widget| has(self.screen(earlier), widget)) {
                return (earlier, absence);
            }
            absence = Some(earlier);
        }
        (position - 1, absence)
    }

    /// The last typing into each field since the page on which the step acts was entered. Typing in a dialog comes with
    /// the step that closed the dialog.
    fn form(&self, position: usize) -> Vec<usize> {
        let beneath =
            |position: usize| (0..=position).rev().map_while(|at| self.page(at)).find(|page| !page.kind.is_transient());
        let host = beneath(position - 1).map(|page| &page.id);
        let within =
            |&at: &usize| self.page(at - 1).is_some_and(|page| page.kind.is_transient() || Some(&page.id) == host);
        let (mut fields, mut form) = (FxHashSet::default(), Vec::new());
        for at in (1..position).rev().take(FORM_STEPS).take_while(within) {
            let page = self.page(at - 1).map(|page| &page.id);
            if self.action(at).event() == Event::Type && fields.insert((page, self.action(at).key())) {
                form.push(at);
                if page != host {
                    form.extend((at..position).find(|&later| self.page(later).map(|page| &page.id) != page));
                }
            }
        }
        form.sort_unstable();
        form.dedup();
        form
    }

    /// The first time before `end` that each action left a page on which something had been typed, with that typing.
    fn submissions(&self, end: usize) -> Vec<usize> {
        let (mut seen, mut picked) = (FxHashSet::default(), Vec::new());
        for position in 1..end {
            let (Some(from), Some(to)) = (self.page(position - 1), self.page(position)) else { continue };
            let submission = (&from.id, self.action(position).key(), &to.id);
            if from.id == to.id || to.kind.is_transient() || seen.contains(&submission) {
                continue;
            }
            let form = self.form(position);
            if !form.is_empty() {
                seen.insert(submission);
                picked.extend(form.into_iter().chain([position]));
            }
        }
        picked.sort_unstable();
        picked.dedup();
        picked
    }
}
