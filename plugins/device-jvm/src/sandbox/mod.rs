//! Runs other programs so that they cannot outlive this one, and confines those that touch an app.

#[cfg(target_os = "linux")]
mod files;
mod guard;
#[cfg(unix)]
mod limits;
#[cfg(any(target_os = "macos", test))]
mod macos;
mod process;
#[cfg(target_os = "linux")]
mod syscalls;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
pub use process::{Process, Scratch};
use seedwalk_sdk::BadInput;

/// What the user adds to a command to run an app unconfined.
pub const WAIVER: &str = "--set device.sandbox=false";

/// Whether an app is confined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sandbox {
    /// The app sees only the runtime and a folder of its own.
    On,
    /// The app has the user's files, environment and network.
    Waived,
}

/// The files that a confined program may use, besides the system's shared libraries. All paths are canonical.
#[derive(Clone, Debug, Default)]
pub struct Access {
    /// Files and folders to read and run.
    pub read: Vec<PathBuf>,
    /// Folders to read and change.
    pub write: Vec<PathBuf>,
}

impl Sandbox {
    /// A command that will run `program` with no more than `access`.
    pub fn command(self, program: &Path, access: &Access) -> Result<Command> {
        let mut command = match self {
            Self::On => confined(program, access)?,
            Self::Waived => Command::new(program),
        };
        // The JVM encodes file names as the locale says, and Android's are UTF-8.
        command.env("LC_ALL", "C.UTF-8");
        Ok(command)
    }

    /// Fails, with what to do, if this system cannot provide the sandbox.
    pub fn check(self) -> Result<()> {
        self.command(Path::new("java"), &Access::default()).map(drop)
    }
}

fn refusal(reason: &str) -> anyhow::Error {
    BadInput(format!(
        "cannot sandbox the app: {reason}. Use --device adb, or, only for an app that you trust with your files \
         and network, add {WAIVER}"
    ))
    .into()
}

#[cfg(target_os = "linux")]
fn confined(program: &Path, access: &Access) -> Result<Command> {
    use std::os::unix::process::CommandExt;

    let rules =
        files::Rules::new(access)?.ok_or_else(|| refusal("this kernel lacks Landlock (Linux 5.13 or later)"))?;
    let mut filters = syscalls::Filters::new()?;
    let mut command = Command::new(program);
    limits::apply(&mut command);
    // SAFETY: between fork and exec, the closure only makes system calls on memory that was allocated before.
    unsafe {
        command.pre_exec(move || {
            limits::drop_privileges()?;
            rules.enforce()?;
            filters.enforce()
        });
    }
    Ok(command)
}

#[cfg(target_os = "macos")]
fn confined(program: &Path, access: &Access) -> Result<Command> {
    if !Path::new(macos::SANDBOX_EXEC).exists() {
        return Err(refusal("this macOS lacks sandbox-exec"));
    }
    let mut command = macos::command(program, access);
    limits::apply(&mut command);
    Ok(command)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn confined(_: &Path, _: &Access) -> Result<Command> {
    Err(refusal("only Linux and macOS have a sandbox"))
}
