//! The Navigation library's graphs, from `res/navigation`.

use rustc_hash::{FxHashMap, FxHashSet};
use seedwalk_apk::{Element, ResId, Value};

use super::{App, descendants};

/// Graphs within graphs, which also ends a cycle of start destinations.
const NESTING: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// A fragment or a dialog fragment, by its class.
    Fragment(String),
    Activity(String),
}

/// What navigating to an id does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    To(Destination),
    Back,
}

struct Action {
    /// The class of the destination that has it; `None` for a global action.
    from: Option<String>,
    to: Option<ResId>,
}

#[derive(Default)]
pub struct Navigation {
    destinations: FxHashMap<ResId, Destination>,
    /// Where a graph starts, by its id and by its file's.
    starts: FxHashMap<ResId, ResId>,
    actions: FxHashMap<ResId, Vec<Action>>,
    /// The destinations and included files of each file.
    contents: FxHashMap<ResId, Vec<ResId>>,
}

impl Navigation {
    pub(super) fn new(app: &App) -> Self {
        let mut navigation = Self::default();
        let mut seen = FxHashSet::default();
        for file in app.apk.resources().ids_of_type("navigation") {
            let Some(root) = app.xml(file).filter(|root| seen.insert(std::rc::Rc::as_ptr(root))) else { continue };
            navigation.starts.extend(root.reference("startDestination").map(|start| (file, start)));
            descendants(&root).for_each(|element| navigation.add(app, file, element));
        }
        navigation
    }

    fn add(&mut self, app: &App, file: ResId, element: &Element) {
        let (id, class) = (element.reference("id"), app.class_in(element, "name"));
        let destination = match &*element.name {
            "fragment" | "dialog" => class.clone().map(Destination::Fragment),
            "activity" => class.clone().map(Destination::Activity),
            _ => None,
        };
        let contents = self.contents.entry(file).or_default();
        contents.extend(id.filter(|_| destination.is_some()).or(element.reference("graph")));
        self.destinations.extend(id.zip(destination));
        self.starts.extend(id.zip(element.reference("startDestination")));
        for action in element.all("action") {
            let is_inclusive = action.get("popUpToInclusive") == Some(&Value::Bool(true));
            let to = action.reference("destination").or(action.reference("popUpTo").filter(|_| !is_inclusive));
            if let Some(id) = action.reference("id") {
                self.actions.entry(id).or_default().push(Action { from: class.clone(), to });
            }
        }
    }

    /// The destination with this id, or where the graph with this id starts.
    pub fn destination(&self, id: ResId) -> Option<&Destination> {
        let ids = std::iter::successors(Some(id), |id| self.starts.get(id).copied());
        ids.take(NESTING).find_map(|id| self.destinations.get(&id))
    }

    /// What `navigate(id)` does on the fragment `from`.
    pub fn step(&self, id: ResId, from: Option<&str>) -> Option<Step> {
        let Some(actions) = self.actions.get(&id) else { return self.destination(id).cloned().map(Step::To) };
        let own = actions.iter().find(|action| action.from.as_deref() == from);
        let action = own.or(actions.first().filter(|first| actions.iter().all(|other| other.to == first.to)))?;
        action.to.map_or(Some(Step::Back), |to| self.destination(to).cloned().map(Step::To))
    }

    /// All destinations of a file and of those that it includes.
    pub fn destinations_of(&self, file: ResId) -> Vec<&Destination> {
        let (mut pending, mut seen, mut found) = (vec![file], FxHashSet::default(), Vec::new());
        while let Some(id) = pending.pop() {
            if seen.insert(id) {
                found.extend(self.destinations.get(&id));
                pending.extend(self.contents.get(&id).into_iter().flatten().rev());
            }
        }
        found
    }
}
