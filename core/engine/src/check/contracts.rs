//! What each kind of plugin must do.

use std::{collections::BTreeSet, fs, path::Path};

use seedwalk_sdk::{Action, Choice, Ending, Flags, Report, Situation, abi::Kind, testing::Walk};

use super::{
    Exam,
    device::device,
    sample::{self, tour},
};
use crate::{
    Error, Result,
    folder::{Destination, JOURNAL},
    plugins::{Plugin, Question},
};

pub fn examine(exam: &mut Exam<'_>) -> Result<()> {
    match exam.spec.plugin.description.kind {
        Kind::Seed => seed(exam),
        Kind::Device => device(exam),
        Kind::State => state(exam),
        Kind::Reward => exam.twice(reward).map(drop),
        Kind::Selector => exam.twice(selector).map(drop),
        Kind::Input => exam.twice(input).map(drop),
        Kind::Detector => detector(exam),
        Kind::Output => output(exam),
    }
}

fn seed(exam: &mut Exam<'_>) -> Result<()> {
    let graph = exam.twice(|exam, seed| seed.analyze(&exam.context.app))?;
    let mut ids = BTreeSet::new();
    for id in graph.pages.iter().map(|seed| seed.page.id.as_str()) {
        exam.demand("lists each page once", ids.insert(id), || format!("{id} is there twice"));
    }
    let ends = graph.transitions.iter().flat_map(|transition| [&transition.from, &transition.to]);
    for id in ends.chain(graph.entries.iter().map(|entry| &entry.page)) {
        exam.demand("links only pages that it lists", ids.contains(id.as_str()), || format!("{id} is not among them"));
    }
    Ok(())
}

fn state(exam: &mut Exam<'_>) -> Result<()> {
    exam.twice(|exam, abstraction| {
        tour(abstraction, |abstraction, walk, _| {
            let screen = walk.transition().after;
            let Some(page) = screen.page() else { return Ok(None) };
            let class = abstraction.classify(screen)?;
            let steady = class == abstraction.classify(screen)?;
            exam.demand("gives one screen one number", steady, || format!("{} got two in a row", page.name));

            // A recorded screen has no screenshot.
            let (recorded, other) = (screen.with_screenshot(None), sample::main_screen());
            let own = abstraction.similarity(screen, &recorded)?;
            let threshold = abstraction.replay_threshold()?;
            exam.demand("takes a screen for its own record", own >= threshold, || {
                format!("their similarity is {own}, and a replay needs {threshold}")
            });
            for value in [own, threshold, abstraction.similarity(screen, &other)?] {
                exam.demand("keeps similarities from 0 to 1", (0.0..=1.0).contains(&value), || {
                    format!("it gave {value}")
                });
            }
            Ok(Some(class))
        })
    })?;
    Ok(())
}

fn reward(exam: &mut Exam<'_>, reward: &mut Plugin) -> Result<impl PartialEq + use<>> {
    tour(reward, |reward, walk, view| {
        let score = walk.transition().step.from.map(|_| reward.score(view, &walk.model)).transpose()?;
        let terms = score.unwrap_or_default().terms;
        let names: BTreeSet<&String> = terms.iter().map(|(name, _)| name).filter(|name| !name.is_empty()).collect();
        exam.demand("gives each term a name of its own", names.len() == terms.len(), || format!("{terms:?}"));
        Ok(terms)
    })
}

/// The walk does not follow the plugin's choices, so each is reported as cut short.
fn ask<T>(walk: &Walk, ask: impl FnOnce(&Question<'_>) -> Result<T>) -> Result<Option<T>> {
    let situation = |_| Situation { previous: Ending::Cut, ..walk.situation() };
    walk.transition().step.to.map(situation).map(|situation| ask(&Question::new(situation)?)).transpose()
}

fn possible(exam: &mut Exam<'_>, walk: &Walk, plan: &[Action]) {
    let widget = plan.first().and_then(Action::widget);
    let there = widget.is_none_or(|widget| walk.transition().after.find(widget).is_some());
    exam.demand("acts on widgets that are on the screen", there, || format!("it chose: {}", plan[0]));
}

fn selector(exam: &mut Exam<'_>, selector: &mut Plugin) -> Result<Vec<Option<Choice>>> {
    tour(selector, |selector, walk, _| {
        let choice = ask(walk, |question| selector.select(question))?;
        match &choice {
            Some(Choice::Act(action)) => possible(exam, walk, std::slice::from_ref(action)),
            Some(Choice::Plan(plan)) => possible(exam, walk, plan),
            Some(Choice::GoTo(state, _)) => {
                let known = state.index() < walk.model.states().len();
                exam.demand("goes only to states that exist", known, || format!("it chose state {state}"));
            }
            _ => {}
        }
        Ok(choice)
    })
}

/// The engine itself refuses more or fewer values than fields.
fn input(_: &mut Exam<'_>, input: &mut Plugin) -> Result<impl PartialEq + use<>> {
    tour(input, |input, walk, _| {
        let screen = walk.transition().after;
        let fields: Vec<usize> = screen.front().filter(|&node| screen.nodes()[node].is(Flags::EDITABLE)).collect();
        (1..=fields.len()).map(|count| input.fill(screen, &fields[..count])).collect::<Result<Vec<_>>>()
    })
}

fn detector(exam: &mut Exam<'_>) -> Result<()> {
    let keys = exam.twice(|exam, detector| {
        tour(detector, |detector, walk, view| {
            let alerts = detector.check(view)?;
            for alert in &alerts {
                let whole = !alert.key.is_empty() && !alert.message.is_empty();
                exam.demand("gives each alert a key and a message", whole, || {
                    format!("{:?}", (&alert.key, &alert.message))
                });
            }
            let plan = ask(walk, |question| detector.probe(question))?;
            plan.filter(|plan| !plan.is_empty()).inspect(|plan| possible(exam, walk, plan));
            Ok(alerts.into_iter().map(|alert| alert.key).collect::<Vec<_>>())
        })
    })?;
    let mut detector = exam.create()?;
    for replay in ["first", "second"] {
        let again = sample::replay(&mut detector)?;
        exam.demand("raises the same keys in every replay", again == keys, || {
            format!("exploring gave {:?}, and the {replay} replay {:?}", keys.concat(), again.concat())
        });
    }
    Ok(())
}

fn output(exam: &mut Exam<'_>) -> Result<()> {
    let folder = &Destination::Beside(exam.scratch.join("run")).claim()?;
    let (report, mut output) = (sample::report()?, exam.create()?);
    let journal = folder.join(JOURNAL);
    fs::write(&journal, JOURNAL).map_err(Error::writing(&journal))?;

    // A run that never saw its app has outputs too.
    output.write(&Report::default(), folder)?;
    tour(&mut output, |_, _, _| Ok(()))?;
    output.write(&report, folder)?;
    let first = files(folder);
    output.write(&report, folder)?;
    let second = files(folder);
    exam.demand("replaces what it wrote before", first == second, || format!("{first:?} became {second:?}"));
    let intact = fs::read(&journal).is_ok_and(|content| content == JOURNAL.as_bytes());
    exam.demand("leaves the journal alone", intact, || format!("it changed {JOURNAL}"));
    Ok(())
}

/// The names and sizes of a folder's files. Their content may hold the time.
fn files(folder: &Path) -> BTreeSet<(String, u64)> {
    let files = walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let size = |file: &walkdir::DirEntry| file.metadata().map_or(0, |facts| facts.len());
    files.map(|file| (file.file_name().to_string_lossy().into_owned(), size(&file))).collect()
}
