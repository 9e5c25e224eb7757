//! The user's files that every fresh install finds on the phone. The other side is `Preloaded.java`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use seedwalk_sdk::BadInput;
use walkdir::WalkDir;

use crate::sandbox::Scratch;

/// The JVM keeps the phone's files in its heap.
const MAX_BYTES: u64 = 200 << 20;
const MAX_FILES: usize = 10_000;

const SHARED: &str = "storage/emulated/0";
const APP_DATA: &str = "data/user/0";

/// Each file's path on the phone, from its root, and on this machine.
#[derive(Clone, Debug, Default)]
pub(crate) struct Preload(Vec<(PathBuf, PathBuf)>);

impl Preload {
    /// `files` has a file or a folder of this machine for each path on the phone.
    pub fn new(files: &BTreeMap<String, String>) -> Result<Self> {
        let (mut found, mut bytes) = (Vec::new(), 0);
        for (place, source) in files {
            let place = on_phone(place)?;
            let source = Path::new(source);
            for entry in WalkDir::new(source).follow_links(true).sort_by_file_name() {
                let entry = entry.map_err(|error| BadInput(format!("device.files: {error}")))?;
                if entry.file_type().is_file() {
                    bytes += entry.metadata()?.len();
                    let inner = entry.path().strip_prefix(source)?;
                    found.push((place.iter().chain(inner).collect(), entry.into_path()));
                }
                ensure!(
                    bytes <= MAX_BYTES && found.len() <= MAX_FILES,
                    BadInput(format!("device.files names over {} MiB or {MAX_FILES} files", MAX_BYTES >> 20))
                );
            }
        }
        Ok(Self(found))
    }

    /// Leaves copies where the JVM that will be started in `folder` looks for them.
    pub fn copy_to(&self, folder: &Scratch) -> Result<()> {
        let root = folder.path().join("preload");
        // An earlier JVM may have had the folder.
        let _ = fs::remove_dir_all(&root);
        for (place, source) in &self.0 {
            let copy = root.join(place);
            fs::create_dir_all(copy.parent().unwrap_or(&root))
                .and_then(|()| fs::copy(source, &copy))
                .with_context(|| format!("cannot preload {}", source.display()))?;
        }
        Ok(())
    }
}

fn on_phone(place: &str) -> Result<PathBuf> {
    let roots =
        [("/sdcard", SHARED), ("/storage/emulated/0", SHARED), ("/data/data", APP_DATA), ("/data/user/0", APP_DATA)];
    let path = Path::new(place);
    let rooted = roots.iter().find_map(|(prefix, root)| Some(Path::new(root).join(path.strip_prefix(prefix).ok()?)));
    let path = rooted.or_else(|| path.is_relative().then(|| Path::new(SHARED).join(path)));
    Ok(path.filter(|path| path.iter().all(|part| part != "..")).ok_or_else(|| {
        BadInput(format!(
            "device.files: {place:?} is no place on the phone; write it like Download/a.pdf or \
             /data/data/PACKAGE/files/a.txt"
        ))
    })?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_in_the_shared_storage_or_an_apps_data() {
        assert_eq!(on_phone("Download/a b.pdf").unwrap(), Path::new("storage/emulated/0/Download/a b.pdf"));
        assert_eq!(on_phone("/sdcard/a").unwrap(), Path::new("storage/emulated/0/a"));
        assert_eq!(on_phone("/data/data/app/files").unwrap(), Path::new("data/user/0/app/files"));
        assert!(["../a", "/sdcard/../../a", "/system/a", "/sdcardx/a"].iter().all(|place| on_phone(place).is_err()));
    }
}
