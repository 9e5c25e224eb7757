//! Reading and writing in a run's folder. The folder may come from a stranger, so no path in it leads outside.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::{ErrorKind, Write},
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

/// The first line of every file of a [`write_set`], after its language's comment sign.
pub const MARK: &str = "Written by Seedwalk, which replaces it. Copy it elsewhere to keep changes.";

/// Replaces `folder/name` in one step, so that a reader sees the old content or the new, and never a part.
pub fn write(folder: &Path, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
    let path = folder.join(name);
    let replace = || -> Result<()> {
        // A temporary file is private by default, whereas an output gets the mode of any new file.
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(content.as_ref())?;
        file.persist(&path)?;
        Ok(())
    };
    replace().with_context(|| format!("could not write {}", path.display()))
}

/// [`write`]s `value` as indented JSON.
pub fn write_json(folder: &Path, name: &str, value: &impl Serialize) -> Result<()> {
    write(folder, name, serde_json::to_string_pretty(value)? + "\n")
}

/// Makes `files`, each a name and its content, the generated files of `folder/subfolder`. Those of an earlier call
/// that are no longer wanted go; other people's files stay.
pub fn write_set(folder: &Path, subfolder: &str, files: &[(String, String)]) -> Result<()> {
    let mut path = folder.to_owned();
    for name in subfolder.split('/') {
        path.push(name);
        match fs::create_dir(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                ensure!(path.symlink_metadata()?.is_dir(), "{} is a file or a link; move it away", path.display());
            }
            created => created.with_context(|| format!("could not create {}", path.display()))?,
        }
    }
    files.iter().try_for_each(|(name, content)| write(&path, name, content))?;

    let wanted: HashSet<PathBuf> = files.iter().map(|(name, _)| path.join(name)).collect();
    for entry in fs::read_dir(&path)? {
        let entry = entry?;
        if entry.file_type()?.is_file() && !wanted.contains(&entry.path()) && is_generated(&entry.path()) {
            fs::remove_file(entry.path()).with_context(|| format!("could not remove {}", entry.path().display()))?;
        }
    }
    Ok(())
}

fn is_generated(file: &Path) -> bool {
    fs::read_to_string(file).is_ok_and(|text| text.lines().next().is_some_and(|line| line.ends_with(MARK)))
}

/// Whether `path` names something below a folder, both as a path and as a URL.
pub fn is_below(path: &str) -> bool {
    !path.contains([':', '\\']) && Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}

/// A relative path as a URL.
pub fn url(path: &str) -> String {
    const UNSAFE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    utf8_percent_encode(path, UNSAFE).to_string()
}

/// The content of `folder/path`, which must be a plain file that no link takes out of the folder.
pub fn read(folder: &Path, path: &str) -> Result<Vec<u8>> {
    let real = folder.join(path).canonicalize()?;
    ensure!(real.starts_with(folder.canonicalize()?) && real.is_file(), "it is no file of the run's folder");
    Ok(fs::read(real)?)
}
