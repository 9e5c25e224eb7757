//! Learning from a step.

use seedwalk_sdk::{Action, Event, Purpose, Transition, Value, stable_hash};

use crate::{
    Frontier,
    atlas::{GONE, MoveId, Retreat, Setting, View},
    errand::{self, Errand},
    guess::{Texts, suggested_by},
    job::Job,
    life::Origin,
    sort::{Manner, Sort},
    survey::Survey,
    trail::Turn,
    worker::{Awaited, Worker, is_wide},
    worth::{Harvest, Task},
};

/// The gain of showing a move that is as promising as any.
const DISCOVERY: f32 = 0.6;
/// A gain from which a step counts as progress.
const PROGRESS: f32 = 0.2;
/// A reward from which a step may have stored data of a new sort.
const NEWS: f32 = 1.4;

/// How many of a step's comparisons, and of the fields typed into last, are combined into guesses.
const OPERANDS: usize = 6;
const SUSPECTS: usize = 3;
/// How often a form is refused in a row before its messages are ignored.
const REFUSALS: u32 = 4;
const ENTRIES: usize = 16;
/// How many frames tell one crash from another.
const FRAMES: usize = 8;

/// A step, as far as it has been made sense of.
struct Lesson<'a> {
    transition: &'a Transition<'a>,
    before: &'a Survey,
    after: &'a Survey,
    task: Task,
    /// The texts that the task chose itself.
    texts: Texts,
    /// The context that it ran in.
    context: u64,
    turn: Turn,
    gain: f32,
}

impl Frontier {
    pub(crate) fn learn(&mut self, transition: &Transition<'_>, worker: &mut Worker) {
        let step = transition.step;
        let before = self.surveyor.survey(transition.before, &mut self.memory.atlas);
        let known = self.memory.atlas.moves.len();
        let after = self.surveyor.survey(transition.after, &mut self.memory.atlas);
        let new: Vec<MoveId> = (known..self.memory.atlas.moves.len()).map(|index| MoveId(index as u32)).collect();
        let made = before.made_by(&step.action);
        self.note_relabelling(transition, made, &new);
        let mut harvest = self.harvest(transition, &new);
        let gain = harvest.gain;
        self.note_doors(transition);
        let job = self.note_step(transition, worker, gain);

        let id = job.as_ref().map(|job| job.task.id).or_else(|| match step.action {
            Action::Reinstall | Action::Restore { .. } => self.memory.atlas.door(&Action::Restart),
            ref action if action.event().enters() => self.memory.atlas.door(action),
            _ => made,
        });
        let setting =
            worker.trail.view().filter(|_| !step.action.event().enters()).map(|view| view.setting).unwrap_or_default();
        let depth = worker.trail.frames.len();
        let chosen = job.as_ref().is_some_and(|job| job.chosen);
        self.note_edit(worker, id, chosen, gain);
        // A broadcast leaves the screen as it is.
        let is_unmoved =
            matches!(step.action.event(), Event::Enter | Event::Open) && before.view.signature == after.view.signature;
        if step.action.event().enters() && !is_unmoved {
            worker.trail.frames.clear();
        }
        let atlas = &self.memory.atlas;
        let has_effect = id.is_some_and(|id| {
            self.options.revisit
                && matches!(atlas[id].sort, Sort::Commit | Sort::Destroy)
                && (harvest.reward > 0.0 || !atlas[id].has_run())
        });
        let turn = worker.trail.arrive(after.view.clone(), id.map_or(0, |id| atlas.as_opener(id)), has_effect);
        for &id in &after.view.moves {
            (self.memory.atlas[id].misses, self.memory.atlas[id].origin) = (0, worker.life.origin);
        }
        self.note_drawer(worker);
        let Some(id) = id else { return };
        if step.effects.refused.is_some() {
            self.memory.atlas[id].misses = GONE;
            return;
        }
        let (task, texts) = job.map_or((Task::plain(id), Vec::new()), |job| (job.task, job.texts));
        // A new crash speaks for its manner, and not for making the move again.
        if self.is_new_crash(transition) && (task.manner != Manner::Plain || self.memory.atlas[id].sort.is_system()) {
            harvest.gain = 1.0;
        }
        self.memory.yields.note(&mut self.memory.atlas, task, setting, harvest, chosen);
        // Much new code without a new screen has probably stored something.
        if self.options.revisit
            && harvest.reward >= NEWS
            && turn != Turn::Opened
            && self.memory.atlas[id].sort != Sort::Back
        {
            self.memory.atlas.news += 1;
            self.memory.atlas[id].news = self.memory.atlas.news;
        }
        let lesson =
            Lesson { transition, before: &before, after: &after, task, texts, context: setting.context, turn, gain };
        if is_unmoved {
            self.memory.atlas[id].led_to(setting.context, None);
        } else {
            self.note_outcome(&lesson, worker, depth);
        }
        self.note_creations(&lesson, &new, worker);
        self.note_question(&lesson, &new);
        self.note_texts(&lesson, worker);
        self.note_submission(lesson, worker);
    }

    /// Moves that a known move shows without running new code are mostly old ones under new labels.
    fn note_relabelling(&mut self, transition: &Transition<'_>, made: Option<MoveId>, new: &[MoveId]) {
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
    fn note_drawer(&mut self, worker: &Worker) {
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

    fn harvest(&self, transition: &Transition<'_>, new: &[MoveId]) -> Harvest {
        let (step, atlas) = (transition.step, &self.memory.atlas);
        // Steps that enter the app get no reward.
        let is_scored = step.from.is_some();
        let reward = if is_scored { step.reward.total() as f32 } else { step.effects.methods.len() as f32 / 8.0 };
        let shown = new.iter().filter(|&&id| !matches!(atlas[id].sort, Sort::Back | Sort::ScrollOn));
        let promise = shown.map(|&id| self.memory.yields.best(atlas, id, Setting::default()).1).fold(0.0, f32::max);
        Harvest { gain: reward.max(DISCOVERY * promise).clamp(0.0, 1.0), reward: reward.clamp(0.0, 3.0) }
    }

    fn is_new_crash(&mut self, transition: &Transition<'_>) -> bool {
        let Some(cause) = transition.step.effects.crash.as_ref().and_then(|crash| crash.chain.last()) else {
            return false;
        };
        let frames: Vec<_> = cause.frames.iter().take(FRAMES).map(|frame| (&frame.class, &frame.method)).collect();
        self.memory.crashes.insert(stable_hash((&cause.class, frames)))
    }

    fn note_doors(&mut self, transition: &Transition<'_>) {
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

    /// Brings the worker up to date, and returns the job that the step finished.
    fn note_step(&mut self, transition: &Transition<'_>, worker: &mut Worker, gain: f32) -> Option<Job> {
        let step = transition.step;
        self.memory.allowance.earn(&self.memory.atlas);
        worker.stuck = 0;
        worker.life.note_step(step.number, gain >= PROGRESS);
        if step.action == Action::Reinstall {
            worker.drop_plans();
            worker.life.begin(0, Origin::default());
        }
        if transition.after.page().is_some() {
            worker.starts_wide.get_or_insert(is_wide(transition.after));
        }
        match std::mem::take(&mut worker.awaited) {
            Awaited::Job(job) if step.purpose == Purpose::Explore => return Some(job),
            Awaited::Renewal if step.effects.refused.is_some() => worker.life.forget_saves(),
            Awaited::Turn(page) => {
                self.memory.atlas.pages[page].fixed = step.to.is_some() && worker.is_turned(transition.after)
            }
            _ => {}
        }
        None
    }

    fn note_edit(&self, worker: &mut Worker, id: Option<MoveId>, chosen: bool, gain: f32) {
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

    /// `depth` is the trail's length before the step.
    fn note_outcome(&mut self, lesson: &Lesson<'_>, worker: &Worker, depth: usize) {
        let (it, view) = (&mut self.memory.atlas[lesson.task.id], worker.trail.view());
        let is_turned = view.is_some() && worker.is_turned(lesson.transition.after);
        let is_typical =
            lesson.task.manner == Manner::Plain || (lesson.task.manner == Manner::Guess && lesson.gain > 0.0);
        if !is_typical || is_turned || it.sort.is_system() {
            return;
        }
        it.navigates = matches!(lesson.turn, Turn::Opened | Turn::Returned(_));
        match (it.sort, lesson.turn) {
            (Sort::Back, Turn::Returned(_)) => {
                it.retreat = Retreat::To(lesson.after.view.scope);
                it.led_to(lesson.context, None);
            }
            (Sort::Back, _) => {
                it.retreat = if depth > 1 { Retreat::No } else { it.retreat };
                it.led_to(lesson.context, view);
            }
            _ => it.led_to(lesson.context, view),
        }
    }

    /// A row that appears after fruitful editing probably holds what no other row does.
    fn note_creations(&mut self, lesson: &Lesson<'_>, new: &[MoveId], worker: &mut Worker) {
        if self.options.forms && matches!(lesson.turn, Turn::Returned(gain) if gain >= 1.0) {
            for sort in [Sort::Row, Sort::HoldRow] {
                if let Some(&row) = new.iter().find(|&&id| self.memory.atlas[id].sort == sort) {
                    (self.memory.atlas[row].favoured, worker.life.has_news) = (true, true);
                }
            }
        }
    }

    /// A deletion that has been begun is best confirmed at once.
    fn note_question(&mut self, lesson: &Lesson<'_>, new: &[MoveId]) {
        let atlas = &mut self.memory.atlas;
        if atlas[lesson.task.id].sort == Sort::Destroy && lesson.turn == Turn::Opened && lesson.after.view.is_transient
        {
            new.iter().for_each(|&id| atlas[id].favoured |= matches!(atlas[id].sort, Sort::Destroy | Sort::Commit));
        }
    }

    fn note_texts(&mut self, lesson: &Lesson<'_>, worker: &Worker) {
        let (step, it) = (lesson.transition.step, &mut self.memory.atlas[lesson.task.id]);
        if let Action::Type { value: Some(Value::Text(text)), .. } = &step.action
            && !text.is_empty()
            && lesson.task.manner == Manner::Plain
        {
            it.guesses.entry = Some(text.clone());
        }
        if !self.options.comparisons || step.effects.comparisons.is_empty() || it.sort.is_system() {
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

    fn note_submission(&mut self, lesson: Lesson<'_>, worker: &mut Worker) {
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
