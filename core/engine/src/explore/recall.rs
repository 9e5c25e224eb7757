//! Bringing a new team to where a run had got when it stopped.

use rustc_hash::FxHashMap;
use seedwalk_sdk::{Event, Screen, ScreenId, Step};

use super::{checkpoint::Checkpoint, team::Team};
use crate::{
    Error, Result,
    folder::{Cursor, Entry, Reader},
    interrupt,
    plugins::StepView,
    record::{Recorder, finding_id},
};

/// Rebuilds the model and the Q-table. Each plugin loads what it had saved, and sees the steps that came after.
pub fn recall(team: &mut Team, recorder: &Recorder, checkpoint: Option<Checkpoint>, events: &[Event]) -> Result<()> {
    let Recorder { record, folder, .. } = recorder;
    let seen = load(team, checkpoint, record.history.places().len());
    let mut screens = record.screens.cache();
    let mut showing: FxHashMap<u32, ScreenId> = FxHashMap::default();
    let mut reader = Reader::open(folder, Cursor::default(), Some(record.cursor))?;
    while let Some(entry) = reader.next()? {
        let Entry::Step(mut step) = entry else { continue };
        if interrupt::requested() {
            return Err(Error::Failed("interrupted".to_owned()));
        }
        // The device that gave the handle is gone.
        step.effects.entry = None;
        let before = screens.get(showing.insert(step.worker, step.screen).unwrap_or_default());
        let mut after = screens.get(step.screen);
        let (learner, unclassified) = (&mut team.learner, step.number > seen[0]);
        if let Some(state) = step.to.filter(|_| step.new_state && (unclassified || learner.priors.is_some())) {
            after = record.pictured(folder, step.number);
            if unclassified {
                learner.classes.entry(learner.abstraction.classify(&after)?).or_insert(state);
            }
        }
        learner.recall(&step, &after, &record.header.graph, events)?;
        let view = StepView::new(&step, &before, &after)?;
        let (model, members) = team.members();
        let mut behind = members.zip(&seen).filter(|(_, seen)| step.number > **seen);
        behind.try_for_each(|(plugin, _)| plugin.observe(&view, model))?;
    }
    Ok(())
}

/// Returns for each member the last step that it need not see again.
fn load(team: &mut Team, checkpoint: Option<Checkpoint>, states: usize) -> Vec<u64> {
    let mut seen = vec![0; team.members().1.count()];
    let fits = |saved: &Checkpoint| saved.classes.iter().all(|(_, state)| state.index() < states);
    let Some(Checkpoint { step, classes, plugins }) = checkpoint.filter(fits) else { return seen };
    for ((plugin, saved), seen) in team.members().1.zip(&plugins).zip(&mut seen) {
        if !saved.is_null() && plugin.load(saved).inspect_err(|error| log::warn!("{error}")).is_ok() {
            *seen = step;
        }
    }
    if seen[0] > 0 {
        team.learner.classes = classes.into_iter().collect();
    }
    seen
}

/// Shows the detectors a step that a kill may have kept from them.
pub fn judge_again(team: &mut Team, recorder: &mut Recorder, step: &Step) -> Result<()> {
    let record = &recorder.record;
    let before =
        step.parent.map_or_else(Screen::outside, |parent| record.screens.get(record.history.step(parent).screen));
    let after = record.screens.get(step.screen);
    let view = StepView::new(step, &before, &after)?;
    for detector in &mut team.detectors {
        for alert in detector.check(&view)? {
            if !recorder.record.findings.contains_key(&finding_id(&detector.name, &alert)) {
                recorder.alert(&detector.name, alert, step.number, || Ok(after.clone()))?;
            }
        }
    }
    recorder.flush()
}
