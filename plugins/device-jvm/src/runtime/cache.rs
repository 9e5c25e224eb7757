//! The user's cache folder. An entry is a folder that is named for its inputs, appears whole, and never changes.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail};
use seedwalk_sdk::BadInput;
use sha2::{Digest, Sha256};

const UNUSED_LIFETIME: Duration = Duration::from_secs(30 * 24 * 3600);

/// The inputs that an entry is made from.
#[derive(Clone, Default)]
pub struct Key(Sha256);

impl Key {
    pub fn with(mut self, input: impl AsRef<[u8]>) -> Self {
        self.0.update((input.as_ref().len() as u64).to_le_bytes());
        self.0.update(input);
        self
    }

    pub fn name(&self) -> String {
        format!("{:x}", self.0.clone().finalize())[..32].to_owned()
    }
}

/// A file's SHA-256, in hexadecimal.
pub fn checksum(path: &Path) -> Result<String> {
    let mut hasher = Sha256::new();
    let hashed = File::open(path).and_then(|mut file| io::copy(&mut file, &mut hasher));
    hashed.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(format!("{:x}", hasher.finalize()))
}

/// Whether a path has none of the separators in the JVM's options.
pub fn suits_java(path: &Path) -> bool {
    !cfg!(unix) || path.to_str().is_some_and(|text| !text.contains([':', '=', '!']))
}

#[derive(Clone, Debug)]
pub struct Cache(PathBuf);

impl Cache {
    /// The folder that `SEEDWALK_CACHE` names, or else the platform's usual one.
    pub fn locate() -> Result<Self> {
        Self::at(&seedwalk_sdk::cache_folder()?)
    }

    pub fn at(folder: &Path) -> Result<Self> {
        let entries = folder.join("jvm");
        let refuse = |cause: &dyn std::fmt::Display| {
            BadInput(format!("cannot use {} as the cache ({cause}); set SEEDWALK_CACHE to another", folder.display()))
        };
        let entries = fs::create_dir_all(&entries).and_then(|()| entries.canonicalize()).map_err(|e| refuse(&e))?;
        if !suits_java(&entries) {
            return Err(refuse(&"Java cannot take its name").into());
        }
        Ok(Self(entries))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The entry for `key`, if it has been made.
    pub fn find(&self, kind: &str, key: &Key) -> Option<PathBuf> {
        let entry = self.0.join(format!("{kind}-{}", key.name()));
        // A read-only cache is fine; it is then never pruned either.
        let _ = File::open(&entry).and_then(|folder| folder.set_modified(SystemTime::now()));
        entry.is_dir().then_some(entry)
    }

    /// The entry for `key`. If there is none, one of the processes that want it calls `fill` on an empty folder.
    pub fn entry(&self, kind: &str, key: &Key, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        if let Some(entry) = self.find(kind, key) {
            return Ok(entry);
        }
        let entry = self.0.join(format!("{kind}-{}", key.name()));
        let _lock = wait_for_lock(&entry.with_extension("lock"))?;
        if !entry.is_dir() {
            self.prune();
            let attempts = entry.with_extension("partial");
            // What a killed run left.
            let _ = fs::remove_dir_all(&attempts);
            let filled = self.attempt(&attempts, &entry, fill);
            let _ = fs::remove_dir_all(&attempts);
            filled?;
        }
        Ok(entry)
    }

    /// Each attempt has a folder of its own, because a killed run's Maven or JVM may go on writing for a moment.
    fn attempt(&self, attempts: &Path, entry: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        let unwritable = || format!("cannot write to {}", self.0.display());
        fs::create_dir_all(attempts).with_context(unwritable)?;
        let partial = tempfile::tempdir_in(attempts).with_context(unwritable)?.keep();
        fill(&partial)?;
        sync(&partial).and_then(|()| fs::rename(&partial, entry)).with_context(unwritable)
    }

    fn prune(&self) {
        for item in fs::read_dir(&self.0).into_iter().flatten().flatten() {
            let age = item.metadata().ok().and_then(|metadata| metadata.modified().ok()?.elapsed().ok());
            // The rename keeps an entry from being seen half removed.
            let doomed = item.path().with_extension("unused");
            if age.is_some_and(|age| age > UNUSED_LIFETIME) && item.path().is_dir() {
                let _ = fs::rename(item.path(), &doomed).and_then(|()| fs::remove_dir_all(&doomed));
            }
        }
    }
}

/// The lock is the operating system's, so it ends with its process.
fn wait_for_lock(path: &Path) -> Result<File> {
    let file = File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(error)) => return Err(error).context(format!("cannot lock {}", path.display())),
            Err(TryLockError::WouldBlock) if seedwalk_sdk::interrupted() => bail!("interrupted"),
            Err(TryLockError::WouldBlock) => {
                // Without a sign of life, waiting for a long download would count as a hang.
                seedwalk_sdk::progress("Waiting for another run to fill the cache");
                std::thread::sleep(Duration::from_millis(50));
            }
        }
    }
}

/// Without this, a power cut could leave a complete entry with empty files.
fn sync(folder: &Path) -> io::Result<()> {
    for item in fs::read_dir(folder)? {
        let item = item?;
        if item.file_type()?.is_dir() {
            sync(&item.path())?;
        } else if cfg!(unix) {
            File::open(item.path())?.sync_all()?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::sync::OnceLock;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    fn write_file(folder: &Path) -> Result<()> {
        Ok(fs::write(folder.join("file"), "whole")?)
    }

    #[test]
    fn of_several_first_runs_one_fills_the_entry() {
        let folder = tempfile::tempdir().unwrap();
        let fills = AtomicUsize::new(0);
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    let entry = Cache::at(folder.path()).unwrap().entry("kind", &Key::default(), |folder| {
                        fills.fetch_add(1, Ordering::SeqCst);
                        std::thread::sleep(Duration::from_millis(30));
                        write_file(folder)
                    });
                    assert_eq!(fs::read_to_string(entry.unwrap().join("file")).unwrap(), "whole");
                });
            }
        });
        assert_eq!(fills.into_inner(), 1);
    }

    #[test]
    fn a_fill_that_died_leaves_nothing_in_the_entry() {
        let folder = tempfile::tempdir().unwrap();
        let (cache, key) = (Cache::at(folder.path()).unwrap(), Key::default());
        let abandoned = OnceLock::new();
        let dying = |folder: &Path| -> Result<()> {
            abandoned.get_or_init(|| folder.to_owned());
            fs::write(folder.join("half"), "")?;
            panic!("killed");
        };
        assert!(std::panic::catch_unwind(|| cache.entry("kind", &key, dying)).is_err());
        assert!(cache.find("kind", &key).is_none());
        let with_straggler = |folder: &Path| {
            let _ = fs::write(abandoned.get().unwrap().join("half"), "");
            write_file(folder)
        };
        let entry = cache.entry("kind", &key, with_straggler).unwrap();
        assert!(entry.join("file").exists() && !entry.join("half").exists());
    }

    #[test]
    fn only_entries_long_unused_are_pruned() {
        let folder = tempfile::tempdir().unwrap();
        let (cache, key) = (Cache::at(folder.path()).unwrap(), Key::default());
        let [unused, used] = ["unused", "used"].map(|kind| cache.entry(kind, &key, write_file).unwrap());
        for entry in [&unused, &used] {
            File::open(entry).unwrap().set_modified(SystemTime::now() - 2 * UNUSED_LIFETIME).unwrap();
        }
        cache.find("used", &key).unwrap();
        cache.entry("new", &key, write_file).unwrap();
        assert!(used.exists() && !unused.exists());
    }

    #[test]
    fn a_key_tells_where_its_inputs_end() {
        assert_ne!(Key::default().with("ab").with("c").name(), Key::default().with("a").with("bc").name());
    }
}
