//! Testing a plugin without a device: screens written as text, and a walk over them that keeps a model.

use crate::{
    Action, Capture, Effects, Ending, Event, Facts, Flags, Model, Node, Offer, Purpose, Rect, Score, Screen, SeedGraph,
    Situation, StateId, Step, Transition, Window, WindowKind, offers,
};

/// The height of each node of a [`capture`].
const ROW: i32 = 48;

/// A screen of `activity`, from an outline; see [`capture`].
pub fn screen(activity: &str, outline: &str) -> Screen {
    Screen::new(capture(activity, outline))
}

/// What a device would report for an outline, which has a node on each line and shows depth by indentation.
///
/// A line holds a class, then in any order: `#id`, a text in double quotes, and the names of [`Flags`] in lower case.
/// Each root is a window, an activity's unless the line names another [`WindowKind`], as in `@dialog` or
/// `@dialog=Origin.show:12`. Leaves are stacked from the top of a 360 × 720 display.
///
/// ```
/// let screen = seedwalk_sdk::testing::screen("app.Main", r#"
///     LinearLayout
///       EditText #title editable
///       Button #save "Save" clickable
/// "#);
/// assert_eq!(screen.widget(2).text, "Save");
/// ```
///
/// # Panics
///
/// If a word is none of the above.
pub fn capture(activity: &str, outline: &str) -> Capture {
    let facts = Facts { activity: activity.into(), width: 360, height: 720, density: 160, ..Facts::default() };
    let mut capture = Capture { facts, ..Capture::default() };
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut top = 0;
    for line in outline.lines().filter(|line| !line.trim().is_empty()) {
        let indent = line.len() - line.trim_start().len();
        let before = open.len();
        open.retain(|&(outer, _)| outer < indent);
        top = match open.len() {
            0 => 0,
            depth if depth < before => top + ROW,
            _ => top,
        };
        let (mut node, window) = parse(line);
        node.depth = open.len() as u32;
        node.bounds = Rect { left: 0, top, right: 360, bottom: top + ROW };
        open.iter().for_each(|&(_, ancestor)| capture.nodes[ancestor].bounds.bottom = top + ROW);
        capture.windows.extend(open.is_empty().then_some(window));
        open.push((indent, capture.nodes.len()));
        capture.nodes.push(node);
    }
    capture
}

fn parse(line: &str) -> (Node, Window) {
    let quoted = line.split_once('"').and_then(|(head, rest)| Some((head, rest.rsplit_once('"')?)));
    let (head, (text, tail)) = quoted.unwrap_or((line, ("", "")));
    let mut words = head.split_whitespace().chain(tail.split_whitespace());
    let class = format!("android.widget.{}", words.next().unwrap_or_default());
    let (mut node, mut window) =
        (Node { class: class.into(), text: text.into(), ..Node::default() }, Window::default());
    for word in words {
        if let Some(id) = word.strip_prefix('#') {
            node.id = format!("app:id/{id}").into();
        } else if let Some(name) = word.strip_prefix('@') {
            let (kind, origin) = name.split_once('=').unwrap_or((name, ""));
            let kind: WindowKind =
                serde_json::from_value(kind.into()).unwrap_or_else(|error| panic!("{word}: {error}"));
            window = Window { kind, origin: origin.into() };
        } else {
            let flag = Flags::from_name(&word.to_uppercase().replace('-', "_"));
            node.flags |= flag.unwrap_or_else(|| panic!("{word} is no flag"));
        }
    }
    (node, window)
}

/// A walk over screens that the test supplies. Screens with equal ids are one state, and no Q-values are learnt.
///
/// ```
/// use seedwalk_sdk::{Event, testing::{Walk, screen}};
///
/// let mut walk = Walk::new(screen("app.Main", r#"Button "Next" clickable"#));
/// let next = walk.action(Event::Click, "Next");
/// let transition = walk.step(next, screen("app.Second", "TextView"));
/// assert!(transition.step.new_state);
/// ```
pub struct Walk {
    /// The model so far. A test may change it, for example to set Q-values.
    pub model: Model,
    graph: SeedGraph,
    step: Step,
    before: Screen,
    screen: Screen,
    offers: Vec<Offer>,
}

impl Walk {
    /// Installs an app that opens on `first`.
    pub fn new(first: Screen) -> Self {
        Self::seeded(first, SeedGraph::default())
    }

    /// Installs an app that opens on `first` and has that seed graph.
    pub fn seeded(first: Screen, graph: SeedGraph) -> Self {
        let outside = Screen::outside();
        let step = Step {
            number: 0,
            parent: None,
            worker: 0,
            phase: 0,
            purpose: Purpose::Start,
            action: Action::Reinstall,
            from: None,
            to: None,
            new_state: false,
            screen: outside.id(),
            effects: Effects::default(),
            reward: Score::default(),
            q: 0.0,
            seconds: 0.0,
        };
        let mut walk =
            Self { model: Model::default(), graph, step, before: outside.clone(), screen: outside, offers: Vec::new() };
        walk.step(Action::Reinstall, first);
        walk
    }

    /// The offered action of that event whose widget has `name` as its label or its short id.
    ///
    /// # Panics
    ///
    /// If the screen offers none.
    pub fn action(&self, event: Event, name: &str) -> Action {
        let named =
            |action: &Action| action.widget().is_none_or(|widget| widget.text == name || widget.short_id() == name);
        let actions = self.offers.iter().filter(|offer| offer.event() == event).map(|offer| offer.action(&self.screen));
        actions.into_iter().find(named).unwrap_or_else(|| panic!("the screen offers no {event} on {name:?}"))
    }

    /// Takes `action`, which leads to `after`.
    pub fn step(&mut self, action: Action, after: Screen) -> Transition<'_> {
        self.step_with(action, after, Effects::default())
    }

    /// Takes `action`, which leads to `after` and has `effects`.
    pub fn step_with(&mut self, action: Action, after: Screen, effects: Effects) -> Transition<'_> {
        let known = self.model.states().iter().position(|state| state.screen().id() == after.id());
        let to =
            after.page().map(|_| known.map_or_else(|| self.model.add_state(&after), |index| StateId(index as u32)));
        let from = self.step.to;
        self.step = Step {
            number: self.step.number + 1,
            parent: (action != Action::Reinstall).then_some(self.step.number),
            purpose: if from.is_some() { Purpose::Explore } else { Purpose::Start },
            action,
            from,
            to,
            new_state: to.is_some() && known.is_none(),
            screen: after.id(),
            effects,
            ..self.step.clone()
        };
        self.offers = offers(&after, &self.graph.pages_on(&after), &[]);
        self.model.record(&self.step, &self.offers);
        self.before = std::mem::replace(&mut self.screen, after);
        self.transition()
    }

    /// The last step.
    pub fn transition(&self) -> Transition<'_> {
        Transition { step: &self.step, before: &self.before, after: &self.screen }
    }

    /// What a selector would be asked now.
    ///
    /// # Panics
    ///
    /// If the last step left the app.
    pub fn situation(&self) -> Situation<'_> {
        let state = self.step.to.expect("the app is not in front");
        let (screen, offers, model) = (&self.screen, &self.offers, &self.model);
        Situation { worker: 0, state, screen, offers, model, previous: Ending::Completed }
    }
}
