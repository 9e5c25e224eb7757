//! The journal: a run's one record, an entry a line.

use std::{
    fs::{File, TryLockError},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Take, Write},
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

use super::{Entry, FORMAT, Folder, JOURNAL};
use crate::{Error, Result};

/// The longest line is the start, which takes about 130 bytes for each of the app's methods.
const LONGEST_LINE: u64 = 256 << 20;
/// A process that was killed holds its lock until the system has cleared it away.
const LOCK_PATIENCE: Duration = Duration::from_secs(2);

pub struct Journal {
    path: PathBuf,
    file: File,
    pending: Vec<u8>,
    /// Once entries are lost, later ones would not follow from those before, even if the disk has room again.
    failure: Option<Error>,
}

impl Journal {
    pub fn create(folder: &Folder) -> Result<Self> {
        let path = folder.path().join(JOURNAL);
        let file = File::create_new(&path).map_err(Error::writing(&path))?;
        Self::locked(path, file)
    }

    /// Opens a stored run's journal to add to it.
    pub fn reopen(folder: &Folder) -> Result<Self> {
        let path = folder.path().join(JOURNAL);
        let file = File::options().append(true).open(&path).map_err(Error::writing(&path))?;
        Self::locked(path, file)
    }

    /// A file system that has no locks is no reason to refuse a run.
    fn locked(path: PathBuf, file: File) -> Result<Self> {
        let began = Instant::now();
        while matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            if began.elapsed() > LOCK_PATIENCE {
                return Err(Error::BadInput(format!("{} is being written by another command", path.display())));
            }
            thread::sleep(LOCK_PATIENCE / 100);
        }
        Ok(Self { path, file, pending: Vec::new(), failure: None })
    }

    /// Drops what follows the last whole line.
    pub fn cut(&mut self, end: Cursor) -> Result<()> {
        self.file.set_len(end.bytes).map_err(Error::writing(&self.path))
    }

    /// Returns where the entry starts, for [`Journal::retract`].
    pub fn push(&mut self, entry: &Entry) -> Result<usize> {
        let start = self.pending.len();
        let written = serde_json::to_writer(&mut self.pending, entry).inspect_err(|_| self.retract(start));
        written.map_err(|error| Error::writing(&self.path)(error.into()))?;
        self.pending.push(b'\n');
        Ok(start)
    }

    pub fn retract(&mut self, start: usize) {
        self.pending.truncate(start);
    }

    /// Hands the pushed entries to the system, where they survive the process.
    pub fn flush(&mut self) -> Result<()> {
        if self.failure.is_none() {
            self.failure = self.file.write_all(&self.pending).map_err(Error::writing(&self.path)).err();
        }
        self.pending.clear();
        self.failure.clone().map_or(Ok(()), Err)
    }

    pub fn sync(&mut self) -> Result<()> {
        self.flush()?;
        self.file.sync_data().map_err(Error::writing(&self.path))
    }
}

/// A place between two lines.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub bytes: u64,
    lines: u64,
}

/// Reads whole lines. A last line that was cut short, as by a kill or a full disk, is left out.
pub struct Reader {
    path: PathBuf,
    file: Take<BufReader<File>>,
    line: Vec<u8>,
    pub cursor: Cursor,
}

impl Reader {
    pub fn open(folder: &Folder, cursor: Cursor, end: Option<Cursor>) -> Result<Self> {
        let path = folder.path().join(JOURNAL);
        let open = || -> io::Result<_> {
            let mut file = File::open(&path)?;
            file.seek(SeekFrom::Start(cursor.bytes))?;
            Ok(BufReader::with_capacity(1 << 16, file).take(end.map_or(u64::MAX, |end| end.bytes - cursor.bytes)))
        };
        Ok(Self { file: open().map_err(Error::reading(&path))?, path, line: Vec::new(), cursor })
    }

    pub fn next(&mut self) -> Result<Option<Entry>> {
        self.line.clear();
        let read = self.file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut self.line);
        let length = read.map_err(Error::reading(&self.path))? as u64;
        let is_first = self.cursor.lines == 0;
        if length == 0 || (self.line.last() != Some(&b'\n') && length < LONGEST_LINE && !is_first) {
            return Ok(None);
        }
        self.cursor = Cursor { bytes: self.cursor.bytes + length, lines: self.cursor.lines + 1 };
        if length == LONGEST_LINE {
            return Err(self.damaged("a line is over 256 MiB long"));
        }
        let entry = serde_json::from_slice(&self.line).map_err(|error| self.damaged(&error.to_string()))?;
        match entry {
            Entry::Format(FORMAT) if is_first && self.line.ends_with(b"\n") => Ok(Some(entry)),
            Entry::Format(newer) if newer > FORMAT => Err(Error::BadInput(format!(
                "{} has format {newer}, which needs a newer Seedwalk",
                self.path.display()
            ))),
            _ if is_first => Err(self.damaged("it does not start with its format")),
            _ => Ok(Some(entry)),
        }
    }

    /// The error for the line that was read last.
    pub fn damaged(&self, why: &str) -> Error {
        // A parser's message may quote a text of any length.
        Error::BadInput(format!("{}:{}: the journal is damaged: {why:.200}", self.path.display(), self.cursor.lines))
    }
}
