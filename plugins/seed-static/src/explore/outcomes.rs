//! Turns what a handler did into edges.

use seedwalk_sdk::{Event, MenuKind, SeedEvent, SeedWidget};

use super::handlers::Handler;
use super::{Explorer, Mark, Place};
use crate::android::{Effect, Hook, Outcome};
use crate::graph::{Kind, NodeId, Target};
use crate::machine::Machine;
use crate::program::{MethodId, Traits};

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
        self.aside(|this, mark| {
            let effects = this.run(handle);
            let targets = this.targets(place, gesture.closes, &decisive(effects), mark);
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

    fn targets(&mut self, place: Place, closes: bool, effects: &[Effect], mark: Mark) -> Vec<Target> {
        let is_transient = self.graph.is_transient(place.node);
        let closes = is_transient && (closes || effects.iter().any(|effect| matches!(effect, Effect::Dismiss(_))));
        let over =
            Place { node: self.graph.nodes[place.node].parent.filter(|_| closes).unwrap_or(place.node), ..place };
        let (activity, base) = (self.graph.outermost(place.node), self.graph.base(place.node));
        let finishes = effects.contains(&Effect::Finish);

        let mut targets = Vec::new();
        for effect in effects {
            targets.extend(match *effect {
                Effect::Start(ref class) => Some(Target::Activity(class.to_string(), !finishes)),
                Effect::Up => Some(self.parent_of(activity)),
                Effect::Fragment(fragment) => {
                    let is_dialog = self.machine.is(fragment, Traits::DIALOG_FRAGMENT);
                    let parent = if is_dialog { Some(over.node) } else { self.container_for(base) };
                    Some(Target::Node(self.fragment(fragment, parent)))
                }
                Effect::Dialog(dialog, ref origin) => {
                    let node = self.window(dialog, Kind::Dialog(origin.clone()), over.node, mark);
                    // Such as a progress dialog, which is gone when the work is done.
                    let is_passing = effects.contains(&Effect::Dismiss(Some(dialog))) && dialog >= mark.objects;
                    (!is_passing).then_some(Target::Node(node))
                }
                Effect::Popup(popup) => Some(Target::Node(self.popup(popup, over, mark))),
                Effect::OptionsMenu => Some(Target::Node(self.graph.node(Kind::Menu(MenuKind::Options), Some(base)).0)),
                Effect::ContextMenu(view) => {
                    let mut bindings =
                        self.machine.ui.bindings.iter().filter(|binding| binding.hook == Hook::ContextMenu);
                    let creator = bindings.next_back().map(|binding| binding.listener);
                    creator.and_then(|creator| self.context_menu(over, view, creator)).map(Target::Node)
                }
                Effect::Leave | Effect::Finish | Effect::Pop | Effect::Host(_) | Effect::Dismiss(_) => None,
            });
        }
        let goes_on = effects.iter().any(|effect| matches!(effect, Effect::Start(_) | Effect::Up | Effect::Leave));
        let shows_fragment = effects.iter().any(|effect| matches!(effect, Effect::Fragment(_)));
        if finishes && !goes_on {
            targets.push(Target::Before(activity));
        } else if effects.contains(&Effect::Pop) && !goes_on && !shows_fragment {
            targets.push(Target::Before(base));
        } else if closes && targets.is_empty() {
            targets.push(Target::Beneath(place.node));
        }
        targets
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
fn decisive(outcomes: Vec<Outcome>) -> Vec<Effect> {
    let covers = |outcome: &Outcome| outcome.is_certain && matches!(outcome.effect, Effect::Start(_));
    let first = outcomes.iter().rposition(covers);
    let remains = |index: usize, effect: &Effect| match (first, effect) {
        (None, _) | (_, Effect::Finish) => true,
        (Some(first), effect) => index >= first && matches!(effect, Effect::Start(_)),
    };
    let kept = outcomes.into_iter().enumerate().filter(|(index, outcome)| remains(*index, &outcome.effect));
    let mut effects: Vec<Effect> = kept.map(|(_, outcome)| outcome.effect).collect();
    effects.dedup();
    effects
}
