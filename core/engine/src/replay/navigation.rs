//! Finding the way to where a recorded action can be taken, from wherever a replay happens to be.

use rustc_hash::FxHashMap;
use seedwalk_sdk::{Action, ActionKey, Move, Screen, StateId, Text, Widget};

use crate::record::{Link, Record};

/// The most actions that one trip may take.
const HOPS: usize = 8;
/// How many actions a trip may spend on the right page, looking for a row with the right label, before any row will do.
const ROW_HOPS: usize = 2;

/// Whether the screen has this very widget, and not only one in its position.
pub fn shows(screen: &Screen, widget: &Widget) -> bool {
    screen.find(widget).is_some_and(|node| !widget.goes_by_label() || screen.label(node) == widget.text)
}

/// Whether the screen shows the action's widget, if it needs one.
pub fn allows(screen: &Screen, action: &Action) -> bool {
    action.widget().is_none_or(|widget| shows(screen, widget))
}

/// Whether the action does the same whatever is showing. A launch does so only from outside the app.
pub fn works_anywhere(action: &Action) -> bool {
    action.event().enters() && *action != Action::Launch
}

/// Each page's states, with their first screens.
pub struct Map(FxHashMap<Text, Vec<(StateId, Screen)>>);

impl Map {
    pub fn new(record: &Record) -> Self {
        let mut pages: FxHashMap<Text, Vec<_>> = FxHashMap::default();
        for (index, place) in record.history.places().enumerate() {
            let screen = record.screens.get(record.history.step(place.step).screen);
            let page = screen.page().map(|page| page.id.clone()).unwrap_or_default();
            pages.entry(page).or_default().push((StateId(index as u32), screen));
        }
        Self(pages)
    }

    fn states(&self, page: &Text) -> &[(StateId, Screen)] {
        self.0.get(page).map_or(&[], Vec::as_slice)
    }
}

pub enum Next {
    /// Take this action on the way.
    Hop(Action),
    /// Take this action, which is the goal's or stands in for it.
    Arrive(Action),
    GiveUp,
}

/// The way to one recorded action.
pub struct Trip<'a> {
    record: &'a Record,
    goal: &'a Move,
    /// How far each state is from one that allows the action. Most trips end before they need it.
    distances: Option<FxHashMap<StateId, usize>>,
    tried: Vec<(Text, ActionKey)>,
}

impl<'a> Trip<'a> {
    pub fn new(record: &'a Record, goal: &'a Move) -> Self {
        Self { record, goal, distances: None, tried: Vec::new() }
    }

    pub fn next(&mut self, screen: &Screen, map: &Map) -> Next {
        let (goal, page) = (self.goal, screen.page().map(|page| &page.id));
        if works_anywhere(&goal.action) || (page == goal.page.as_ref() && allows(screen, &goal.action)) {
            return Next::Arrive(goal.action.clone());
        }
        let stand_in = self.stand_in(screen).filter(|_| page == goal.page.as_ref());
        let hops_here = self.tried.iter().filter(|(tried, _)| Some(tried) == page).count();
        let hop = match page {
            _ if goal.page.is_none() || self.tried.len() >= HOPS || (stand_in.is_some() && hops_here >= ROW_HOPS) => {
                None
            }
            None => Some(Action::Launch).filter(|_| self.tried.iter().all(|(page, _)| !page.is_empty())),
            Some(page) => self.hop(page, screen, map, stand_in.is_some()),
        };
        self.tried.extend(hop.iter().map(|action| (page.cloned().unwrap_or_default(), action.key())));
        hop.map(Next::Hop).or(stand_in.map(Next::Arrive)).unwrap_or(Next::GiveUp)
    }

    /// The action on another row that looks the same, or on the widget in its position.
    fn stand_in(&self, screen: &Screen) -> Option<Action> {
        let mut action = self.goal.action.clone();
        let widget = action.widget_mut().filter(|_| screen.page().is_some_and(|page| !page.kind.is_transient()))?;
        let alike = || {
            screen
                .front()
                .find(|&node| screen.widget_kind(node) == widget.kind && screen.widget(node).shape == widget.shape)
        };
        *widget = screen.widget(screen.find(widget).or_else(|| alike().filter(|_| widget.row))?);
        Some(action)
    }

    /// Of the actions that any state of this page has had and that this screen allows, the one that has led nearest.
    fn hop(&mut self, page: &Text, screen: &Screen, map: &Map, staying: bool) -> Option<Action> {
        let (history, goal) = (&self.record.history, self.goal);
        let distances = self.distances.get_or_insert_with(|| {
            let states = || goal.page.iter().flat_map(|page| map.states(page));
            let allowing = states().filter(|(_, screen)| allows(screen, &goal.action));
            let allowing: Vec<StateId> = allowing.map(|(state, _)| *state).collect();
            history.distances_to(if allowing.is_empty() {
                states().map(|(state, _)| *state).collect()
            } else {
                allowing
            })
        });
        let here = map.states(page);
        let links = here.iter().flat_map(|(state, _)| history.links_from(*state));
        let mut links: Vec<(usize, &Link)> = links.filter_map(|link| Some((*distances.get(&link.to)?, link))).collect();
        links.retain(|(_, link)| {
            self.tried.iter().all(|(tried, key)| (tried, *key) != (page, link.key))
                && (!staying || here.iter().any(|(state, _)| *state == link.to))
        });
        // Back may lead anywhere, whatever it did before. The oldest link depends on the least data.
        let back = |link: &Link| usize::from(*history.action(link.step) == Action::Back);
        links.sort_by_key(|(distance, link)| (distance + back(link), link.step));
        let actions = || links.iter().map(|(_, link)| history.action(link.step));
        let exact = actions().find(|action| allows(screen, action));
        let nearest = actions()
            .next()
            .filter(|action| action.widget().is_some_and(|widget| widget.row && screen.find(widget).is_some()));
        let hop = exact.filter(|action| **action != Action::Back).or(nearest).or(exact);
        hop.cloned().or((!staying).then_some(Action::Back))
    }
}
