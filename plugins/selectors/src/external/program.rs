//! A child process that answers each line with a line.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use seedwalk_sdk::{
    BadInput, Result,
    anyhow::{Context, bail, ensure},
    interrupted, progress,
};

const LONGEST_REPLY: u64 = 1 << 20;

/// How long the program has to finish, for example to save its model, once its input has ended.
const GRACE: Duration = Duration::from_secs(5);

const POLL: Duration = Duration::from_millis(200);

pub struct Program {
    name: String,
    child: Child,
    /// Dropping it closes the program's input.
    requests: Option<Sender<String>>,
    replies: Receiver<io::Result<String>>,
}

impl Program {
    pub fn start(name: &str, arguments: &[String]) -> Result<Self> {
        let mut command = Command::new(name);
        // Ctrl-C is for Seedwalk, which then ends the program in good order.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let spawned = command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.map_err(|error| BadInput(format!("`external` cannot run {name:?}: {error}")))?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).context("the program has no pipes")?;
        let ((requests, inbox), (outbox, replies)) = (mpsc::channel::<String>(), mpsc::channel());
        // Writing blocks too when a program does not read, so both directions are kept off the engine's thread.
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            inbox.iter().try_for_each(|request| {
                let mut reply = String::new();
                let sent = input.write_all((request + "\n").as_bytes());
                outbox
                    .send(sent.and_then(|()| output.by_ref().take(LONGEST_REPLY).read_line(&mut reply)).map(|_| reply))
            })
        });
        Ok(Self { name: name.to_owned(), child, requests: Some(requests), replies })
    }

    /// The program's reply, or `None` if the user interrupted the run first.
    pub fn ask(&mut self, request: String, patience: Duration) -> Result<Option<String>> {
        self.requests.as_ref().context("the program has ended")?.send(request)?;
        let asked = Instant::now();
        let reply = loop {
            match self.replies.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) if interrupted() => return Ok(None),
                Err(RecvTimeoutError::Timeout) if asked.elapsed() >= patience => {
                    bail!("{:?} gave no reply within {patience:?}; does it flush its output?", self.name)
                }
                Err(RecvTimeoutError::Timeout) if asked.elapsed() > GRACE => progress("Waiting for the selector"),
                Err(RecvTimeoutError::Timeout) => {}
                reply => break reply?,
            }
        };
        let line = match reply {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => String::new(),
            reply => reply.with_context(|| format!("cannot read the reply of {:?}", self.name))?,
        };
        if line.is_empty() {
            let status = self.end()?;
            bail!("{:?} ended without a reply ({status})", self.name);
        }
        ensure!((line.len() as u64) < LONGEST_REPLY, "the reply of {:?} is longer than 1 MiB", self.name);
        Ok(Some(line))
    }

    fn end(&mut self) -> io::Result<std::process::ExitStatus> {
        self.requests = None;
        let closed = Instant::now();
        while self.child.try_wait()?.is_none() && closed.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(5));
        }
        self.child.kill()?;
        self.child.wait()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        if let Err(error) = self.end() {
            seedwalk_sdk::log::warn!("cannot end {:?}: {error}", self.name);
        }
    }
}
