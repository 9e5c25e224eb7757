//! What the exploration found: pages in their places, and their edges.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use seedwalk_sdk::{MenuKind, SeedEvent, SeedWidget};

use crate::program::{ClassId, MethodId};

mod naming;

pub type NodeId = usize;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Activity(String),
    Fragment(String),
    /// By its route.
    Destination(String),
    /// By its origin.
    Dialog(String),
    Menu(MenuKind),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Node(NodeId),
    /// An activity by its class, and whether the one that starts it stays beneath it.
    Activity(String, bool),
    /// Back to the page that this menu or dialog is over, or that a dialog beneath it is over.
    Beneath(NodeId),
    /// Back to a page that led to this activity.
    Before(NodeId),
    /// Back to a page that led to the fragment that is showing.
    Back,
}

/// A page in one place: a fragment in one activity, or a dialog over one page.
pub struct Node {
    pub kind: Kind,
    pub parent: Option<NodeId>,
    /// An activity's or fragment's class, if the app has it.
    pub class: Option<ClassId>,
    pub widgets: Vec<SeedWidget>,
    pub events: BTreeSet<SeedEvent>,
    pub extras: Vec<String>,
    pub edges: BTreeSet<(SeedEvent, Target)>,
    /// What takes its place as soon as it opens: its first fragment, or the activity that it forwards to.
    pub first: Vec<Target>,
    /// The activities that it may start as it opens.
    pub goes_on_to: Vec<String>,
    /// Whether it is gone again by the time that the screen settles, so that no transition ends on it.
    pub is_passing: bool,
    /// The methods that were called to open it, to set it up and to handle its events.
    pub code: FxHashSet<MethodId>,
    /// The fragments that it hosts.
    inner: Vec<NodeId>,
}

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    ids: FxHashMap<(Kind, Option<NodeId>), NodeId>,
}

impl Graph {
    /// The node of this kind in or over `parent`, and whether it is new.
    pub fn node(&mut self, kind: Kind, parent: Option<NodeId>) -> (NodeId, bool) {
        let next = self.nodes.len();
        let id = *self.ids.entry((kind.clone(), parent)).or_insert(next);
        if id == next {
            if let (Some(parent), Kind::Fragment(_) | Kind::Destination(_)) = (parent, &kind) {
                self.nodes[parent].inner.push(id);
            }
            let (widgets, events, extras, edges, first, goes_on_to, code, inner) = Default::default();
            self.nodes.push(Node {
                kind,
                parent,
                class: None,
                widgets,
                events,
                extras,
                edges,
                first,
                goes_on_to,
                is_passing: false,
                code,
                inner,
            });
        }
        (id, id == next)
    }

    /// `node`, then what it is in or over.
    pub fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    pub fn is_transient(&self, node: NodeId) -> bool {
        matches!(self.nodes[node].kind, Kind::Dialog(_) | Kind::Menu(_))
    }

    /// The activity or fragment that `node` is or is over.
    pub fn base(&self, node: NodeId) -> NodeId {
        self.lineage(node).find(|&node| !self.is_transient(node)).unwrap_or(node)
    }

    pub fn outermost(&self, node: NodeId) -> NodeId {
        self.lineage(node).last().unwrap_or(node)
    }
}
