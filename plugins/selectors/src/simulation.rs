//! A made-up app and a small engine, for the selectors' tests.

use std::collections::BTreeMap;

use seedwalk_sdk::{
    Action, Choice, Context, Ending, Screen, SeedGraph, Selector, Situation, serde_json,
    testing::{Walk, screen},
};

pub fn create<S: Selector>() -> S {
    S::new(serde_json::from_str("{}").unwrap(), &Context::default()).unwrap()
}

/// The rounded percentage of each kind of choice on the walk's screen.
pub fn shares(
    selector: &mut impl Selector,
    walk: &Walk,
    kind: impl Fn(&Action) -> &'static str,
) -> Vec<(&'static str, u32)> {
    let mut counts = BTreeMap::new();
    for _ in 0..100_000 {
        let Choice::Act(action) = selector.select(&walk.situation()).unwrap() else { panic!("not one action") };
        *counts.entry(kind(&action)).or_insert(500) += 1;
    }
    counts.into_iter().map(|(kind, count)| (kind, count / 1000)).collect()
}

/// Named screens, of which the first opens. An action on a widget opens the screen that its label or id names, or
/// returns to it if it is open. `Main/more` is another screen of the activity `Main`, `Trap` ignores Back, and only wiping
/// the app leaves `Lock`.
#[derive(Default)]
pub struct App {
    pub screens: Vec<(&'static str, Screen)>,
    pub graph: SeedGraph,
    /// The choices that end as lost.
    pub refuses: &'static [&'static str],
}

impl App {
    pub fn new(outlines: &[(&'static str, &str)]) -> Self {
        let activity = |name: &str| name.split('/').next().unwrap().to_owned();
        let screens = outlines.iter().map(|&(name, outline)| (name, screen(&activity(name), outline))).collect();
        Self { screens, ..Self::default() }
    }

    /// The selector's choices. It is saved and loaded before each.
    pub fn explore<S: Selector>(&self, create: impl Fn() -> S, most: usize) -> String {
        let mut walk = Walk::seeded(self.screens[0].1.clone(), self.graph.clone());
        let (mut selector, mut stack, mut previous, mut trace) = (create(), vec![0], Ending::Completed, Vec::new());
        selector.observe(&walk.transition(), &walk.model).unwrap();
        while trace.len() < most && trace.last().is_none_or(|last| last != "done") {
            let saved = selector.save().unwrap();
            selector = create();
            selector.load(saved).unwrap();
            let choice = selector.select(&Situation { previous, ..walk.situation() }).unwrap();
            let (name, action, target) = self.interpret(choice, &walk);
            previous = if self.refuses.contains(&name.as_str()) { Ending::Lost } else { Ending::Completed };
            trace.push(name);
            if previous == Ending::Lost {
                continue;
            }
            self.navigate(&mut stack, &action, target);
            walk.step(action, stack.last().map_or_else(Screen::outside, |&top| self.screens[top].1.clone()));
            selector.observe(&walk.transition(), &walk.model).unwrap();
            if stack.is_empty() {
                stack.push(0);
                walk.step(Action::Launch, self.screens[0].1.clone());
                selector.observe(&walk.transition(), &walk.model).unwrap();
            }
        }
        trace.join(", ")
    }

    /// The choice's name in a trace, its action, and the screen that it opens.
    fn interpret(&self, choice: Choice, walk: &Walk) -> (String, Action, Option<usize>) {
        match choice {
            Choice::Act(action) => {
                let Some(widget) = action.widget() else { return (action.event().to_string(), action, None) };
                let target = self.screens.iter().position(|(name, _)| [&widget.text, widget.short_id()].contains(name));
                let name = match &action {
                    Action::Click { .. } => widget.text.clone(),
                    _ => format!("{} {}", action.event(), widget.short_id()),
                };
                (name, action, target)
            }
            Choice::GoTo(state, _) => {
                let wanted = walk.model.state(state).screen().id();
                let target = self.screens.iter().position(|(_, screen)| screen.id() == wanted).unwrap();
                (format!("to {}", self.screens[target].0), Action::Launch, Some(target))
            }
            _ => ("done".to_owned(), Action::Launch, None),
        }
    }

    fn navigate(&self, stack: &mut Vec<usize>, action: &Action, target: Option<usize>) {
        let top = self.screens[stack[stack.len() - 1]].0;
        match (action, target) {
            (Action::Reinstall, _) => stack.truncate(1),
            _ if top == "Lock" => {}
            (Action::Back, _) if top != "Trap" => drop(stack.pop()),
            (Action::Restart, _) => stack.truncate(1),
            (_, Some(target)) => {
                stack.truncate(stack.iter().position(|&open| open == target).unwrap_or(stack.len()));
                stack.push(target);
            }
            _ => {}
        }
    }
}
