//! All that the built-in device needs on disk, made on first use and cached, and the JVM that runs on it.

mod app;
mod bundle;
mod cache;
mod engines;
mod jdk;
mod launch;
mod libraries;
mod sources;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
pub use app::App;
pub use bundle::{needs_compiler, write_bundle};
use cache::{Cache, Key};
pub use engines::refuse_native_apps;
pub use jdk::Jdk;
use libraries::Libraries;
pub use libraries::find_maven;
use seedwalk_sdk::progress;
use sources::Files;

use crate::sandbox::Sandbox;

const AGENT_MANIFEST: &str =
    "Manifest-Version: 1.0\nPremain-Class: dev.seedwalk.jdk.Agent\nCan-Redefine-Classes: true\n";

/// A JDK, Android's framework and the compiled host.
#[derive(Clone)]
pub struct Runtime {
    sandbox: Sandbox,
    cache: Cache,
    jdk: Jdk,
    libraries: Libraries,
    /// What an app's translation depends on, besides the app.
    translation: Key,
    /// The translator, and its patches to the JDK and the framework.
    platform: PathBuf,
    /// The host, and its hooks for the boot class path.
    host: PathBuf,
}

/// The cache folder, and whether Android's runtime has been fetched into it or came with the binary.
pub fn cache_status() -> Result<(PathBuf, bool)> {
    let cache = Cache::locate()?;
    Ok((cache.path().to_owned(), Libraries::find(&cache)?.is_some()))
}

impl Runtime {
    /// Fetches and compiles whatever the cache lacks.
    pub fn prepare(sandbox: Sandbox) -> Result<Self> {
        sandbox.check()?;
        let jdk = Jdk::find()?;
        let cache = Cache::locate()?;
        let libraries = Libraries::fetch(&cache, &jdk)?;
        let (tool_sources, host_sources) = Files::sources()?.split();
        let translation = tool_sources.extend_key(Libraries::key().with(jdk.release.to_string()));
        let platform_key = translation.clone().with(jdk.home.as_os_str().as_encoded_bytes()).with(&jdk.version);
        let host_key = host_sources.extend_key(platform_key.clone());
        let mut runtime =
            Self { sandbox, cache, jdk, libraries, translation, platform: PathBuf::new(), host: PathBuf::new() };
        runtime.platform =
            runtime.cache.entry("platform", &platform_key, |folder| runtime.build_platform(&tool_sources, folder))?;
        runtime.host = runtime.cache.entry("host", &host_key, |folder| runtime.build_host(&host_sources, folder))?;
        Ok(runtime)
    }

    fn build_platform(&self, sources: &Files, folder: &Path) -> Result<()> {
        progress("Adapting Android's framework to this JDK");
        sources.compile(&self.jdk, &self.libraries.others())?.write_jar(&folder.join("tools.jar"))?;
        let jars = [self.libraries.framework(), self.libraries.named("shadows-"), self.libraries.named("http")];
        self.run_tool(folder, "Platform", folder, jars.concat())
            .with_context(|| format!("cannot adapt Android's framework to Java {}", self.jdk.version))
    }

    fn build_host(&self, sources: &Files, folder: &Path) -> Result<()> {
        progress("Compiling the device");
        let mut classes = sources.compile(&self.jdk, &self.libraries.for_compiling())?;
        let mut hooks = classes.take("dev/seedwalk/jdk/");
        hooks.0.insert("META-INF/MANIFEST.MF".into(), AGENT_MANIFEST.into());
        hooks.write_jar(&folder.join("hooks.jar"))?;
        classes.write_jar(&folder.join("host.jar"))?;
        let jars = [self.libraries.framework(), vec![folder.join("host.jar")], self.libraries.named("shadows-")];
        self.run_tool(&self.platform, "Overlay", folder, jars.concat()).context("cannot link the device to Android")
    }
}
