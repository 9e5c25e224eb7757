//! The steps of a run, and the graph of states that they make.

use std::collections::VecDeque;

use indexmap::IndexSet;
use petgraph::{
    Incoming,
    graph::{DiGraph, EdgeReference, NodeIndex},
    visit::{Bfs, EdgeFiltered, IntoEdges},
};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use seedwalk_sdk::{Action, ActionKey, ScreenId, StateId, Step};

/// What is kept in memory of a step.
#[derive(Clone, Copy, Debug)]
pub struct Trace {
    pub parent: Option<u64>,
    action: u32,
    pub to: Option<StateId>,
    pub screen: ScreenId,
}

/// What is known of a state.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// The step that discovered it.
    pub step: u64,
    pub visits: u64,
}

/// An action that has led from one state to another.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub from: StateId,
    pub to: StateId,
    pub key: ActionKey,
    /// The first step that took it.
    pub step: u64,
}

#[derive(Default)]
pub struct History {
    steps: Vec<Trace>,
    actions: IndexSet<Action, FxBuildHasher>,
    graph: DiGraph<Place, Link>,
    links: FxHashSet<(StateId, ActionKey, StateId)>,
    /// The state that the first fresh install opened in.
    pub first: Option<StateId>,
}

fn node(state: StateId) -> NodeIndex {
    NodeIndex::new(state.index())
}

impl History {
    pub fn add(&mut self, step: &Step) -> Result<(), String> {
        let known = |state: Option<StateId>, states: usize| state.is_none_or(|state| state.index() < states);
        let states = self.graph.node_count();
        let consistent = step.number == self.len() + 1
            && step.parent.is_none_or(|parent| (1..step.number).contains(&parent))
            && known(step.from, states)
            && if step.new_state { step.to.map(StateId::index) == Some(states) } else { known(step.to, states) };
        if !consistent {
            return Err(format!("step {} does not follow from those before it", step.number));
        }

        let action =
            self.actions.get_index_of(&step.action).unwrap_or_else(|| self.actions.insert_full(step.action.clone()).0);
        self.steps.push(Trace { parent: step.parent, action: action as u32, to: step.to, screen: step.screen });
        let Some(to) = step.to else { return Ok(()) };
        if step.new_state {
            self.graph.add_node(Place { step: step.number, visits: 0 });
        }
        self.graph[node(to)].visits += 1;
        self.first.get_or_insert(to);
        let key = step.action.key();
        if let Some(from) = step.from.filter(|&from| from != to && self.links.insert((from, key, to))) {
            self.graph.add_edge(node(from), node(to), Link { from, to, key, step: step.number });
        }
        Ok(())
    }

    pub fn len(&self) -> u64 {
        self.steps.len() as u64
    }

    pub fn step(&self, number: u64) -> &Trace {
        &self.steps[number as usize - 1]
    }

    pub fn action(&self, number: u64) -> &Action {
        &self.actions[self.step(number).action as usize]
    }

    pub fn places(&self) -> impl ExactSizeIterator<Item = &Place> {
        self.graph.raw_nodes().iter().map(|node| &node.weight)
    }

    pub fn place(&self, state: StateId) -> Option<&Place> {
        self.graph.node_weight(node(state))
    }

    /// The step and its ancestors, latest first, up to a fresh install.
    pub fn ancestry(&self, number: u64) -> impl Iterator<Item = u64> {
        std::iter::successors(Some(number), |&number| self.step(number).parent)
    }

    /// For each state that `usable` links lead to from `start`, the last link of a shortest way. The search ends at `goal`.
    pub fn ways(
        &self,
        start: StateId,
        goal: Option<StateId>,
        usable: impl Fn(&Link) -> bool,
    ) -> FxHashMap<StateId, Link> {
        let graph = EdgeFiltered::from_fn(&self.graph, |edge: EdgeReference<'_, Link>| usable(edge.weight()));
        let mut ways: FxHashMap<StateId, Link> = FxHashMap::default();
        let mut search = Bfs::new(&graph, node(start));
        while let Some(next) = search.next(&graph) {
            for link in graph.edges(next).map(|edge| *edge.weight()).filter(|link| link.to != start) {
                // Between the same two states the oldest link wins: it depends on the least data.
                let way = ways.entry(link.to).or_insert(link);
                if way.from == link.from && link.step < way.step {
                    *way = link;
                }
            }
            if goal.is_some_and(|goal| ways.contains_key(&goal)) {
                break;
            }
        }
        ways
    }

    pub fn links_from(&self, state: StateId) -> impl Iterator<Item = &Link> {
        self.graph.edges(node(state)).map(|edge| edge.weight())
    }

    /// For each state from which links lead to one of `goals`, how many it takes.
    pub fn distances_to(&self, goals: Vec<StateId>) -> FxHashMap<StateId, usize> {
        let mut distances: FxHashMap<StateId, usize> = goals.iter().map(|&goal| (goal, 0)).collect();
        let mut queue = VecDeque::from(goals);
        while let Some(state) = queue.pop_front() {
            let distance = distances[&state] + 1;
            for from in self.graph.edges_directed(node(state), Incoming).map(|edge| edge.weight().from) {
                distances.entry(from).or_insert_with(|| {
                    queue.push_back(from);
                    distance
                });
            }
        }
        distances
    }

    /// A shortest sequence of `usable` links from `start` to `goal`.
    pub fn route(&self, start: StateId, goal: StateId, usable: impl Fn(&Link) -> bool) -> Option<Vec<Link>> {
        if start == goal {
            return Some(Vec::new());
        }
        let ways = self.ways(start, Some(goal), usable);
        let mut route: Vec<Link> =
            std::iter::successors(Some(ways.get(&goal)?), |link| ways.get(&link.from)).copied().collect();
        route.reverse();
        Some(route)
    }
}
