//! A run's folder.

mod journal;
mod pictures;

use std::{
    fs, io,
    path::{Component, Path, PathBuf},
};

pub(crate) use journal::{Entry, FORMAT, Header, Journal, Judgement, Raised, StoredScreen, read as read_journal};
pub(crate) use pictures::{Pictures, write as write_picture};

use crate::{Error, Result};

pub const JOURNAL: &str = "journal.jsonl";
pub const PROFILE: &str = "profile.toml";

/// Where a new run goes.
#[derive(Clone, Debug)]
pub enum Destination {
    /// This folder, which must be new or empty.
    Exactly(PathBuf),
    /// This path, or the first that is free of `PATH-2`, `PATH-3` and so on.
    Beside(PathBuf),
}

impl Destination {
    /// Fails now if [`Destination::claim`] is bound to fail later.
    pub(crate) fn check(&self) -> Result<()> {
        let Self::Exactly(path) = self else { return Ok(()) };
        let obstacle = match fs::read_dir(path).map(|mut entries| entries.next().is_none()) {
            Ok(true) => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            Ok(false) if path.join(JOURNAL).exists() => "already holds a run".to_owned(),
            Ok(false) => "is not empty".to_owned(),
            Err(error) => format!("cannot be the output folder ({error})"),
        };
        Err(Error::BadInput(format!("{} {obstacle}; give --out a new or empty folder", path.display())))
    }

    /// Creates the folder.
    pub fn claim(&self) -> Result<PathBuf> {
        self.check()?;
        let refuse = |path: &Path, error| {
            Error::BadInput(format!("cannot create {}: {error}; choose another --out", path.display()))
        };
        match self {
            Self::Exactly(path) => fs::create_dir_all(path).map(|()| path.clone()).map_err(|error| refuse(path, error)),
            Self::Beside(stem) => {
                stem.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| refuse(stem, error))?;
                let numbered = (2..).map(|number| PathBuf::from(format!("{}-{number}", stem.display())));
                let mut attempts =
                    std::iter::once(stem.clone()).chain(numbered).map(|path| (fs::create_dir(&path), path));
                let free = attempts
                    .find(|(made, _)| !made.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists));
                let (made, path) = free.expect("the numbers never end");
                made.map(|()| path).map_err(|error| refuse(stem, error))
            }
        }
    }
}

/// The folder of one run.
#[derive(Clone, Debug)]
pub(crate) struct Folder(PathBuf);

impl Folder {
    /// A folder that was just claimed.
    pub fn at(path: &Path) -> Self {
        Self(path.to_owned())
    }

    /// Opens a folder that may come from a stranger. It must hold no links, which could lead reads and writes outside.
    pub fn open(path: &Path) -> Result<Self> {
        if !path.join(JOURNAL).is_file() {
            let problem = if path.exists() {
                format!("is not a run's folder: it has no {JOURNAL}")
            } else {
                "does not exist".to_owned()
            };
            return Err(Error::BadInput(format!("{} {problem}", path.display())));
        }
        for entry in walkdir::WalkDir::new(path).min_depth(1) {
            let entry = entry.map_err(|error| Error::reading(path)(error.into()))?;
            if !entry.file_type().is_file() && !entry.file_type().is_dir() {
                let odd = entry.path().display();
                return Err(Error::BadInput(format!(
                    "{odd} is a link or a device, which no run's folder has; remove it"
                )));
            }
        }
        Ok(Self(path.to_owned()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The file that a journal calls `name`, if it exists and is inside the folder.
    pub fn file(&self, name: &str) -> Option<PathBuf> {
        let inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        Some(self.0.join(name)).filter(|path| inside && !name.is_empty() && path.exists())
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.0.join(name);
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&path, bytes))
            .map_err(Error::writing(&path))
    }

    /// Copies a file, or the files directly in a folder, under `stem` with the original's extension. Returns the name.
    pub fn keep(&self, source: &Path, stem: &str) -> Result<String> {
        let extension = source.extension().filter(|_| source.is_file());
        let name =
            extension.map_or_else(|| stem.to_owned(), |extension| format!("{stem}.{}", extension.to_string_lossy()));
        let target = self.0.join(&name);
        let copy = || -> io::Result<()> {
            if source.is_file() {
                return fs::copy(source, &target).map(drop);
            }
            fs::create_dir(&target)?;
            for entry in fs::read_dir(source)? {
                let entry = entry?;
                if entry.path().is_file() {
                    fs::copy(entry.path(), target.join(entry.file_name()))?;
                }
            }
            Ok(())
        };
        copy().map_err(Error::writing(&target))?;
        Ok(name)
    }
}
