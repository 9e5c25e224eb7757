//! The `static` seed: predicts an app's pages and transitions from its APK alone.
//!
//! |Module|Job|
//! |-|-|
//! |`program`|Links the DEX files, and finds what each class is, by name or by structure.|
//! |`machine`|Interprets code on what a path knows. It knows nothing of pages.|
//! |`android`|Models the platform's and libraries' calls for the machine, and records their effects.|
//! |`explore`|Plays the system: sets each page up, then fires each handler that it registered.|
//! |`graph`|Turns what was found into pages as a device would name them.|
//! |`digest`|Sums up each page's code and layouts, to compare builds by.|

#![forbid(unsafe_code)]

use std::path::Path;

use seedwalk_apk::{Apk, Entry, Mapping};
use seedwalk_sdk::{BadInput, Context, Library, NoOptions, Plugin, Result, Seed, SeedGraph};

mod android;
mod app;
mod diagnostics;
mod digest;
mod explore;
mod graph;
mod links;
mod machine;
mod program;
mod translations;

/// Predicts an app's graph. With `mapping`, pages have their source names.
pub fn analyze(apk: &Apk, mapping: Option<&Mapping>) -> SeedGraph {
    let diagnostics = diagnostics::Diagnostics::default();
    apk.warnings().iter().for_each(|warning| diagnostics.add(warning));
    let read = |entry: Entry| Some((entry.name.clone(), apk.dex(&entry).map_err(|error| diagnostics.add(error)).ok()?));
    let files: Vec<_> = apk.dex_entries().into_iter().filter_map(read).collect();
    let own = apk.own_code().with_code(files.iter().map(|(_, dex)| dex));
    let app = app::App::new(apk, own, mapping, diagnostics);
    let program = program::Program::load(&files, &app);
    let mut graph = explore::explore(&mut machine::Machine::new(&program, &app)).into_seed(&program, &app);
    translations::add(&mut graph, &app);
    SeedGraph { entries: links::entries(&app), diagnostics: app.diagnostics.take(), ..graph }
}

/// The `static` seed plugin.
pub struct Static {
    mapping: Option<Mapping>,
}

fn bad_input(error: seedwalk_apk::Error) -> BadInput {
    BadInput(error.to_string())
}

impl Plugin for Static {
    const NAME: &str = "static";
    const ABOUT: &str = "Predicts pages and transitions from the app's manifest, resources and code";
    type Options = NoOptions;

    fn new(_: NoOptions, context: &Context) -> Result<Self> {
        Ok(Self { mapping: context.mapping.as_deref().map(Mapping::open).transpose().map_err(bad_input)? })
    }
}

impl Seed for Static {
    fn analyze(&mut self, app: &Path) -> Result<SeedGraph> {
        Ok(analyze(&Apk::open(app).map_err(bad_input)?, self.mapping.as_ref()))
    }
}

/// This family's plugins.
pub fn plugins() -> Library {
    Library::new().seed::<Static>()
}
