//! `seedwalk plugin`.

use seedwalk_engine::{Listed, Registry, Result, Source, option_type};
use serde_json::Value;

use crate::{args::ProfileArgs, exit::Exit, terminal::say};

/// Work with plugins
#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Show every plugin with its options, including those of the libraries that a profile names
    List(ProfileArgs),
}

pub fn run(command: Command, registry: &mut Registry) -> Result<Exit> {
    match command {
        Command::List(profile) => list(&profile, registry),
    }
}

fn list(args: &ProfileArgs, registry: &mut Registry) -> Result<Exit> {
    args.load(registry)?;
    let mut plugins: Vec<&Listed> = registry.listed().iter().collect();
    plugins.sort_by_key(|plugin| plugin.description.kind);
    for Listed { source, description, .. } in plugins {
        let from = match source {
            Source::BuiltIn => String::new(),
            Source::Library(path) => format!(" ({})", path.display()),
        };
        say(format!("{} {}{from}: {}", description.kind, description.name, description.about));
        print_options(&description.options, 1);
    }
    Ok(Exit::Clean)
}

fn print_options(schema: &Value, depth: usize) {
    let indent = "    ".repeat(depth);
    for (name, option) in schema["properties"].as_object().into_iter().flatten() {
        let default =
            Some(&option["default"]).filter(|default| !default.is_null()).map(|default| format!(", default {default}"));
        let help = option["description"].as_str().unwrap_or_default().replace('\n', " ");
        say(format!("{indent}{name} ({}{}): {help}", option_type(option), default.unwrap_or_default()));
        print_options(option.get("items").unwrap_or(option), depth + 1);
    }
}
