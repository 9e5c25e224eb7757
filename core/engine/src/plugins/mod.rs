//! Finding, creating and calling plugins. Built-in and outside ones go through the same interface.

mod handle;
mod kinds;
mod loader;
mod watchdog;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use handle::Handle;
pub(crate) use kinds::{Connection, Plugin, Question, StepView};
pub(crate) use loader::locate;
use seedwalk_sdk::{
    Context, Library,
    abi::{self, Creation, Description, Kind, Request, method},
};
pub use watchdog::{heartbeat, on_fatal};

use crate::{Result, error::unknown, profile::Spec};

/// Where a plugin comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    BuiltIn,
    Library(PathBuf),
}

/// A plugin that can be created.
#[derive(Clone, Debug)]
pub struct Listed {
    pub source: Source,
    pub description: Description,
    library: usize,
    index: usize,
}

/// The libraries that are open.
pub struct Registry {
    libraries: Vec<Handle>,
    listed: Vec<Listed>,
    timeout: Duration,
}

impl Registry {
    /// Opens the libraries that are linked into the program.
    pub fn new(built_in: &[fn() -> Library]) -> Result<Self> {
        abi::attach(loader::host(), false);
        let mut registry = Self { libraries: Vec::new(), listed: Vec::new(), timeout: Duration::from_secs(60) };
        for &build in built_in {
            let library = Handle::new(Library::open(build), "a built-in library".to_owned(), registry.timeout);
            registry.add(library, &Source::BuiltIn)?;
        }
        Ok(registry)
    }

    /// Every plugin of the open libraries.
    pub fn listed(&self) -> &[Listed] {
        &self.listed
    }

    /// Opens the dynamic library at an absolute path, unless it is open already.
    pub(crate) fn load(&mut self, path: &Path) -> Result<Source> {
        let source = Source::Library(path.to_owned());
        if !self.listed.iter().any(|plugin| plugin.source == source) {
            let label = format!("the library {}", path.display());
            let object = watchdog::Watch::new(&label).during(self.timeout, || loader::open(path))?;
            self.add(Handle::new(object, label, self.timeout), &source)?;
        }
        Ok(source)
    }

    pub(crate) fn set_timeout(&mut self, seconds: f64) {
        self.timeout = Duration::from_secs_f64(seconds);
    }

    pub(crate) fn find(&self, source: &Source, kind: Kind, name: &str) -> Result<Listed, String> {
        let offered = || self.listed.iter().filter(|plugin| plugin.source == *source);
        let of_kind = || offered().filter(|plugin| plugin.description.kind == kind);
        if let Some(plugin) = of_kind().find(|plugin| plugin.description.name == name) {
            return Ok(plugin.clone());
        }
        if let Some(other) = offered().find(|plugin| plugin.description.name == name) {
            return Err(format!("`{name}` is a plugin of the kind {}, not {kind}", other.description.kind));
        }
        let what = match source {
            Source::BuiltIn => format!("{kind} plugin"),
            Source::Library(path) => format!("{kind} plugin in {}:", path.display()),
        };
        Err(unknown(&what, name, of_kind().map(|plugin| plugin.description.name.as_str())))
    }

    pub(crate) fn create(&mut self, spec: &Spec, context: &Context) -> Result<Plugin> {
        let Listed { source, description, library, index } = &spec.plugin;
        let label = match source {
            Source::BuiltIn => format!("the {} `{}`", description.kind, description.name),
            Source::Library(path) => format!("the {} `{}` ({})", description.kind, description.name, path.display()),
        };
        let creation = handle::json(&Creation { index: *index, options: spec.options.clone().into(), context })?;
        let library = &mut self.libraries[*library];
        let handle = library.spawn(Request::new(method::CREATE, &creation), label, self.timeout)?;
        Plugin::new(&description.name, handle)
    }

    pub(crate) fn create_all<'a>(
        &mut self,
        specs: impl IntoIterator<Item = &'a Spec>,
        context: &Context,
    ) -> Result<Vec<Plugin>> {
        specs.into_iter().map(|spec| self.create(spec, context)).collect()
    }

    fn add(&mut self, mut handle: Handle, source: &Source) -> Result<()> {
        let descriptions: Vec<Description> = handle.ask(Request::new(method::DESCRIBE, &[]))?;
        let library = self.libraries.len();
        let listed = descriptions.into_iter().enumerate();
        self.listed.extend(listed.map(|(index, description)| Listed {
            source: source.clone(),
            description,
            library,
            index,
        }));
        self.libraries.push(handle);
        Ok(())
    }
}
