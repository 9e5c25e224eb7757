//! A scratch folder to run the binary in, and ways to look at what it did.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Output},
    sync::LazyLock,
};

use serde_json::Value;
use tempfile::TempDir;

pub fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

/// Cargo, without what the outer Cargo tells a test about its package: some build scripts run again if they see that.
pub fn cargo() -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    let is_the_packages =
        |name: &str| ["CARGO_PKG_", "CARGO_MANIFEST_", "OUT_DIR"].iter().any(|start| name.starts_with(start));
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_the_packages)) {
        cargo.env_remove(name);
    }
    cargo
}

/// The folder with the binary and, in `examples`, the dynamic libraries. Cargo does not build another package's for a test.
static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned();
    if env::var_os("SEEDWALK_PREBUILT").is_none() {
        let mut cargo = cargo();
        cargo.args(["build", "--workspace", "--bins", "--examples"]).current_dir(checkout());
        succeed(cargo.args(folder.ends_with("release").then_some("--release")));
    }
    folder
});

pub fn binary() -> PathBuf {
    BUILT.join("seedwalk")
}

/// A dynamic library of the workspace, as a profile names it: without the platform's prefix and suffix.
pub fn library(name: &str) -> String {
    BUILT.join("examples").join(name).display().to_string()
}

pub fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    output
}

pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("seed wälk ").tempdir().unwrap())
    }

    /// Holds the toy app `toy` as `app.toy`, and `toy.toml`, which is the default profile on the toy device.
    pub fn with_toy(toy: &str) -> Self {
        let scratch = Self::new();
        let plugin = format!("plugin = \"toy\"\nlibrary = {:?}", library("test_plugins"));
        scratch.write("toy.toml", format!("extends = \"rldroid\"\n[seed]\n{plugin}\n[device]\n{plugin}\n"));
        scratch.write("app.toy", toy);
        scratch
    }

    /// Holds the demo's app as `demo.apk`.
    pub fn with_demo() -> Self {
        let scratch = Self::new();
        fs::copy(checkout().join("tests/apps/demo/demo.apk"), scratch.path("demo.apk")).unwrap();
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The steps in the journal of the run in `folder`.
    pub fn steps(&self, folder: &str) -> Vec<Value> {
        let journal = self.read(&format!("{folder}/journal.jsonl"));
        journal.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok()?.get("step").cloned()).collect()
    }

    /// The steps without their times.
    pub fn trace(&self, folder: &str) -> Vec<Value> {
        let mut steps = self.steps(folder);
        steps.iter_mut().for_each(|step| step["seconds"] = Value::Null);
        steps
    }

    /// The command with these arguments, which spaces separate.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(binary());
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env_remove("RUST_LOG");
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// Explores the toy into `run`.
    pub fn explore_toy(&self, arguments: &str) -> Ran {
        self.run(&format!("explore app.toy --profile toy.toml --out run {arguments}"))
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}", self.stdout);
        self
    }

    /// Checks that the command failed with one short line of error, which has all of `parts`.
    #[track_caller]
    pub fn fails(self, code: i32, parts: &[&str]) -> Self {
        let error = &self.stderr[self.stderr.find("error: ").unwrap_or_else(|| panic!("no error in {self:?}"))..];
        assert!(error.lines().count() == 1 && error.len() < 450, "not one short line:\n{error}");
        parts.iter().for_each(|part| assert!(error.contains(part), "no {part:?} in: {error}"));
        self.exits(code)
    }
}
