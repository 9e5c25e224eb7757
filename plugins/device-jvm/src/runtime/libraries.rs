//! Fetches Android's framework and the other Java libraries, through the user's Maven and its settings.

use std::env;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use seedwalk_sdk::{BadInput, progress};

use super::bundle::Bundle;
use super::cache::{Cache, Key, checksum};
use super::jdk::Jdk;
use crate::sandbox::{Process, Scratch};

const POM: &str = include_str!("../../java/pom.xml");
const PINS: &str = include_str!("../../java/libraries.sha256");
const GOAL: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies";
const FETCHING: &str = "Fetching the Android runtime (600 MB, only this once)";

const FRAMEWORK: &str = "android-all-instrumented-";
const FRAMEWORK_API: &str = "android-all-15";
const FONTS: &str = "nativeruntime-dist-compat-";

/// Rises when the entry's layout changes.
const LAYOUT: &str = "2";

/// The jars that `pom.xml` resolves to, and in `native` what the framework needs as plain files.
#[derive(Clone, Debug)]
pub struct Libraries(PathBuf);

impl Libraries {
    pub fn key() -> Key {
        Key::default().with(PINS).with(LAYOUT).with(env::consts::OS).with(env::consts::ARCH)
    }

    /// Those that came with the binary, or else those in the cache.
    pub fn find(cache: &Cache) -> Result<Option<Self>> {
        let bundled = Bundle::find()?.map(|bundle| bundle.libraries());
        Ok(bundled.or_else(|| cache.find("libraries", &Self::key())).map(Self))
    }

    pub fn fetch(cache: &Cache, jdk: &Jdk) -> Result<Self> {
        if let Some(libraries) = Self::find(cache)? {
            return Ok(libraries);
        }
        let fill = |folder: &Path| {
            download(folder, jdk)?;
            progress("Checking and unpacking the Android runtime");
            verify(folder, pins(PINS))?;
            Self(folder.to_owned()).unpack_native_files()
        };
        cache.entry("libraries", &Self::key(), fill).map(Self)
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    fn jars(&self, wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
        pins(PINS).filter(|(_, name)| wanted(name)).map(|(_, name)| self.0.join(name)).collect()
    }

    /// The jars whose names start so.
    pub fn named(&self, prefix: &str) -> Vec<PathBuf> {
        self.jars(|name| name.starts_with(prefix))
    }

    /// Android's classes as they run.
    pub fn framework(&self) -> Vec<PathBuf> {
        self.named(FRAMEWORK)
    }

    /// The class path for compiling the host. It has Android's classes as javac needs them, hidden ones included.
    pub fn for_compiling(&self) -> Vec<PathBuf> {
        [self.named(FRAMEWORK_API), self.others()].concat()
    }

    /// Copies all but what only javac needs, and checks the copied jars against their pins.
    pub fn copy_for_running(&self, target: &Path) -> Result<()> {
        let jars = || pins(PINS).filter(|(_, name)| !name.starts_with(FRAMEWORK_API) && !name.starts_with(FONTS));
        copy_folder(&self.0.join("native"), &target.join("native"))?;
        jars().try_for_each(|(_, name)| fs::copy(self.0.join(name), target.join(name)).map(drop))?;
        verify(target, jars())
    }

    /// Everything but Android itself.
    pub fn others(&self) -> Vec<PathBuf> {
        self.jars(|name| ![FRAMEWORK, FRAMEWORK_API, FONTS].iter().any(|prefix| name.starts_with(prefix)))
    }

    /// Robolectric would otherwise unpack these 230 MB at every start.
    fn unpack_native_files(&self) -> Result<()> {
        let system = env::consts::OS.replace("macos", "mac");
        let machine = format!("native/{system}/{}/", env::consts::ARCH);
        let target = self.0.join("native");
        for jar in self.framework() {
            unpack(&jar, &machine, &target.join("lib"))?;
            unpack(&jar, "icu/", &target.join("icu"))?;
            unpack(&jar, "hyphen-data/", &target.join("hyphen-data"))?;
        }
        for jar in self.named("conscrypt-") {
            unpack(&jar, "META-INF/native/", &target.join("jni"))?;
        }
        for jar in self.named(FONTS) {
            unpack(&jar, "fonts/", &target.join("fonts"))?;
            fs::remove_file(jar)?;
        }
        Ok(())
    }
}

/// The checksum and name on each line of a `sha256sum` listing.
fn pins(listing: &str) -> impl Iterator<Item = (&str, &str)> {
    listing.lines().filter_map(|line| line.split_once("  "))
}

/// Where Maven is, or one line on what to do.
pub fn find_maven() -> Result<PathBuf> {
    let name = if cfg!(windows) { "mvn.cmd" } else { "mvn" };
    let path = env::var_os("PATH").unwrap_or_default();
    let found = env::split_paths(&path).map(|folder| folder.join(name)).find(|file| file.is_file());
    let missing =
        "Maven is missing, and the first run fetches Android's runtime with it; install it and put mvn on PATH";
    Ok(std::path::absolute(found.ok_or_else(|| BadInput(missing.into()))?)?)
}

fn download(folder: &Path, jdk: &Jdk) -> Result<()> {
    let mut maven = Command::new(find_maven()?);
    let scratch = Scratch::new()?;
    fs::write(scratch.path().join("pom.xml"), POM)?;
    // Maven would look for extensions in every folder above, and anyone can write to the temporary one.
    fs::create_dir(scratch.path().join(".mvn"))?;
    maven.env("JAVA_HOME", &jdk.home).args(["--batch-mode", GOAL]);
    maven.arg(format!("-DoutputDirectory={}", folder.display()));
    progress(FETCHING);
    let watch = |line: &str| {
        if let Some((_, file)) = line.split_once("Downloading from").and_then(|(_, url)| url.rsplit_once('/')) {
            progress(&format!("{FETCHING}: {file}"));
        }
    };
    Process::run(maven, scratch, Duration::from_secs(6 * 3600), watch).map_err(|error| {
        let output = error.to_string();
        let cause = output.lines().find_map(|line| line.strip_prefix("[ERROR] ")).unwrap_or(&output);
        anyhow::anyhow!("Maven could not fetch the Android runtime; check the network and ~/.m2/settings.xml: {cause}")
    })
}

fn verify<'a>(folder: &Path, pins: impl Iterator<Item = (&'a str, &'a str)>) -> Result<()> {
    for (expected, name) in pins {
        if checksum(&folder.join(name))? != expected {
            bail!("{name} does not have its pinned checksum; delete it from Maven's local repository and run again");
        }
    }
    Ok(())
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|item| {
        let item = item?;
        let (from, to) = (item.path(), to.join(item.file_name()));
        if from.is_dir() { copy_folder(&from, &to) } else { fs::copy(from, to).map(drop) }
    })
}

/// Copies the files directly in one of a verified jar's folders.
fn unpack(jar: &Path, prefix: &str, target: &Path) -> Result<()> {
    let mut archive = zip::ZipArchive::new(io::BufReader::new(File::open(jar)?))?;
    fs::create_dir_all(target)?;
    for index in 0..archive.len() {
        let entry = archive.name_for_index(index).transpose()?.unwrap_or_default();
        if let Some(name) = entry.strip_prefix(prefix).filter(|name| !name.is_empty() && !name.contains('/')) {
            let path = target.join(name);
            io::copy(&mut archive.by_index(index)?, &mut File::create(&path)?)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_download_is_refused_by_name() {
        // The digest of "abc" is the first example of FIPS 180-2.
        let listing = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  a.jar\n";
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.jar"), "abc").unwrap();
        verify(folder.path(), pins(listing)).unwrap();
        fs::write(folder.path().join("a.jar"), "abd").unwrap();
        assert!(verify(folder.path(), pins(listing)).unwrap_err().to_string().starts_with("a.jar does not have"));
    }

    #[test]
    fn each_special_jar_is_pinned_once() {
        for prefix in [FRAMEWORK, FRAMEWORK_API, FONTS] {
            assert_eq!(Libraries(PathBuf::new()).named(prefix).len(), 1, "{prefix}");
        }
    }
}
