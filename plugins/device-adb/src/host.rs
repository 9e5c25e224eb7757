//! What the plugin needs of this computer.

use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, bail, ensure};

/// An environment variable, unless it is empty.
pub fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

/// Waits, unless the user has asked to stop.
pub fn pause(time: Duration) -> Result<()> {
    ensure!(!seedwalk_sdk::interrupted(), "interrupted");
    thread::sleep(time);
    Ok(())
}

/// Runs a program to its end. The error of one that fails is the last line that it complained with.
pub fn run(command: &mut Command, limit: Duration) -> Result<()> {
    // A pipe would stay open in a server that the program leaves behind.
    let mut errors = tempfile::tempfile()?;
    let name = command.get_program().display().to_string();
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(errors.try_clone()?);
    let mut child = command.spawn().with_context(|| format!("cannot run {name}"))?;
    let deadline = Instant::now() + limit;
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        } else if Instant::now() >= deadline || pause(Duration::from_millis(20)).is_err() {
            child.kill().and_then(|()| child.wait())?;
            bail!("{name} did not finish in {} s", limit.as_secs());
        }
    };
    let mut bytes = Vec::new();
    errors.rewind().and_then(|()| errors.read_to_end(&mut bytes))?;
    let text = String::from_utf8_lossy(&bytes);
    ensure!(status.success(), "{name} failed: {}", text.trim().lines().last().unwrap_or("it did not say why"));
    Ok(())
}
