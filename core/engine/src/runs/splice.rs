//! Adding one run to a merged journal, with new numbers for its steps and states.
//!
//! A part keeps all that its run had, so a merged run can be taken apart and merged again with the same result.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use seedwalk_sdk::{Move, StateId, Step};

use crate::{
    Error, Result, StoredRun,
    folder::{Cursor, Entry, Judgement, Part, Reader},
    interrupt,
    plugins::Plugin,
    record::Recorder,
};

/// The folder that holds a folder of files for each part.
const PARTS: &str = "parts/";
const FLUSH_STEPS: u64 = 1000;

/// Where one run's entries are, in its own journal or in a merged one.
pub struct Piece {
    /// Which of the given runs holds it.
    pub run: usize,
    pub part: Part,
    entries: Range<Cursor>,
    /// How many steps that journal has before it, and up to its end.
    steps: Range<u64>,
    /// How long the parts before it explored.
    millis_before: u64,
}

impl Piece {
    pub fn all(index: usize, run: &StoredRun) -> Vec<Self> {
        let (record, story) = (&run.record, &run.record.story);
        let whole = Part {
            id: story.id.clone(),
            profile: record.header.profile.clone(),
            seed: record.header.seed,
            shard: story.plan.as_ref().map(|plan| plan.shard).unwrap_or_default(),
            outcome: story.outcome,
            error: story.error.clone(),
            seconds: story.seconds,
        };
        let whole = [(whole, Cursor::default(), 0)];
        let starts = if story.parts.is_empty() { &whole[..] } else { &story.parts };
        let ends = starts[1..].iter().map(|&(_, cursor, steps)| (cursor, steps));
        let mut elapsed = 0u64;
        let pieces = starts.iter().zip(ends.chain([(record.cursor, record.history.len())]));
        let pieces = pieces.map(|((part, start, before), (end, last))| {
            let millis_before = elapsed;
            elapsed = elapsed.saturating_add(millis(part.seconds.explore));
            Self { run: index, part: part.clone(), entries: *start..end, steps: *before..last, millis_before }
        });
        pieces.collect()
    }

    /// More for a later copy of the same run.
    pub fn progress(&self, run: &StoredRun) -> (u64, u64, bool, u64) {
        let is_own = run.record.story.parts.is_empty();
        let bytes = self.entries.end.bytes - self.entries.start.bytes;
        (self.steps.end - self.steps.start, millis(self.part.seconds.confirm), is_own, bytes)
    }
}

fn millis(seconds: f64) -> u64 {
    (seconds * 1000.0).round() as u64
}

/// The merged run so far.
pub struct Splicer {
    pub recorder: Recorder,
    abstraction: Plugin,
    classes: FxHashMap<u64, StateId>,
    millis: u64,
    /// The new name of each file that has been copied, by its run and its name there.
    copies: FxHashMap<(usize, String), Option<String>>,
}

impl Splicer {
    pub fn new(recorder: Recorder, abstraction: Plugin) -> Self {
        Self { recorder, abstraction, classes: FxHashMap::default(), millis: 0, copies: FxHashMap::default() }
    }

    pub fn append(&mut self, piece: &Piece, run: &StoredRun) -> Result<()> {
        self.recorder.add(Entry::Part(piece.part.clone()))?;
        let mut reader = Reader::open(&run.folder, piece.entries.start, Some(piece.entries.end))?;
        let steps_before = self.recorder.record.history.len();
        let (states, taken, verdicts) = Default::default();
        let mut splice = Splice { into: self, piece, run, steps_before, states, taken, verdicts };
        while let Some(entry) = reader.next()? {
            if interrupt::requested() {
                return Err(Error::Failed("interrupted".to_owned()));
            }
            splice.add(entry)?;
        }
        for mut judgement in std::mem::take(&mut splice.verdicts).into_values() {
            splice.adopt(&mut judgement.path)?;
            splice.into.recorder.add(Entry::Verdict(judgement))?;
        }
        self.millis = self.millis.saturating_add(millis(piece.part.seconds.explore));
        self.recorder.flush()
    }
}

/// One piece on its way into the merged run.
struct Splice<'a> {
    into: &'a mut Splicer,
    piece: &'a Piece,
    run: &'a StoredRun,
    steps_before: u64,
    /// The new number of each of its states.
    states: FxHashMap<StateId, StateId>,
    /// Those new numbers. States that a run told apart stay apart.
    taken: FxHashSet<StateId>,
    /// Each finding's last.
    verdicts: IndexMap<String, Judgement>,
}

impl Splice<'_> {
    fn add(&mut self, mut entry: Entry) -> Result<()> {
        match &mut entry {
            Entry::Step(step) => self.renumber(step)?,
            Entry::Again { step, .. } => *step = self.number(*step)?,
            Entry::Picture { step, file } => {
                let Some(copy) = self.copy(file)? else { return Ok(()) };
                (*step, *file) = (self.number(*step)?, copy);
            }
            Entry::Finding(raised) => {
                raised.step = self.number(raised.step)?;
                self.copy_picture(&mut raised.screenshot)?;
                raised.files =
                    raised.files.iter().filter_map(|file| self.copy(file).transpose()).collect::<Result<_>>()?;
            }
            Entry::Way { path, .. } => self.adopt(path)?,
            Entry::Recheck(_) => {}
            Entry::Verdict(judgement) => {
                self.verdicts.insert(judgement.id.clone(), judgement.clone());
                return Ok(());
            }
            // Screens are stored when they are first needed, and the part's own entry says how its run went.
            Entry::Screen(_) | Entry::Format(_) | Entry::Start(_) | Entry::Part(_) => return Ok(()),
            Entry::Plan(_) | Entry::Explored { .. } | Entry::End { .. } => return Ok(()),
        }
        self.into.recorder.add(entry)
    }

    fn renumber(&mut self, step: &mut Step) -> Result<()> {
        self.into.recorder.adopt_screen(&self.run.record, step.screen)?;
        step.from = step.from.map(|from| self.states.get(&from).copied().ok_or_else(|| self.stray())).transpose()?;
        step.to = step.to.map(|to| self.state(to, step.number)).transpose()?;
        step.new_state = step.to.is_some_and(|to| self.into.recorder.record.history.place(to).is_none());
        step.parent = step.parent.map(|parent| self.number(parent)).transpose()?;
        step.number = self.number(step.number)?;
        let elapsed = millis(step.seconds).saturating_sub(self.piece.millis_before);
        step.seconds = self.into.millis.saturating_add(elapsed) as f64 / 1000.0;
        if step.number.is_multiple_of(FLUSH_STEPS) { self.into.recorder.flush() } else { Ok(()) }
    }

    fn number(&self, old: u64) -> Result<u64> {
        let Range { start, end } = self.piece.steps;
        if old > start && old <= end { Ok(old - start + self.steps_before) } else { Err(self.stray()) }
    }

    /// The new number of the state that the step `number` led to.
    fn state(&mut self, old: StateId, number: u64) -> Result<StateId> {
        if let Some(&known) = self.states.get(&old) {
            return Ok(known);
        }
        let class = self.into.abstraction.classify(&self.run.record.pictured(&self.run.folder, number))?;
        let next = StateId(self.into.recorder.record.history.places().len() as u32);
        let alike = *self.into.classes.entry(class).or_insert(next);
        let new = if self.taken.contains(&alike) { next } else { alike };
        self.taken.insert(new);
        self.states.insert(old, new);
        Ok(new)
    }

    /// Stores the screens and the pictures of a path.
    fn adopt(&mut self, path: &mut [Move]) -> Result<()> {
        path.iter_mut().try_for_each(|step| {
            self.into.recorder.adopt_screen(&self.run.record, step.screen)?;
            self.copy_picture(&mut step.screenshot)
        })
    }

    fn copy_picture(&mut self, picture: &mut Option<String>) -> Result<()> {
        *picture = picture.take().map_or(Ok(None), |name| self.copy(&name))?;
        Ok(())
    }

    /// Copies a file of the run's, and returns its new name if it was there.
    fn copy(&mut self, name: &str) -> Result<Option<String>> {
        let key = (self.piece.run, name.to_owned());
        if let Some(known) = self.into.copies.get(&key) {
            return Ok(known.clone());
        }
        let new =
            if name.starts_with(PARTS) { name.to_owned() } else { format!("{PARTS}{}/{name}", self.piece.part.id) };
        let source = self.run.folder.small_file(name);
        let copy = source.map(|source| self.into.recorder.folder.copy(&source, &new).map(|()| new)).transpose()?;
        self.into.copies.insert(key, copy.clone());
        Ok(copy)
    }

    fn stray(&self) -> Error {
        let run = self.run.path().display();
        Error::BadInput(format!("the journal of {run} is damaged: an entry refers to a step or state outside its part"))
    }
}
