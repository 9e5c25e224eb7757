//! Learning from a step.

mod forms;
mod prospects;

use seedwalk_sdk::{Action, Event, Model, Purpose, Transition, stable_hash};

use crate::{
    Frontier,
    atlas::{GONE, MoveId, Retreat},
    guess::Texts,
    job::Job,
    life::Origin,
    sort::{Manner, Sort},
    survey::Survey,
    trail::Turn,
    view::Setting,
    worker::{Awaited, Worker, is_wide},
    worth::{Harvest, Task},
};

/// The gain of showing a move that is as promising as any.
const DISCOVERY: f32 = 0.6;
/// A gain from which a step counts as progress.
const PROGRESS: f32 = 0.2;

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
    /// Where it ran, and how long the trail was there.
    setting: Setting,
    depth: usize,
    turn: Turn,
    harvest: Harvest,
}

impl Frontier {
    pub(crate) fn learn(&mut self, transition: &Transition<'_>, model: &Model, worker: &mut Worker) {
        let step = transition.step;
        let before = self.surveyor.survey(transition.before, &mut self.memory.atlas);
        let known = self.memory.atlas.moves.len();
        let after = self.surveyor.survey(transition.after, &mut self.memory.atlas);
        let new: Vec<MoveId> = (known..self.memory.atlas.moves.len()).map(|index| MoveId(index as u32)).collect();
        let made = self.move_of(&step.action, &before);
        self.note_relabelling(transition, made.filter(|_| !step.action.event().enters()), &new);
        let harvest = self.harvest(transition, &new);
        self.note_doors(transition);
        if let Some(state) = step.to.filter(|_| step.new_state) {
            self.note_inherited_values(model.state(state), &after);
        }

        let job = self.note_step(transition, worker, harvest.gain);
        let (id, chosen) = job.as_ref().map_or((made, false), |job| (Some(job.task.id), job.chosen));
        let view = worker.trail.view().filter(|_| !step.action.event().enters());
        let (setting, depth) = (view.map(|view| view.setting).unwrap_or_default(), worker.trail.frames.len());
        self.note_edit(worker, id, chosen, harvest.gain);
        if step.action.event().enters() && !is_unmoved(&step.action, &before, &after) {
            worker.trail.frames.clear();
        }
        // A set-up flow takes over on its screens, so no trip can end there.
        if step.purpose == Purpose::SetUp && !step.action.event().enters() {
            before.view.moves.iter().for_each(|&id| self.memory.atlas[id].misses = GONE);
        }
        let turn = self.arrive(worker, &after, id, harvest);

        let Some(id) = id else { return };
        if step.effects.refused.is_some() {
            self.memory.atlas[id].misses = GONE;
            return;
        }
        let (task, texts) = job.map_or((Task::plain(id), Vec::new()), |job| (job.task, job.texts));
        let lesson = Lesson { transition, before: &before, after: &after, task, texts, setting, depth, turn, harvest };
        self.note_yield(&lesson, chosen);
        self.note_news(&lesson);
        self.note_outcome(&lesson, worker);
        self.note_creations(&lesson, &new, worker);
        self.note_question(&lesson, &new);
        self.note_texts(&lesson, worker);
        self.note_submission(lesson, worker);
    }

    fn move_of(&self, action: &Action, before: &Survey) -> Option<MoveId> {
        match action {
            Action::Reinstall | Action::Restore { .. } => self.memory.atlas.door(&Action::Restart),
            _ if action.event().enters() => self.memory.atlas.door(action),
            _ => before.made_by(action),
        }
    }

    /// Puts the screen that the move `by` led to on the worker's trail.
    fn arrive(&mut self, worker: &mut Worker, after: &Survey, by: Option<MoveId>, harvest: Harvest) -> Turn {
        let atlas = &mut self.memory.atlas;
        let writes = |id: &MoveId| self.options.revisit && matches!(atlas[*id].sort, Sort::Commit | Sort::Destroy);
        let has_effect = by.filter(writes).is_some_and(|id| harvest.reward > 0.0 || !atlas[id].has_run());
        let turn = worker.trail.arrive(after.view.clone(), by.map_or(0, |id| atlas.as_opener(id)), has_effect);
        for &id in &after.view.moves {
            (atlas[id].misses, atlas[id].origin) = (0, worker.life.origin);
        }
        self.note_drawer(worker);
        turn
    }

    fn note_yield(&mut self, lesson: &Lesson<'_>, chosen: bool) {
        let Lesson { task, setting, mut harvest, .. } = *lesson;
        // A new crash speaks for its manner, and not for making the move again.
        let is_disturbance = task.manner != Manner::Plain || self.memory.atlas[task.id].sort.is_system();
        if self.is_new_crash(lesson.transition) && is_disturbance {
            harvest.gain = 1.0;
        }
        self.memory.yields.note(&mut self.memory.atlas, task, setting, harvest, chosen);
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

    fn note_outcome(&mut self, lesson: &Lesson<'_>, worker: &Worker) {
        let (it, view) = (&mut self.memory.atlas[lesson.task.id], worker.trail.view());
        if is_unmoved(&lesson.transition.step.action, lesson.before, lesson.after) {
            return it.led_to(None);
        }
        let is_turned = view.is_some() && worker.is_turned(lesson.transition.after);
        let is_typical =
            lesson.task.manner == Manner::Plain || (lesson.task.manner == Manner::Guess && lesson.harvest.gain > 0.0);
        if !is_typical || is_turned || it.sort.is_system() {
            return;
        }
        it.navigates = matches!(lesson.turn, Turn::Opened | Turn::Returned(_));
        match (it.sort, lesson.turn) {
            (Sort::Back, Turn::Returned(_)) => {
                it.retreat = Retreat::To(lesson.after.view.scope);
                it.led_to(None);
            }
            (Sort::Back, _) => {
                it.retreat = if lesson.depth > 1 { Retreat::No } else { it.retreat };
                it.led_to(view);
            }
            _ => it.led_to(view),
        }
    }
}

/// Whether a door left the screen as it was, as a broadcast does.
fn is_unmoved(action: &Action, before: &Survey, after: &Survey) -> bool {
    matches!(action.event(), Event::Enter | Event::Open) && before.view.signature == after.view.signature
}
