//! `seedwalk completions`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use seedwalk_engine::{Registry, Result};

use crate::{args::Cli, exit::Exit};

/// Print a shell's completion script
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  seedwalk completions bash > ~/.local/share/bash-completion/completions/seedwalk
  seedwalk completions zsh > ~/.zfunc/_seedwalk
  seedwalk completions fish > ~/.config/fish/completions/seedwalk.fish")]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: Args, _registry: &mut Registry) -> Result<Exit> {
    // The generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "seedwalk", &mut script);
    drop(io::stdout().write_all(&script));
    Ok(Exit::Clean)
}
