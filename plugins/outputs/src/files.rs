//! Writing into a run's folder.

use std::{fs::File, io::Write, path::Path};

use anyhow::{Context, Result};
use serde::Serialize;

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
