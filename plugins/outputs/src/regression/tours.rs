//! Choosing the paths of a regression suite.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use seedwalk_sdk::{Action, PageKind, Report, StateId};

use crate::script::MOST_STEPS;

/// A walk from a fresh install.
#[derive(Clone)]
pub struct Tour<'a> {
    pub start: StateId,
    /// Each action, and the state that it leads to.
    pub moves: Vec<(&'a Action, StateId)>,
}

impl<'a> Tour<'a> {
    /// The shortest known way to a state, if another tool could take it.
    fn to(report: &'a Report, end: StateId) -> Option<Self> {
        let way = report.way_to(end);
        let mut states = way.iter().map(|(from, _)| *from).chain([end]);
        let start = states.next()?;
        let moves: Vec<_> = way.iter().map(|(_, action)| action).zip(states).collect();
        let is_private =
            |action: &Action| matches!(action, Action::Resend { .. } | Action::Restore { .. } | Action::Unknown);
        let begins_afresh = report.states.get(start.index())?.way.is_none();
        let usable =
            begins_afresh && moves.len() <= MOST_STEPS / 2 && !moves.iter().any(|(action, _)| is_private(action));
        usable.then_some(Self { start, moves })
    }

    /// The states that it passes, with the first and the last.
    pub fn states(&self) -> impl Iterator<Item = StateId> {
        std::iter::once(self.start).chain(self.moves.iter().map(|(_, to)| *to))
    }

    /// The state after that many moves.
    fn state(&self, moves: usize) -> StateId {
        moves.checked_sub(1).map_or(self.start, |last| self.moves[last].1)
    }

    /// Whether the last of that many moves is a scroll.
    fn scrolled_to(&self, moves: usize) -> bool {
        moves > 0 && matches!(self.moves[moves - 1].0, Action::Scroll { .. })
    }
}

/// Tours that between them show every page that has a way. One that has room, by `max_steps`, takes in the next.
pub fn covering(report: &Report, max_steps: usize) -> Vec<Tour<'_>> {
    let app = App::new(report);
    let mut ways = app.ways();
    // Ways with a common start become neighbours. Those that scroll a list come after those that need its top.
    ways.sort_by_cached_key(|way| {
        (0..=way.moves.len()).map(|moves| (way.scrolled_to(moves), way.state(moves))).collect::<Vec<_>>()
    });

    let mut tours: Vec<Tour> = Vec::new();
    for (index, way) in ways.iter().enumerate() {
        let detour = index.checked_sub(1).and_then(|previous| app.detour(&ways[previous], way));
        match (tours.last_mut(), detour) {
            (Some(tour), Some(detour)) if tour.moves.len() + detour.len() <= max_steps => tour.moves.extend(detour),
            _ => tours.push(way.clone()),
        }
    }
    tours
}

struct App<'a> {
    report: &'a Report,
    menus: HashSet<&'a str>,
    /// The pairs of pages that Back was seen to lead from and to.
    backs: HashSet<(&'a str, &'a str)>,
}

impl<'a> App<'a> {
    fn new(report: &'a Report) -> Self {
        let menus = report.pages.iter().filter(|seen| seen.page.kind == PageKind::Menu);
        let backs = report.transitions.iter().filter(|taken| taken.action == Action::Back);
        Self {
            report,
            menus: menus.map(|seen| seen.page.id.as_str()).collect(),
            backs: backs.map(|taken| (taken.from.as_str(), taken.to.as_str())).collect(),
        }
    }

    fn page(&self, state: StateId) -> &'a str {
        &self.report.states[state.index()].page
    }

    /// The shortest way to each page, without those to pages that a longer one passes.
    fn ways(&self) -> Vec<Tour<'a>> {
        let mut shortest: HashMap<&str, Tour> = HashMap::new();
        for state in (0..self.report.states.len() as u32).map(StateId) {
            let Some(way) = Tour::to(self.report, state) else { continue };
            if shortest.get(self.page(state)).is_none_or(|known| way.moves.len() < known.moves.len()) {
                shortest.insert(self.page(state), way);
            }
        }
        let mut ways: Vec<Tour> = shortest.into_values().collect();
        ways.sort_by_key(|way| (Reverse(way.moves.len()), way.state(way.moves.len())));
        let mut covered = HashSet::new();
        ways.retain(|way| {
            let is_new = !covered.contains(self.page(way.state(way.moves.len())));
            if is_new {
                covered.extend(way.states().map(|state| self.page(state)));
            }
            is_new
        });
        ways
    }

    /// The moves from the end of one way to the end of the next: Back to where they part, and on from there.
    fn detour(&self, done: &Tour<'a>, next: &Tour<'a>) -> Option<Vec<(&'a Action, StateId)>> {
        let common = done.states().zip(next.states()).take_while(|(a, b)| a == b).count().checked_sub(1)?;
        let mut moves = Vec::new();
        let mut at = done.moves.len();
        while at > common {
            at = self.back(done, at)?;
            moves.push((&Action::Back, done.state(at)));
        }
        moves.extend(&next.moves[at..]);
        Some(moves)
    }

    /// After `at` moves of a way, how many are left when Back has undone the last page. `None` unless Back was seen to
    /// return there, and nothing on the way may have changed the app, as typing or saving does.
    fn back(&self, way: &Tour, at: usize) -> Option<usize> {
        let page = |moves: usize| self.page(way.state(moves));
        let unscrolled = |moves: usize| (0..=moves).rfind(|&moves| !way.scrolled_to(moves));
        let opens_page = |moves: usize| {
            let is_opener = |action| matches!(action, &Action::Click { .. } | Action::LongClick { .. } | Action::Menu);
            moves > 0 && is_opener(way.moves[moves - 1].0) && (0..moves).all(|earlier| page(earlier) != page(moves))
        };
        let before_opening = |moves: usize| unscrolled(moves).filter(|&entry| opens_page(entry)).map(|entry| entry - 1);

        let mut target = before_opening(at)?;
        // A menu closes when one of its items is chosen.
        if self.menus.contains(page(target)) {
            target = before_opening(target)?;
        }
        // What a tap within the page opened, such as a drawer, may have closed by now.
        let is_untouched = unscrolled(target) == Some(0) || before_opening(target).is_some();
        (is_untouched && self.backs.contains(&(page(at), page(target)))).then_some(target)
    }
}
