//! `seedwalk compare`.

use std::{env, io::IsTerminal, path::PathBuf, time::Duration};

use clap::value_parser;
use seedwalk_compare::{Comparison, Contender, Inputs, Slot};
use seedwalk_engine::{Budget, Error, Registry, Result, interrupt};

use super::destination;
use crate::{
    args::{ProfileArgs, parse_time},
    exit::Exit,
    terminal::{self, say},
};

const DEFAULT_STEPS: u64 = 2000;

/// Run profiles over apps and seeds on equal budgets, and compare them
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  seedwalk compare apps/*.apk --profiles random,frontier --out study
  seedwalk compare app.apk --profiles rldroid,mine.toml --seeds 10 --time 1m --trace
  seedwalk compare --report study

The same command with the same --out goes on where it stopped, also with more seeds, apps or profiles.")]
pub struct Args {
    /// The apps' APKs
    #[arg(value_name = "APP", required_unless_present = "report")]
    apps: Vec<PathBuf>,
    /// Shipped profiles' names or TOML files; the others are measured against the first
    #[arg(long, value_name = "A,B", value_delimiter = ',', required_unless_present = "report")]
    profiles: Vec<String>,
    /// How many runs each profile makes on each app, with the seeds from 1 on
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u64).range(1..=Comparison::MOST_SEEDS))]
    seeds: u64,
    /// How many actions each run sends to the device [default: 2000, unless --time is given]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), conflicts_with = "time")]
    steps: Option<u64>,
    /// How long each run explores, such as 90s or 1h30m
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// A new or empty folder, or a comparison to go on with [default: seedwalk-out/compare]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Change one value of every profile, such as confirm.seconds=30; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The device plugin to use in place of the profiles'
    #[arg(long, value_name = "NAME[:SERIAL]")]
    device: Option<String>,
    /// Also write steps.csv, with each step's reward terms and Q-value
    #[arg(long)]
    trace: bool,
    /// Make the runs that failed again
    #[arg(long)]
    retry: bool,
    /// Run nothing, and report this comparison as far as it has got
    #[arg(long, value_name = "DIR")]
    #[arg(conflicts_with_all = ["apps", "profiles", "seeds", "steps", "time", "out", "set", "device", "retry"])]
    report: Option<PathBuf>,
}

pub fn run(args: Args, registry: &mut Registry) -> Result<Exit> {
    if let Some(folder) = &args.report {
        return report(&Comparison::open(folder)?, args.trace);
    }
    let inputs = args.inputs(registry)?;
    let (comparison, lock) = Comparison::begin(&destination(args.out.clone(), "compare".as_ref(), ""), &inputs)?;
    let ran = comparison.run(&inputs, &lock, args.retry, announce);
    terminal::clear();
    let reported = report(&comparison, args.trace);
    if interrupt::requested() {
        say(format!("To go on, give the same command with --out {}", comparison.path().display()));
    }
    ran.and(reported)
}

impl Args {
    fn inputs(&self, registry: &mut Registry) -> Result<Inputs> {
        let contenders = self.profiles.iter().map(|name| self.contender(name, registry)).collect::<Result<_>>()?;
        let budget = Budget { steps: self.steps.or(self.time.is_none().then_some(DEFAULT_STEPS)), time: self.time };
        let binary = env::current_exe().map_err(|error| Error::Failed(format!("cannot find this program: {error}")))?;
        Inputs::new(binary, &self.apps, contenders, budget, self.seeds)
    }

    fn contender(&self, name: &str, registry: &mut Registry) -> Result<Contender> {
        let args = ProfileArgs { profile: Some(name.to_owned()), set: self.set.clone(), device: self.device.clone() };
        let mut arguments = vec![format!("--profile={name}")];
        arguments.extend(self.device.iter().map(|device| format!("--device={device}")));
        arguments.extend(self.set.iter().map(|assignment| format!("--set={assignment}")));
        Ok(Contender { profile: args.load(registry)?, arguments })
    }
}

fn announce(slot: Slot<'_>, number: usize, of: usize) {
    let message = format!("Run {number} of {of}: {slot}");
    if std::io::stderr().is_terminal() { terminal::spin(message) } else { terminal::note(&message) }
}

fn report(comparison: &Comparison, trace: bool) -> Result<Exit> {
    let results = comparison.report(trace)?;
    seedwalk_compare::lines(&results).iter().for_each(say);
    say("");
    say(format!("Report: {}", comparison.path().join("report.html").display()));
    Ok(match (results.is_whole(), results.has_findings()) {
        (false, _) => Exit::Untested,
        (true, true) => Exit::Findings,
        (true, false) => Exit::Clean,
    })
}
