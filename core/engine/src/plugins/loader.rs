//! Opening a dynamic library, once it is known to speak our interface.

use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    path::{Path, PathBuf},
};

use seedwalk_sdk::abi::{
    HEADER_SYMBOL, Host, INTERFACE, Object, RootRef,
    abi_stable::{library::AbiHeaderRef, std_types::RStr},
};

use crate::{Error, Result, interrupt};

pub fn host() -> Host {
    extern "C" fn forward(level: usize, target: RStr<'_>, message: RStr<'_>) {
        let level = log::Level::iter().nth(level.saturating_sub(1)).unwrap_or(log::Level::Trace);
        log::log!(target: target.as_str(), level, "{message}");
    }
    Host { log: forward, level: log::max_level() as usize, interrupted: interrupt::requested }
}

/// The file that `written` names, with or without the platform's prefix and suffix.
pub fn locate(written: &Path) -> Result<PathBuf, String> {
    let name = written.file_name().unwrap_or_default().to_string_lossy();
    let decorated = [format!("{DLL_PREFIX}{name}{DLL_SUFFIX}"), format!("{name}{DLL_SUFFIX}")]
        .map(|name| written.with_file_name(name));
    let found = [written, &decorated[0], &decorated[1]].into_iter().find(|path| path.is_file());
    // An absolute path keeps the system's loader from searching its own folders.
    found.and_then(|path| path.canonicalize().ok()).ok_or_else(|| {
        format!("there is no library {} or {}; build it first", written.display(), decorated[0].display())
    })
}

pub fn open(path: &Path) -> Result<Object> {
    let refuse = |reason: &str| Error::BadInput(format!("{} {reason}", path.display()));
    let rebuild = format!("; rebuild it with the seedwalk-sdk of this Seedwalk ({})", env!("CARGO_PKG_VERSION"));

    // SAFETY: loading runs the library's initialisers. The user named this file as code to run.
    let library = unsafe { libloading::Library::new(path) }.map_err(|error| {
        let cause = std::error::Error::source(&error).map_or_else(|| error.to_string(), ToString::to_string);
        let cause = cause.rsplit(": ").next().unwrap_or_default();
        refuse(&format!("cannot be loaded as a dynamic library ({cause})"))
    })?;
    // abi_stable keeps references into a library for good, so it is never unloaded.
    let library = Box::leak(Box::new(library));
    // SAFETY: the SDK exports a header under this name, and `upgrade` checks its magic number before all else.
    let header = unsafe { library.get::<AbiHeaderRef>(HEADER_SYMBOL) }
        .map_err(|_| refuse("is not a Seedwalk plugin library; its crate must call seedwalk_sdk::export!"))?;
    // abi_stable's own loader caches by type, and would give the first library's plugins for every file.
    let root: RootRef = header.upgrade().and_then(|header| header.init_root_module()).map_err(|error| {
        log::debug!("{error}");
        refuse(&format!("was built against an incompatible plugin interface{rebuild}"))
    })?;
    match root.interface() {
        INTERFACE => Ok(root.open()(host())),
        other => Err(refuse(&format!(
            "was built against the incompatible plugin interface {other}, not {INTERFACE}{rebuild}"
        ))),
    }
}
