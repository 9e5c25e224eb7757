//! The device's Java sources, and compiling them into jars.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};
use zip::write::SimpleFileOptions;

use super::bundle::Bundle;
use super::cache::Key;
use super::jdk::{Jdk, OPTION_VARIABLES};
use crate::sandbox::{Process, Scratch};

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/java/src/main");

/// Names a `java/src/main` folder to use instead of the embedded one, so that an edit needs no Rust build.
const OVERRIDE: &str = "SEEDWALK_JAVA_SOURCES";

/// Contents by relative path, with `/` between its parts.
#[derive(Clone, Debug, Default)]
pub struct Files(pub BTreeMap<String, Vec<u8>>);

impl Files {
    /// The files of `java/src/main`.
    pub fn sources() -> Result<Self> {
        let mut files = Self::default();
        match env::var_os(OVERRIDE) {
            Some(folder) => files.read(Path::new(&folder), "").with_context(|| format!("cannot read {OVERRIDE}"))?,
            None => files.embed(&EMBEDDED),
        }
        Ok(files)
    }

    fn embed(&mut self, folder: &Dir) {
        folder.dirs().for_each(|inner| self.embed(inner));
        for file in folder.files() {
            self.0.insert(file.path().to_string_lossy().replace('\\', "/"), file.contents().to_vec());
        }
    }

    fn read(&mut self, folder: &Path, prefix: &str) -> io::Result<()> {
        for item in fs::read_dir(folder)? {
            let path = item?.path();
            let name = format!("{prefix}{}", path.file_name().unwrap_or_default().display());
            if path.is_dir() {
                self.read(&path, &format!("{name}/"))?;
            } else {
                self.0.insert(name, fs::read(path)?);
            }
        }
        Ok(())
    }

    pub fn write(&self, folder: &Path) -> io::Result<()> {
        self.0.iter().try_for_each(|(name, content)| {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, content)
        })
    }

    /// The sources of the translator, and those of the host.
    pub fn split(mut self) -> (Self, Self) {
        (self.take("java/dev/seedwalk/translate/"), self)
    }

    /// Moves out the files whose paths start so.
    pub fn take(&mut self, prefix: &str) -> Self {
        Self(self.0.extract_if(.., |name, _| name.starts_with(prefix)).collect())
    }

    /// Adds these files to a cache key.
    pub fn extend_key(&self, key: Key) -> Key {
        self.0.iter().fold(key, |key, (name, content)| key.with(name).with(content))
    }

    /// The classes of the files under `java/`, and the files under `resources/`. A release archive has them ready.
    pub fn compile(&self, jdk: &Jdk, class_path: &[PathBuf]) -> Result<Self> {
        let mut output = Self::default();
        if let Some(ready) = Bundle::find()?.map(|bundle| bundle.classes(self)) {
            output
                .read(&ready, "")
                .with_context(|| format!("cannot read {}; unpack the archive again", ready.display()))?;
            return Ok(output);
        }
        let mut javac = Command::new(jdk.javac()?);
        let scratch = Scratch::new()?;
        // The classes outlive the process, which its own folder does not.
        let classes = Scratch::new()?;
        for variable in OPTION_VARIABLES {
            javac.env_remove(variable);
        }
        javac.args(["-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-Xms256m"]);
        javac.args(["-encoding", "UTF-8", "-proc:none", "-nowarn", "-Xlint:none", "-source", "17", "-target", "17"]);
        // Concatenation through invokedynamic starts slowly, and would call back into the JDK's patched classes.
        javac.arg("-XDstringConcat=inline").arg("-d").arg(classes.path()).arg("-cp").arg(join(class_path)?);
        self.write(scratch.path())?;
        for (name, content) in &self.0 {
            if let Some(resource) = name.strip_prefix("resources/") {
                output.0.insert(resource.to_owned(), content.clone());
            } else if name.ends_with(".java") {
                javac.arg(name);
            }
        }
        Process::run(javac, scratch, Duration::from_secs(600), |_| ())
            .with_context(|| format!("cannot compile the device with Java {}", jdk.version))?;
        output.read(classes.path(), "")?;
        Ok(output)
    }

    pub fn write_jar(&self, path: &Path) -> Result<()> {
        let mut jar = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
        for (name, content) in &self.0 {
            jar.start_file(name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored))?;
            jar.write_all(content)?;
        }
        Ok(File::create(path)?.write_all(jar.finish()?.get_ref())?)
    }
}

/// A class path.
pub fn join(paths: &[PathBuf]) -> Result<OsString> {
    Ok(env::join_paths(paths)?)
}
