//! Keeps a plugin's panics and log lines on the right side of the boundary.

use std::{
    cell::{Cell, RefCell},
    panic::{self, AssertUnwindSafe},
    sync::{Once, OnceLock},
};

use abi_stable::std_types::RResult;
use anyhow::Result;

use super::{Callable, Fault, Host, Object, Reply, Request, object};
use crate::BadInput;

static HOST: OnceLock<Host> = OnceLock::new();

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Connects this copy of the SDK to the engine. A dynamic library has its own `log` crate, which must be forwarded.
pub fn attach(host: Host, forward_logs: bool) {
    if HOST.set(host).is_ok() && forward_logs && log::set_boxed_logger(Box::new(host)).is_ok() {
        log::set_max_level(log::LevelFilter::iter().nth(host.level).unwrap_or(log::LevelFilter::Trace));
    }
}

/// Whether the user has asked to stop. A plugin that works or waits for long should look, and give up with an error.
pub fn interrupted() -> bool {
    HOST.get().is_some_and(|host| (host.interrupted)())
}

impl log::Log for Host {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.level() as usize <= self.level
    }

    fn log(&self, record: &log::Record<'_>) {
        (self.log)(record.level() as usize, record.target().into(), record.args().to_string().as_str().into());
    }

    fn flush(&self) {}
}

/// Answers a request, or gives `None` for a method that it does not know.
pub(super) type Handler<T> = fn(&mut T, &Request<'_>) -> Result<Option<Reply>>;

/// Wraps `value` so that no panic in it can unwind into the engine, which would abort the process.
pub(super) fn guarded<T: Send + 'static>(value: T, handler: Handler<T>) -> Object {
    object(Guarded { value: Some(value), handler })
}

struct Guarded<T> {
    value: Option<T>,
    handler: Handler<T>,
}

impl<T: Send> Callable for Guarded<T> {
    fn call(&mut self, request: Request<'_>) -> RResult<Reply, Fault> {
        let answer = catch(|| self.value.as_mut().map_or(Ok(None), |value| (self.handler)(value, &request)));
        let reply = match answer {
            Ok(Ok(reply)) => reply.ok_or(Fault::Unsupported),
            Ok(Err(error)) if error.downcast_ref::<BadInput>().is_some() => {
                Err(Fault::BadInput(format!("{error:#}").into()))
            }
            Ok(Err(error)) => Err(Fault::Failed(format!("{error:#}").into())),
            Err(panic) => Err(Fault::Panicked(panic.into())),
        };
        reply.into()
    }
}

impl<T> Drop for Guarded<T> {
    fn drop(&mut self) {
        if let Err(panic) = catch(|| drop(self.value.take())) {
            log::warn!("a plugin panicked while closing: {panic}");
        }
    }
}

/// Runs `work`, and turns a panic into its message and place, which then are not printed.
fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !GUARDED.get() {
                return previous(info);
            }
            let payload = info.payload();
            let message =
                payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
            let place = info.location().map(|place| format!(" ({}:{})", place.file(), place.line()));
            LAST_PANIC.set(Some(format!("{}{}", message.unwrap_or("no message"), place.unwrap_or_default())));
        }));
    });
    let outer = GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    GUARDED.set(outer);
    result.map_err(|_| LAST_PANIC.take().unwrap_or_else(|| "no message".to_owned()))
}
