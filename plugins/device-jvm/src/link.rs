//! The pipes to one JVM. Each message is a big-endian length and that many bytes.

use std::io::{self, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use crate::network::Relay;
use crate::sandbox::{Process, Scratch};

/// The largest screenshot fits. The app shares the JVM, so nothing that comes from it is trusted.
const MAX_MESSAGE: u32 = 4096 * 4096 * 4 + 4;

/// The host ends a hung app by itself. This is for a JVM that has stopped altogether.
const SILENCE_LIMIT: Duration = Duration::from_secs(90);

/// The engine takes a plugin that says nothing for a minute to be hung.
const SIGN_OF_LIFE: Duration = Duration::from_secs(20);

const POLL: Duration = Duration::from_millis(100);

/// A running host.
pub(crate) struct Link {
    process: Process,
    requests: ChildStdin,
    replies: Receiver<Vec<u8>>,
    pub relay: Relay,
}

impl Link {
    pub fn new(mut process: Process, relay: Relay) -> Result<Self> {
        let requests = process.stdin.take().context("the JVM has no input")?;
        let output = process.stdout.take().context("the JVM has no output")?;
        widen(&output);
        let mut output = BufReader::with_capacity(1 << 16, output);
        let (sender, replies) = mpsc::sync_channel(1);
        thread::spawn(move || while read_message(&mut output).is_ok_and(|message| sender.send(message).is_ok()) {});
        Ok(Self { process, requests, replies, relay })
    }

    /// Sends a request and waits for its reply. After an error the JVM is of no more use.
    pub fn call(&mut self, request: &[u8]) -> Result<Vec<u8>> {
        let length = u32::try_from(request.len())?.to_be_bytes();
        self.requests.write_all(&[&length, request].concat()).context("it has ended")?;
        let start = Instant::now();
        let mut next_sign = SIGN_OF_LIFE;
        loop {
            match self.replies.recv_timeout(POLL) {
                Ok(reply) => return Ok(reply),
                Err(RecvTimeoutError::Disconnected) => bail!("it has ended"),
                Err(RecvTimeoutError::Timeout) if seedwalk_sdk::interrupted() => bail!("interrupted"),
                Err(RecvTimeoutError::Timeout) if start.elapsed() > SILENCE_LIMIT => bail!("it stopped answering"),
                Err(RecvTimeoutError::Timeout) if start.elapsed() > next_sign => {
                    seedwalk_sdk::progress("Waiting for the app");
                    next_sign += SIGN_OF_LIFE;
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// Ends the JVM. Returns its folder, and how it ended followed by the last lines of its error output.
    pub fn end(&mut self) -> Result<(Scratch, String)> {
        Ok((self.process.salvage()?, self.process.end()))
    }
}

/// Lets a screenshot through the pipe in one piece. Where that is refused, it only takes longer.
#[cfg(target_os = "linux")]
fn widen(pipe: &ChildStdout) {
    use std::os::fd::AsRawFd;
    // SAFETY: the descriptor is open, and the call takes no pointers.
    unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETPIPE_SZ, 1 << 20) };
}

#[cfg(not(target_os = "linux"))]
fn widen(_: &ChildStdout) {}

fn read_message(output: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    output.read_exact(&mut length)?;
    let length = u32::from_be_bytes(length);
    if length > MAX_MESSAGE {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let mut message = vec![0; length as usize];
    output.read_exact(&mut message)?;
    Ok(message)
}
