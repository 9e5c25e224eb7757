//! Turns what a handler did into edges.

use seedwalk_sdk::{Event, MenuKind, SeedEvent, SeedWidget};

use super::handlers::Handler;
use super::{Explorer, Mark, Place};
use crate::android::{Effect, Hook, Outcome};
use crate::graph::{Kind, NodeId, Target};
use crate::machine::Machine;
use crate::program::MethodId;

/// An effect behind three or more unknown conditions is mostly the handling of an error. Its page is listed, but no
/// edge to it is predicted.
const UNLIKELY: f32 = 0.2;
/// An effect below this does not even cast doubt on the others.
const NEGLIGIBLE: f32 = 0.05;

/// Something that the user does.
pub(super) struct Gesture {
    pub event: Event,
    pub widget: SeedWidget,
    pub handler: Option<MethodId>,
    /// Whether the system closes the menu or dialog that it is done on.
    pub closes: bool,
}

impl Gesture {
    pub fn new(event: Event, widget: SeedWidget, handlers: &[Handler]) -> Self {
        Self { event, widget, handler: handlers.first().map(|&(_, method)| method), closes: false }
    }
}

impl<'a> Explorer<'_, 'a> {
    /// Runs `handle` for a gesture, explores what it opens, and records the edges.
    pub(super) fn fire(&mut self, place: Place, gesture: Gesture, handle: impl FnOnce(&mut Machine<'a>)) {
        let key = (place.node, gesture.event, gesture.widget.clone(), gesture.handler);
        if !self.firing.insert(key.clone()) {
            return;
        }
        self.aside(place.node, |this, mark| {
            let effects = this.run(handle);
            let mut targets = this.targets(place, gesture.closes, &decisive(effects), mark);
            // Such as a list that a renamed dialog builder might have made.
            if gesture.widget.id.is_empty()
                && gesture.widget.text.is_empty()
                && matches!(this.graph.nodes[place.node].kind, Kind::Dialog(_))
            {
                targets.retain(|target| !matches!(target, Target::Beneath(_)));
            }
            let cause = this.cause(gesture.event, gesture.widget, gesture.handler);
            // A handler may add widgets to its own page, unless they are for a page that it opens.
            if targets.is_empty() && this.machine.ui.bindings.len() > mark.bindings && this.firing.len() < 4 {
                this.adopt(place.root, mark);
                this.widgets(place, mark.bindings);
            }
            this.add_edges(place.node, cause, targets);
        });
        self.firing.remove(&key);
    }

    pub(super) fn add_edges(&mut self, from: NodeId, cause: SeedEvent, targets: impl IntoIterator<Item = Target>) {
        let node = &mut self.graph.nodes[from];
        node.edges.extend(targets.into_iter().map(|target| (cause.clone(), target)));
        if cause.event == Event::Menu || !cause.widget.id.is_empty() || !cause.widget.text.is_empty() {
            node.events.insert(cause);
        }
    }

    fn targets(&mut self, place: Place, closes: bool, outcomes: &[Outcome], mark: Mark) -> Vec<Target> {
        let likely = |wanted: fn(&Effect) -> bool| {
            outcomes.iter().any(|outcome| outcome.chance > UNLIKELY && wanted(&outcome.effect))
        };
        let closed = self.closed(place, closes, outcomes);
        let over = Place { node: closed.and_then(|node| self.graph.nodes[node].parent).unwrap_or(place.node), ..place };
        let finishes = likely(|effect| *effect == Effect::Finish);

        // A menu's item is there to open what it may open. A dialog's button also closes it when a check fails.
        let is_item = matches!(self.graph.nodes[place.node].kind, Kind::Menu(_)) && closed == Some(place.node);
        let mut may_only_close = true;
        let mut targets = Vec::new();
        for Outcome { effect, chance, .. } in outcomes {
            let target = self.open(effect, over, !finishes, mark);
            // Setting the state that shows this very dialog closes it.
            let target =
                target.filter(|target| !matches!(effect, Effect::Switch(_)) || *target != Target::Node(place.node));
            let is_dismissed = |dialog| {
                dialog >= mark.objects && outcomes.iter().any(|other| other.effect == Effect::Dismiss(Some(dialog)))
            };
            let is_passing = match (effect, &target) {
                (&Effect::Dialog(dialog, _), _) => is_dismissed(dialog) || self.machine.is_progress(dialog),
                (_, Some(Target::Node(node))) => self.graph.nodes[*node].is_passing,
                _ => false,
            };
            may_only_close &= target.is_none() || is_passing || *chance < if is_item { NEGLIGIBLE } else { 1.0 };
            targets.extend(target.filter(|_| *chance > UNLIKELY && !is_passing));
        }
        let goes_on = likely(|effect| matches!(effect, Effect::Start(_) | Effect::Up | Effect::Leave));
        let replaces = likely(|effect| matches!(effect, Effect::Fragment(_) | Effect::Route(_)));
        if finishes && !goes_on {
            targets.push(Target::Before(self.graph.outermost(place.node)));
        } else if likely(|effect| *effect == Effect::Pop) && !goes_on && !replaces {
            targets.push(Target::Back);
        } else if may_only_close {
            targets.extend(closed.map(Target::Beneath));
        }
        targets
    }

    /// The outermost menu or dialog that a gesture closes. A menu's item may close the dialog beneath it.
    fn closed(&self, place: Place, closes: bool, outcomes: &[Outcome]) -> Option<NodeId> {
        let likely = || outcomes.iter().filter(|outcome| outcome.chance > UNLIKELY).map(|outcome| &outcome.effect);
        let hides = |effect: &Effect| match *effect {
            Effect::Switch(state) => self.switched_by(state).contains(&place.node),
            _ => matches!(effect, Effect::Dismiss(_)),
        };
        let is_dismissed = |dialog: &&Place| {
            let is_it = |object| self.machine.ancestors(object).any(|outer| outer == dialog.root);
            likely().any(|effect| matches!(*effect, Effect::Dismiss(Some(object)) if is_it(object)))
                && self.graph.lineage(place.node).any(|node| node == dialog.node)
        };
        let own = (self.graph.is_transient(place.node) && (closes || likely().any(hides))).then_some(place.node);
        own.map(|own| self.dialogs.iter().find(is_dismissed).map_or(own, |dialog| dialog.node))
    }

    /// Explores what an effect opens over a page. `stays` tells whether that page's activity remains beneath it.
    fn open(&mut self, effect: &Effect, over: Place, stays: bool, mark: Mark) -> Option<Target> {
        let base = self.graph.base(over.node);
        Some(Target::Node(match *effect {
            Effect::Start(ref class) => return Some(Target::Activity(class.to_string(), stays)),
            Effect::Up => return Some(self.parent_of(self.graph.outermost(base))),
            Effect::Fragment(fragment) if self.machine.shows_as_dialog(fragment) => {
                self.fragment(fragment, Some(over.node))
            }
            Effect::Fragment(fragment) => self.fragment(fragment, self.container_for(base)),
            Effect::Turn(pager, position) => *self.pagers.get(&(pager, position))?,
            Effect::Route(ref route) => self.destination(route)?,
            Effect::Dialog(dialog, ref origin) => self.window(dialog, Kind::Dialog(origin.clone()), over.node, mark),
            Effect::Switch(state) => {
                *self.switched_by(state).iter().find(|&&node| self.graph.nodes[node].parent == Some(over.node))?
            }
            Effect::Popup(popup) => self.popup(popup, over, mark),
            Effect::OptionsMenu => self.graph.node(Kind::Menu(MenuKind::Options), Some(base)).0,
            Effect::ContextMenu(view) => {
                let creator =
                    self.machine.ui.bindings.iter().rfind(|binding| binding.hook == Hook::ContextMenu)?.listener;
                self.context_menu(over, view, creator)?
            }
            Effect::Leave
            | Effect::Finish
            | Effect::Pop
            | Effect::Host(_)
            | Effect::Window(_)
            | Effect::Destination(..)
            | Effect::Dismiss(_) => return None,
        }))
    }

    /// A fragment that a handler shows takes the place of the one showing, in the activity.
    fn container_for(&self, base: NodeId) -> Option<NodeId> {
        Some(self.graph.outermost(base)).filter(|&node| matches!(self.graph.nodes[node].kind, Kind::Activity(_)))
    }

    /// Where Up leads from an activity.
    pub(super) fn parent_of(&self, activity: NodeId) -> Target {
        let Kind::Activity(class) = &self.graph.nodes[activity].kind else { return Target::Before(activity) };
        let parent = self.machine.app.component(class).and_then(|component| component.parent.clone());
        parent.map_or(Target::Before(activity), |parent| Target::Activity(parent, false))
    }
}

/// The effects that can decide what shows afterwards. An activity that is certain to start covers all else.
fn decisive(mut outcomes: Vec<Outcome>) -> Vec<Outcome> {
    let covers = |outcome: &Outcome| outcome.is_certain && matches!(outcome.effect, Effect::Start(_));
    if let Some(last) = outcomes.iter().rposition(covers) {
        let mut index = 0..;
        outcomes.retain(|outcome| {
            let is_later = index.next() >= Some(last);
            outcome.effect == Effect::Finish || (is_later && matches!(outcome.effect, Effect::Start(_)))
        });
    }
    outcomes
}
