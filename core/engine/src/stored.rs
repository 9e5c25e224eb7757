//! A run that was stored earlier, perhaps by a stranger.

use std::path::Path;

use crate::{
    App, Error, Profile, Registry, Result,
    folder::{Folder, PROFILE},
    record::Record,
};

pub struct StoredRun {
    folder: Folder,
    pub(crate) record: Record,
}

impl StoredRun {
    pub fn open(path: &Path) -> Result<Self> {
        let folder = Folder::open(path)?;
        Ok(Self { record: Record::read(&folder)?, folder })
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

    /// The folder's copy of the app.
    pub fn app(&self) -> Result<App> {
        let header = &self.record.header;
        let lost = || Error::BadInput(format!("{} no longer holds the app; name it with --app", self.path().display()));
        let mapping = header.mapping.as_deref().and_then(|name| self.folder.file(name));
        Ok(App { path: self.folder.file(&header.app).ok_or_else(lost)?, mapping })
    }
}
