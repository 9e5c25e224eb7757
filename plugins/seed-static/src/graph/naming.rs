//! Turns the graph into pages as a device names them.
//!
//! A device calls a screen by its main fragment. So an activity's own widgets and menu belong to the page of each
//! fragment that it hosts, and starting it leads to the fragment that it shows first.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};
use seedwalk_apk::{Places, Source};
use seedwalk_sdk::{Page, SeedEvent, SeedGraph, SeedPage, SeedTransition};

use super::{Graph, Kind, Node, NodeId, Target};
use crate::app::App;
use crate::digest::{self, Digests};
use crate::program::Program;

/// Transitions in one seed. Only a forged app comes near it.
const TRANSITIONS: usize = 500_000;
/// Pages within pages, and activities that only start others, followed to find where an edge lands.
const HOPS: usize = 8;
/// Pages that an activity is predicted to return to.
const CALLERS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Return {
    Closing,
    Finishing,
    Popping,
}

/// One of the pages as which a node shows.
#[derive(Clone)]
struct Face {
    page: Page,
    /// The page without the menus and dialogs over it.
    base: Page,
    /// The node of `base`.
    node: NodeId,
    /// The pages that closing this node, and then each node beneath it, reveals.
    beneath: Vec<(NodeId, Page)>,
}

impl Graph {
    pub fn into_seed(self, program: &Program, app: &App) -> SeedGraph {
        let mut naming = Naming {
            graph: &self,
            app,
            origins: self.origins(program, app),
            faces: Vec::new(),
            arrivals: BTreeMap::new(),
        };
        for node in 0..self.nodes.len() {
            let faces = naming.faces_of(node);
            naming.faces.push(faces);
        }
        naming.note_arrivals();
        SeedGraph {
            package: app.manifest.package.clone(),
            pages: naming.pages(&mut Digests::new(program, app)),
            transitions: naming.transitions(),
            ..SeedGraph::default()
        }
    }

    fn origins(&self, program: &Program, app: &App) -> FxHashMap<&str, String> {
        let units: Vec<_> = program.units.iter().map(|links| links.dex).collect();
        let source = Source { units: &units, own: &app.own, mapping: app.mapping };
        let (mut places, mut names) = (Places::default(), FxHashMap::default());
        for node in &self.nodes {
            if let Kind::Dialog(origin) = &node.kind {
                names.entry(origin.as_str()).or_insert_with(|| places.name(source, origin));
            }
        }
        names
    }
}

struct Naming<'g> {
    graph: &'g Graph,
    app: &'g App<'g>,
    /// The name of each dialog's origin.
    origins: FxHashMap<&'g str, String>,
    /// By node.
    faces: Vec<Vec<Face>>,
    /// For an activity or fragment, the pages that open it and stay beneath it.
    arrivals: BTreeMap<NodeId, BTreeSet<String>>,
}

impl Naming<'_> {
    /// An activity's or fragment's own page.
    fn page(&self, node: NodeId) -> Page {
        let activity = match &self.graph.nodes[self.graph.outermost(node)].kind {
            Kind::Activity(class) => self.app.source_name(class),
            _ => "",
        };
        match &self.graph.nodes[node].kind {
            Kind::Fragment(class) => Page::fragment(activity, self.app.source_name(class)),
            Kind::Destination(route) => Page::destination(activity, route),
            _ => Page::activity(activity),
        }
    }

    /// The page of a menu or dialog that is over `face`.
    fn page_over(&self, face: &Face, kind: &Kind) -> Page {
        match kind {
            Kind::Menu(kind) => face.page.menu(*kind),
            Kind::Dialog(origin) => face.base.dialog(&self.origins[origin.as_str()]),
            _ => face.page.clone(),
        }
    }

    /// A parent always comes before its menus and dialogs, so its faces are known.
    fn faces_of(&self, id: NodeId) -> Vec<Face> {
        let node = &self.graph.nodes[id];
        if !self.graph.is_transient(id) {
            let (mut pending, mut faces) = (vec![id], Vec::new());
            while let Some(id) = pending.pop() {
                let (node, page) = (&self.graph.nodes[id], self.page(id));
                if !node.first.iter().any(|first| matches!(first, Target::Node(_))) {
                    faces.push(Face { base: page.clone(), node: id, page, beneath: Vec::new() });
                }
                pending.extend(node.inner.iter().rev());
            }
            return faces;
        }
        let over = |face: &Face| Face {
            page: self.page_over(face, &node.kind),
            base: face.base.clone(),
            node: face.node,
            beneath: [&[(id, face.page.clone())], &face.beneath[..]].concat(),
        };
        let nowhere = || {
            let page = Page::activity("");
            vec![Face {
                beneath: Vec::new(),
                ..over(&Face { base: page.clone(), node: id, page, beneath: Vec::new() })
            }]
        };
        node.parent.map_or_else(nowhere, |parent| self.faces[parent].iter().map(over).collect())
    }

    fn activity(&self, class: &str) -> Option<NodeId> {
        self.graph.ids.get(&(Kind::Activity(class.to_owned()), None)).copied()
    }

    /// The nodes that opening `node` goes through, each with whether it is where that ends.
    fn landing(&self, node: NodeId) -> Vec<(NodeId, bool)> {
        let (mut found, mut level) = (Vec::new(), BTreeSet::from([node]));
        for _ in 0..HOPS {
            found.extend(level.iter().map(|&node| (node, self.graph.nodes[node].first.is_empty())));
            let firsts = level.iter().flat_map(|&node| &self.graph.nodes[node].first);
            level = firsts.filter_map(|first| self.opened(first)).collect();
        }
        found
    }

    /// The activity or fragment that an edge opens.
    fn opened(&self, target: &Target) -> Option<NodeId> {
        match target {
            Target::Node(node) => Some(*node).filter(|&node| !self.graph.is_transient(node)),
            Target::Activity(class, _) => self.activity(class),
            Target::Beneath(_) | Target::Before(_) | Target::Back => None,
        }
    }

    fn note_arrivals(&mut self) {
        for (id, node) in self.graph.nodes.iter().enumerate() {
            let targets: BTreeSet<&Target> = node.edges.iter().map(|(_, target)| target).collect();
            for target in targets.into_iter().filter(|target| !matches!(target, Target::Activity(_, false))) {
                for (opened, _) in self.opened(target).map(|opened| self.landing(opened)).unwrap_or_default() {
                    let pages = self.faces[id].iter().map(|face| face.base.id.to_string());
                    self.arrivals.entry(opened).or_default().extend(pages);
                }
            }
        }
    }

    fn destinations(&self, face: &Face, from: NodeId, target: &Target) -> Vec<String> {
        match *target {
            Target::Node(node) if self.graph.is_transient(node) => {
                // It is over this page, unless this one closes as it opens.
                let parent = self.graph.nodes[node].parent;
                let is_over =
                    |(closed, _): &&(NodeId, Page)| parent != Some(from) && self.graph.nodes[*closed].parent == parent;
                let page = face.beneath.iter().find(is_over).map_or(&face.page, |(_, page)| page);
                let face = Face { page: page.clone(), ..face.clone() };
                vec![self.page_over(&face, &self.graph.nodes[node].kind).id.to_string()]
            }
            Target::Beneath(node) => {
                face.beneath.iter().filter(|(closed, _)| *closed == node).map(|(_, page)| page.id.to_string()).collect()
            }
            Target::Before(node) => self.arrivals.get(&node).into_iter().flatten().cloned().collect(),
            Target::Back => self.destinations(face, from, &Target::Before(face.node)),
            Target::Node(_) | Target::Activity(..) => {
                let landing = self.opened(target).map(|node| self.landing(node)).unwrap_or_default();
                landing
                    .into_iter()
                    .filter(|(_, is_end)| *is_end)
                    .map(|(node, _)| self.page(node).id.to_string())
                    .collect()
            }
        }
    }

    /// A dialog that opens over several pages is taken to close onto the one nearest to the launcher. Where an activity
    /// or fragment has many ways back, none is predicted: the nearest was wrong about as often as not.
    fn transitions(&self) -> Vec<SeedTransition> {
        let key = |way: &SeedTransition| (way.from.clone(), way.cause.event, way.cause.widget.clone());
        let mut transitions = Vec::new();
        let mut returns: IndexMap<_, Vec<SeedTransition>> = IndexMap::new();
        for (transition, target) in self.all_transitions() {
            let kind = match target {
                Target::Node(_) | Target::Activity(..) => {
                    transitions.push(transition);
                    continue;
                }
                Target::Beneath(_) => Return::Closing,
                Target::Before(_) => Return::Finishing,
                Target::Back => Return::Popping,
            };
            returns.entry((key(&transition), kind)).or_default().push(transition);
        }
        let distances = self.distances(transitions.iter());
        let distance = |transition: &SeedTransition| distances.get(&transition.to).copied().unwrap_or(usize::MAX);
        // An activity and its fragments share one options menu, and an item that one ignores may be the other's.
        let handled: FxHashSet<_> = transitions.iter().filter(|way| way.from.ends_with(":options")).map(key).collect();
        for ((_, kind), ways) in returns.into_iter().filter(|((key, _), _)| !handled.contains(key)) {
            match kind {
                Return::Closing => transitions.extend(ways.into_iter().min_by_key(distance)),
                Return::Finishing if ways.len() <= CALLERS => transitions.extend(ways),
                Return::Popping if ways.len() == 1 => transitions.extend(ways),
                _ => {}
            }
        }
        transitions
    }

    /// The order in which a breadth-first search from the launcher finds each page.
    fn distances<'t>(&self, transitions: impl Iterator<Item = &'t SeedTransition>) -> FxHashMap<String, usize> {
        let mut successors: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
        transitions.for_each(|transition| successors.entry(&transition.from).or_default().push(&transition.to));
        // The launcher comes first. The others follow, for the pages that no predicted edge reaches.
        let starts =
            (0..self.graph.nodes.len()).filter(|&node| matches!(self.graph.nodes[node].kind, Kind::Activity(_)));
        let (mut found, mut next) = (IndexSet::<String>::new(), 0);
        for start in starts {
            let opened = [start]
                .into_iter()
                .chain(self.graph.nodes[start].goes_on_to.iter().filter_map(|class| self.activity(class)));
            found.extend(opened.flat_map(|node| self.landing(node)).map(|(node, _)| self.page(node).id.to_string()));
            while let Some(page) = found.get_index(next) {
                let pages = successors.get(page.as_str()).into_iter().flatten();
                found.extend(pages.map(|page| page.to_string()));
                next += 1;
            }
        }
        found.into_iter().zip(0..).collect()
    }

    /// Each transition, with the edge's target that it came from.
    fn all_transitions(&self) -> Vec<(SeedTransition, &Target)> {
        let mut found: IndexMap<_, (&SeedEvent, &Target)> = IndexMap::new();
        let mut allowance = TRANSITIONS;
        let nodes = self.graph.nodes.iter().enumerate();
        'all: for (id, (cause, target)) in nodes.flat_map(|(id, node)| node.edges.iter().map(move |edge| (id, edge))) {
            for face in &self.faces[id] {
                let destinations = self.destinations(face, id, target);
                let Some(left) = allowance.checked_sub(destinations.len() + 1) else { break 'all };
                allowance = left;
                for to in destinations.into_iter().filter(|to| face.page.id != to.as_str()) {
                    found.entry((face.page.id.to_string(), to, cause.event, &cause.widget)).or_insert((cause, target));
                }
            }
        }
        found
            .into_iter()
            .map(|((from, to, ..), (cause, target))| (SeedTransition { from, to, cause: cause.clone() }, target))
            .collect()
    }

    fn pages(&self, digests: &mut Digests) -> Vec<SeedPage> {
        let mut pages: IndexMap<String, (Page, Vec<NodeId>)> = IndexMap::new();
        for id in 0..self.graph.nodes.len() {
            let own = match self.graph.is_transient(id) {
                true => self.faces[id].iter().map(|face| face.page.clone()).collect(),
                false => vec![self.page(id)],
            };
            for page in own {
                let nodes = &mut pages.entry(page.id.to_string()).or_insert((page, Vec::new())).1;
                if nodes.last() != Some(&id) {
                    nodes.push(id);
                }
            }
        }
        let digests: Vec<u64> = self.graph.nodes.iter().map(|node| digests.of_node(node)).collect();
        // A fragment's page also has what its hosts show around it.
        let with_hosts =
            |&node: &NodeId| self.graph.lineage(node).take(if self.graph.is_transient(node) { 1 } else { HOPS });
        let merge = |(page, ids): (Page, Vec<NodeId>)| {
            let nodes: Vec<&Node> = ids.iter().map(|&id| &self.graph.nodes[id]).collect();
            SeedPage {
                page,
                widgets: distinct(nodes.iter().flat_map(|node| &node.widgets)),
                events: distinct(nodes.iter().flat_map(|node| &node.events)),
                extras: distinct(nodes.iter().flat_map(|node| &node.extras)),
                digest: format!("{:016x}", digest::of_set(ids.iter().flat_map(with_hosts).map(|id| digests[id]))),
            }
        };
        pages.into_values().map(merge).collect()
    }
}

fn distinct<'i, T: Clone + Eq + std::hash::Hash + 'i>(items: impl Iterator<Item = &'i T>) -> Vec<T> {
    items.collect::<IndexSet<_>>().into_iter().cloned().collect()
}
