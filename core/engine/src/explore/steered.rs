//! Where the profile, and not a plugin, says what a worker does.

use seedwalk_sdk::{Action, Ending, Purpose, RunOutcome, Screen, Value, Verdict, offers};

use super::stepper::Stepper;
use crate::{
    Error, Result,
    executor::Executor,
    profile::When,
    steering::{
        Flow,
        runner::{self, Halt, Hands},
    },
};

/// After so many steps, a link that leads where nothing else does is opened again; sooner while it has more to try.
const LINK_INTERVAL: u64 = 100;
const SHORT_LINK_INTERVAL: u64 = 10;
/// How often a flow may find its first screen again at once, as on the pages of a tour.
const MAX_ROUNDS: usize = 20;
const QUOTED_TEXTS: usize = 5;

impl Hands for Stepper<'_, '_> {
    fn executor(&mut self) -> Result<&mut Executor> {
        Ok(self.executor)
    }

    fn act(&mut self, action: &Action) -> Result<bool> {
        if let Action::Type { value, .. } = action {
            self.run.steering.tally.lock().typed.extend(value.clone());
        }
        self.step(action, Purpose::SetUp)
    }

    /// A flow goes on past the end of a phase.
    fn may_act(&self) -> bool {
        !self.is_stopped() && (self.unbudgeted || self.used() < 1.0)
    }
}

impl Stepper<'_, '_> {
    /// Called before each choice.
    pub fn steer(&mut self) -> Result<()> {
        self.stop_at_finding();
        self.set_up()?;
        self.open_links()?;
        self.stop_at_finding();
        let steering = self.run.steering;
        if let Some(here) = self.position.state.filter(|_| steering.stop.nothing_left) {
            let (model, record) = (&self.run.team.learner.model, &self.run.recorder.record);
            if steering.tally.lock().remaining.is_none(here, model, record, steering.stop.patience) {
                self.run.crew.end.get_or_insert(Ok(RunOutcome::Exhausted));
            }
        }
        Ok(())
    }

    fn stop_at_finding(&mut self) {
        let mut findings = self.run.recorder.record.findings.values();
        if self.run.steering.stop.first_finding && findings.any(|finding| finding.verdict != Verdict::HostLimit) {
            self.run.crew.end.get_or_insert(Ok(RunOutcome::Completed));
        }
    }

    /// Runs the flows that are due.
    pub fn set_up(&mut self) -> Result<()> {
        let steering = self.run.steering;
        if steering.flows.is_empty() || self.position.state.is_none() {
            return Ok(());
        }
        let mut failure = self.run_due_flows()?;
        // What exploring has done to the app, such as turning it or filling it with data, is no fault of the flow's.
        if failure.as_ref().is_some_and(|(flow, _)| steering.tally.lock().completed.contains(flow)) {
            if !self.may_act() {
                return Ok(());
            }
            self.step(&Action::Reinstall, Purpose::Start)?;
            failure = self.run_due_flows()?;
        }
        failure.map_or(Ok(()), |(_, reason)| Err(Error::Failed(format!("a set-up flow failed at {reason}"))))
    }

    /// Returns the flow that failed, if one did, and why.
    fn run_due_flows(&mut self) -> Result<Option<(usize, String)>> {
        let flows = &self.run.steering.flows;
        let is_new = self.executor.lens.untouched;
        let mut rounds = 0;
        while self.may_act() {
            let screen = self.executor.lens.real().clone();
            let failed = &mut self.executor.errands.failed;
            failed.retain(|&index| flows[index].when == When::Shown && flows[index].begins_on(&screen));
            let is_due = |index: &usize| {
                flows[*index].when == When::Shown && !failed.contains(index) && flows[*index].begins_on(&screen)
            };
            let mut started = self.executor.lens.started.clone();
            // Whoever installed the app may have gone on to use it. Then the flow waits for its first screen.
            let is_owed = |index: &usize| {
                flows[*index].when == When::Start
                    && !started.contains(index)
                    && (is_new || flows[*index].begins_on(&screen))
            };
            let Some(index) = (0..flows.len()).find(is_due).or_else(|| (0..flows.len()).find(is_owed)) else { break };
            rounds += 1;
            let failure = self.run_flow(index, &flows[index], rounds > MAX_ROUNDS + flows.len())?;
            started.insert(index);
            self.executor.lens.started = started;
            match failure {
                Some(reason) if !flows[index].optional => return Ok(Some((index, reason))),
                Some(reason) => {
                    self.executor.errands.failed.insert(index);
                    if self.run.steering.tally.lock().excused.insert(index) {
                        log::warn!("going on after an optional set-up flow failed at {reason}");
                    }
                }
                None => {}
            }
            self.run.steering.tally.lock().remaining.skip_new(&self.run.team.learner.model);
        }
        Ok(None)
    }

    /// Returns why it failed, if it did.
    fn run_flow(&mut self, index: usize, flow: &Flow, is_last_round: bool) -> Result<Option<String>> {
        let (tally, early) = (&self.run.steering.tally, self.used() <= 0.5);
        match runner::run(flow, self, !is_last_round) {
            Ok(()) => tally.lock().completed.extend([index]),
            Err(Halt::Cut) => tally.lock().cut.extend((early && !self.is_stopped()).then_some(index)),
            Err(Halt::Failed(reason)) => return Ok(Some(format!("{reason}; {}", describe(self.executor.screen())))),
            Err(Halt::Error(error)) => return Err(error),
        }
        Ok(None)
    }

    /// Opens every link once at the start.
    fn open_links(&mut self) -> Result<()> {
        let links = &self.run.steering.links;
        while let Some(link) = links.get(self.executor.errands.landings.len()).filter(|_| self.may_go_on()) {
            if !self.step(link, Purpose::SetUp)? {
                return Err(Error::Failed(format!("the app does not take one of the profile's links ({link})")));
            }
            self.set_up()?;
            self.executor.errands.landings.push(self.position.state);
            self.executor.errands.link_due = self.steps_begun() + SHORT_LINK_INTERVAL;
            if self.executor.errands.landings.len() == links.len() && self.may_go_on() {
                self.step(&Action::Restart, Purpose::Start)?;
                self.set_up()?;
            }
        }
        if links.is_empty() || self.steps_begun() < self.executor.errands.link_due || !self.may_go_on() {
            return Ok(());
        }
        let interval = if self.reopen_link()? { SHORT_LINK_INTERVAL } else { LINK_INTERVAL };
        self.executor.errands.link_due = self.steps_begun() + interval;
        Ok(())
    }

    /// Opens the next link that leads where no selector can go by itself, and takes an action there that has not been
    /// tried: a selector may well leave at once for what it knows. Returns whether there was such an action.
    fn reopen_link(&mut self) -> Result<bool> {
        let (links, errands) = (&self.run.steering.links, &self.executor.errands);
        let history = &self.run.recorder.record.history;
        let is_apart = |index: &usize| {
            let ends = self.position.landing.zip(errands.landings[*index]);
            ends.is_some_and(|(start, goal)| history.route(start, goal, |_| true).is_none())
        };
        let next = (0..links.len()).map(|turn| (errands.next_link + turn) % links.len()).find(is_apart);
        let Some(index) = next else { return Ok(false) };
        self.executor.errands.next_link = index + 1;
        self.step(&links[index], Purpose::SetUp)?;
        self.set_up()?;

        let Some(here) = self.position.state else { return Ok(false) };
        let (screen, state) = (self.executor.screen(), self.run.team.learner.model.state(here));
        let untried = offers(screen, &[], &[]).into_iter().find(|offer| state.runs(offer.key()) == 0);
        let Some(action) = untried.map(|offer| offer.action(screen)) else { return Ok(false) };
        let ending = self.follow_plan(vec![action], Purpose::Explore)?;
        self.set_up().map(|()| ending == Ending::Completed)
    }

    /// If the plan goes on by typing, has the input plugin fill those of its next fields that have no value yet. The
    /// profile's values win over the plugin's and the selector's own: wrong guesses could lock an account.
    pub fn fill_form(&mut self, plan: &mut [Action]) -> Result<()> {
        let screen = self.executor.screen();
        let typing = plan.iter_mut().map_while(|action| match action {
            Action::Type { widget, value } => Some((screen.find(widget), value)),
            _ => None,
        });
        let mut slots: Vec<_> = typing.filter_map(|(node, value)| Some((node?, value))).collect();
        // What repeats a flow's step, or an earlier run's, stays as it was.
        let repeats = |value: &Value| self.unbudgeted || self.run.steering.tally.lock().typed.contains(value);
        slots.retain(|(_, value)| !value.as_ref().is_some_and(repeats));
        let empty: Vec<usize> = slots.iter().filter(|(_, value)| value.is_none()).map(|(node, _)| *node).collect();
        let filled = if empty.is_empty() { Vec::new() } else { self.run.team.input.fill(screen, &empty)? };
        let mut filled = filled.into_iter();
        for (field, slot) in slots {
            let chosen = slot.take().or_else(|| filled.next());
            *slot = self.run.steering.value_for(self.executor.lens.real(), field).or(chosen);
        }
        Ok(())
    }
}

/// Where a flow got stuck. An app's complaint is in a field's error, or else mostly among the last texts.
fn describe(screen: &Screen) -> String {
    let Some(page) = screen.page() else { return "the app had closed".to_owned() };
    let texts = screen.nodes()[screen.front()].iter().flat_map(|node| [&node.text, &node.error]);
    let texts =
        texts.filter(|text| !text.is_empty()).map(|text| format!("{:?}", text.chars().take(40).collect::<String>()));
    let texts: Vec<String> = texts.collect();
    let last = texts[texts.len().saturating_sub(QUOTED_TEXTS)..].join(", ");
    format!("the app showed {}{}{last}", page.name, if last.is_empty() { "" } else { " with " })
}
