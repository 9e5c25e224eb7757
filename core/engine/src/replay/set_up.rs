//! Set-up flows in a replay that finds its own way. The graph does not show what had to be typed to get past a login.

use rustc_hash::FxHashSet;
use seedwalk_sdk::{Action, ActionKey, Move, Text};

use super::replayer::{End, Played, Replayer, Trial};
use crate::{
    Result,
    executor::Executor,
    interrupt,
    profile::When,
    steering::runner::{self, Halt, Hands},
};

/// What the flows have done in one replay.
#[derive(Default)]
pub struct SetUp {
    taken: FxHashSet<(Option<Text>, ActionKey)>,
    has_failed: bool,
}

impl SetUp {
    /// Runs the flows that are due. Their steps count as taken, so the path that results needs no flow.
    pub fn run(&mut self, replayer: &mut Replayer, trial: Trial<'_>, played: &mut Played) -> Result<()> {
        let lens = &replayer.executor()?.lens;
        let (steering, is_new, first) = (lens.steering.clone(), lens.untouched, played.taken.len());
        let flows = |when| steering.flows.iter().filter(move |flow| flow.when == when);
        for flow in flows(When::Shown).chain(flows(When::Start)) {
            let is_due = match flow.when {
                When::Start => is_new && first == 0,
                When::Shown => flow.begins_on(replayer.executor()?.lens.real()),
            };
            if is_due && !self.has_failed {
                match runner::run(flow, &mut Replaying { replayer, trial, played }, true) {
                    Err(Halt::Error(error)) => return Err(error),
                    outcome => self.has_failed = outcome.is_err() && !flow.optional,
                }
            }
        }
        self.taken.extend(played.taken[first..].iter().map(|step| (step.page.clone(), step.action.key())));
        Ok(())
    }

    /// Whether a flow has taken this step already.
    pub fn has_taken(&self, step: &Move) -> bool {
        !self.taken.is_empty() && self.taken.contains(&(step.page.clone(), step.action.key()))
    }
}

struct Replaying<'a> {
    replayer: &'a mut Replayer,
    trial: Trial<'a>,
    played: &'a mut Played,
}

impl Hands for Replaying<'_> {
    fn executor(&mut self) -> Result<&mut Executor> {
        self.replayer.executor()
    }

    fn act(&mut self, action: &Action) -> Result<bool> {
        self.replayer.take(action, None, self.trial, self.played)
    }

    fn may_act(&self) -> bool {
        self.played.end == End::Finished && !interrupt::requested()
    }
}
