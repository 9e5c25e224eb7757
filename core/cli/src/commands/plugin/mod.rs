//! `seedwalk plugin`.

mod check;
mod new;

use std::path::PathBuf;

use seedwalk_engine::{Listed, Registry, Result, Source, option_type};
use serde_json::Value;

use crate::{args::ProfileArgs, exit::Exit, terminal::say};

/// List, write and check plugins
#[derive(Debug, clap::Subcommand)]
#[command(after_help = "Examples:
  seedwalk plugin list
  seedwalk plugin new detector acme-checks
  seedwalk plugin check acme-checks/target/debug/acme_checks")]
pub enum Command {
    /// Show every plugin with its options, including those of the libraries that a profile names
    #[command(after_help = "Examples:
  seedwalk plugin list
  seedwalk plugin list --profile acme-checks/profile.toml")]
    List(ProfileArgs),
    /// Make a crate with a working plugin, its test and a profile that uses it
    #[command(after_help = "Examples:
  seedwalk plugin new detector acme-checks
  seedwalk plugin new selector my-search")]
    New {
        /// The kind of plugin
        #[arg(value_parser = new::KINDS)]
        kind: String,
        /// A new or empty folder, after which the crate is named
        dir: PathBuf,
    },
    /// Run each plugin of a library through its kind's contract
    #[command(after_help = "Examples:
  seedwalk plugin check target/debug/acme_checks
  seedwalk plugin check target/debug/my_device --app app.apk --profile profile.toml

The exit code is 1 if a plugin breaks its contract.")]
    Check(check::Args),
}

pub fn run(command: Command, registry: &mut Registry) -> Result<Exit> {
    match command {
        Command::List(profile) => list(&profile, registry),
        Command::New { kind, dir } => new::new(&kind, &dir),
        Command::Check(args) => check::check(args, registry),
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
