//! seccomp: which system calls a confined process can make. It covers what Landlock does not: metadata, sockets,
//! other processes, and every kernel interface that a JVM has no use for.

use std::collections::BTreeMap;
use std::io;

use anyhow::Result;
use libc::c_long;
use seccompiler::SeccompCmpArgLen::Dword;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq};
use seccompiler::{BpfProgram, SeccompAction, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule};

use super::limits::checked;

/// Stands in the filters for the child's process id, which is not known before the fork.
const OWN_PID: u32 = 0x7eed_ba1c;

/// Calls that reach only the process itself, or files that Landlock has let it open.
#[rustfmt::skip]
const HARMLESS: &[c_long] = {
    use libc::*;
    &[
        // Memory.
        SYS_brk, SYS_mmap, SYS_mprotect, SYS_munmap, SYS_mremap, SYS_madvise, SYS_mincore, SYS_msync, SYS_membarrier,
        // Threads, signals and time.
        SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity,
        SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait,
        SYS_sigaltstack, SYS_restart_syscall, SYS_nanosleep, SYS_clock_nanosleep, SYS_clock_gettime,
        SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_getrusage, SYS_exit, SYS_exit_group,
        // The launcher's own start. What it runs is as confined as it was.
        SYS_execve,
        // Identity.
        SYS_getpid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getcpu, SYS_getpriority,
        SYS_uname, SYS_sysinfo, SYS_getrandom,
        // Files.
        SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_pwrite64, SYS_lseek, SYS_close, SYS_dup,
        SYS_dup3, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
        SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_unlinkat,
        SYS_renameat2, SYS_ftruncate, SYS_copy_file_range, SYS_umask,
        // Waiting on descriptors.
        SYS_pipe2, SYS_eventfd2, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_ppoll, SYS_pselect6,
        // Sockets that can never be connected.
        SYS_getsockname, SYS_getpeername, SYS_getsockopt, SYS_setsockopt, SYS_shutdown, SYS_recvfrom,
        #[cfg(target_arch = "x86_64")] SYS_access,
        #[cfg(target_arch = "x86_64")] SYS_arch_prctl,
        #[cfg(target_arch = "x86_64")] SYS_dup2,
        #[cfg(target_arch = "x86_64")] SYS_epoll_create,
        #[cfg(target_arch = "x86_64")] SYS_epoll_wait,
        #[cfg(target_arch = "x86_64")] SYS_getrlimit,
        #[cfg(target_arch = "x86_64")] SYS_lstat,
        #[cfg(target_arch = "x86_64")] SYS_mkdir,
        #[cfg(target_arch = "x86_64")] SYS_pipe,
        #[cfg(target_arch = "x86_64")] SYS_poll,
        #[cfg(target_arch = "x86_64")] SYS_readlink,
        #[cfg(target_arch = "x86_64")] SYS_rename,
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))] SYS_renameat,
        #[cfg(target_arch = "x86_64")] SYS_rmdir,
        #[cfg(target_arch = "x86_64")] SYS_sendfile,
        #[cfg(target_arch = "x86_64")] SYS_stat,
        #[cfg(target_arch = "x86_64")] SYS_time,
        #[cfg(target_arch = "x86_64")] SYS_unlink,
    ]
};

/// These fail as they do in airplane mode, for Unix sockets too.
const OFFLINE: &[c_long] =
    &[libc::SYS_connect, libc::SYS_bind, libc::SYS_listen, libc::SYS_sendto, libc::SYS_sendmsg, libc::SYS_sendmmsg];

/// Changes of mode, owner and times. A filter cannot see whose file is meant, and apps check that these succeed on
/// their own files, so they report success and do nothing.
#[rustfmt::skip]
const IGNORED: &[c_long] = {
    use libc::*;
    &[
        SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat,
        // Harmless, but slow, and the app's files need not survive a power cut.
        SYS_fsync, SYS_fdatasync,
        #[cfg(target_arch = "x86_64")] SYS_chmod,
        #[cfg(target_arch = "x86_64")] SYS_chown,
        #[cfg(target_arch = "x86_64")] SYS_futimesat,
        #[cfg(target_arch = "x86_64")] SYS_lchown,
        #[cfg(target_arch = "x86_64")] SYS_utime,
        #[cfg(target_arch = "x86_64")] SYS_utimes,
    ]
};

type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

/// Filters that are ready to be enforced in a child.
pub struct Filters([BpfProgram; 3]);

impl Filters {
    pub fn new() -> Result<Self> {
        let mut allowed = with_arguments()?;
        // The kernel takes the strictest answer of all filters, so this one must pass what the others answer.
        allowed.extend(any_use(&[HARMLESS, OFFLINE, IGNORED].concat()));
        Ok(Self([
            compile(any_use(OFFLINE), SeccompAction::Errno(libc::ENETUNREACH as u32), SeccompAction::Allow)?,
            compile(any_use(IGNORED), SeccompAction::Errno(0), SeccompAction::Allow)?,
            // "Not implemented" makes the C library fall back from newer calls, such as clone3, to those listed.
            compile(allowed, SeccompAction::Allow, SeccompAction::Errno(libc::ENOSYS as u32))?,
        ]))
    }

    /// Confines the calling thread and all that it becomes. Safe between fork and exec.
    pub fn enforce(&mut self) -> io::Result<()> {
        for program in &mut self.0 {
            for instruction in program.iter_mut().filter(|instruction| instruction.k == OWN_PID) {
                instruction.k = std::process::id();
            }
            let header = libc::sock_fprog { len: program.len() as u16, filter: program.as_mut_ptr().cast() };
            // SAFETY: the header points to `len` instructions, which have the kernel's layout and outlive the call.
            checked(unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, 0, &header) })?;
        }
        Ok(())
    }
}

/// Calls that are allowed only with some arguments.
fn with_arguments() -> Result<Rules> {
    use libc::*;
    let thread = CLONE_THREAD as u64;
    let sockets = || {
        let kinds = [AF_UNIX, AF_INET, AF_INET6].into_iter().flat_map(|f| [(f, SOCK_STREAM), (f, SOCK_DGRAM)]);
        kinds.map(|(family, kind)| rule(&[(0, Eq, family as u64), (1, MaskedEq(0xf), kind as u64)])).collect()
    };
    // Before Linux 6.2, Landlock let a file that was opened only to read be truncated.
    let opens = |flags: u8| {
        let modes = [(O_TRUNC, 0), (O_ACCMODE, O_WRONLY), (O_ACCMODE, O_RDWR)];
        modes.into_iter().map(|(mask, value)| rule(&[(flags, MaskedEq(mask as u64), value as u64)])).collect()
    };
    // Not F_SETOWN, F_SETLEASE or F_NOTIFY, which send signals or hold up other processes.
    let controls = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK, F_SETLKW];
    let rules: [(c_long, Result<Vec<SeccompRule>>); _] = [
        // Threads, but no processes.
        (SYS_clone, rule(&[(0, MaskedEq(thread), thread)]).map(|only| vec![only])),
        (SYS_tgkill, one_of(0, [OWN_PID.into()])),
        (SYS_prlimit64, one_of(0, [0])),
        (SYS_prctl, one_of(0, [PR_SET_NAME, PR_GET_NAME].map(|option| option as u64))),
        (SYS_fcntl, one_of(1, controls.map(|command| command as u64))),
        (SYS_ioctl, one_of(1, [FIONREAD, FIONBIO].map(|request| u64::from(request as u32)))),
        (SYS_socket, sockets()),
        (SYS_socketpair, sockets()),
        (SYS_openat, opens(2)),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, opens(1)),
    ];
    rules.into_iter().map(|(call, rules)| Ok((call, rules?))).collect()
}

fn rule(conditions: &[(u8, SeccompCmpOp, u64)]) -> Result<SeccompRule> {
    let conditions =
        conditions.iter().map(|(index, op, value)| SeccompCondition::new(*index, Dword, op.clone(), *value));
    Ok(SeccompRule::new(conditions.collect::<Result<_, _>>()?)?)
}

fn one_of(index: u8, values: impl IntoIterator<Item = u64>) -> Result<Vec<SeccompRule>> {
    values.into_iter().map(|value| rule(&[(index, Eq, value)])).collect()
}

fn any_use(calls: &[c_long]) -> Rules {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

fn compile(rules: Rules, listed: SeccompAction, others: SeccompAction) -> Result<BpfProgram> {
    Ok(SeccompFilter::new(rules, others, listed, std::env::consts::ARCH.try_into()?)?.try_into()?)
}
