//! Finds the user's JDK.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::Result;
use seedwalk_sdk::BadInput;

pub const OLDEST: u32 = 17;

/// Variables that add options to every JVM, and could break or unconfine ours.
pub const OPTION_VARIABLES: [&str; 4] = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS"];

/// A Java installation of version 17 or later.
#[derive(Clone, Debug)]
pub struct Jdk {
    /// Its canonical folder.
    pub home: PathBuf,
    /// Its feature release, such as 17.
    pub release: u32,
    /// Its full version.
    pub version: String,
}

fn unusable(problem: &str) -> anyhow::Error {
    BadInput(format!(
        "{problem}; install a JDK of version {OLDEST} or later, and put its java on PATH or its folder in JAVA_HOME"
    ))
    .into()
}

impl Jdk {
    /// The one in `JAVA_HOME`, or else the one on `PATH`.
    pub fn find() -> Result<Self> {
        let home = env::var_os("JAVA_HOME").filter(|home| !home.is_empty());
        let java = home.as_ref().map_or("java".into(), |home| Path::new(home).join("bin/java"));
        // Only the program knows its home: what is on PATH is often a link or a version manager's script.
        let mut probe = Command::new(&java);
        for variable in OPTION_VARIABLES {
            probe.env_remove(variable);
        }
        match probe.args(["-XshowSettings:properties", "-Xmx32m", "-version"]).stdin(Stdio::null()).output() {
            Ok(output) => Self::from_settings(&java, &String::from_utf8_lossy(&output.stderr)),
            Err(_) if home.is_some() => Err(unusable(&format!("JAVA_HOME is set, but {} is missing", java.display()))),
            Err(_) => Err(unusable("Java is missing")),
        }
    }

    fn from_settings(java: &Path, settings: &str) -> Result<Self> {
        let property = |name: &str| {
            let value = settings.lines().find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(" = "));
            value.ok_or_else(|| unusable(&format!("{} does not start", java.display())))
        };
        let version = property("java.runtime.version")?.to_owned();
        let release = property("java.specification.version")?.parse().unwrap_or(0);
        if release < OLDEST {
            return Err(unusable(&format!("Java {version} is too old")));
        }
        Ok(Self { home: Path::new(property("java.home")?).canonicalize()?, release, version })
    }

    pub(super) fn java(&self) -> PathBuf {
        self.program("java")
    }

    /// Its compiler, or what to do if it is only a runtime.
    pub fn javac(&self) -> Result<PathBuf> {
        let javac = self.program("javac");
        if javac.exists() { Ok(javac) } else { Err(unusable(&format!("{} has no javac", self.home.display()))) }
    }

    fn program(&self, name: &str) -> PathBuf {
        self.home.join("bin").join(name).with_extension(env::consts::EXE_EXTENSION)
    }

    /// All that the JVM needs to read. Distributions link parts of a JDK to files elsewhere.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let mut files = vec![self.home.clone()];
        // In a conda environment the JDK is lib/jvm, and its shared libraries are in lib.
        files.extend(self.home.parent().filter(|parent| parent.ends_with("lib")).map(Path::to_owned));
        let mut pending = vec![self.home.join("conf"), self.home.join("lib")];
        while let Some(folder) = pending.pop() {
            for item in fs::read_dir(folder).into_iter().flatten().flatten() {
                match item.file_type() {
                    Ok(kind) if kind.is_dir() => pending.push(item.path()),
                    Ok(kind) if kind.is_symlink() => files.extend(item.path().canonicalize()),
                    _ => {}
                }
            }
        }
        files
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judge(specification: &str, version: &str) -> Result<Jdk> {
        let settings = format!(
            "Property settings:\n    java.home = /\n    java.runtime.version = {version}\n    \
             java.specification.version = {specification}\n"
        );
        Jdk::from_settings(Path::new("java"), &settings)
    }

    #[test]
    fn old_versions_are_refused_in_either_numbering() {
        assert!(judge("1.8", "1.8.0_402").unwrap_err().to_string().starts_with("Java 1.8.0_402 is too old; install"));
        assert!(judge("11", "11.0.2").unwrap_err().is::<BadInput>());
        assert_eq!(judge("25", "25.0.1+8").unwrap().release, 25);
    }

    #[test]
    fn a_stub_that_finds_no_java_is_no_jdk() {
        let error = Jdk::from_settings(Path::new("java"), "Unable to locate a Java Runtime.").unwrap_err();
        assert!(error.to_string().starts_with("java does not start; install"));
    }
}
