//! What a release archive carries beside the binary, so that the device needs no Maven, compiler or network.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use seedwalk_sdk::BadInput;

use super::cache::{Cache, Key, suits_java};
use super::jdk::{Jdk, OLDEST};
use super::libraries::Libraries;
use super::sources::Files;

const FOLDER: &str = "seedwalk-runtime";

/// The libraries and the compiled device. It is named for both, so that no other build of Seedwalk takes it.
pub struct Bundle(PathBuf);

impl Bundle {
    fn within(folder: &Path) -> Result<Self> {
        Ok(Self(folder.join(FOLDER).join(Files::sources()?.extend_key(Libraries::key()).name())))
    }

    /// The one beside this program, if there is one and it is this build's.
    pub fn find() -> Result<Option<Self>> {
        let program = env::current_exe().and_then(|program| program.canonicalize()).ok();
        let Some(folder) = program.as_deref().and_then(Path::parent).filter(|folder| folder.join(FOLDER).is_dir())
        else {
            return Ok(None);
        };
        let refusal = || BadInput(format!("Java cannot take the name of {}; move that folder", folder.display()));
        // The sandbox takes canonical paths, and the folder may be a link.
        let bundle = Self::within(folder)?.0.canonicalize().ok();
        ensure!(bundle.as_deref().is_none_or(suits_java), refusal());
        Ok(bundle.map(Self))
    }

    pub fn libraries(&self) -> PathBuf {
        self.0.join("libraries")
    }

    /// The folder with what `sources` compile to.
    pub fn classes(&self, sources: &Files) -> PathBuf {
        self.0.join(format!("classes-{}", sources.extend_key(Key::default()).name()))
    }
}

/// Whether the device must be compiled on this machine whenever the cache lacks it.
pub fn needs_compiler() -> Result<bool> {
    Ok(Bundle::find()?.is_none())
}

/// Writes the runtime for a binary of this build that is in `folder`.
pub fn write_bundle(folder: &Path) -> Result<()> {
    let jdk = Jdk::find()?;
    // A later javac may pick methods that an earlier runtime lacks.
    ensure!(jdk.release == OLDEST, "an archive must be built with JDK {OLDEST}, not {}; set JAVA_HOME", jdk.version);
    let (bundle, libraries) = (Bundle::within(folder)?, Libraries::fetch(&Cache::locate()?, &jdk)?);
    libraries.copy_for_running(&bundle.libraries())?;
    let (tools, host) = Files::sources()?.split();
    for (sources, class_path) in [(tools, libraries.others()), (host, libraries.for_compiling())] {
        sources.compile(&jdk, &class_path)?.write(&bundle.classes(&sources))?;
    }
    Ok(())
}
