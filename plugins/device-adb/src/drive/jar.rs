//! Fetches openatx's server, which comes inside their Python package, through the user's pip and its settings.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use seedwalk_sdk::{BadInput, cache_folder, progress};
use sha2::{Digest, Sha256};

use crate::host;

const PACKAGE: &str = "uiautomator2==3.7.1";
const WHEEL: &str = "uiautomator2-3.7.1-py3-none-any.whl";
const ENTRY: &str = "uiautomator2/assets/u2.jar";
const SHA256: &str = "87c8ac9505970d42aa5922baa90114808fda6f47f9e5fbd4caa0f621c2c8d30d";
const SIZE_LIMIT: u64 = 16 << 20;

/// The server's jar: the user's copy if `given` names one, or else the cached one, which is fetched the first time.
pub fn jar(given: &str) -> Result<Vec<u8>> {
    if !given.is_empty() {
        return Ok(File::open(given).map_err(Into::into).and_then(pinned).map_err(|error| {
            BadInput(format!("cannot use {given} ({error:#}); device.server-jar takes the u2.jar of {PACKAGE}"))
        })?);
    }
    let cache = cache_folder()?.join("adb");
    let path = cache.join(format!("u2-{}.jar", &SHA256[..16]));
    if let Ok(jar) = File::open(&path).map_err(Into::into).and_then(pinned) {
        return Ok(jar);
    }
    let jar = download().context("cannot fetch openatx's server with pip; name a copy in device.server-jar")?;
    let keep = || {
        fs::create_dir_all(&cache)?;
        let mut file = tempfile::NamedTempFile::new_in(&cache)?;
        file.write_all(&jar)?;
        anyhow::Ok(file.persist(&path)?)
    };
    keep().with_context(|| format!("cannot write {}", path.display()))?;
    Ok(jar)
}

fn download() -> Result<Vec<u8>> {
    progress("Fetching openatx's server (5 MB, only this once)");
    let folder = tempfile::tempdir()?;
    let mut pip = Command::new(if cfg!(windows) { "py" } else { "python3" });
    // Python imports from the working directory, and a source package would run its own code.
    pip.current_dir(&folder).args(["-m", "pip", "download", "--no-deps", "--only-binary=:all:", PACKAGE]);
    host::run(&mut pip, Duration::from_secs(120))?;
    let mut wheel = zip::ZipArchive::new(File::open(folder.path().join(WHEEL))?)?;
    pinned(wheel.by_name(ENTRY)?)
}

fn pinned(content: impl Read) -> Result<Vec<u8>> {
    let mut jar = Vec::new();
    content.take(SIZE_LIMIT).read_to_end(&mut jar)?;
    ensure!(format!("{:x}", Sha256::digest(&jar)) == SHA256, "it does not have the pinned checksum");
    Ok(jar)
}
