//! What a journal adds up to. A live run and a stored one are both read through this, so they cannot differ.

mod history;
mod pages;
mod recorder;
mod report;
mod screens;

pub(crate) use history::{History, Link};
use indexmap::{IndexMap, IndexSet};
use pages::Pages;
pub(crate) use recorder::{Recorder, finding_id};
use rustc_hash::{FxHashMap, FxHashSet};
use screens::Screens;
use seedwalk_sdk::{Action, Finding, Move, Progress, RunOutcome, Seconds, Step, Verdict};

use crate::{
    Result,
    folder::{self, Entry, Folder, Header, Judgement, Raised},
};

/// `progress` has a row at least this often.
const PROGRESS_STEPS: u64 = 100;
/// How many later steps of a finding are kept, in case one of them has a shorter path.
const RECURRENCES: usize = 50;

#[derive(Default)]
pub(crate) struct Record {
    pub header: Header,
    pub screens: Screens,
    pub history: History,
    pub pages: Pages,
    /// The paths stay empty until a verdict gives one.
    pub findings: IndexMap<String, Finding>,
    /// For each finding, the first later steps that raised it again.
    pub recurrences: FxHashMap<String, Vec<u64>>,
    pub covered: IndexSet<u32>,
    pub branches: FxHashSet<u32>,
    activities: IndexSet<String>,
    refused_hosts: IndexSet<String>,
    pictures: FxHashMap<u64, String>,
    progress: Vec<Progress>,
    seconds: Seconds,
    outcome: RunOutcome,
    error: Option<String>,
}

impl Record {
    pub fn read(folder: &Folder) -> Result<Self> {
        let mut record = Self::default();
        folder::read_journal(folder, |entry| record.apply(entry))?;
        // A journal can name any file, and a killed run may not have written all of its pictures.
        let exists = |name: &String| folder.file(name).is_some();
        record.pictures.retain(|_, name| exists(name));
        for finding in record.findings.values_mut() {
            finding.files.retain(exists);
            finding.screenshot = finding.screenshot.take().filter(exists);
            finding.path.iter_mut().for_each(|step| step.screenshot = step.screenshot.take().filter(exists));
        }
        Ok(record)
    }

    fn apply(&mut self, entry: Entry) -> Result<(), String> {
        match entry {
            Entry::Format(_) => {}
            Entry::Start(header) => {
                self.seconds.setup = header.setup_seconds;
                self.header = *header;
            }
            Entry::Screen(screen) => self.screens.add(screen)?,
            Entry::Picture { step, file } => drop(self.pictures.insert(step, file)),
            Entry::Step(step) => self.add_step(&step)?,
            Entry::Finding(raised) => self.add_finding(raised)?,
            Entry::Again { id, step } => self.add_recurrence(id, step)?,
            Entry::Verdict(Judgement { id, verdict, replays, reproduced, minimal, path }) => {
                let finding = self.finding(&id)?;
                *finding = Finding { verdict, replays, reproduced, minimal, path, ..finding.clone() };
            }
            Entry::Way { page, path } => {
                self.pages.pages.get_mut(&page).ok_or("a way leads to a page that was never seen")?.way = Some(path);
            }
            Entry::End { outcome, error, seconds } => {
                (self.outcome, self.error, self.seconds) = (outcome, error, seconds)
            }
        }
        Ok(())
    }

    fn add_step(&mut self, step: &Step) -> Result<(), String> {
        if !self.screens.contains(step.screen) || step.to.is_some() != self.screens.page(step.screen).is_some() {
            return Err(format!("step {} has a screen that was not stored", step.number));
        }
        self.history.add(step)?;
        let after = self.screens.page(step.screen);
        if let (Some(after), Some(state)) = (after, step.to) {
            let before = step.parent.and_then(|parent| self.screens.page(self.history.step(parent).screen));
            self.pages.add(step, before, after, state);
        }
        for activity in
            step.effects.activities.iter().map(String::as_str).chain(after.map(|page| page.activity.as_str()))
        {
            if !self.activities.contains(activity) {
                self.activities.insert(activity.to_owned());
            }
        }
        let methods = self.header.installation.methods.as_ref().map_or(0, Vec::len);
        self.covered.extend(step.effects.methods.iter().filter(|&&method| (method as usize) < methods));
        self.branches.extend(&step.effects.branches);
        self.refused_hosts.extend(step.effects.refused_hosts.iter().cloned());
        self.seconds.explore = step.seconds;
        // Most is discovered early, so the first hundred steps get a row every ten.
        let interval = if step.number < PROGRESS_STEPS { PROGRESS_STEPS / 10 } else { PROGRESS_STEPS };
        self.progress.pop_if(|row| row.step > 1 && !row.step.is_multiple_of(interval));
        self.progress.push(Progress {
            step: step.number,
            seconds: step.seconds,
            pages: self.pages.pages.len(),
            methods: self.header.installation.methods.is_some().then_some(self.covered.len()),
        });
        Ok(())
    }

    fn add_finding(&mut self, Raised { id, detector, step, alert, files, screenshot }: Raised) -> Result<(), String> {
        // Outputs name files after the id.
        if !(1..=self.history.len()).contains(&step)
            || id.is_empty()
            || !id.bytes().all(|byte| byte.is_ascii_hexdigit())
        {
            return Err("a finding has no valid id or step".to_owned());
        }
        let verdict = if alert.host_limit.is_some() { Verdict::HostLimit } else { Verdict::Unconfirmed };
        let (count, replays, reproduced, minimal, path) = (1, 0, 0, false, Vec::new());
        let finding = Finding {
            id: id.clone(),
            detector,
            alert,
            files,
            screenshot,
            step,
            count,
            verdict,
            replays,
            reproduced,
            minimal,
            path,
        };
        self.findings.insert(id, finding);
        Ok(())
    }

    fn add_recurrence(&mut self, id: String, step: u64) -> Result<(), String> {
        self.finding(&id)?.count += 1;
        let steps = self.recurrences.entry(id).or_default();
        if steps.len() < RECURRENCES && (1..=self.history.len()).contains(&step) {
            steps.push(step);
        }
        Ok(())
    }

    fn finding(&mut self, id: &str) -> Result<&mut Finding, String> {
        self.findings.get_mut(id).ok_or_else(|| "an entry names a finding that was never raised".to_owned())
    }

    /// A step as a user could repeat it. A fresh install is implied, and a shortcut is stood in for by its parent's path.
    pub fn as_move(&self, number: u64) -> Option<Move> {
        let action = match self.history.action(number) {
            Action::Resend { .. } => return None,
            Action::Restore { .. } => &Action::Restart,
            action => action,
        };
        let parent = self.history.step(number).parent?;
        let before = self.history.step(parent);
        let discovery = before.to.and_then(|state| self.history.place(state)).map(|place| place.step);
        Some(Move {
            action: action.clone(),
            page: self.screens.page(before.screen).map(|page| page.id.clone()),
            screen: before.screen,
            screenshot: self.pictures.get(&parent).or_else(|| self.pictures.get(&discovery?)).cloned(),
        })
    }

    /// Everything that was done from a fresh install up to and including a step.
    pub fn whole_path(&self, number: u64) -> Vec<Move> {
        let mut path: Vec<Move> = self.history.ancestry(number).filter_map(|number| self.as_move(number)).collect();
        path.reverse();
        path
    }

    /// A finding with the best path known to it.
    pub fn with_path(&self, finding: &Finding) -> Finding {
        let judged = finding.minimal || !finding.path.is_empty();
        Finding { path: if judged { finding.path.clone() } else { self.whole_path(finding.step) }, ..finding.clone() }
    }
}
