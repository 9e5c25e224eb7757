//! The journal: a run's one record, an entry a line. `docs/run-folder.md` describes the format.

use std::{
    fs::{self, File, TryLockError},
    io::{BufRead, BufReader, Write},
    path::PathBuf,
};

use seedwalk_sdk::{
    Alert, Facts, Fragment, Installation, Move, Node, RunOutcome, ScreenId, Seconds, SeedGraph, Step, Text, Verdict,
    Window,
};
use serde::{Deserialize, Serialize};

use super::{Folder, JOURNAL};
use crate::{Error, Result};

pub const FORMAT: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Entry {
    /// Always the first line, and the same in every format.
    Format(u32),
    Start(Box<Header>),
    /// A screen, before the first entry that refers to it.
    Screen(StoredScreen),
    /// The screenshot of the screen that an earlier step led to.
    Picture {
        step: u64,
        file: String,
    },
    Step(Step),
    /// The first alert of a finding, after its step.
    Finding(Raised),
    /// A later alert of a finding.
    Again {
        id: String,
        step: u64,
    },
    Verdict(Judgement),
    /// A path that was seen to lead to a page from a fresh install.
    Way {
        page: Text,
        path: Vec<Move>,
    },
    End {
        outcome: RunOutcome,
        error: Option<String>,
        seconds: Seconds,
    },
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Header {
    /// The version of Seedwalk.
    pub version: String,
    pub profile: String,
    pub device: String,
    pub seed: u64,
    /// The names of the copies in the folder.
    pub app: String,
    pub mapping: Option<String>,
    pub setup_seconds: f64,
    pub installation: Installation,
    pub graph: SeedGraph,
}

/// Screens differ in few nodes, so each distinct node is stored once, and numbered in the order of storing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredScreen {
    pub id: ScreenId,
    pub facts: Facts,
    pub fragments: Vec<Fragment>,
    pub windows: Vec<Window>,
    pub new_nodes: Vec<Node>,
    pub nodes: Vec<u32>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Raised {
    pub id: String,
    pub detector: String,
    pub step: u64,
    pub alert: Alert,
    pub files: Vec<String>,
    pub screenshot: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Judgement {
    pub id: String,
    pub verdict: Verdict,
    pub replays: u32,
    pub reproduced: u32,
    pub minimal: bool,
    pub path: Vec<Move>,
}

pub struct Journal {
    path: PathBuf,
    file: File,
    pending: Vec<u8>,
}

impl Journal {
    pub fn create(folder: &Folder) -> Result<Self> {
        let path = folder.path().join(JOURNAL);
        let file = File::create_new(&path).map_err(Error::writing(&path))?;
        Self::locked(path, file)
    }

    /// Opens a stored run's journal to add to it, and drops a last line that was cut short.
    pub fn reopen(folder: &Folder) -> Result<Self> {
        let path = folder.path().join(JOURNAL);
        let file = File::options().append(true).open(&path).map_err(Error::writing(&path))?;
        let journal = Self::locked(path, file)?;
        let bytes = fs::read(&journal.path).map_err(Error::reading(&journal.path))?;
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        journal.file.set_len(whole as u64).map_err(Error::writing(&journal.path))?;
        Ok(journal)
    }

    /// A file system that has no locks is no reason to refuse a run.
    fn locked(path: PathBuf, file: File) -> Result<Self> {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                Err(Error::BadInput(format!("{} is being written by another command", path.display())))
            }
            _ => Ok(Self { path, file, pending: Vec::new() }),
        }
    }

    pub fn push(&mut self, entry: &Entry) -> Result<()> {
        serde_json::to_writer(&mut self.pending, entry).map_err(|error| Error::writing(&self.path)(error.into()))?;
        self.pending.push(b'\n');
        Ok(())
    }

    /// Hands the pushed entries to the system, where they survive the process.
    pub fn flush(&mut self) -> Result<()> {
        let written = self.file.write_all(&self.pending).map_err(Error::writing(&self.path));
        self.pending.clear();
        written
    }
}

/// Reads every whole line. A last line that was cut short, as by a kill or a full disk, is left out.
pub fn read(folder: &Folder, mut apply: impl FnMut(Entry) -> Result<(), String>) -> Result<()> {
    let path = folder.path().join(JOURNAL);
    let mut reader = BufReader::new(File::open(&path).map_err(Error::reading(&path))?);
    let mut line = Vec::new();
    for number in 1.. {
        line.clear();
        reader.read_until(b'\n', &mut line).map_err(Error::reading(&path))?;
        let damaged =
            |why: String| Error::BadInput(format!("{}:{number}: the journal is damaged: {why}", path.display()));
        if line.last() != Some(&b'\n') {
            return if number > 2 { Ok(()) } else { Err(damaged("it ends before the run starts".to_owned())) };
        }
        match serde_json::from_slice(&line).map_err(|error| damaged(error.to_string()))? {
            Entry::Format(FORMAT) => {}
            Entry::Format(other) => {
                let folder = folder.path().display();
                return Err(Error::BadInput(format!("{folder} has format {other}, which needs a newer Seedwalk")));
            }
            entry => apply(entry).map_err(damaged)?,
        }
    }
    Ok(())
}
