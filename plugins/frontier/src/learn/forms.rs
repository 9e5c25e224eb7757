//! What a step tells about a form and the texts that it wants.

use seedwalk_sdk::{Action, Value};

use super::Lesson;
use crate::{
    Frontier,
    atlas::MoveId,
    errand::{self, Errand},
    guess::suggested_by,
    sort::{Manner, Sort},
    trail::Turn,
    worker::Worker,
};

/// How many of a step's comparisons, and of the fields typed into last, are combined into guesses.
const OPERANDS: usize = 6;
const SUSPECTS: usize = 3;
/// How often a form is refused in a row before its messages are ignored.
const REFUSALS: u32 = 4;
const ENTRIES: usize = 16;

impl Frontier {
    pub(super) fn note_edit(&self, worker: &mut Worker, id: Option<MoveId>, chosen: bool, gain: f32) {
        let (Some(frame), Some(id)) = (worker.trail.frames.last_mut(), id) else { return };
        let sort = self.memory.atlas[id].sort;
        frame.gain += gain;
        frame.edited = sort != Sort::Commit && (frame.edited || (chosen && sort.edits()));
        frame.used = sort == Sort::Use;
        if sort == Sort::Field {
            frame.typed.retain(|&field| field != id);
            frame.typed.push(id);
        }
    }

    pub(super) fn note_texts(&mut self, lesson: &Lesson<'_>, worker: &Worker) {
        // On a form that has a button to submit it, the other buttons do not judge its texts.
        let (atlas, sort) = (&self.memory.atlas, self.memory.atlas[lesson.task.id].sort);
        let has_commit = || lesson.before.view.moves.iter().any(|&id| atlas[id].sort == Sort::Commit);
        let judges = sort.submits() || sort == Sort::Field || (sort.edits() && !has_commit());
        let (step, it) = (lesson.transition.step, &mut self.memory.atlas[lesson.task.id]);
        if let Action::Type { value: Some(Value::Text(text)), .. } = &step.action
            && !text.is_empty()
            && lesson.task.manner == Manner::Plain
        {
            it.guesses.entry = Some(text.clone());
        }
        if !self.options.comparisons || step.effects.comparisons.is_empty() || !judges {
            return;
        }
        let frame = worker.trail.frames.iter().find(|frame| frame.view.scope == lesson.before.view.scope);
        let mut suspects = match frame {
            _ if it.sort == Sort::Field => vec![lesson.task.id],
            Some(frame) => frame.typed.clone(),
            None => lesson.before.fields.iter().map(|field| field.id).collect(),
        };
        suspects.retain(|&field| lesson.before.view.moves.contains(&field));
        let base = if lesson.task.manner == Manner::Guess { lesson.texts.clone() } else { Vec::new() };
        let operands = step.effects.comparisons.iter().filter(|operand| !operand.trim().is_empty());
        for operand in operands.filter(|operand| !base.iter().any(|(_, text)| text == *operand)).take(OPERANDS) {
            suspects.iter().rev().take(SUSPECTS).for_each(|&field| it.guesses.add(&base, field, operand.clone()));
        }
    }

    pub(super) fn note_submission(&mut self, lesson: Lesson<'_>, worker: &mut Worker) {
        let (id, manner, after) = (lesson.task.id, lesson.task.manner, &lesson.after.view);
        let sort = self.memory.atlas[id].sort;
        if !sort.submits() || !lesson.before.view.is_form || !matches!(manner, Manner::Plain | Manner::Guess) {
            return;
        }
        // A notice has a button or two besides the system's moves.
        let buttons = lesson.after.offers.iter().filter(|offer| offer.node().is_some()).count();
        let is_notice = lesson.turn == Turn::Opened && after.is_transient && !after.is_form && buttons <= 2;
        let has_stayed = lesson.turn == Turn::Stayed && after.is_form && after.moves.contains(&id);
        let has_error =
            || lesson.after.fields.iter().any(|it| !lesson.transition.after.nodes()[it.node].error.is_empty());
        let has_complaint = sort == Sort::Commit || !lesson.transition.step.effects.toasts.is_empty() || has_error();
        if (is_notice || has_stayed) && has_complaint {
            self.note_refusal(&lesson, worker);
        } else if lesson.turn != Turn::Left {
            self.note_acceptance(lesson, worker);
        }
    }

    fn note_acceptance(&mut self, lesson: Lesson<'_>, worker: &mut Worker) {
        let (atlas, entries) = (&mut self.memory.atlas, &mut self.memory.entries);
        entries.extend(lesson.before.fields.first().and_then(|field| atlas[field.id].guesses.entry.clone()));
        entries.drain(..entries.len().saturating_sub(ENTRIES));
        atlas[lesson.task.id].guesses.note_acceptance(lesson.texts);
        worker.life.has_news = true;
    }

    fn note_refusal(&mut self, lesson: &Lesson<'_>, worker: &mut Worker) {
        let (id, form, screen) = (lesson.task.id, lesson.before, lesson.transition.before);
        let guesses = &mut self.memory.atlas[id].guesses;
        let message = errand::message(lesson.transition);
        let is_progress =
            guesses.note_refusal(&message, (lesson.task.manner == Manner::Guess).then_some(&lesson.texts));
        if !self.options.messages || guesses.refusals > REFUSALS {
            return;
        }
        let named = errand::named_by(&message, screen, form);
        let error = |field: MoveId| {
            let field = lesson.after.fields.iter().find(|other| other.id == field)?;
            Some(lesson.transition.after.nodes()[field.node].error.as_str()).filter(|error| !error.is_empty())
        };
        for field in &form.fields {
            let is_blamed = named.contains(&field.id) || form.fields.len() == 1;
            let complaint = error(field.id).or(is_blamed.then_some(message.as_str()));
            for text in complaint.map(|complaint| suggested_by(complaint, &mut self.memory.rng)).unwrap_or_default() {
                guesses.add(&lesson.texts, field.id, text);
            }
        }
        if worker.errand.is_none() && (lesson.task.manner == Manner::Plain || is_progress) && !message.is_empty() {
            worker.errand = Errand::new(id, &named, form, &self.memory.atlas);
        }
    }
}
