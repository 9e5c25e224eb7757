//! Carrying out a task, which may take several steps: filling a form, disturbing the app, and the move itself.

use rand::{Rng, RngExt, seq::IndexedRandom};
use seedwalk_inputs::Kind;
use seedwalk_ledger::Words;
use seedwalk_sdk::{Action, Event, Flags, Node, Offer, Point, Screen, Situation, SystemEvent, Value, WindowKind};
use serde::{Deserialize, Serialize};

use crate::{
    atlas::{Atlas, MoveId},
    guess::Texts,
    sort::{Manner, Sort},
    survey::{Field, Survey},
    worth::Task,
};

/// A list can grow a new field for each one that is filled.
const MOST_FIELDS: usize = 16;

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub task: Task,
    /// Whether it was chosen for its own sake, and is no leg of a trip.
    pub chosen: bool,
    /// The fields that get no value from the input plugin.
    pub texts: Texts,
    /// Whether the other empty fields are filled.
    fills: bool,
    typed: Vec<MoveId>,
    disturbance: Option<SystemEvent>,
    /// Whether it has tried to bring its widget back since it last typed.
    recovered: bool,
}

pub enum Next {
    Prepare(Action),
    Finish(Action),
    /// Its widget is gone.
    Fail,
}

/// What a job is planned from.
pub struct Materials<'a, R> {
    pub atlas: &'a mut Atlas,
    pub survey: &'a Survey,
    /// Texts that forms have accepted.
    pub entries: &'a [String],
    /// The fields that are to stay empty, since their texts have just been taken.
    pub spent: Vec<MoveId>,
    pub fill_forms: bool,
    pub rng: &'a mut R,
}

impl Job {
    pub fn new(task: Task, chosen: bool, materials: Materials<'_, impl Rng>) -> Self {
        let Materials { atlas, survey, entries, spent, fill_forms, rng } = materials;
        let sort = atlas[task.id].sort;
        let is_concerned = |field: &&Field| sort != Sort::Field || field.id == task.id;
        let fields: Vec<&Field> = survey.fields.iter().filter(is_concerned).collect();
        // An odd password would lock the app for good.
        let open: Vec<&Field> =
            fields.iter().copied().filter(|it| !matches!(it.kind, Kind::Password | Kind::Pin)).collect();
        let texts = match task.manner {
            Manner::Guess => atlas[task.id].guesses.take(),
            Manner::Blank => fields.iter().map(|field| (field.id, String::new())).collect(),
            Manner::Odd => open.choose(rng).map(|field| (field.id, field.kind.odd(rng))).into_iter().collect(),
            Manner::Echo => {
                let mut echo = |field: &Field| match field.kind {
                    Kind::Search => entries.choose(rng).cloned(),
                    _ => atlas[field.id].guesses.entry.clone(),
                };
                open.iter().filter_map(|field| Some((field.id, echo(field)?))).collect()
            }
            _ => atlas[task.id].guesses.recipe.clone(),
        };
        let disturbance = match task.manner {
            Manner::Rotated => Some(SystemEvent::Rotate),
            Manner::Revived => Some(SystemEvent::ProcessDeath),
            _ => None,
        };
        let fills = fill_forms && (sort.submits() || task.manner == Manner::Filled);
        let typed = if sort == Sort::Commit && texts.is_empty() { spent } else { Vec::new() };
        Self { task, chosen, texts, fills, typed, disturbance, recovered: false }
    }

    pub fn next(&mut self, situation: &Situation<'_>, survey: &Survey, atlas: &Atlas, rng: &mut impl Rng) -> Next {
        let screen = situation.screen;
        if let Some(action) = atlas.door_action(self.task.id) {
            return Next::Finish(action.clone());
        }
        let Some(offer) = survey.offer(self.task.id) else { return self.recover(screen) };
        if let Some(field) = survey.fields.iter().find(|field| self.is_due(field, screen, offer, atlas)) {
            self.typed.push(field.id);
            self.recovered = false;
            return Next::Prepare(self.typing(field.id, screen, field.node));
        }
        if let Some(what) = self.disturbance.take() {
            return Next::Prepare(Action::System { what });
        }
        if !situation.offers.iter().any(|other| other.key() == offer.key()) {
            return Next::Fail;
        }
        Next::Finish(match (self.task.manner, offer.node()) {
            (_, Some(node)) if offer.event() == Event::Type => self.typing(self.task.id, screen, node),
            (Manner::Double, Some(node)) => Action::DoubleClick { widget: screen.widget(node) },
            (Manner::Hurried, Some(node)) => Action::ClickAndLeave { widget: screen.widget(node) },
            (Manner::Swipe | Manner::Drag, Some(node)) => match gesture(self.task.manner, screen, node, rng) {
                Some(gesture) => gesture,
                None => return Next::Fail,
            },
            _ => offer.action(screen),
        })
    }

    fn text(&self, field: MoveId) -> Option<&String> {
        self.texts.iter().find(|(other, _)| *other == field).map(|(_, text)| text)
    }

    fn is_due(&self, field: &Field, screen: &Screen, offer: &Offer, atlas: &Atlas) -> bool {
        if field.id == self.task.id || self.typed.contains(&field.id) || self.typed.len() >= MOST_FIELDS {
            return false;
        }
        let node = &screen.nodes()[field.node];
        if let Some(text) = self.text(field.id) {
            return node.text != text.as_str();
        }
        // A text in a list's search box would hide its rows.
        let is_meant = match offer.event() {
            Event::Submit => offer.node() == Some(field.node) || field.kind != Kind::Search,
            _ => {
                field.kind != Kind::Search
                    || atlas[self.task.id].sort == Sort::Commit
                    || self.task.manner == Manner::Filled
            }
        };
        let was_refused = !node.error.is_empty() || atlas[self.task.id].guesses.refusals % 3 == 2;
        self.fills && is_meant && (field.is_blank || was_refused)
    }

    fn typing(&self, field: MoveId, screen: &Screen, node: usize) -> Action {
        Action::Type { widget: screen.widget(node), value: self.text(field).cloned().map(Value::Text) }
    }

    /// A field's suggestions may cover the form, and a turned display may have no room for the widget.
    fn recover(&mut self, screen: &Screen) -> Next {
        let is_covered = screen.windows().iter().any(|window| window.kind == WindowKind::Dropdown);
        match std::mem::replace(&mut self.recovered, true) {
            false if is_covered && !self.typed.is_empty() => Next::Prepare(Action::Back),
            false if self.task.manner == Manner::Rotated => Next::Prepare(Action::System { what: SystemEvent::Rotate }),
            _ => Next::Fail,
        }
    }
}

/// A swipe along a row, or a drag to its neighbour's place.
fn gesture(manner: Manner, screen: &Screen, node: usize, rng: &mut impl Rng) -> Option<Action> {
    if screen.nodes().iter().any(|node| node.is(Flags::BLOCKED)) {
        return None;
    }
    let bounds = screen.nodes()[node].bounds;
    let (centre, way) = (bounds.center(), if rng.random_bool(0.5) { 1 } else { -1 });
    if manner == Manner::Swipe {
        let at = |side: i32| Point { x: centre.x + side * bounds.width() * 2 / 5, y: centre.y };
        return Some(Action::Gesture { from: at(-way), to: at(way), millis: 150 });
    }
    let is_handle =
        |inner: &&Node| Words::of([inner.short_id(), &inner.description]).any_of("drag handle grabber reorder move");
    let from = screen.nodes()[screen.subtree(node)].iter().find(is_handle).map_or(centre, |it| it.bounds.center());
    let y = (from.y + way * bounds.height() * 3 / 2).clamp(0, (screen.facts().height as i32 - 1).max(0));
    Some(Action::Gesture { from, to: Point { y, ..from }, millis: 1200 })
}
