//! Drives an app on the `jvm` device without the engine, for work on the device itself.
//!
//!     cargo run --example drive -- app.apk 'click Add' 'type title Milk' back dump 'shot screen.png' 'walk 500'
//!
//! A widget is named by its id, its text, its description or `#INDEX`. The other commands are `long`, `double`,
//! `submit`, `up`, `down`, `left` and `right` on a widget; `menu`, `wait MILLIS`, `launch`, `restart`, `reinstall`,
//! `rotate`, `background`, `death` and `deny`; `tour STEPS`, which walks from each exported activity; and
//! `doors STEPS`, which walks from each door.
//! The switches `logs`, `trace`, `pictures` and `events` print the app's log, print each step of a walk, take a
//! screenshot at each step, and mix keys and system events into walks. `SEED` in the environment sets the seed.

#[allow(dead_code)]
#[path = "../tests/device/support.rs"]
mod support;

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use seedwalk_device_jvm::JvmOptions;
use seedwalk_sdk::anyhow::{Context as _, bail};
use seedwalk_sdk::rand::RngExt;
use seedwalk_sdk::{
    Action, Command, Context, Direction, Effects, Event, Intent, Needs, Result, Screen, SystemEvent, Target, offers,
    stable_hash,
};
use support::Phone;

const STEPS_BETWEEN_RESTARTS: usize = 200;

const LAST_KEY: u32 = 300;
const EVENTS: [Event; 5] =
    [Event::DoubleClick, Event::ClickAndLeave, Event::Rotate, Event::Background, Event::ProcessDeath];

struct Driver {
    phone: Phone,
    seed: u64,
    trace: bool,
    events: &'static [Event],
}

/// What a random walk saw.
#[derive(Default)]
struct Tally {
    activities: BTreeSet<String>,
    pages: BTreeSet<String>,
    failures: BTreeSet<String>,
    methods: usize,
    unsettled: usize,
    trace: u64,
    times: BTreeMap<&'static str, Vec<Duration>>,
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let app = arguments.next().context("usage: drive APK COMMAND...")?.into();
    let script: Vec<String> = arguments.collect();
    let has = |word: &str| script.iter().any(|line| line == word);
    let seed = std::env::var("SEED").map_or(Ok(1), |seed| seed.parse())?;
    let doors = script.iter().any(|line| line.starts_with("doors"));
    let needs = Needs {
        logs: has("logs"),
        screenshots: has("pictures"),
        doors,
        branches: doors,
        comparisons: doors,
        ways: false,
    };
    let start = Instant::now();
    let phone = Phone::start_with(app, JvmOptions::default(), seed, needs);
    let mut driver = Driver { phone, seed, trace: has("trace"), events: if has("events") { &EVENTS } else { &[] } };
    driver.report("start", start);
    script.iter().try_for_each(|line| driver.run(line))
}

impl Driver {
    fn run(&mut self, line: &str) -> Result<()> {
        let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
        match verb {
            "logs" | "trace" | "pictures" | "events" => {}
            "dump" => self.dump(),
            "walk" => self.walk(rest.parse()?)?,
            "tour" => self.tour(rest.parse()?)?,
            "doors" => self.doors(rest.parse()?)?,
            "shot" => {
                let shot = self.phone.connection.screenshot()?.context("there is no screenshot")?;
                image::save_buffer(rest, shot.rgba(), shot.width(), shot.height(), image::ColorType::Rgba8)?;
            }
            _ => {
                let start = Instant::now();
                self.phone.attempt(self.command(verb, rest)?);
                self.report(line, start);
            }
        }
        Ok(())
    }

    fn command(&self, verb: &str, rest: &str) -> Result<Command> {
        let scroll = |direction| Command::Scroll(self.phone.target(rest), direction);
        Ok(match verb {
            "click" => Command::Click(self.phone.target(rest)),
            "long" => Command::LongClick(self.phone.target(rest)),
            "double" => Command::DoubleClick(self.phone.target(rest)),
            "submit" => Command::Submit(self.phone.target(rest)),
            "type" => {
                let (name, text) = rest.split_once(' ').unwrap_or((rest, ""));
                Command::Type(self.phone.target(name), text.to_owned())
            }
            "up" => scroll(Direction::Up),
            "down" => scroll(Direction::Down),
            "left" => scroll(Direction::Left),
            "right" => scroll(Direction::Right),
            "back" => Command::Back,
            "menu" => Command::Menu,
            "wait" => Command::Wait { millis: rest.parse()? },
            "launch" => Command::Launch,
            "restart" => Command::Restart,
            "reinstall" => Command::Reinstall,
            "rotate" => Command::System(SystemEvent::Rotate),
            "background" => Command::System(SystemEvent::Background),
            "death" => Command::System(SystemEvent::ProcessDeath),
            "deny" => Command::System(SystemEvent::DenyPermissions),
            _ => bail!("unknown command {verb:?}"),
        })
    }

    fn report(&self, what: &str, start: Instant) {
        let Phone { effects, screen, .. } = &self.phone;
        for line in &effects.logs {
            println!("  {} {}: {}", line.priority, line.tag, line.message);
        }
        println!("{what} -> {} {:?} {} [{:.0?}]", self.phone.page(), screen.id(), summary(effects), start.elapsed());
        print!("{}", failure(effects).unwrap_or_default());
    }

    fn dump(&self) {
        println!(
            "{:?}\n{:?}\n{:?}",
            self.phone.screen.facts(),
            self.phone.screen.windows(),
            self.phone.screen.fragments()
        );
        for (index, node) in self.phone.screen.nodes().iter().enumerate() {
            let class = node.class.rsplit('.').next().unwrap_or_default();
            let flags: Vec<_> = node.flags.iter_names().map(|(name, _)| name.to_lowercase()).collect();
            let texts = [&node.text, &node.description, &node.hint].map(|text| text.as_str()).join("|");
            let (indent, bounds) = (node.depth as usize, <[i32; 4]>::from(node.bounds));
            println!(
                "#{index:<3}{:indent$}{class} {} {texts:.60?} {bounds:?} {}",
                "",
                node.short_id(),
                flags.join(" ")
            );
        }
    }

    fn walk(&mut self, steps: usize) -> Result<()> {
        self.walk_from(&[], STEPS_BETWEEN_RESTARTS, steps)
    }

    /// Opens each exported activity in a new process, and walks a few steps from there.
    fn tour(&mut self, steps: usize) -> Result<()> {
        let entries = self.phone.connection.installation()?.activities;
        self.walk_from(&entries, steps, steps * entries.len())
    }

    /// Uses each door once, those that open on the way included.
    fn doors(&mut self, steps: usize) -> Result<()> {
        let mut next = 0;
        while let Some(door) = self.phone.doors.get(next).cloned() {
            let start = Instant::now();
            self.phone.attempt(support::through(&door));
            self.report(&door.to_string(), start);
            if steps > 0 {
                self.walk(steps)?;
            }
            next += 1;
        }
        Ok(())
    }

    fn walk_from(&mut self, entries: &[String], restart_every: usize, steps: usize) -> Result<()> {
        let mut rng = Context { seed: self.seed, ..Context::default() }.rng("walk");
        let mut tally = Tally::default();
        let start = Instant::now();
        for step in 1..=steps {
            if let Some(class) = entries.get(step / restart_every).filter(|_| step % restart_every == 1) {
                self.phone.attempt(Command::Open(Intent { component: class.clone(), ..Intent::default() }));
                tally.add(step, &self.phone.screen, self.phone.effects.clone());
            }
            let offers = offers(&self.phone.screen, &[], self.events);
            let (action, node) = match offers.len() {
                _ if step % restart_every == 0 => (Action::Restart, None),
                _ if !self.events.is_empty() && rng.random_ratio(1, 8) => {
                    (Action::Key { code: rng.random_range(1..LAST_KEY) }, None)
                }
                count if count > 0 && self.phone.screen.page().is_some() => {
                    let offer = &offers[rng.random_range(0..count)];
                    (offer.action(&self.phone.screen), offer.node())
                }
                _ => (Action::Launch, None),
            };
            let text = ["7", "Milk", "12.5", "a@b.org", ""][rng.random_range(0..5)];
            let begun = Instant::now();
            let effects = self.phone.attempt(self.command_for(&action, node, text)).effects.clone();
            if self.trace {
                self.report(&format!("{step} {action}"), begun);
            }
            tally.times.entry(action.event().name()).or_default().push(begun.elapsed());
            tally.add(step, &self.phone.screen, effects);
        }
        tally.print(
            steps as f64 / start.elapsed().as_secs_f64(),
            self.phone.connection.installation()?.activities.len(),
        );
        Ok(())
    }

    fn command_for(&self, action: &Action, node: Option<usize>, text: &str) -> Command {
        match (action, node.map(|node| Target { node, point: self.phone.screen.touch_point(node) })) {
            (Action::Click { .. }, Some(target)) => Command::Click(target),
            (Action::LongClick { .. }, Some(target)) => Command::LongClick(target),
            (Action::Type { .. }, Some(target)) => Command::Type(target, text.to_owned()),
            (Action::Submit { .. }, Some(target)) => Command::Submit(target),
            (Action::Scroll { direction, .. }, Some(target)) => Command::Scroll(target, *direction),
            (Action::DoubleClick { .. }, Some(target)) => Command::DoubleClick(target),
            (Action::ClickAndLeave { .. }, Some(target)) => Command::ClickAndLeave(target),
            (Action::System { what }, _) => Command::System(*what),
            (Action::Key { code }, _) => Command::Key(*code),
            (Action::Menu, _) => Command::Menu,
            (Action::Launch, _) => Command::Launch,
            (Action::Restart, _) => Command::Restart,
            _ => Command::Back,
        }
    }
}

impl Tally {
    fn add(&mut self, step: usize, screen: &Screen, effects: Effects) {
        if let Some(failure) = failure(&effects).filter(|failure| self.failures.insert(without_digits(failure))) {
            print!("step {step}: {failure}");
        }
        self.trace = stable_hash((self.trace, screen.id()));
        self.pages.extend(screen.page().map(|page| page.id.to_string()));
        self.methods += effects.methods.len();
        self.unsettled += usize::from(effects.unsettled);
        self.activities.extend(effects.activities);
    }

    fn print(mut self, rate: f64, activities: usize) {
        let Self { methods, unsettled, trace, .. } = self;
        let (reached, pages) = (self.activities.len(), self.pages.len());
        println!(
            "{rate:.0} steps/s, {reached}/{activities} activities, {pages} pages, {methods} methods, {unsettled} unsettled, trace {trace:x}"
        );
        for (event, times) in &mut self.times {
            times.sort();
            print!(
                "{event} {}x median {:.1?} sum {:.1?}; ",
                times.len(),
                times[times.len() / 2],
                times.iter().sum::<Duration>()
            );
        }
        println!();
    }
}

fn without_digits(text: &str) -> String {
    text.lines().filter(|line| line.starts_with('\t')).take(3).collect::<String>().replace(char::is_numeric, "")
}

fn summary(effects: &Effects) -> String {
    let intents = effects.intents.iter().map(|intent| format!("intent {} {}", intent.action, intent.data));
    let toasts = effects.toasts.iter().map(|toast| format!("toast {toast:?}"));
    let unsettled = effects.unsettled.then(|| "unsettled".to_owned());
    intents.chain(toasts).chain(unsettled).chain(effects.refused.clone()).collect::<Vec<_>>().join(", ")
}

/// The crash or the hang, root cause first and cut short.
fn failure(effects: &Effects) -> Option<String> {
    let (title, limit, frames) = match (&effects.crash, &effects.hang) {
        (Some(crash), _) => {
            let cause = crash.chain.last()?;
            (format!("CRASH {}: {}", cause.class, cause.message), &crash.host_limit, &cause.frames)
        }
        (_, Some(hang)) => ("HANG".to_owned(), &hang.host_limit, &hang.frames),
        _ => return None,
    };
    let limit = limit.as_ref().map_or_else(String::new, |cause| format!(" [host limit: {cause}]"));
    Some(frames.iter().take(10).fold(format!("{title}{limit}\n"), |text, frame| format!("{text}\t{frame}\n")))
}
