//! Plugins that each break one rule of `seedwalk plugin check`: the one that they are named after.

use std::{
    fs,
    io::Write,
    path::Path,
    sync::atomic::{AtomicU64, Ordering},
};

use seedwalk_sdk::{
    Action, Alert, Attach, Choice, Command, Connection, Context, Crash, Detector, Device, Effects, Input, Installation,
    Intent, Library, Model, NoOptions, Output, Page, Plugin, Report, Response, Result, Reward, Route, Score, Screen,
    Screenshot, Seed, SeedEntry, SeedGraph, SeedPage, Selector, Situation, StateAbstraction, StateId, Transition,
    Value, anyhow::ensure, serde_json, testing::screen,
};

const FAULTS: [&str; 24] = [
    "Bad_Name",
    "twin",
    "two-lines",
    "panics",
    "random",
    "forgetful",
    "same-page",
    "dangling",
    "nameless",
    "blank",
    "stale",
    "unlisted",
    "undead",
    "unsteady",
    "stranger",
    "too-alike",
    "same-term",
    "ghost",
    "lost",
    "few-values",
    "keyless",
    "only-once",
    "appends",
    "vandal",
];

/// It counts the calls that it has had.
struct Broken<const FAULT: usize>(u64);

impl<const FAULT: usize> Broken<FAULT> {
    fn is(&self, fault: &str) -> bool {
        FAULTS[FAULT] == fault
    }

    fn count(&mut self) -> u64 {
        self.0 += 1;
        self.0
    }
}

impl<const FAULT: usize> Plugin for Broken<FAULT> {
    const NAME: &str = FAULTS[FAULT];
    const ABOUT: &str = if FAULT == 2 { "Two\nlines" } else { "Breaks a rule" };
    type Options = NoOptions;

    fn new(_: NoOptions, _: &Context) -> Result<Self> {
        Ok(Self(0))
    }

    fn load(&mut self, _: serde_json::Value) -> Result<()> {
        ensure!(!self.is("forgetful"), "that is not mine");
        Ok(())
    }
}

impl<const FAULT: usize> Seed for Broken<FAULT> {
    fn analyze(&mut self, _: &Path) -> Result<SeedGraph> {
        let pages = vec![SeedPage::new(Page::activity("app.Main")); if self.is("same-page") { 2 } else { 1 }];
        let entry = self.is("dangling").then(|| SeedEntry { page: "nowhere".to_owned(), intent: Intent::default() });
        Ok(SeedGraph { pages, entries: Vec::from_iter(entry), ..SeedGraph::default() })
    }
}

impl<const FAULT: usize> Device for Broken<FAULT> {
    fn connect(&mut self, _: &Attach) -> Result<Box<dyn Connection>> {
        Ok(Box::new(Self(0)))
    }
}

impl<const FAULT: usize> Connection for Broken<FAULT> {
    fn installation(&mut self) -> Result<Installation> {
        Ok(Installation { package: if self.is("nameless") { "" } else { "app" }.to_owned(), ..Installation::default() })
    }

    fn perform(&mut self, _: &Command) -> Result<Response> {
        let activity = if self.count() > 1 && self.is("stale") { "app.Later" } else { "app.Main" };
        let screen = if self.is("blank") { Screen::outside() } else { screen(activity, "Button clickable") };
        let (methods, crash) =
            (Vec::from_iter(self.is("unlisted").then_some(7)), self.is("undead").then(Crash::default));
        Ok(Response { screen, effects: Effects { methods, crash, ..Effects::default() } })
    }

    fn screenshot(&mut self) -> Result<Option<Screenshot>> {
        Ok(None)
    }
}

impl<const FAULT: usize> StateAbstraction for Broken<FAULT> {
    fn classify(&mut self, _: &Screen) -> Result<u64> {
        Ok(if self.is("unsteady") { self.count() } else { 0 })
    }

    fn similarity(&mut self, _: &Screen, _: &Screen) -> Result<f64> {
        Ok(1.0 + f64::from(self.is("too-alike")) - f64::from(self.is("stranger")))
    }
}

impl<const FAULT: usize> Reward for Broken<FAULT> {
    fn score(&mut self, _: &Transition<'_>, _: &Model) -> Result<Score> {
        static CHANCE: AtomicU64 = AtomicU64::new(0);
        assert!(!self.is("panics"), "this cannot happen");
        let value = if self.is("random") { CHANCE.fetch_add(1, Ordering::Relaxed) as f64 } else { 0.0 };
        Ok(Score::default().with("a", value).with(if self.is("same-term") { "a" } else { "b" }, 1.0))
    }
}

impl<const FAULT: usize> Selector for Broken<FAULT> {
    fn select(&mut self, _: &Situation<'_>) -> Result<Choice> {
        let widget = screen("app.Main", "Button #ghost clickable").widget(0);
        Ok(if self.is("ghost") {
            Choice::Act(Action::Click { widget })
        } else {
            Choice::GoTo(StateId(99), Route::Walk)
        })
    }
}

impl<const FAULT: usize> Input for Broken<FAULT> {
    fn fill(&mut self, _: &Screen, _: &[usize]) -> Result<Vec<Value>> {
        Ok(vec![Value::Text(String::new())])
    }
}

impl<const FAULT: usize> Detector for Broken<FAULT> {
    fn check(&mut self, _: &Transition<'_>) -> Result<Vec<Alert>> {
        let alert = Alert::new(if self.is("keyless") { "" } else { "key" }, "Wrong");
        Ok(Vec::from_iter((self.count() == 1 || !self.is("only-once")).then_some(alert)))
    }
}

impl<const FAULT: usize> Output for Broken<FAULT> {
    fn write(&mut self, _: &Report, folder: &Path) -> Result<()> {
        if self.is("vandal") {
            return Ok(fs::write(folder.join("journal.jsonl"), "")?);
        }
        Ok(writeln!(fs::File::options().create(true).append(true).open(folder.join("log.txt"))?, "a run")?)
    }
}

seedwalk_sdk::options! {
    pub struct BadOptions {
        unexplained: bool = false,
        /// The engine takes this key for itself.
        enabled: bool = true,
    }
}

struct BadlyDescribed;

impl Plugin for BadlyDescribed {
    const NAME: &str = "bad-options";
    const ABOUT: &str = "Breaks both rules for options";
    type Options = BadOptions;

    fn new(_: BadOptions, _: &Context) -> Result<Self> {
        Ok(Self)
    }
}

impl Output for BadlyDescribed {
    fn write(&mut self, _: &Report, _: &Path) -> Result<()> {
        Ok(())
    }
}

macro_rules! library {
    ($($kind:ident: $($fault:literal)*;)*) => { Library::new()$($(.$kind::<Broken<$fault>>())*)* };
}

seedwalk_sdk::export!(
    library! {
        reward: 0 1 1 2 3 4 5 16;
        seed: 6 7;
        device: 8 9 10 11 12;
        state: 13 14 15;
        selector: 17 18;
        input: 19;
        detector: 20 21;
        output: 22 23;
    }
    .output::<BadlyDescribed>()
);
