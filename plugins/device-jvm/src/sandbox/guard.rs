//! Ends a child's process group and removes its scratch folder, also when this program is killed.
//!
//! The guard is a shell that waits for a pipe from this process to close. Linux's parent-death signal would not do:
//! it fires when the spawning *thread* ends, a child can shed it, and it cleans nothing up.

use std::io;
use std::path::Path;
use std::process::{Child, Command};

#[cfg(unix)]
pub struct Guard(Child);

#[cfg(unix)]
impl Guard {
    /// The second attempt at removal is for files that the child was still making as it died.
    const SCRIPT: &str = r#"trap '' HUP INT TERM
read -r group && { read -r _; kill -s KILL -- "-$group"; }
rm -rf -- "$1" || { sleep 1; chmod -R u+rwx -- "$1"; rm -rf -- "$1"; }"#;

    pub fn new(scratch: &Path) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", Self::SCRIPT, "guard"]).arg(scratch).current_dir("/");
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // A group of its own keeps it out of reach of whatever kills this program's group.
        shell.process_group(0).spawn().map(Self)
    }

    /// Starts the child in a process group of its own, and watches over that.
    pub fn spawn(&mut self, command: &mut Command) -> io::Result<Child> {
        use std::io::Write;
        use std::os::unix::process::CommandExt;

        let mut child = command.process_group(0).spawn()?;
        let pipe = self.0.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        if let Err(error) = pipe.write_all(format!("{}\n", child.id()).as_bytes()) {
            let _ = child.kill();
            let _ = child.wait();
            return Err(error);
        }
        Ok(child)
    }
}

#[cfg(unix)]
impl Drop for Guard {
    fn drop(&mut self) {
        // Waiting closes the pipe first, which sets the guard to work.
        let _ = self.0.wait();
    }
}

/// Without process groups, a child is ended only by its owner.
#[cfg(not(unix))]
pub struct Guard(std::path::PathBuf);

#[cfg(not(unix))]
impl Guard {
    pub fn new(scratch: &Path) -> io::Result<Self> {
        Ok(Self(scratch.to_owned()))
    }

    pub fn spawn(&mut self, command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }
}

#[cfg(not(unix))]
impl Drop for Guard {
    fn drop(&mut self) {
        let _ = std::fs::remove_dir_all(&self.0);
    }
}
