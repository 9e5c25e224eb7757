//! The command line.

use std::{path::PathBuf, time::Duration};

use clap::{Args, Parser, Subcommand, value_parser};
use seedwalk_sdk::Shard;

use crate::{commands, live::ServeArgs};

/// Far more devices than one machine can feed.
const MAX_JOBS: i64 = 256;

#[derive(Debug, Parser)]
#[command(
    name = "seedwalk",
    version,
    about = "Maps an Android app's screens, finds its crashes, and hands back each as a short replayable test",
    after_help = "Examples:
  seedwalk demo
  seedwalk explore app.apk --time 5m
  seedwalk replay seedwalk-out/app --finding 3f9a --app fixed.apk

Exit codes: 0 nothing wrong, 1 findings, 2 bad usage or input, 3 could not test."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Log more: -v for what plugins are doing, -vv for debugging
    #[arg(short, long, global = true, action = clap::ArgAction::Count)]
    pub verbose: u8,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Explore a small built-in app, which has one crash to find
    #[command(after_help = "Examples:
  seedwalk demo
  seedwalk demo --serve --time 1m")]
    Demo(RunArgs),
    /// Explore an app
    #[command(after_help = "Examples:
  seedwalk explore app.apk
  seedwalk explore app.apk --serve
  seedwalk explore app.apk --steps 2000 --seed 7 --out run
  seedwalk explore app.apk --profile my.toml --set state.threshold=0.95")]
    Explore {
        #[command(flatten)]
        app: AppArgs,
        #[command(flatten)]
        run: RunArgs,
    },
    /// Predict an app's pages and transitions without running it, and write seed.json
    #[command(after_help = "Examples:
  seedwalk analyze app.apk
  seedwalk analyze app.apk --mapping mapping.txt --out seed")]
    Analyze {
        #[command(flatten)]
        app: AppArgs,
        /// A new or empty folder to write to [default: seedwalk-out/APP-seed]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        #[command(flatten)]
        profile: ProfileArgs,
    },
    /// Reach a run's states again, or check whether a finding still happens
    #[command(after_help = "Examples:
  seedwalk replay run --finding 3f9a --app fixed.apk
  seedwalk replay run --state 12,40 --out screens
  seedwalk replay run --state 12 --explore --time 30s

With --finding, the exit code is 1 if it still happens, 0 if it is fixed, and 3 if the replay could not get there.")]
    Replay(ReplayArgs),
    Compare(commands::compare::Args),
    Report(commands::report::Args),
    Merge(commands::merge::Args),
    Diff(commands::diff::Args),
    #[command(subcommand)]
    Plugin(commands::plugin::Command),
    Doctor(commands::doctor::Args),
    Completions(commands::completions::Args),
}

#[derive(Debug, Args)]
pub struct AppArgs {
    /// The app's APK, bundle or splits; with --device adb, also the name of an installed package
    #[arg(value_name = "APP")]
    pub path: PathBuf,
    /// R8's mapping.txt for the app, for readable traces and page names
    #[arg(long, value_name = "FILE")]
    pub mapping: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct ProfileArgs {
    /// A shipped profile's name or a TOML file [default: rldroid, or the run's own]
    #[arg(long, value_name = "NAME|FILE")]
    pub profile: Option<String>,
    /// Change one value of the profile, such as state.threshold=0.95; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// The device plugin to use in place of the profile's
    #[arg(long, value_name = "NAME[:SERIAL]")]
    pub device: Option<String>,
}

#[derive(Debug, Args)]
pub struct RunArgs {
    /// How long to explore, such as 90s or 1h30m [default: 2m, unless --steps is given]
    #[arg(long, value_parser = parse_time)]
    pub time: Option<Duration>,
    /// How many actions to send to the device
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub steps: Option<u64>,
    /// The seed of all randomness; the same seed and steps repeat a run [default: 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// A new or empty folder for the run [default: seedwalk-out/APP]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// How many devices explore together, on one model
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=MAX_JOBS))]
    pub jobs: u32,
    /// Do one part of the work first, such as 2/4, for `seedwalk merge` to join with the others
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub earlier: commands::earlier::EarlierArgs,
    #[command(flatten)]
    pub serve: ServeArgs,
    #[command(flatten)]
    pub profile: ProfileArgs,
}

#[derive(Debug, Args)]
#[command(group = clap::ArgGroup::new("goal").required(true).args(["state", "finding"]))]
pub struct ReplayArgs {
    /// The run's folder
    #[arg(value_name = "RUN")]
    pub folder: PathBuf,
    /// The numbers of the states to reach, each from a fresh install
    #[arg(long, value_name = "N[,N…]", value_delimiter = ',')]
    pub state: Vec<u32>,
    /// The id of the finding to replay, or its first digits
    #[arg(long, value_name = "ID")]
    pub finding: Option<String>,
    /// Another build of the app to replay on [default: the run's own]
    #[arg(long, value_name = "OTHER")]
    pub app: Option<PathBuf>,
    /// R8's mapping.txt for that build
    #[arg(long, value_name = "FILE", requires = "app")]
    pub mapping: Option<PathBuf>,
    /// Explore on from the last state, as a new run that takes --time, --steps and --out
    #[arg(long, conflicts_with = "finding")]
    pub explore: bool,
    #[command(flatten)]
    pub run: RunArgs,
}

pub fn parse_time(text: &str) -> Result<Duration, String> {
    let time = humantime::parse_duration(text).map_err(|error| format!("{error}; write it as 90s, 2m or 1h30m"))?;
    Some(time).filter(|time| !time.is_zero()).ok_or_else(|| "the time must be more than zero".to_owned())
}
