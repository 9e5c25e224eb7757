//! `seedwalk merge`: the runs' journals one after another, in an order that depends only on the runs.

use std::{cmp::Reverse, path::PathBuf};

use seedwalk_sdk::{Context, RunOutcome, Seconds, Shard};

use super::splice::{Piece, Splicer};
use crate::{
    Destination, Error, Finished, Profile, Registry, Result, StoredRun,
    folder::{Claim, Entry, Header, PROFILE, Part},
    outputs,
    record::Recorder,
};

/// Runs that can be merged.
pub struct Merge {
    runs: Vec<StoredRun>,
    /// Each run that the result is made of, once, in order. A merged run stands for its parts.
    pieces: Vec<Piece>,
}

impl Merge {
    /// Opens the runs, and refuses any that is not of the same build.
    pub fn of(paths: &[PathBuf]) -> Result<Self> {
        let runs = paths.iter().map(|path| StoredRun::open(path)).collect::<Result<Vec<_>>>()?;
        let first = runs.first().ok_or_else(|| Error::BadInput("there is no run to merge".to_owned()))?;
        runs.iter().try_for_each(|run| check_alike(first, run))?;
        let mut pieces: Vec<Piece> = runs.iter().enumerate().flat_map(|(index, run)| Piece::all(index, run)).collect();
        // Of two copies of a run, one may have been resumed or confirmed since.
        pieces.sort_by_cached_key(|piece| (piece.part.id.clone(), Reverse(piece.progress(&runs[piece.run]))));
        pieces.dedup_by(|later, earlier| later.part.id == earlier.part.id);
        pieces.sort_by_key(|piece| (piece.part.shard.count(), piece.part.shard.number(), piece.part.seed));
        Ok(Self { runs, pieces })
    }

    /// The run whose profile and seed the result gets.
    pub fn leader(&self) -> &StoredRun {
        &self.runs[self.pieces[0].run]
    }

    /// The shard of each distinct run.
    pub fn shards(&self) -> Vec<Shard> {
        self.pieces.iter().map(|piece| piece.part.shard).collect()
    }

    /// An error means that nothing was written. The profile's state abstraction decides which states are one.
    pub fn write(&self, out: &Destination, profile: &Profile, registry: &mut Registry) -> Result<Finished> {
        let graph = self.leader().record.header.graph.clone();
        let context = Context { graph, seed: self.pieces[0].part.seed, ..Context::default() };
        let abstraction = registry.create(&profile.state, &context)?;
        let mut outputs = registry.create_all(&profile.outputs, &context)?;
        let claim = Claim::new(out)?;
        let mut splicer = Splicer::new(Recorder::create(claim.folder.clone())?, abstraction);
        if let Err(error) = self.join(&mut splicer) {
            claim.release();
            return Err(error);
        }
        let Recorder { record, folder, .. } = splicer.recorder;
        let report = record.report();
        let error = outputs::write(&mut outputs, &report, folder.path()).err();
        let rechecks = record.rechecks.into_values().collect();
        Ok(Finished { folder: folder.path().to_owned(), report, rechecks, error })
    }

    fn join(&self, splicer: &mut Splicer) -> Result<()> {
        let (leader, first, folder) = (self.leader(), &self.pieces[0].part, splicer.recorder.folder.clone());
        leader.folder.small_file(PROFILE).map_or(Ok(()), |profile| folder.copy(&profile, PROFILE))?;
        let app = self.pieces.iter().find_map(|piece| self.runs[piece.run].app().ok());
        let mapping = app.as_ref().and_then(|app| app.mapping.as_deref());
        splicer.recorder.add(Entry::Start(Box::new(Header {
            profile: first.profile.clone(),
            seed: first.seed,
            setup_seconds: first.seconds.setup,
            app: app.as_ref().map_or_else(|| Ok(String::new()), |app| folder.keep(&app.path, "app"))?,
            mapping: mapping.map(|mapping| folder.keep(mapping, "mapping")).transpose()?,
            ..leader.record.header.clone()
        })))?;
        self.pieces.iter().try_for_each(|piece| splicer.append(piece, &self.runs[piece.run]))?;
        splicer.recorder.add(self.end())?;
        splicer.recorder.settle()
    }

    /// The worst of the outcomes, and the sum of the times.
    fn end(&self) -> Entry {
        let parts = || self.pieces.iter().map(|piece| &piece.part);
        let sum = |of: fn(&Part) -> f64| parts().map(of).sum::<f64>().clamp(0.0, f64::MAX);
        let outcome = [RunOutcome::Failed, RunOutcome::Interrupted, RunOutcome::Completed]
            .into_iter()
            .find(|&outcome| parts().any(|part| part.outcome == outcome));
        Entry::End {
            outcome: outcome.unwrap_or(RunOutcome::Exhausted),
            error: parts().find_map(|part| Some(format!("shard {}: {}", part.shard, part.error.as_ref()?))),
            seconds: Seconds {
                setup: sum(|part| part.seconds.setup),
                explore: sum(|part| part.seconds.explore),
                confirm: sum(|part| part.seconds.confirm),
            },
        }
    }
}

fn check_alike(first: &StoredRun, other: &StoredRun) -> Result<()> {
    let (a, b) = (&first.record.header, &other.record.header);
    let difference = if a.installation.package != b.installation.package {
        format!("another app ({:.100}, not {:.100})", b.installation.package, a.installation.package)
    } else if a.build != b.build {
        "another build of the app".to_owned()
    } else if a.device != b.device {
        format!("the app on another device ({:.40}, not {:.40})", b.device, a.device)
    } else if a.mapping.is_some() != b.mapping.is_some() || a.installation.methods != b.installation.methods {
        "the app with another mapping or other methods to cover".to_owned()
    } else {
        return Ok(());
    };
    let (first, other) = (first.path().display(), other.path().display());
    Err(Error::BadInput(format!("{other} cannot be merged with {first}: it explored {difference}")))
}
