//! A test for another tool, before it is put into that tool's language.

mod check;
mod locator;

use std::{collections::HashMap, path::Path};

use anyhow::{Result, ensure};
pub use check::{Check, Patterns};
pub use locator::{Locator, Spot};
use seedwalk_sdk::{Action, Finding, Report, Screen};

use crate::words;

/// Another tool would take hours over a longer path, and Java limits a method's size.
pub const MOST_STEPS: usize = 2000;

/// Steps that follow a fresh install and launch.
pub struct Script<'a> {
    /// Lower-case words and digits, joined by hyphens.
    pub name: String,
    /// Lines for a comment at its top.
    pub about: Vec<String>,
    pub steps: Vec<Step<'a>>,
    /// What the last step raises until it is fixed.
    pub finding: Option<&'a Finding>,
    /// What it ends with.
    pub check: Check<'a>,
}

/// A step of a [`Script`].
pub enum Step<'a> {
    /// An action on a widget.
    On(&'a Action, Locator),
    /// A touch or a swipe, and its milliseconds.
    Gesture(&'a Action, Spot, Spot, u32),
    /// Any other action.
    Plain(&'a Action),
    /// The check that a page, named here, is showing.
    See(&'a str, Locator),
    /// A failure, with its reason, in place of what cannot be exported.
    Fail(String),
}

impl Step<'_> {
    /// The step in words, on one line.
    pub fn comment(&self) -> String {
        match self {
            Self::On(action, _) | Self::Gesture(action, ..) | Self::Plain(action) => words::action(action),
            Self::See(page, _) => format!("Arrive at {}", words::line(page)),
            Self::Fail(reason) => reason.clone(),
        }
    }
}

/// Turns recorded actions into steps.
pub struct Steps<'a> {
    screens: HashMap<&'a str, Vec<&'a Screen>>,
    /// Any screen, for the display's size.
    sample: Option<&'a Screen>,
}

impl<'a> Steps<'a> {
    pub fn new(report: &'a Report) -> Self {
        let mut screens: HashMap<&str, Vec<&Screen>> = HashMap::new();
        for (state, screen) in report.states.iter().zip(&report.screens) {
            screens.entry(&state.page).or_default().push(screen);
        }
        Self { screens, sample: report.screens.first() }
    }

    /// The recorded screens of a page.
    pub fn screens_of(&self, page: &str) -> &[&'a Screen] {
        self.screens.get(page).map_or(&[], Vec::as_slice)
    }

    /// The step that takes `action` on `page`.
    pub fn of(&self, action: &'a Action, page: Option<&str>) -> Step<'a> {
        if let Action::Gesture { from, to, millis } = action {
            return Step::Gesture(action, Spot::of(*from, self.sample), Spot::of(*to, self.sample), *millis);
        }
        let Some(widget) = action.widget() else { return Step::Plain(action) };
        let seen = self.screens_of(page.unwrap_or_default()).iter().copied().find_map(|screen| {
            let mut nodes = screen.front().filter(|&node| screen.nodes()[node].bounds == widget.bounds);
            Some((screen, nodes.find(|&node| screen.widget(node) == *widget)?))
        });
        // A list's label is that of its first row, which scrolling changes.
        let by_label = !matches!(action, Action::Scroll { .. });
        Step::On(action, Locator::of(widget, by_label, seen, self.sample))
    }
}

/// A script for each finding of the run in `folder`.
pub fn of_findings<'a>(report: &'a Report, folder: &Path) -> Vec<Script<'a>> {
    let steps = Steps::new(report);
    let script = |finding: &'a Finding| {
        let id = words::identifier(&finding.id);
        let check = Check::of(finding, &steps);
        let steps = match finding.path.len() {
            ..=MOST_STEPS => finding.path.iter().map(|step| steps.of(&step.action, step.page.as_deref())).collect(),
            length => vec![Step::Fail(format!("Its {length} steps were not shortened, and are too many to export"))],
        };
        let about = [
            words::line(&finding.alert.message),
            words::evidence(report, finding),
            words::replay(report, folder, finding),
        ];
        Script { name: format!("finding-{id}"), about: about.into(), steps, finding: Some(finding), check }
    };
    report.findings.iter().map(script).collect()
}

/// The app's package name. Both tools put it into commands for the device's shell, so it must be a real one.
pub fn package(report: &Report) -> Result<&str> {
    let package = &report.app.package;
    let valid = package.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '_'));
    ensure!(valid, "{package:?} is not a package name that Android would install");
    Ok(package)
}
