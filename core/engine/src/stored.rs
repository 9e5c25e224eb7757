//! A run that was stored earlier, perhaps by a stranger.

use std::path::Path;

use crate::{
    App, Error, Profile, Registry, Result, Status,
    folder::{Folder, PROFILE, Rechecked},
    record::{Record, Recorder},
    replay::{Replayer, confirm_all},
};

pub struct StoredRun {
    pub(crate) folder: Folder,
    pub(crate) record: Record,
}

impl StoredRun {
    pub fn open(path: &Path) -> Result<Self> {
        let folder = Folder::open(path)?;
        Ok(Self { record: Record::read(&folder)?, folder })
    }

    /// Takes in what a run that is still going has added. Its latest pictures may not be on disk yet.
    pub fn refresh(&mut self) -> Result<()> {
        self.record.catch_up(&self.folder)
    }

    /// What became of the findings of the run that this one started from.
    pub fn rechecks(&self) -> Vec<Rechecked> {
        self.record.rechecks.values().cloned().collect()
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn seed(&self) -> u64 {
        self.record.header.seed
    }

    pub fn report(&self) -> seedwalk_sdk::Report {
        self.record.report()
    }

    /// The profile that the run used, without its libraries and privileged options, and with `assignments` applied.
    pub fn profile(&self, assignments: &[String], registry: &mut Registry) -> Result<Profile> {
        Profile::stored(&self.record.header.profile, &self.path().join(PROFILE), assignments, registry)
    }

    /// Replays and shortens the findings that are not yet both checked and minimal, and adds the results to the journal.
    pub fn confirm(
        &mut self,
        profile: &Profile,
        registry: &mut Registry,
        status: &mut dyn FnMut(Status),
    ) -> Result<()> {
        self.record.findings.values().try_for_each(|finding| profile.require_detector(finding))?;
        let context = self.app()?.context(self.seed())?;
        let mut replayer = Replayer::open(profile, registry, context, &self.record.header.graph)?;
        let mut recorder = Recorder::reopen(self.folder.clone())?;
        confirm_all(&mut replayer, &mut recorder, &profile.settings.confirm, status).and(recorder.settle())?;
        self.record = Record::read(&self.folder)?;
        Ok(())
    }

    /// The folder's copy of the app.
    pub fn app(&self) -> Result<App> {
        let lost = || Error::BadInput(format!("{} no longer holds the app; name it with --app", self.path().display()));
        self.folder.app(&self.record.header).ok_or_else(lost)
    }
}
