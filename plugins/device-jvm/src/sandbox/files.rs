//! Landlock: which files a confined process can open.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};

use anyhow::Result;
use landlock::{
    ABI, Access as _, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, make_bitflags,
    path_beneath_rules,
};

use super::Access;
use super::limits::checked;

/// Older kernels enforce the part that they know, and the system call filter covers the rest.
const NEWEST: ABI = ABI::V6;

/// The dynamic linker, the C library and their data. Those that a system lacks are left out.
const SYSTEM: &[&str] = &[
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/etc/ld.so.cache",
    "/nix/store",
    "/gnu/store",
    "/home/linuxbrew/.linuxbrew/Cellar",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/sys/devices/system/cpu",
];

/// A ruleset that is ready to be enforced in a child.
pub struct Rules(OwnedFd);

impl Rules {
    /// `None` if the kernel has no Landlock.
    pub fn new(access: &Access) -> Result<Option<Self>> {
        // No links, pipes or devices: whatever reads or clears these folders later meets only plain files.
        let write = make_bitflags!(AccessFs::{
            ReadFile | ReadDir | WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer
        });
        let ruleset = Ruleset::default()
            .handle_access(AccessFs::from_all(NEWEST))?
            .handle_access(AccessNet::from_all(NEWEST))?
            .scope(Scope::from_all(NEWEST))?
            .create()?
            .add_rules(path_beneath_rules(SYSTEM, AccessFs::from_read(NEWEST)))?
            .add_rules(path_beneath_rules(&access.read, AccessFs::from_read(NEWEST)))?
            .add_rules(path_beneath_rules(["/dev/null"], write))?
            .add_rules(path_beneath_rules(&access.write, write))?;
        Ok(Option::<OwnedFd>::from(ruleset).map(Self))
    }

    /// Confines the calling thread and all that it becomes. Safe between fork and exec.
    pub fn enforce(&self) -> io::Result<()> {
        // SAFETY: the call takes no pointers.
        checked(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, self.0.as_raw_fd(), 0) })
    }
}
