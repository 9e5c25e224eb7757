//! Widget identities: naming a node so that it can be found on another screen, device or build.

use std::cmp::Reverse;

use abi_stable::StableAbi;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{
    Flags, Node, Point, Rect, Screen, WidgetKey,
    screen::{Link, short_id},
    stable_hash,
};

/// Labels are cut to this many characters: a note's whole text identifies it no better.
const LABEL_LIMIT: usize = 80;

/// A widget, described by what accessibility exposes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Widget {
    /// The full resource name, or empty.
    pub id: String,
    /// The class that accessibility reports.
    pub class: String,
    /// What a person would call it. See [`Screen::label`].
    pub text: String,
    /// Which property `text` was taken from.
    pub source: LabelSource,
    /// Equal for widgets of one class and id; without an id, for those of one class under the same id.
    pub kind: WidgetKey,
    /// Its position among the widgets of its kind.
    pub ordinal: u32,
    /// A hash of the classes and ids inside it.
    pub shape: WidgetKey,
    /// Whether it is, or is inside, a row of a list.
    pub row: bool,
    /// Where it was. This is for pictures, and plays no part in finding it.
    pub bounds: Rect,
}

/// Which property of a node, or of a node inside it, gave a label.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LabelSource {
    /// [`Node::text`].
    #[default]
    Text,
    /// [`Node::description`].
    Description,
    /// [`Node::hint`].
    Hint,
}

impl Widget {
    /// Whether its id, if it has one, is not enough to tell it from its neighbours.
    pub fn goes_by_label(&self) -> bool {
        self.id.is_empty() || self.row
    }

    /// Tells the widget from all others on its screen.
    pub fn key(&self) -> WidgetKey {
        key(self.kind, self.ordinal)
    }

    /// The resource name without its package and type.
    pub fn short_id(&self) -> &str {
        short_id(&self.id)
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, StableAbi)]
pub(crate) struct Identity {
    kind: WidgetKey,
    ordinal: u32,
    row: bool,
}

fn key(kind: WidgetKey, ordinal: u32) -> WidgetKey {
    WidgetKey(stable_hash((kind, ordinal)))
}

pub(crate) fn identify(nodes: &[Node], links: &[Link], front: usize) -> Vec<Identity> {
    let mut identities: Vec<Identity> = Vec::with_capacity(nodes.len() - front);
    let mut anchors: Vec<&str> = Vec::with_capacity(nodes.len() - front);
    let mut counts: FxHashMap<WidgetKey, u32> = FxHashMap::default();
    for (index, node) in nodes.iter().enumerate().skip(front) {
        let parent = Some(links[index].parent as usize).filter(|&parent| (front..index).contains(&parent));
        let anchor = match (node.short_id(), parent) {
            ("", Some(parent)) => anchors[parent - front],
            (id, _) => id,
        };
        // Without an id, touchable nodes count apart from the others, so that a new caption renames no button.
        let role = node.id.is_empty().then(|| node.is(Flags::TOUCHABLE));
        let kind = WidgetKey(stable_hash((node.class.as_str(), anchor, role.map_or(2, u8::from))));
        let count = counts.entry(kind).or_default();
        let row = parent.is_some_and(|parent| nodes[parent].is(Flags::LIST) || identities[parent - front].row);
        identities.push(Identity { kind, ordinal: *count, row });
        anchors.push(anchor);
        *count += 1;
    }
    identities
}

impl Screen {
    /// Describes a node of [`Screen::front`] so that [`Screen::find`] can find it again.
    pub fn widget(&self, node: usize) -> Widget {
        let Identity { kind, ordinal, row } = *self.identity(node);
        let (text, source) = self.labelled(node);
        let Node { id, class, bounds, .. } = &self.nodes()[node];
        let (id, class, text) = (id.to_string(), class.to_string(), text.to_owned());
        Widget { id, class, text, source, kind, ordinal, shape: self.shape(node), row, bounds: *bounds }
    }

    /// [`Widget::kind`] of a node of [`Screen::front`], without describing it.
    pub fn widget_kind(&self, node: usize) -> WidgetKey {
        self.identity(node).kind
    }

    /// [`Widget::key`] of a node of [`Screen::front`], without describing it.
    pub fn widget_key(&self, node: usize) -> WidgetKey {
        let identity = self.identity(node);
        key(identity.kind, identity.ordinal)
    }

    /// What a person would call the node: the first text or description in or inside it. A field goes by its hint or
    /// description, since its text changes.
    pub fn label(&self, node: usize) -> &str {
        self.labelled(node).0
    }

    /// The node that is `widget` on this screen, which may have moved, been reordered or been translated.
    ///
    /// Among the nodes of its kind, the one with its label wins, then one with its shape, then the one in its position.
    /// A widget whose label and position are both gone is not found.
    pub fn find(&self, widget: &Widget) -> Option<usize> {
        let named = |node: usize| !widget.text.is_empty() && self.label(node) == widget.text;
        let distance = |node: usize| self.identity(node).ordinal.abs_diff(widget.ordinal);
        let shaped = |node: usize| self.shape(node) == widget.shape;
        let kin: Vec<usize> = self.front().filter(|&node| self.identity(node).kind == widget.kind).collect();
        let unique_shape = kin.iter().filter(|&&node| shaped(node)).count() == 1 && kin.len() > 1;
        let best = kin
            .into_iter()
            .filter(|&node| named(node) || distance(node) == 0 || (unique_shape && shaped(node)))
            .max_by_key(|&node| (named(node), shaped(node), Reverse(distance(node))));
        // A widget without an id changes its kind when it moves to another container.
        best.or_else(|| self.front().find(|&node| self.nodes()[node].class == widget.class.as_str() && named(node)))
    }

    /// Where to touch a node so that the touch reaches it and not a button that lies on top of it.
    pub fn touch_point(&self, node: usize) -> Point {
        let nodes = self.nodes();
        let bounds = nodes[node].bounds;
        let free =
            |point: &Point| !nodes[node + 1..].iter().any(|n| n.is(Flags::TOUCHABLE) && n.bounds.contains(*point));
        const TENTHS: [i32; 5] = [5, 3, 7, 1, 9];
        let at = |x: i32, y: i32| Point {
            x: bounds.left + bounds.width() * x / 10,
            y: bounds.top + bounds.height() * y / 10,
        };
        TENTHS.iter().flat_map(|&y| TENTHS.map(|x| at(x, y))).find(free).unwrap_or(bounds.center())
    }

    fn labelled(&self, node: usize) -> (&str, LabelSource) {
        let candidates = self.nodes()[self.subtree(node)].iter().flat_map(|node| {
            let own = if node.is(Flags::EDITABLE) {
                (&node.hint, LabelSource::Hint)
            } else {
                (&node.text, LabelSource::Text)
            };
            [own, (&node.description, LabelSource::Description)]
        });
        let (label, source) = candidates
            .map(|(text, source)| (text.as_str(), source))
            .find(|(text, _)| !text.is_empty())
            .unwrap_or_default();
        (label.char_indices().nth(LABEL_LIMIT).map_or(label, |(end, _)| &label[..end]), source)
    }

    fn shape(&self, node: usize) -> WidgetKey {
        let parts = self.nodes()[self.subtree(node)].iter();
        WidgetKey(parts.fold(0, |hash, part| stable_hash((hash, part.class.as_str(), part.short_id()))))
    }
}

/// A label without the digits and signs that change from one moment to the next.
pub fn letters(label: &str) -> String {
    label.chars().filter(|letter| letter.is_alphabetic()).collect()
}
