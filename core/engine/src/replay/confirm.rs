//! Giving each finding of a run its shortest path and its verdict.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use seedwalk_sdk::{Finding, Move, Verdict};

use super::{
    candidates::candidates_of_any,
    minimise::{Test, first_showing, minimise},
    replayer::{End, Manner, Played, Replayer, Trial},
};
use crate::{
    Result, Status,
    folder::{Entry, Judgement},
    interrupt,
    profile::Confirm,
    record::{Record, Recorder},
};

/// A longer path is checked without screenshots: nobody would look at them all.
const FILMED_STEPS: usize = 100;
/// The part of a finding's time that finding and shortening its path may take. The rest is for checking it.
const SEARCH_SHARE: f64 = 0.75;
/// The most time for the path of a finding that is not the app's fault, and that nobody has to fix.
const HOST_LIMIT_SEARCH: Duration = Duration::from_secs(3);

pub fn confirm_all(
    replayer: &mut Replayer,
    recorder: &mut Recorder,
    settings: &Confirm,
    status: &mut dyn FnMut(Status),
) -> Result<()> {
    let deadline = Instant::now() + Duration::from_secs_f64(settings.seconds);
    // The app's own faults come first, and then those that were raised earliest, which have the shortest paths.
    let mut findings: Vec<Finding> = recorder.record.findings.values().cloned().collect();
    findings.sort_by_key(|finding| finding.verdict);
    let mut queue: VecDeque<(usize, bool)> = (0..findings.len()).map(|index| (index, false)).collect();
    while let Some((index, retried)) = queue.pop_front() {
        let (finding, left) = (&findings[index], deadline.saturating_duration_since(Instant::now()));
        if left.is_zero() || interrupt::requested() {
            break;
        }
        status(Status::Confirming { finding: index + 1, of: findings.len() });
        let is_apps = |finding: &Finding| finding.verdict != Verdict::HostLimit;
        let rivals = 1 + queue.iter().filter(|(other, _)| is_apps(&findings[*other])).count();
        let share = left.mul_f64(SEARCH_SHARE / rivals as f64);
        let search = Instant::now() + if is_apps(finding) { share } else { share.min(HOST_LIMIT_SEARCH) };
        match (Case { replayer, finding, search, deadline }).judge(recorder, settings.replays)? {
            Some(judgement) => recorder.add(Entry::Verdict(judgement)).and_then(|()| recorder.flush())?,
            // It gets what the others leave of their shares.
            None if is_apps(finding) && !retried => queue.push_back((index, true)),
            None => {}
        }
    }
    Ok(())
}

struct Case<'a> {
    replayer: &'a mut Replayer,
    finding: &'a Finding,
    /// When searching and shortening must end.
    search: Instant,
    /// When everything must.
    deadline: Instant,
}

impl Case<'_> {
    /// `None` if time ran out before anything was learnt.
    fn judge(&mut self, recorder: &mut Recorder, replays: u32) -> Result<Option<Judgement>> {
        let record = &recorder.record;
        let later = record.recurrences.get(&self.finding.id).map_or(&[][..], Vec::as_slice);
        let candidates = candidates_of_any(record, self.finding.step, later);
        let (path, minimal) = match first_showing(candidates, |path, manner| self.test(path, manner, record))? {
            Test::Shows(path) => minimise(path, |path, manner| self.test(path, manner, record))?,
            Test::Misses => (record.whole_path(self.finding.step), false),
            Test::Stop => return Ok(None),
        };
        let id = self.finding.id.clone();
        let mut judgement = Judgement { id, verdict: self.finding.verdict, replays: 0, reproduced: 0, minimal, path };

        self.replayer.disconnect();
        while judgement.replays < replays {
            let filmed = judgement.reproduced == 0 && judgement.path.len() <= FILMED_STEPS;
            let trial = Trial {
                manner: Manner::Skipping,
                until: Some(&self.finding.id),
                deadline: Some(self.deadline),
                filmed,
            };
            let played = self.replayer.play(&judgement.path, &recorder.record, trial)?;
            if played.end == End::Stopped {
                break;
            }
            judgement.replays += 1;
            if played.end == End::Raised {
                judgement.reproduced += 1;
                if filmed {
                    judgement.path = self.keep_film(played, recorder)?;
                }
            }
        }
        if judgement.verdict == Verdict::Unconfirmed && judgement.replays == replays {
            judgement.verdict = if judgement.reproduced == replays { Verdict::Confirmed } else { Verdict::Flaky };
        }
        Ok(Some(judgement))
    }

    fn test(&mut self, path: &[Move], manner: Manner, record: &Record) -> Result<Test> {
        let trial = Trial { manner, until: Some(&self.finding.id), deadline: Some(self.search), filmed: false };
        let played = self.replayer.play(path, record, trial)?;
        Ok(match played.end {
            End::Raised => Test::Shows(played.taken),
            End::Stopped => Test::Stop,
            End::Finished | End::Lost(_) => Test::Misses,
        })
    }

    fn keep_film(&self, played: Played, recorder: &mut Recorder) -> Result<Vec<Move>> {
        let steps = played.taken.into_iter().zip(played.film).enumerate();
        let kept = steps.map(|(index, (step, screen))| {
            recorder.screen(&screen)?;
            let screenshot = recorder.picture(format!("findings/{}/{}.png", self.finding.id, index + 1), &screen)?;
            Ok(Move { screenshot, ..step })
        });
        kept.collect()
    }
}
