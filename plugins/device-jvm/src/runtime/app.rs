//! Translates an app's code.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use seedwalk_apk::{Apk, Mapping, dex};
use seedwalk_sdk::{BadInput, progress};

use super::Runtime;
use super::cache::{Key, checksum};
use crate::sandbox::Scratch;

/// An app whose code is ready for the JVM.
#[derive(Clone, Debug)]
pub struct App {
    /// The read-only folder that `AppCode.open` takes.
    pub folder: PathBuf,
    /// The app's own methods, by the id of their coverage probe.
    pub methods: Vec<String>,
}

impl Runtime {
    /// Translates an app, in the sandbox, unless that is cached. R8's mapping tells which renamed classes are its own.
    pub fn install(&self, apk: &Apk, mapping: Option<&Mapping>) -> Result<App> {
        let unpacked = Scratch::new()?;
        let files = apk.apk_files(unpacked.path())?;
        let checksums = files.iter().map(|file| checksum(file)).collect::<Result<Vec<_>>>()?;
        let own = own_classes(apk, mapping).map_err(|error| BadInput(format!("{}: {error}", apk.path().display())))?;
        let own = own.join("\n");
        let key = checksums.iter().fold(self.translation.clone().with(&own), Key::with);
        let folder = self.cache.entry("app", &key, |folder| {
            progress("Translating the app's code");
            for (index, (file, expected)) in files.iter().zip(&checksums).enumerate() {
                copy_unchanged(file, expected, &folder.join(format!("{index:03}.apk")))?;
            }
            fs::write(folder.join("own.txt"), &own)?;
            self.run_tool(&self.platform, "Translator", folder, Vec::new())
                .with_context(|| format!("cannot translate the code of {}", apk.path().display()))
        })?;
        let methods = fs::read_to_string(folder.join("methods.txt"))?.lines().map(str::to_owned).collect();
        Ok(App { folder, methods })
    }
}

/// The binary names of the classes whose methods count for coverage.
fn own_classes(apk: &Apk, mapping: Option<&Mapping>) -> seedwalk_apk::Result<Vec<String>> {
    let files = apk.dex_entries().iter().map(|entry| apk.dex(entry)).collect::<Result<Vec<_>, _>>()?;
    let own_code = apk.own_code().with_code(&files);
    let mut names = Vec::new();
    for unit in files.iter().flat_map(dex::Dex::units) {
        for class in unit.classes() {
            names.push(dex::class_name(unit.type_name(class?.ty)?));
        }
    }
    names.retain(|name| own_code.contains(mapping.map_or(name, |mapping| mapping.class(name))));
    Ok(names)
}

/// A build may replace the file meanwhile, and the cache must not keep it under the old one's name.
fn copy_unchanged(from: &Path, expected: &str, to: &Path) -> Result<()> {
    fs::copy(from, to).with_context(|| format!("cannot copy {} to the cache", from.display()))?;
    if checksum(to)? != expected {
        bail!("{} changed while it was being read; run again", from.display());
    }
    Ok(())
}
