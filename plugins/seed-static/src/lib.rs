//! The `static` seed: predicts an app's pages and transitions from its APK alone.
//!
//! |Module|Job|
//! |-|-|
//! |`program`|Links the DEX files, and finds what each class is, by name or by structure.|
//! |`machine`|Interprets code on what a path knows. It knows nothing of pages.|
//! |`android`|Models the platform's and libraries' calls for the machine, and records their effects.|
//! |`explore`|Plays the system: sets each page up, then fires each handler that it registered.|
//! |`graph`|Turns what was found into pages as a device would name them.|

#![forbid(unsafe_code)]

use std::path::Path;

use seedwalk_apk::{Apk, Mapping};
use seedwalk_sdk::{BadInput, Context, Library, NoOptions, Plugin, Result, Seed, SeedGraph};

mod android;
mod app;
mod explore;
mod graph;
mod links;
mod machine;
mod program;

/// Diagnostics listed before the rest are only counted.
const DIAGNOSTICS: usize = 100;

/// Predicts an app's graph. With `mapping`, pages have their source names.
pub fn analyze(apk: &Apk, mapping: Option<&Mapping>) -> SeedGraph {
    let mut diagnostics = apk.warnings().to_vec();
    let mut files = Vec::new();
    for entry in apk.dex_entries() {
        match apk.dex(&entry) {
            Ok(dex) => files.push((entry.name, dex)),
            Err(error) => diagnostics.push(error.to_string()),
        }
    }
    let own = apk.own_code().with_code(files.iter().map(|(_, dex)| dex));
    let app = app::App::new(apk, own, mapping);
    let program = program::Program::load(&files, &app);
    let mut machine = machine::Machine::new(&program, &app);
    let mut graph = explore::explore(&mut machine).into_seed(&app);
    graph.entries = links::entries(&app);

    diagnostics.extend(program.diagnostics.iter().cloned().chain(machine.diagnostics).chain(app.take_diagnostics()));
    if diagnostics.len() > DIAGNOSTICS {
        let more = diagnostics.split_off(DIAGNOSTICS).len();
        diagnostics.push(format!("and {more} more"));
    }
    graph.diagnostics = diagnostics.iter().map(|line| line.replace(char::is_control, "\u{fffd}")).collect();
    graph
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
