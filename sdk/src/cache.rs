//! Where plugins keep what they fetch or build.

use std::{env, path::PathBuf};

use crate::BadInput;

/// Seedwalk's cache: the folder that `SEEDWALK_CACHE` names, or else the platform's usual one. It may not exist yet.
pub fn cache_folder() -> Result<PathBuf, BadInput> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let in_home = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    let caches = variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(in_home)));
    let folder = variable("SEEDWALK_CACHE").or_else(|| Some(caches?.join("seedwalk")));
    folder.ok_or_else(|| BadInput("there is no home folder; set SEEDWALK_CACHE to a folder".to_owned()))
}
