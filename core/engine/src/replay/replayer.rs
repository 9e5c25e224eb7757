//! Repeating a recorded path from a fresh install.

use std::time::Instant;

use seedwalk_sdk::{Action, Alert, Attach, Context, Move, Needs, Purpose, Screen, SeedGraph};

use super::guesses::Guess;
use crate::{
    Profile, Registry, Result,
    executor::Executor,
    interrupt,
    plugins::{Plugin, StepView},
    record::{Record, finding_id},
};

/// How closely a path must be kept to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// Every action must be possible, on a screen like the recorded one. This works on another build too.
    Faithful,
    /// An action whose page is not showing, or whose widget is missing, is skipped. This suits paths with parts cut out.
    Skipping,
}

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub manner: Manner,
    /// The finding that ends the replay when it is raised.
    pub until: Option<&'a str>,
    pub deadline: Option<Instant>,
    /// Whether to keep each screen, with its screenshot.
    pub filmed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Finished,
    Raised,
    /// The action at this index could not be taken.
    Lost(usize),
    /// The deadline passed, or the user asked to stop.
    Stopped,
}

pub struct Played {
    pub end: End,
    /// The actions that were taken, as they were found.
    pub taken: Vec<Move>,
    /// If filmed, the screen on which each was taken.
    pub film: Vec<Screen>,
    /// The findings raised, each once, with its id.
    pub alerts: Vec<(String, Alert)>,
    /// In a faithful replay, the actions whose widgets were not certain.
    pub guesses: Vec<Guess>,
}

/// A device with detectors of its own.
pub struct Replayer {
    executor: Option<Executor>,
    device: Plugin,
    detectors: Vec<Plugin>,
    pub abstraction: Plugin,
}

impl Replayer {
    /// `executor` is a connection of `device` to begin with.
    pub fn new(
        profile: &Profile,
        registry: &mut Registry,
        context: &Context,
        device: Plugin,
        executor: Option<Executor>,
    ) -> Result<Self> {
        let detectors = registry.create_all(&profile.detectors, context)?;
        Ok(Self { executor, device, detectors, abstraction: registry.create(&profile.state, context)? })
    }

    pub fn open(profile: &Profile, registry: &mut Registry, mut context: Context, graph: &SeedGraph) -> Result<Self> {
        let device = registry.create(&profile.device, &context)?;
        context.graph = graph.clone();
        Self::new(profile, registry, &context, device, None)
    }

    /// Makes the next replay use a new connection, which shares nothing with those before.
    pub fn disconnect(&mut self) {
        self.executor = None;
    }

    pub fn executor(&mut self) -> Result<&mut Executor> {
        let executor = match self.executor.take() {
            Some(executor) => executor,
            None => {
                let needs = self.detectors.iter().fold(Needs::default(), |needs, detector| needs.union(detector.needs));
                Executor::new(self.device.connect(&Attach { worker: 0, needs })?)
            }
        };
        Ok(self.executor.insert(executor))
    }

    /// Installs the app afresh and repeats `path`.
    pub fn play(&mut self, path: &[Move], record: &Record, trial: Trial<'_>) -> Result<Played> {
        let mut played =
            Played { end: End::Finished, taken: Vec::new(), film: Vec::new(), alerts: Vec::new(), guesses: Vec::new() };
        let raised = |played: &Played| played.alerts.iter().any(|(id, _)| Some(id.as_str()) == trial.until);
        self.take(&Action::Reinstall, None, &mut played)?;
        for (index, step) in path.iter().enumerate() {
            if raised(&played) {
                break;
            }
            if interrupt::requested() || trial.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Ok(Played { end: End::Stopped, ..played });
            }
            let executor = self.executor()?;
            let screen = if trial.filmed { executor.pictured()? } else { executor.screen().clone() };
            let page = screen.page().map(|page| page.id.clone());
            let recorded = (trial.manner == Manner::Faithful).then(|| record.screens.get(step.screen));
            let on_course = page == step.page
                || (step.action.event().enters() && step.action != Action::Launch)
                || recorded.as_ref().map_or(Ok(false), |recorded| self.resembles(&screen, recorded))?;
            let recorded_here = recorded.as_ref().filter(|_| on_course);
            played.guesses.extend(recorded_here.and_then(|recorded| Guess::of(index, &step.action, &screen, recorded)));
            match if on_course { self.take(&step.action, recorded.as_ref(), &mut played)? } else { None } {
                Some(action) => {
                    played.taken.push(Move { action, page, screen: screen.id(), screenshot: None });
                    played.film.extend(trial.filmed.then_some(screen));
                }
                None if trial.manner == Manner::Faithful => return Ok(Played { end: End::Lost(index), ..played }),
                None => {}
            }
        }
        Ok(Played { end: if raised(&played) { End::Raised } else { End::Finished }, ..played })
    }

    /// Whether a screen is the recorded one under another name. In a new build, a dialog's origin moves and obfuscated
    /// classes are renamed; another device may know fewer facts.
    pub fn resembles(&mut self, screen: &Screen, recorded: &Screen) -> Result<bool> {
        let transient = |screen: &Screen| screen.page().map(|page| page.kind.is_transient());
        Ok(screen.facts().activity == recorded.facts().activity
            && transient(screen).is_some_and(|is| Some(is) == transient(recorded))
            && self.abstraction.alike(screen, recorded)?)
    }

    fn take(&mut self, action: &Action, recorded: Option<&Screen>, played: &mut Played) -> Result<Option<Action>> {
        let Some(performed) = self.executor()?.perform(action, recorded)? else { return Ok(None) };
        let installing = *action == Action::Reinstall;
        let number = played.taken.len() as u64 + if installing { 1 } else { 2 };
        let step = performed.step(number, (!installing).then(|| number - 1), Purpose::Replay);
        let before = if installing { Screen::outside() } else { performed.before };
        let view = StepView::new(&step, &before, &performed.after)?;
        for detector in &mut self.detectors {
            for alert in detector.check(&view)? {
                let id = finding_id(&detector.name, &alert);
                if played.alerts.iter().all(|(known, _)| *known != id) {
                    played.alerts.push((id, alert));
                }
            }
        }
        Ok(performed.effects.refused.is_none().then_some(performed.action))
    }
}
