//! What a confined process inherits: no environment, no open files, no privileges, and capped resources.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

const GIB: libc::rlim_t = 1 << 30;

/// The largest file, and the most open files.
const FILE_BYTES: libc::rlim_t = GIB;
const OPEN_FILES: libc::rlim_t = 4096;

/// All writable memory: the Java heap, bitmaps and other native memory, and the threads' stacks.
#[cfg(target_os = "linux")]
const MEMORY_BYTES: libc::rlim_t = 4 * GIB;

pub fn apply(command: &mut Command) {
    command.env_clear();
    // SAFETY: between fork and exec, the closure only makes system calls.
    unsafe {
        command.pre_exec(|| {
            close_inherited_files()?;
            lower_limits()
        });
    }
}

/// Exempts descriptors from being closed. It must come after [`apply`].
pub fn keep_open(command: &mut Command, descriptors: [i32; 2]) {
    // SAFETY: between fork and exec, the closure only makes system calls, which take no pointers.
    unsafe {
        command.pre_exec(move || descriptors.iter().try_for_each(|&fd| checked(libc::fcntl(fd, libc::F_SETFD, 0))));
    }
}

fn lower_limits() -> io::Result<()> {
    let limits = [
        (libc::RLIMIT_CORE, 0),
        (libc::RLIMIT_FSIZE, FILE_BYTES),
        (libc::RLIMIT_NOFILE, OPEN_FILES),
        #[cfg(target_os = "linux")]
        (libc::RLIMIT_DATA, MEMORY_BYTES),
    ];
    for (resource, most) in limits {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: the pointer is to a live value of the right type.
        checked(unsafe { libc::getrlimit(resource, &mut limit) })?;
        limit.rlim_max = limit.rlim_max.min(most);
        limit.rlim_cur = limit.rlim_max;
        // SAFETY: as above.
        checked(unsafe { libc::setrlimit(resource, &limit) })?;
    }
    Ok(())
}

/// Whoever started this program may have left it files or sockets, which no sandbox would check again.
#[cfg(target_os = "linux")]
fn close_inherited_files() -> io::Result<()> {
    // SAFETY: the call takes no pointers, and only marks descriptors to be closed by exec.
    checked(unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) })
}

#[cfg(not(target_os = "linux"))]
fn close_inherited_files() -> io::Result<()> {
    // SAFETY: the calls take no pointers, and fail harmlessly on a descriptor that is not open.
    unsafe {
        for descriptor in 3..libc::getdtablesize().min(1 << 16) {
            libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
        }
    }
    Ok(())
}

/// Gives up root's capabilities, if it has them, and any way to gain more.
#[cfg(target_os = "linux")]
pub fn drop_privileges() -> io::Result<()> {
    const VERSION_3: u32 = 0x2008_0522;
    let header = [VERSION_3, 0];
    let no_capabilities = [0u32; 6];
    // SAFETY: the arrays have the layouts of the header and of the two data records that version 3 takes.
    checked(unsafe { libc::syscall(libc::SYS_capset, header.as_ptr(), no_capabilities.as_ptr()) })?;
    // SAFETY: the call takes no pointers.
    checked(unsafe { libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) })
}

/// Turns a system call's result into the error that it left.
pub fn checked(result: impl Into<i64>) -> io::Result<()> {
    if result.into() == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
