//! `seedwalk replay`.

use std::path::Path;

use seedwalk_engine::{App, Destination, Error, Exploration, Profile, Recheck, Registry, Replay, Result, StoredRun};
use seedwalk_sdk::{Alert, Move, StateId};

use super::{
    destination, explore,
    summary::{count, print_path},
};
use crate::{
    args::{ProfileArgs, ReplayArgs},
    exit::Exit,
    terminal::{self, say},
};

pub fn replay(args: &ReplayArgs, registry: &mut Registry) -> Result<Exit> {
    let options = &args.run;
    if options.seed.is_some() {
        return Err(Error::BadInput("a replay uses its run's seed; leave out --seed".to_owned()));
    }
    if !args.explore && (options.time.is_some() || options.steps.is_some()) {
        return Err(Error::BadInput("--time and --steps go with --explore".to_owned()));
    }
    if !args.explore && (options.jobs > 1 || options.shard.is_some() || options.serve.serve) {
        return Err(Error::BadInput("--jobs, --shard and --serve go with --explore".to_owned()));
    }
    if options.earlier.resume || (!args.explore && options.earlier.is_given()) {
        return Err(Error::BadInput("--resume, --from and --baseline go with `seedwalk explore`".to_owned()));
    }
    if args.finding.is_some() && options.out.is_some() {
        return Err(Error::BadInput("--out goes with --state".to_owned()));
    }
    let run = StoredRun::open(&args.folder)?;
    let profile = options.profile.load_for(&run, registry)?;
    options.profile.require_chosen_device(&profile)?;
    let app = args.app.clone().map_or_else(|| run.app(), |path| Ok(App { path, mapping: args.mapping.clone() }))?;
    let mut replay = Replay::new(&run, &app, &profile, registry)?;
    if let Some(id) = &args.finding {
        return recheck(&mut replay, id);
    }

    args.state.iter().try_for_each(|&state| replay.check_state(StateId(state)))?;
    let screens =
        options.out.clone().filter(|_| !args.explore).map(|out| Destination::Exactly(out).claim()).transpose()?;
    let (exit, last) = reach(&mut replay, &args.state, screens.as_deref())?;
    drop(replay);
    match last.filter(|_| args.explore) {
        None => Ok(exit),
        Some(path) => {
            let opening = path.into_iter().map(|step| step.action).collect();
            let out = destination(options.out.clone(), &args.folder, "-on");
            say("");
            explore::run(
                Exploration { seed: run.seed(), opening, out, ..options.job(app) },
                options,
                &profile,
                registry,
            )
        }
    }
}

impl ProfileArgs {
    /// Fails if only a run's folder has chosen a device whose options are privileged as a whole. Such a device runs the
    /// folder's app without a sandbox.
    pub fn require_chosen_device(&self, profile: &Profile) -> Result<()> {
        let is_set = self.set.iter().any(|assignment| assignment.starts_with("device.plugin"));
        let is_chosen = self.profile.is_some() || self.device.is_some() || is_set;
        if is_chosen || profile.device.plugin.description.options["x-privileged"] != true {
            return Ok(());
        }
        let name = profile.device.name();
        Err(Error::BadInput(format!(
            "this run used the device `{name}`, and a run's folder alone never installs an app there; \
             pass --device {name}, or another device"
        )))
    }
}

fn recheck(replay: &mut Replay<'_>, id: &str) -> Result<Exit> {
    let finding = replay.finding(id)?;
    terminal::spin(format!("Replaying {}", count(finding.path.len(), "step")));
    let (recheck, others) = replay.recheck(&finding)?;
    say(format!("{} {}: {}", finding.detector, finding.id, finding.alert.message));
    print_path(&finding.path);
    print_alerts(&others);
    let (verdict, exit) = match recheck {
        Recheck::StillHappens => ("Still happens".to_owned(), Exit::Findings),
        Recheck::Fixed => ("Fixed: every step was taken, and it did not happen".to_owned(), Exit::Clean),
        Recheck::Inconclusive(reason) => (format!("Could not get there: {reason}"), Exit::Untested),
        Recheck::Lost { index, page } => {
            let place = page.map_or_else(|| "the app had closed".to_owned(), |page| format!("the app showed {page}"));
            let action = &finding.path[index].action;
            (format!("Could not get there: step {} ({action}) was not possible; {place}", index + 1), Exit::Untested)
        }
    };
    say(verdict);
    if replay.keeps_data()? {
        say("Not replayed from a fresh install: the app kept the data that it had on the device.");
    }
    Ok(exit)
}

/// Saves each screen reached into `screens`. Also returns the way to the last state, if it was reached.
fn reach(replay: &mut Replay<'_>, states: &[u32], screens: Option<&Path>) -> Result<(Exit, Option<Vec<Move>>)> {
    let (mut lost, mut raised, mut last) = (false, false, None);
    for &state in states {
        terminal::spin(format!("Going to state {state}"));
        let arrival = replay.reach(StateId(state))?;
        match &arrival {
            None => say(format!("State {state}: could not get there")),
            Some(arrival) => {
                let page = arrival.screen.page().map_or("", |page| &page.name);
                let how = if arrival.exact { "reached" } else { "reached a similar screen of" };
                say(format!("State {state}: {how} {page} in {}", count(arrival.path.len(), "step")));
                screens.map_or(Ok(()), |folder| arrival.save(folder, &format!("state-{state}")))?;
                print_path(&arrival.path);
                print_alerts(&arrival.alerts);
                raised |= arrival.alerts.iter().any(|(_, alert)| alert.host_limit.is_none());
            }
        }
        lost |= arrival.is_none();
        last = arrival.map(|arrival| arrival.path);
    }
    let exit = if raised { Exit::Findings } else { Exit::Clean };
    Ok((if lost { Exit::Untested } else { exit }, last))
}

fn print_alerts(alerts: &[(String, Alert)]) {
    alerts.iter().for_each(|(id, alert)| say(format!("  On the way: {id} {}", alert.message)));
}
