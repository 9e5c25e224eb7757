//! The JVM's command lines.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;

use super::jdk::OPTION_VARIABLES;
use super::sources::join;
use super::{App, Runtime};
use crate::sandbox::{Access, Process, Sandbox, Scratch};

/// For every JVM: start quickly, leave no files about, and keep standard output for the program.
const COMMON: &[&str] = &[
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:-UseContainerSupport",
    "-XX:+DisableAttachMechanism",
    "-XX:+DisplayVMOutputToStderr",
    "-XX:-PrintWarnings",
    "-Xlog:disable",
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.timezone=UTC",
    "-Duser.name=app",
];

const TOOL: &[&str] = &["-XX:+UseParallelGC", "-Xms512m", "-Xmx3g", "-Xss16m"];

const TOOL_LIMIT: Duration = Duration::from_secs(540);

const DEVICE: &[&str] = &[
    "-XX:+UseSerialGC",
    "-Xms400m",
    "-Xmn200m",
    "-Xmx1g",
    "-XX:MetaspaceSize=256m",
    // Translated code is not always what javac would write. The boundary is the sandbox, not the verifier.
    "-XX:-BytecodeVerificationRemote",
    "-XX:-OmitStackTraceInFastThrow",
    "-XX:-DontCompileHugeMethods",
    "-XX:ReservedCodeCacheSize=200m",
    // Apps size their thread pools by this, so it must be the same on every machine.
    "-XX:ActiveProcessorCount=4",
    // Identity hashes are seeded by the order in which threads start, the JVM's own included.
    "-XX:-UseDynamicNumberOfCompilerThreads",
    "-XX:CICompilerCount=1",
    "-XX:+ErrorFileToStderr",
    "-XX:-ExtensiveErrorReports",
    "--enable-native-access=ALL-UNNAMED",
    "-Djava.awt.headless=true",
    // As on a phone, and so that no absolute path tells of the scratch folder.
    "-Duser.dir=/",
];

impl Runtime {
    /// Starts the host for an app. `main_class` gets `arguments`, and the process's input and output.
    pub fn spawn(&self, app: &App, main_class: &str, arguments: &[OsString]) -> Result<Process> {
        self.spawn_in(Scratch::new()?, app, main_class, arguments)
    }

    /// As [`spawn`](Self::spawn), in a folder that may hold an earlier process's files.
    pub fn spawn_in(&self, scratch: Scratch, app: &App, main_class: &str, arguments: &[OsString]) -> Result<Process> {
        let read = vec![self.platform.clone(), self.host.clone(), app.folder.clone()];
        let (mut java, access) = self.java(&scratch, Access { read, write: Vec::new() })?;
        let hooks = self.host.join("hooks.jar");
        // Threads take turns, so glibc's arena for each would only keep memory that no other thread can use.
        java.env("MALLOC_ARENA_MAX", "2");
        java.args(DEVICE).arg(option("-Xbootclasspath/a:", &hooks));
        java.arg(option(&format!("-javaagent:{}=", hooks.display()), self.platform.join("jdk.jar")));
        let native = self.libraries.folder().join("native");
        java.arg(option("-Dseedwalk.native=", &native)).arg(option("-Djava.library.path=", native.join("jni")));
        java.arg(option("-Dseedwalk.app=", &app.folder)).arg(option("-Dseedwalk.scratch=", scratch.path()));
        if self.sandbox == Sandbox::On {
            let devices = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"].map(PathBuf::from).to_vec();
            java.arg(option("-Dseedwalk.visible=", join(&[access.read, access.write, devices].concat())?));
        }
        if self.jdk.release >= 23 {
            java.arg("--sun-misc-unsafe-memory-access=allow");
        }
        let ours = vec![self.host.join("host.jar"), self.host.join("overlay.jar"), self.platform.join("framework.jar")];
        java.arg("-cp").arg(join(&[ours, self.libraries.framework(), self.libraries.others()].concat())?);
        java.arg(main_class).args(arguments);
        Process::spawn(java, scratch)
    }

    /// Runs a class of the translator's package, from the folder `platform`, to fill the folder `output`.
    pub(super) fn run_tool(&self, platform: &Path, class: &str, output: &Path, jars: Vec<PathBuf>) -> Result<()> {
        let scratch = Scratch::new()?;
        let (mut java, _) =
            self.java(&scratch, Access { read: vec![platform.to_owned()], write: vec![output.to_owned()] })?;
        let class_path = [vec![platform.join("tools.jar")], self.libraries.others(), self.libraries.framework()];
        java.args(TOOL).arg("-cp").arg(join(&class_path.concat())?);
        java.arg(format!("dev.seedwalk.translate.{class}")).arg(output).args(jars);
        Process::run(java, scratch, TOOL_LIMIT, |_| ())
    }

    /// A JVM with the given access besides the JDK, the libraries and its own folder, and all that it has access to.
    fn java(&self, scratch: &Scratch, mut access: Access) -> Result<(Command, Access)> {
        access.read.extend(self.jdk.files());
        access.read.push(self.libraries.folder().to_owned());
        access.write.push(scratch.path().to_owned());
        let mut java = self.sandbox.command(&self.jdk.java(), &access)?;
        for variable in OPTION_VARIABLES {
            java.env_remove(variable);
        }
        let temporary = scratch.path().join("tmp");
        fs::create_dir_all(&temporary)?;
        java.args(COMMON).arg(option("-Djava.io.tmpdir=", &temporary)).arg(option("-Duser.home=", scratch.path()));
        // SQLite looks here for a place to put its temporary files.
        java.env("TMPDIR", temporary);
        Ok((java, access))
    }
}

fn option(name: &str, value: impl AsRef<OsStr>) -> OsString {
    let mut option = OsString::from(name);
    option.push(value);
    option
}
