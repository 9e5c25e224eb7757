//! Naming the plugin that hangs or crashes the process.
//!
//! Neither can be recovered from, so both end the process at once. The journal is written at every step, and a
//! device's processes end with their parent, so nothing else needs doing.

use std::{
    cell::Cell,
    sync::{
        Arc, Mutex, Once, OnceLock, Weak,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

/// Time is counted in the watchdog's own ticks, so that a suspended process or machine is not taken for a hang.
const TICK: Duration = Duration::from_millis(100);

static WATCHES: Mutex<Vec<Weak<Timer>>> = Mutex::new(Vec::new());
static FATAL: OnceLock<(i32, String)> = OnceLock::new();

thread_local! {
    /// The label of the plugin that this thread is calling. The signal handler reads it.
    static CALLING: Cell<Option<*const str>> = const { Cell::new(None) };
}

struct Timer {
    label: String,
    /// The ticks that the current call may take, or 0 between calls.
    limit: AtomicU32,
    elapsed: AtomicU32,
}

/// Watches the calls into one plugin.
pub struct Watch(Arc<Timer>);

impl Watch {
    pub fn new(label: &str) -> Self {
        static START: Once = Once::new();
        START.call_once(|| {
            thread::spawn(patrol);
        });
        let timer = Arc::new(Timer { label: label.to_owned(), limit: AtomicU32::new(0), elapsed: AtomicU32::new(0) });
        WATCHES.lock().expect("nothing panics under this lock").push(Arc::downgrade(&timer));
        Self(timer)
    }

    pub fn label(&self) -> &str {
        &self.0.label
    }

    pub fn during<T>(&self, limit: Duration, call: impl FnOnce() -> T) -> T {
        self.0.elapsed.store(0, Relaxed);
        self.0.limit.store((limit.as_millis() / TICK.as_millis()).clamp(1, u32::MAX.into()) as u32, Relaxed);
        let outer = CALLING.replace(Some(self.label()));
        let result = call();
        CALLING.set(outer);
        self.0.limit.store(0, Relaxed);
        result
    }
}

/// Gives every call more time, because a plugin has shown that it is still working.
pub fn heartbeat() {
    timers().iter().for_each(|timer| timer.elapsed.store(0, Relaxed));
}

fn timers() -> Vec<Arc<Timer>> {
    let mut watches = WATCHES.lock().expect("nothing panics under this lock");
    watches.retain(|timer| timer.strong_count() > 0);
    watches.iter().filter_map(Weak::upgrade).collect()
}

fn patrol() {
    loop {
        thread::sleep(TICK);
        for timer in timers() {
            let limit = timer.limit.load(Relaxed);
            if limit > 0 && timer.elapsed.fetch_add(1, Relaxed) >= limit {
                let seconds = (TICK * limit).as_secs_f64();
                die(&[&timer.label, &format!(" hung: no answer in {seconds} s (see limits.plugin-seconds)")]);
            }
        }
    }
}

/// From now on, a plugin that crashes or hangs ends the process with `code`, and `advice` follows the error.
pub fn on_fatal(code: u8, advice: &str) {
    FATAL.get_or_init(|| (code.into(), advice.to_owned()));
    for signal in [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGABRT] {
        // SAFETY: an all-zero `sigaction` is valid, and the handler does only what is safe in one.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = crashed as *const () as usize;
            // The alternate stack, which Rust gives every thread, lets the handler run after a stack overflow.
            action.sa_flags = libc::SA_ONSTACK;
            libc::sigaction(signal, &action, std::ptr::null_mut());
        }
    }
}

extern "C" fn crashed(signal: libc::c_int) {
    let cause = match signal {
        libc::SIGSEGV => " crashed with a segmentation fault",
        libc::SIGABRT => " aborted",
        _ => " crashed with a fatal signal",
    };
    // SAFETY: the label outlives the call during which it is set.
    let culprit = CALLING.get().map(|label| unsafe { &*label });
    die(&[culprit.unwrap_or("Seedwalk, or a thread that a plugin started,"), cause]);
}

/// Neither allocates nor locks, since the culprit may hold any lock.
fn die(parts: &[&str]) -> ! {
    let (code, advice) = FATAL.get().map_or((libc::EXIT_FAILURE, ""), |(code, advice)| (*code, advice));
    // SAFETY: `isatty`, `write` and `_exit` get valid arguments, and may be called from a signal handler.
    unsafe {
        let start = if libc::isatty(libc::STDERR_FILENO) == 1 { "\r\x1b[Kerror: " } else { "error: " };
        for part in [start].iter().chain(parts).chain(&[advice, "\n"]) {
            libc::write(libc::STDERR_FILENO, part.as_ptr().cast(), part.len());
        }
        libc::_exit(code)
    }
}
