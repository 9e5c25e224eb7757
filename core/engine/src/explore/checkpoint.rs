//! What the plugins have learnt, saved now and then for `--resume`.
//!
//! The journal alone is enough to resume. A checkpoint adds what a plugin cannot learn again by seeing the steps, such
//! as how far its random generator has got.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Read},
    os::unix::fs::MetadataExt,
    time::{Duration, Instant},
};

use seedwalk_sdk::{Context, StateId, stable_hash};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{crew::Run, stepper::Stepper, team::Team};
use crate::{
    Error, Profile, Result,
    folder::{CHECKPOINT, Folder, JOURNAL},
    record::Recorder,
};

const SHORTEST_INTERVAL: Duration = Duration::from_secs(10);
/// Exploring gets this many times as long as saving took.
const PATIENCE: u32 = 100;

#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    /// The last step that the plugins had seen.
    pub step: u64,
    pub classes: Vec<(u64, StateId)>,
    /// In the order of [`Team::members`].
    pub plugins: Vec<Value>,
}

pub struct Checkpoints {
    folder: Folder,
    /// The file's first line. Plugins trust what they load, so it must be their own: the seal depends on the profile,
    /// and on the journal's place on this disk, which nobody who sends a folder can know.
    seal: String,
    due: Instant,
}

impl Checkpoints {
    pub fn new(folder: &Folder, profile: &Profile, context: &Context) -> Result<Self> {
        let path = folder.path().join(JOURNAL);
        let journal = path.metadata().map_err(Error::reading(&path))?;
        let setting = (env!("CARGO_PKG_VERSION"), profile.to_toml(), context.seed, context.shard.to_string());
        let seal = format!("\"{:016x}\"\n", stable_hash((setting, journal.ino(), journal.created().ok())));
        Ok(Self { folder: folder.clone(), seal, due: Instant::now() + SHORTEST_INTERVAL })
    }

    pub fn save(&mut self, team: &mut Team, recorder: &mut Recorder) -> Result<()> {
        let began = Instant::now();
        recorder.sync()?;
        let saved = team.members().1.map(|plugin| {
            plugin.save().inspect_err(|error| log::warn!("{error}; --resume will show it every step again")).ok()
        });
        let checkpoint = Checkpoint {
            plugins: saved.map(Option::unwrap_or_default).collect(),
            step: recorder.record.history.len(),
            classes: team.learner.classes.iter().map(|(&class, &state)| (class, state)).collect(),
        };
        let mut bytes = self.seal.clone().into_bytes();
        serde_json::to_writer(&mut bytes, &checkpoint).expect("JSON values can be written as JSON");
        self.folder.write(CHECKPOINT, &bytes)?;
        self.due = Instant::now() + SHORTEST_INTERVAL.max(began.elapsed() * PATIENCE);
        Ok(())
    }

    /// The folder's checkpoint, if it is this run's own and covers no more than `steps`.
    pub fn read(&self, steps: u64) -> Option<Checkpoint> {
        let mut file = BufReader::new(File::open(self.folder.file(CHECKPOINT)?).ok()?);
        let mut seal = String::new();
        file.by_ref().take(self.seal.len() as u64).read_line(&mut seal).ok()?;
        let checkpoint: Option<Checkpoint> = (seal == self.seal).then(|| serde_json::from_reader(file).ok())?;
        checkpoint.filter(|checkpoint| checkpoint.step <= steps)
    }

    /// A run that has done its exploring needs none. One that stays does no harm.
    pub fn discard(&self) {
        let _ = fs::remove_file(self.folder.path().join(CHECKPOINT));
    }
}

impl Stepper<'_, '_> {
    /// Called between choices.
    pub fn checkpoint(&mut self) -> Result<()> {
        let Run { checkpoints, team, recorder, .. } = &mut *self.run;
        if Instant::now() < checkpoints.due { Ok(()) } else { checkpoints.save(team, recorder) }
    }
}
