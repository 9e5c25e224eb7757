//! Choosing the paths of a regression suite.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use seedwalk_sdk::{Action, PageKind, Report, SeenPage, stable_hash};

use crate::script::MOST_STEPS;

/// A page's id. It is empty outside the app.
type PageId<'a> = &'a str;

/// A walk from a fresh install.
#[derive(Clone)]
pub struct Tour<'a> {
    pub start: PageId<'a>,
    /// Each action, and the page that it leads to.
    pub moves: Vec<(&'a Action, PageId<'a>)>,
    /// Whether it is made of ways that worked in a replay, and not only in the graph.
    pub replayed: bool,
}

impl<'a> Tour<'a> {
    /// The way to a page, if another tool could take it.
    fn to(report: &'a Report, seen: &'a SeenPage) -> Option<Self> {
        let taken: Vec<(&Action, PageId)> = match &seen.way {
            Some(way) => way.iter().map(|step| (&step.action, step.page.as_deref().unwrap_or_default())).collect(),
            None => {
                let way = report.way_to(seen.state).into_iter();
                way.map(|(from, action)| Some((action, &*report.states.get(from.index())?.page)))
                    .collect::<Option<_>>()?
            }
        };
        let mut pages = taken.iter().map(|&(_, page)| page).chain([seen.page.id.as_str()]);
        let start = pages.next()?;
        let moves: Vec<_> = taken.iter().map(|&(action, _)| action).zip(pages).collect();
        let is_private =
            |action: &Action| matches!(action, Action::Resend { .. } | Action::Restore { .. } | Action::Unknown);
        let usable = moves.len() <= MOST_STEPS / 2 && !moves.iter().any(|(action, _)| is_private(action));
        usable.then_some(Self { start, moves, replayed: seen.way.is_some() })
    }

    /// The pages that it passes, with the first and the last.
    pub fn pages(&self) -> impl Iterator<Item = PageId<'a>> {
        std::iter::once(self.start).chain(self.moves.iter().map(|&(_, to)| to))
    }

    /// The page after that many moves.
    fn page(&self, moves: usize) -> PageId<'a> {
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
    let mut ways = needed_ways(report);
    // Ways with a common start become neighbours. Those that scroll a list come after those that need its top.
    let rank: HashMap<PageId, usize> = report.pages.iter().map(|seen| seen.page.id.as_str()).zip(0..).collect();
    ways.sort_by_cached_key(|way| {
        let key = |(&(action, to), moves)| (way.scrolled_to(moves), rank.get(to), stable_hash(action));
        way.moves.iter().zip(1..).map(key).collect::<Vec<_>>()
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

/// The way to each page, without those to pages that a longer one passes. Where the engine has replayed ways, a page
/// without one is left out: its path in the graph has been seen to fail, or was never tried.
fn needed_ways(report: &Report) -> Vec<Tour<'_>> {
    let replayed = report.pages.iter().any(|seen| seen.way.is_some());
    let ways = report.pages.iter().filter_map(|seen| Tour::to(report, seen));
    let mut ways: Vec<Tour> = ways.filter(|way| way.replayed == replayed).collect();
    ways.sort_by_key(|way| Reverse(way.moves.len()));
    let mut covered = HashSet::new();
    ways.retain(|way| {
        let is_new = !covered.contains(way.page(way.moves.len()));
        if is_new {
            covered.extend(way.pages());
        }
        is_new
    });
    ways
}

/// What is known of the Back key.
struct App<'a> {
    menus: HashSet<PageId<'a>>,
    /// The pairs of pages that Back was seen to lead from and to.
    backs: HashSet<(PageId<'a>, PageId<'a>)>,
}

impl<'a> App<'a> {
    fn new(report: &'a Report) -> Self {
        let menus = report.pages.iter().filter(|seen| seen.page.kind == PageKind::Menu);
        let backs = report.transitions.iter().filter(|taken| taken.action == Action::Back);
        Self {
            menus: menus.map(|seen| seen.page.id.as_str()).collect(),
            backs: backs.map(|taken| (taken.from.as_str(), taken.to.as_str())).collect(),
        }
    }

    /// The moves from the end of one way to the end of the next: Back to where they part, and on from there.
    fn detour(&self, done: &Tour<'a>, next: &Tour<'a>) -> Option<Vec<(&'a Action, PageId<'a>)>> {
        let common = done.moves.iter().zip(&next.moves).take_while(|(a, b)| a == b).count();
        let mut moves = Vec::new();
        let mut at = done.moves.len();
        while at > common {
            at = self.back(done, at)?;
            moves.push((&Action::Back, done.page(at)));
        }
        moves.extend(&next.moves[at..]);
        (done.start == next.start).then_some(moves)
    }

    /// After `at` moves of a way, how many are left when Back has undone the last page. `None` unless Back was seen to
    /// return there, and nothing on the way may have changed the app, as typing or saving does.
    fn back(&self, way: &Tour, at: usize) -> Option<usize> {
        let page = |moves: usize| way.page(moves);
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
        let is_untouched = unscrolled(target).is_some_and(|entry| entry == 0 || page(entry - 1) != page(entry));
        (is_untouched && self.backs.contains(&(page(at), page(target)))).then_some(target)
    }
}
