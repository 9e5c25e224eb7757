//! Reading why a form was refused, and seeing to it.

use seedwalk_ledger::Words;
use seedwalk_sdk::{Flags, Screen, Transition};
use serde::{Deserialize, Serialize};

use crate::{
    atlas::{Atlas, MoveId},
    sort::Sort,
    survey::Survey,
    trail::Trail,
};

/// An errand that takes more tasks than this has gone astray.
const LONGEST: u32 = 12;

/// Words of a complaint that name no widget.
const FILLER: &str = "please enter must required field with this that have least empty valid invalid cannot";

/// What the app said in a step: its toasts, its fields' errors, and the texts that it has begun to show.
pub fn message(transition: &Transition<'_>) -> String {
    let (before, after) = (transition.before, transition.after);
    let mut parts: Vec<&str> = transition.step.effects.toasts.iter().map(String::as_str).collect();
    for node in &after.nodes()[after.front()] {
        let is_new = || !before.nodes().iter().any(|old| old.text == node.text);
        let is_caption = !node.text.is_empty() && !node.is(Flags::TOUCHABLE);
        parts.extend((!node.error.is_empty()).then_some(node.error.as_str()));
        parts.extend((is_caption && is_new()).then_some(node.text.as_str()));
    }
    parts.join(". ")
}

/// The moves of a screen whose widgets the message names, as "An author is required" names "Set authors".
pub fn named_by(message: &str, screen: &Screen, survey: &Survey) -> Vec<MoveId> {
    let lower = message.to_lowercase();
    let words = lower.split(|letter: char| !letter.is_alphabetic());
    let telling = words.filter(|word| word.len() > 2 && !FILLER.split(' ').any(|filler| filler == *word));
    let forms = telling.map(|word| word.strip_suffix('s').unwrap_or(word)).map(|stem| format!("{stem} {stem}s"));
    let vocabulary = forms.collect::<Vec<_>>().join(" ");
    let is_named = |node: usize| Words::of([screen.label(node), screen.nodes()[node].short_id()]).any_of(&vocabulary);
    let moves = survey.view.moves.iter().zip(&survey.offers);
    moves.filter(|(_, offer)| offer.node().is_some_and(is_named)).map(|(&id, _)| id).collect()
}

/// Moves to make before a refused form is submitted again.
#[derive(Serialize, Deserialize)]
pub struct Errand {
    /// The form's scope.
    scope: u64,
    submit: MoveId,
    chores: Vec<MoveId>,
    /// The moves made on the screens that the current chore opened.
    made: Vec<MoveId>,
    tasks: u32,
}

impl Errand {
    /// `None` if there is nothing to do about the message.
    pub fn new(submit: MoveId, named: &[MoveId], form: &Survey, atlas: &Atlas) -> Option<Self> {
        let is_chore = |id: &MoveId| *id != submit && atlas[*id].sort.edits() && atlas[*id].sort != Sort::Field;
        let mut chores: Vec<MoveId> = named.iter().copied().filter(is_chore).take(3).collect();
        if chores.is_empty() {
            // The field at fault may be out of view. A form's first fields are the likeliest to be required.
            let scroll = |sort: Sort| form.view.moves.iter().find(|&&id| atlas[id].sort == sort);
            chores.extend(scroll(Sort::ScrollBack).or_else(|| scroll(Sort::ScrollOn)));
        }
        (!chores.is_empty()).then_some(Self { scope: form.view.scope, submit, chores, made: Vec::new(), tasks: 0 })
    }

    /// The next move, or `None` when the errand is over.
    pub fn next(&mut self, trail: &Trail, atlas: &Atlas) -> Option<MoveId> {
        self.tasks += 1;
        let view = trail.view()?;
        if self.tasks > LONGEST || !trail.frames.iter().any(|frame| frame.view.scope == self.scope) {
            return None;
        }
        if view.scope == self.scope {
            self.made.clear();
            self.chores.retain(|chore| view.moves.contains(chore));
            return self.chores.pop().or_else(|| {
                self.tasks = LONGEST;
                view.moves.contains(&self.submit).then_some(self.submit)
            });
        }
        // On a screen that a chore opened: add or pick something, and confirm it.
        let first = |sorts: &[Sort]| view.moves.iter().copied().find(|&id| sorts.contains(&atlas[id].sort));
        let pick = first(if view.is_form { &[Sort::Use] } else { &[Sort::Row, Sort::Toggle] });
        let pick = pick.or_else(|| first(&[Sort::Tap]).filter(|_| !view.is_form && first(&[Sort::Commit]).is_none()));
        let mut steps = [pick, first(&[Sort::Commit])].into_iter().flatten();
        let next = steps.find(|id| !self.made.contains(id)).or(view.moves.last().copied())?;
        self.made.push(next);
        Some(next)
    }
}
