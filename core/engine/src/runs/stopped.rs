//! A run to resume.

use std::{fs, path::Path};

use crate::{
    Destination, Error, Exploration, Finished, Profile, Registry, Result, Status,
    explore::conduct,
    folder::{Folder, JOURNAL, PROFILE},
    record::Recorder,
};

/// A run at any stage, locked against other commands.
pub struct Stopped {
    recorder: Recorder,
}

impl Stopped {
    /// The run in `out`, or `None` if no run has got as far as making its journal there.
    pub fn find(out: &Destination) -> Result<Option<Self>> {
        let Some(path) = out.taken() else { return Ok(None) };
        let recorder = Recorder::reopen(Folder::open(&path)?)?;
        if !recorder.record.story.parts.is_empty() {
            let path = path.display();
            return Err(Error::BadInput(format!("{path} was merged from several runs; go on from it with --from")));
        } else if recorder.record.cursor.bytes == 0 && has_other_files(&path) {
            return Err(Error::BadInput(format!("{} is not a run's folder: its {JOURNAL} is empty", path.display())));
        }
        Ok(Some(Self { recorder }))
    }

    /// `job` with the run's own seed, shard and budget.
    pub fn own(&self, mut job: Exploration) -> Exploration {
        let record = &self.recorder.record;
        if record.story.has_begun() {
            job.seed = record.header.seed;
        }
        if let Some(plan) = &record.story.plan {
            (job.seed, job.shard) = (plan.seed, plan.shard);
            job.budget = Some(plan.budget()).filter(|budget| *budget != Default::default()).unwrap_or(job.budget);
            job.opening = plan.opening.clone();
        }
        job
    }

    /// The run's own profile with `assignments` applied, if it had got as far as storing one. It is only data.
    pub fn profile(&self, assignments: &[String], registry: &mut Registry) -> Result<Option<Profile>> {
        let Recorder { record, folder, .. } = &self.recorder;
        let is_stored = record.story.has_begun() || record.story.plan.is_some();
        let path = folder.path().join(PROFILE);
        is_stored.then(|| Profile::stored(&record.header.profile, &path, assignments, registry)).transpose()
    }

    /// Does whatever is left of `job`. An error means that it could not be set up.
    pub fn resume(
        self,
        job: &Exploration,
        profile: &Profile,
        registry: &mut Registry,
        status: &mut (dyn FnMut(Status) + Send),
    ) -> Result<Finished> {
        conduct(self.recorder, job, profile, registry, status)
    }
}

/// A run writes nothing but its profile before its journal's first line.
fn has_other_files(path: &Path) -> bool {
    let mut names = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.file_name());
    names.any(|name| name != JOURNAL && !name.to_string_lossy().starts_with(PROFILE))
}
