//! What `--from` takes from an earlier run: its findings, its graph and its Q-table.
//!
//! None of it enters the new run's record. A page counts once the new run has been there itself, and a state gets its
//! old Q-values when it is seen again.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use seedwalk_sdk::{ActionKey, Context, Finding, Move, Screen, SeedGraph, SeenPage, StateId, Text, Verdict};

use crate::{
    Profile, Result, StoredRun,
    folder::{Cursor, Entry, Reader},
    plugins::Plugin,
    record::Record,
    replay::Map,
};

/// A stranger's journal may hold any number, and sums of Q-values must stay finite.
const LARGEST_Q: f64 = 1e12;

pub struct Heritage {
    pub run: StoredRun,
    pub map: Map,
}

/// Something to do before the first selector is asked.
pub enum Errand {
    /// Take a finding's path from a fresh install, unless the run has raised it by then.
    Replay { id: String, path: Vec<Move> },
    /// Go to a page whose code has changed, and try its actions.
    Exercise(Text),
}

impl Heritage {
    pub fn new(run: StoredRun) -> Self {
        Self { map: Map::new(&run.record), run }
    }

    /// What is left to do for a run that has got as far as `own`.
    pub fn errands(&self, own: &Record, profile: &Profile, context: &Context) -> VecDeque<Errand> {
        let old = &self.run.record;
        let mut findings = old.reported_findings();
        findings.retain(|finding| finding.verdict != Verdict::HostLimit && profile.require_detector(finding).is_ok());
        findings.sort_by_key(|finding| finding.path.len());
        let replays = findings.into_iter().map(|Finding { id, path, .. }| Errand::Replay { id, path });

        let changed = self.changed(&context.graph);
        let shows_change = |seen: &SeenPage| {
            let screen = old.screens.get(old.history.step(seen.step).screen);
            changed.contains(seen.page.id.as_str())
                || context.graph.pages_on(&screen).iter().any(|seed| changed.contains(seed.page.id.as_str()))
        };
        let pages = old.pages.pages.values();
        let pages =
            pages.filter(|seen| context.shard.owns(&seen.page.id) && !own.pages.pages.contains_key(&seen.page.id));
        replays
            .chain(pages.filter(|seen| shows_change(seen)).map(|seen| Errand::Exercise(seen.page.id.clone())))
            .collect()
    }

    /// The pages whose code is new or has changed. For one that the earlier run never saw, those that lead to it too.
    fn changed<'a>(&self, graph: &'a SeedGraph) -> FxHashSet<&'a str> {
        let old = &self.run.record;
        let digests: FxHashMap<&str, &str> =
            old.header.graph.pages.iter().map(|seed| (seed.page.id.as_str(), seed.digest.as_str())).collect();
        let differs = |id: &str, new: &str| match digests.get(id) {
            Some(&old) => !old.is_empty() && !new.is_empty() && old != new,
            None => !digests.is_empty(),
        };
        let pages = graph.pages.iter().filter(|seed| differs(&seed.page.id, &seed.digest));
        let changed: FxHashSet<&str> = pages.map(|seed| seed.page.id.as_str()).collect();
        let is_unseen = |id: &str| changed.contains(id) && !old.pages.pages.contains_key(&Text::from(id));
        let sources = graph.transitions.iter().filter(|transition| is_unseen(&transition.to));
        sources.map(|transition| transition.from.as_str()).chain(changed.iter().copied()).collect()
    }

    /// `abstraction` is an instance of its own, which is left knowing the earlier run's states.
    pub fn priors(&self, mut abstraction: Plugin) -> Result<Priors> {
        let StoredRun { record, folder } = &self.run;
        let mut latest: FxHashMap<StateId, FxHashMap<ActionKey, f64>> = FxHashMap::default();
        let mut reader = Reader::open(folder, Cursor::default(), Some(record.cursor))?;
        while let Some(entry) = reader.next()? {
            if let Entry::Step(step) = entry
                && let Some(from) = step.from.filter(|_| step.q != 0.0)
            {
                latest.entry(from).or_default().insert(step.action.key(), step.q.clamp(-LARGEST_Q, LARGEST_Q));
            }
        }
        let mut values: FxHashMap<u64, Vec<_>> = FxHashMap::default();
        for (place, state) in record.history.places().zip(0..) {
            if let Some(learnt) = latest.remove(&StateId(state)) {
                let class = abstraction.classify(&record.pictured(folder, place.step))?;
                values.entry(class).or_default().extend(learnt);
            }
        }
        Ok(Priors { abstraction, values })
    }
}

/// An earlier run's Q-values, by the class of their state.
pub struct Priors {
    abstraction: Plugin,
    values: FxHashMap<u64, Vec<(ActionKey, f64)>>,
}

impl Priors {
    pub fn of(&mut self, screen: &Screen) -> Result<&[(ActionKey, f64)]> {
        Ok(self.values.get(&self.abstraction.classify(screen)?).map_or(&[], Vec::as_slice))
    }
}
