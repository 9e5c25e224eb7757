//! Running an output, and the programs that read what it wrote.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::{LazyLock, Once},
};

use seedwalk_sdk::{Context, Output, Report, Result, stable_hash};
use serde_json::Value;

pub fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/outputs").join(path)
}

pub fn try_write<O: Output>(options: Value, report: &Report, folder: &Path) -> Result<()> {
    O::new(serde_json::from_value(options)?, &Context::default())?.write(report, folder)
}

pub fn write<O: Output>(report: &Report, folder: &Path) {
    try_write::<O>(serde_json::json!({}), report, folder).unwrap();
}

pub fn read_json(file: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

/// The paths in a folder, sorted.
pub fn list(folder: PathBuf) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// The output of a command that must succeed.
pub fn run(command: &mut Command) -> String {
    let program = command.get_program().to_owned();
    let output = command.output().unwrap_or_else(|error| panic!("these tests need {program:?}: {error}"));
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(output.status.success(), "{program:?} failed:\n{out}\n{err}");
    out
}

pub fn node() -> Command {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| drop(run(Command::new(here("../../check")).arg("--install"))));
    Command::new("node")
}

/// The Java programs of `java/`, and what they are built on.
pub struct Java {
    pub class_path: String,
    /// The classes of AndroidX Test and UI Automator.
    pub ui_automator: PathBuf,
}

/// It is built once for each version of its sources.
pub static JAVA: LazyLock<Java> = LazyLock::new(|| {
    let sources: Vec<_> = list(here("java")).into_iter().filter(|path| path.is_file()).collect();
    let version = stable_hash(sources.iter().map(|path| fs::read(path).unwrap()).collect::<Vec<_>>());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("output-consumers-{version:x}"));
    let (jars, done) = (folder.join("jars"), folder.join("done"));
    if !done.exists() {
        let goal = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:build-classpath";
        let output = format!("-Dmdep.outputFile={}", jars.display());
        run(Command::new("mvn").args(["-B", "-q", goal, &output, "-f"]).arg(here("java/pom.xml")));
    }
    let class_path = format!("{}:{}", folder.display(), fs::read_to_string(jars).unwrap());
    let java = Java { class_path, ui_automator: folder.join("androidx") };
    if !done.exists() {
        run(javac(&java.class_path, &folder).args(sources.iter().filter(|path| path.extension().unwrap() == "java")));
        run(java.program("ExtractUiAutomator").arg(&java.ui_automator));
        fs::write(done, "").unwrap();
    }
    java
});

impl Java {
    pub fn program(&self, class: &str) -> Command {
        java(&self.class_path, class)
    }
}

pub fn java(class_path: &str, class: &str) -> Command {
    let mut java = Command::new("java");
    // Classes translated from DEX have no stack maps to verify.
    java.args([
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "-noverify",
        "-Dfile.encoding=UTF-8",
        "-cp",
        class_path,
        class,
    ]);
    java
}

pub fn javac(class_path: &str, classes: &Path) -> Command {
    let mut javac = Command::new("javac");
    // The two lints that are left out are about the libraries' own files.
    javac.args(["-J-XX:TieredStopAtLevel=1", "-Xlint:all,-classfile,-path", "-Werror", "-proc:none"]);
    javac.args(["-encoding", "UTF-8", "-cp", class_path, "-d"]).arg(classes);
    javac
}

/// The JSON that a program printed last, after whatever its libraries logged.
pub fn answer(command: &mut Command) -> Value {
    serde_json::from_str(run(command).lines().last().unwrap()).unwrap()
}
