//! A child process with a scratch folder, which both end with their owner.

use std::collections::VecDeque;
use std::fs;
use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::guard::Guard;

/// A process whose folder grows past either of these is ended.
const SCRATCH_BYTES: u64 = 2 << 30;
const SCRATCH_FILES: u64 = 100_000;

const KEPT_LINES: usize = 60;
const LINE_BYTES: u64 = 2000;
const POLL: Duration = Duration::from_millis(5);

/// An empty private folder for one process.
pub struct Scratch {
    path: PathBuf,
    guard: Guard,
    /// The process's ends of two more pipes, and their numbers.
    pipes: Option<(PipeReader, PipeWriter, [i32; 2])>,
}

impl Scratch {
    /// Makes one in the system's temporary folder.
    pub fn new() -> Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("seedwalk-").tempdir().context("cannot make a temporary folder")?;
        let path = folder.path().canonicalize()?;
        let guard = Guard::new(&path).context("cannot start /bin/sh")?;
        let _ = folder.keep();
        Ok(Self { path, guard, pipes: None })
    }

    /// Its canonical path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Leaves a file for the process, in place of whatever an earlier one left under that name.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
        let path = self.path.join(name);
        let _ = fs::remove_dir_all(&path);
        fs::write(&path, content).with_context(|| format!("cannot write {}", path.display()))
    }

    /// Has the process inherit these ends of pipes. Returns their numbers in it.
    #[cfg(unix)]
    pub fn hand_down(&mut self, reader: PipeReader, writer: PipeWriter) -> Result<[i32; 2]> {
        use std::os::fd::AsRawFd;

        let numbers = [reader.as_raw_fd(), writer.as_raw_fd()];
        self.pipes = Some((reader, writer, numbers));
        Ok(numbers)
    }

    /// Only Unix can hand down pipes.
    #[cfg(not(unix))]
    pub fn hand_down(&mut self, _: PipeReader, _: PipeWriter) -> Result<[i32; 2]> {
        bail!("hosts can be granted or mocked only on Linux and macOS")
    }
}

/// A running program. Dropping it kills the program and all that it started, and removes its folder.
pub struct Process {
    /// The program's input, until it is taken.
    pub stdin: Option<ChildStdin>,
    /// The program's output, until it is taken.
    pub stdout: Option<ChildStdout>,
    scratch: PathBuf,
    shared: Arc<Mutex<Shared>>,
    listener: Option<JoinHandle<()>>,
}

struct Shared {
    child: Child,
    guard: Option<Guard>,
    messages: VecDeque<String>,
    overflowed: bool,
}

impl Shared {
    fn end(&mut self) -> io::Result<ExitStatus> {
        let _ = self.child.kill();
        // The child is reaped last, so that its id is still its own when the guard kills its group.
        self.guard = None;
        self.child.wait()
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Process {
    /// Starts a program in its folder, to be talked to through its input and output.
    pub fn spawn(mut command: Command, scratch: Scratch) -> Result<Self> {
        let (messages, stderr) = io::pipe()?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr);
        Self::start(command, scratch, messages, |_| ())
    }

    /// Runs a program to its end, showing `watch` each line that it prints. An error has its last lines.
    pub fn run(mut command: Command, scratch: Scratch, limit: Duration, watch: fn(&str)) -> Result<()> {
        let (messages, output) = io::pipe()?;
        command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output);
        let mut process = Self::start(command, scratch, messages, watch)?;
        let deadline = Instant::now() + limit;
        while lock(&process.shared).child.try_wait()?.is_none() {
            if seedwalk_sdk::interrupted() {
                bail!("interrupted");
            } else if Instant::now() > deadline {
                bail!("it did not finish within {} s", limit.as_secs());
            }
            thread::sleep(POLL);
        }
        let succeeded = lock(&process.shared).end()?.success();
        if succeeded { Ok(()) } else { bail!("{}", process.end()) }
    }

    fn start(mut command: Command, scratch: Scratch, messages: PipeReader, watch: fn(&str)) -> Result<Self> {
        let Scratch { path, mut guard, pipes } = scratch;
        #[cfg(unix)]
        if let Some((.., numbers)) = &pipes {
            super::limits::keep_open(&mut command, *numbers);
        }
        log::debug!("running {command:?}");
        let spawned = guard.spawn(command.current_dir(&path));
        let mut child = spawned.with_context(|| format!("cannot start {}", command.get_program().display()))?;
        let (stdin, stdout) = (child.stdin.take(), child.stdout.take());
        let shared = Shared { child, guard: Some(guard), messages: VecDeque::new(), overflowed: false };
        let shared = Arc::new(Mutex::new(shared));
        let (for_listener, for_meter, folder) = (Arc::downgrade(&shared), Arc::downgrade(&shared), path.clone());
        let listener = Some(thread::spawn(move || listen(messages, &for_listener, watch)));
        thread::spawn(move || meter(&folder, &for_meter));
        Ok(Self { stdin, stdout, scratch: path, shared, listener })
    }

    /// The operating system's id for it.
    pub fn id(&self) -> u32 {
        lock(&self.shared).child.id()
    }

    /// The folder that it may write to.
    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    /// Kills it, and keeps its files for a successor. They are gone once it has [ended](Self::end).
    pub fn salvage(&mut self) -> Result<Scratch> {
        let heir = Scratch::new()?;
        let mut shared = lock(&self.shared);
        if shared.guard.is_some() {
            let _ = shared.child.kill();
            fs::remove_dir(heir.path()).and_then(|()| fs::rename(&self.scratch, heir.path()))?;
            shared.end()?;
        }
        Ok(heir)
    }

    /// Kills it if it still runs. Returns how it ended, then the last lines of its error output.
    pub fn end(&mut self) -> String {
        let status = lock(&self.shared).end();
        // Outside the sandbox, a descendant may have left the group and still hold the pipe.
        let deadline = Instant::now() + Duration::from_secs(1);
        while self.listener.as_ref().is_some_and(|thread| !thread.is_finished()) && Instant::now() < deadline {
            thread::sleep(POLL);
        }
        self.listener = None;
        let shared = lock(&self.shared);
        let ending = match status {
            _ if shared.overflowed => {
                format!("ended for keeping over {} GiB or {SCRATCH_FILES} files", SCRATCH_BYTES >> 30)
            }
            Ok(status) => status.to_string(),
            Err(error) => error.to_string(),
        };
        shared.messages.iter().fold(ending, |text, line| text + "\n" + line)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = lock(&self.shared).end();
    }
}

/// Keeps the last lines of a program's messages, without the control characters that could drive a terminal.
fn listen(messages: PipeReader, shared: &Weak<Mutex<Shared>>, watch: fn(&str)) {
    let mut reader = BufReader::new(messages);
    let mut bytes = Vec::new();
    while reader.by_ref().take(LINE_BYTES).read_until(b'\n', &mut bytes).is_ok_and(|count| count > 0) {
        let Some(shared) = shared.upgrade() else { return };
        let line = String::from_utf8_lossy(&bytes).replace(|c: char| c.is_control() && c != '\t', " ");
        let line = line.trim_end();
        log::debug!("{line}");
        watch(line);
        let kept = &mut lock(&shared).messages;
        if kept.len() == KEPT_LINES {
            kept.pop_front();
        }
        kept.push_back(line.to_owned());
        bytes.clear();
    }
}

/// Ends a program that fills the disk. The kernel's limits cap only single files.
fn meter(folder: &Path, shared: &Weak<Mutex<Shared>>) {
    loop {
        thread::sleep(Duration::from_millis(500));
        let overflowed = overflows(folder);
        let Some(shared) = shared.upgrade() else { return };
        if overflowed {
            let mut shared = lock(&shared);
            shared.overflowed = true;
            let _ = shared.end();
            return;
        }
    }
}

fn overflows(folder: &Path) -> bool {
    let (mut bytes, mut files) = (0, 0);
    let mut pending = vec![folder.to_owned()];
    while let Some(folder) = pending.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let Ok(metadata) = entry.metadata() else { continue };
            if metadata.is_dir() {
                pending.push(entry.path());
            }
            bytes += metadata.len();
            files += 1;
            if bytes > SCRATCH_BYTES || files > SCRATCH_FILES {
                return true;
            }
        }
    }
    false
}
