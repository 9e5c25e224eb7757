//! `seedwalk explore`: set up, explore, confirm the findings, write the outputs.

mod budget;
mod crew;
mod head_start;
mod learner;
mod phases;
mod schedule;
mod steered;
mod stepper;
mod team;
mod travel;
mod watched;

use std::{path::PathBuf, time::Instant};

pub use budget::Budget;
use crew::{Crew, Run};
use head_start::HeadStart;
use schedule::{Outset, Schedule};
use seedwalk_sdk::{Action, Attach, Context, Event, Report, RunOutcome, Seconds, Shard};
use team::Team;

use crate::{
    Error, Profile, Registry, Remote, Result, Status,
    executor::Executor,
    folder::{Destination, Entry, Folder, Header, PROFILE},
    interrupt, outputs,
    record::Recorder,
    replay::{self, Replayer},
    steering::Steering,
};

/// The app under test.
#[derive(Clone, Debug)]
pub struct App {
    pub path: PathBuf,
    /// R8's `mapping.txt` for it.
    pub mapping: Option<PathBuf>,
}

impl App {
    pub(crate) fn context(&self, seed: u64) -> Result<Context> {
        if let Some(mapping) = &self.mapping {
            std::fs::File::open(mapping).map_err(Error::reading(mapping))?;
        }
        Ok(Context { app: self.path.clone(), mapping: self.mapping.clone(), seed, ..Context::default() })
    }
}

/// A run to make.
#[derive(Clone, Debug)]
pub struct Exploration {
    pub app: App,
    pub seed: u64,
    pub budget: Budget,
    pub out: Destination,
    /// How many devices explore together: at least one.
    pub jobs: u32,
    pub shard: Shard,
    pub remote: Option<Remote>,
    /// Actions to take after installing, before the first phase.
    pub opening: Vec<Action>,
}

/// A run that has a folder, whether or not it went well.
#[derive(Debug)]
pub struct Finished {
    pub folder: PathBuf,
    pub report: Report,
    /// What ended it early, or kept an output from being written.
    pub error: Option<Error>,
}

/// Makes a run. An error means that it failed before it had anything to record, and nothing was written.
pub fn explore(
    job: &Exploration,
    profile: &Profile,
    registry: &mut Registry,
    status: &mut (dyn FnMut(Status) + Send),
) -> Result<Finished> {
    let began = Instant::now();
    job.out.check()?;
    profile.require(|_, _| true)?;
    let steering = Steering::load(profile)?;
    let mut context = Context { shard: job.shard, ..job.app.context(job.seed)? };
    let mut device = registry.create(&profile.device, &context)?;
    if let Some(seed) = &profile.seed {
        status(Status::Analysing);
        context.graph = registry.create(seed, &context)?.analyze(&job.app.path)?;
    }
    let mut team = Team::create(profile, registry, &context)?;
    status(Status::Connecting);
    let needs = team.needs();
    let connect = |worker| Ok(Executor::new(device.connect(&Attach { worker, needs })?, &steering));
    let mut executors = (0..job.jobs).map(connect).collect::<Result<Vec<_>>>()?;
    let mut recorder = open_folder(job, profile, &context, &executors[0], began)?;

    let started = Instant::now();
    let events = profile.settings.actions.events.iter().map(|&event| Event::from(event));
    let timings = profile.phases.iter().map(|(_, timing)| timing.clone()).collect();
    let explored = Run {
        team: &mut team,
        recorder: &mut recorder,
        status,
        steering: &steering,
        remote: job.remote.as_ref(),
        head_start: HeadStart { opening: job.opening.clone() },
        events: events.filter(|&event| executors[0].supports(event)).collect(),
        schedule: Schedule::new(job.budget, timings, Outset::default()),
        crew: Crew::default(),
    }
    .explore(&mut executors);
    let explore = started.elapsed();
    let executor = executors.into_iter().next();

    let confirm = &profile.settings.confirm;
    let needs_ways = needs.ways;
    let confirmed = if explored.is_ok() && confirm.enabled && (needs_ways || !recorder.record.findings.is_empty()) {
        Replayer::new(profile, registry, &context, device, executor).and_then(|mut replayer| {
            replay::confirm_all(&mut replayer, &mut recorder, confirm, status)?;
            if needs_ways { replay::find_ways(&mut replayer, &mut recorder, confirm, status) } else { Ok(()) }
        })
    } else {
        drop(executor);
        Ok(())
    };
    let seconds = Seconds {
        setup: recorder.record.header.setup_seconds,
        explore: explore.as_secs_f64(),
        confirm: (started.elapsed() - explore).as_secs_f64(),
    };

    // A device that gives up because it was asked to has not failed.
    let ended = explored.and_then(|outcome| confirmed.map(|()| outcome));
    let (outcome, error) = match ended {
        _ if interrupt::requested() => (RunOutcome::Interrupted, None),
        Ok(outcome) => (outcome, None),
        Err(error) => (RunOutcome::Failed, Some(error)),
    };
    status(Status::Writing);
    let closed = recorder.add(Entry::End { outcome, error: error.as_ref().map(Error::to_string), seconds });
    let closed = closed.and(recorder.settle());
    let report = recorder.record.report();
    let written = outputs::write(&mut team.outputs, &report, recorder.folder.path());
    Ok(Finished { folder: recorder.folder.path().to_owned(), report, error: error.or(closed.err()).or(written.err()) })
}

fn open_folder(
    job: &Exploration,
    profile: &Profile,
    context: &Context,
    executor: &Executor,
    began: Instant,
) -> Result<Recorder> {
    let folder = Folder::at(&job.out.claim()?);
    folder.write(PROFILE, profile.to_toml().as_bytes())?;
    let header = Header {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        profile: profile.name.clone(),
        device: profile.device.name().to_owned(),
        seed: job.seed,
        app: folder.keep(&job.app.path, "app")?,
        mapping: job.app.mapping.as_deref().map(|mapping| folder.keep(mapping, "mapping")).transpose()?,
        installation: executor.installation().clone(),
        graph: context.graph.clone(),
        setup_seconds: began.elapsed().as_secs_f64(),
    };
    Recorder::start(folder, header)
}
