//! Replaying on another device than the one that recorded the path.
//!
//! That may know fewer facts, and so name pages more coarsely, and its display may show more or less of a page.

use rustc_hash::FxHashSet;
use seedwalk_sdk::{Action, Direction, Flags, Point, Screen, ScreenId};

use super::navigation::{allows, shows};

/// The share of their sorts of nodes that two devices' screens of one place have in common.
const OVERLAP: f64 = 0.75;
/// The most scrolls in each direction that looking for a widget may take.
const SCROLLS: usize = 8;

/// Whether the screens are of one activity, as two kinds or sizes of device show it.
pub fn crosses(screen: &Screen, recorded: &Screen) -> bool {
    fn device(screen: &Screen) -> (Option<&str>, u32, u32, u32) {
        let facts = screen.facts();
        (facts.extras.get("device"), facts.width.min(facts.height), facts.width.max(facts.height), facts.density)
    }
    screen.page().is_some()
        && screen.facts().activity == recorded.facts().activity
        && device(screen) != device(recorded)
}

/// Whether another device's screen is the recorded one. How many rows fit on it plays no part.
pub fn matches(screen: &Screen, recorded: &Screen) -> bool {
    fn sorts(screen: &Screen) -> FxHashSet<(&str, &str)> {
        screen.nodes()[screen.front()].iter().map(|node| (node.class.as_str(), node.short_id())).collect()
    }
    let (here, there) = (sorts(screen), sorts(recorded));
    let shared = here.intersection(&there).count();
    crosses(screen, recorded) && 2.0 * shared as f64 >= OVERLAP * (here.len() + there.len()) as f64
}

/// Whether another device's screen has the action's very widget.
pub fn offers(screen: &Screen, recorded: &Screen, action: &Action) -> bool {
    crosses(screen, recorded) && action.widget().is_some() && allows(screen, action)
}

/// The action with its coordinates, if it has any, at the same share of this display.
pub fn fitted(action: &Action, screen: &Screen, recorded: Option<&Screen>) -> Action {
    match (action, recorded.filter(|recorded| crosses(screen, recorded))) {
        (&Action::Gesture { from, to, millis }, Some(recorded)) => {
            let (new, old) = (screen.facts(), recorded.facts());
            let scale = |at: i32, new: u32, old: u32| (i64::from(at) * i64::from(new) / i64::from(old.max(1))) as i32;
            let fit =
                |at: Point| Point { x: scale(at.x, new.width, old.width), y: scale(at.y, new.height, old.height) };
            Action::Gesture { from: fit(from), to: fit(to), millis }
        }
        _ => action.clone(),
    }
}

/// Looks for a widget that is out of view on this display: down to the end, and then up.
#[derive(Default)]
pub struct Search {
    scrolls: usize,
    last: Option<ScreenId>,
}

impl Search {
    /// The next scroll, or `None` if the action's widget is in view or not to be found.
    pub fn next(&mut self, screen: &Screen, recorded: &Screen, action: &Action) -> Option<Action> {
        let widget = action.widget().filter(|_| crosses(screen, recorded))?;
        let in_view = if widget.row { shows(screen, widget) } else { screen.find(widget).is_some() };
        if in_view {
            return None;
        }
        if self.last.replace(screen.id()) == Some(screen.id()) {
            self.scrolls = self.scrolls.next_multiple_of(SCROLLS);
        }
        let direction = *[Direction::Down, Direction::Up].get(self.scrolls / SCROLLS)?;
        self.scrolls += 1;
        let lists = screen.front().filter(|&node| screen.nodes()[node].is(Flags::SCROLL_UP | Flags::SCROLL_DOWN));
        let list = lists.max_by_key(|&node| screen.nodes()[node].bounds.area())?;
        Some(Action::Scroll { widget: screen.widget(list), direction })
    }
}

#[cfg(test)]
mod tests {
    use seedwalk_sdk::testing::{capture, screen};

    use super::*;

    fn list(rows: &str) -> String {
        let rows: String = rows.chars().map(|row| format!("\n  TextView \"{row}\" clickable")).collect();
        format!("Frame\n ListView #list list scrollable{rows}")
    }

    fn on_a_phone(activity: &str, outline: &str) -> Screen {
        let mut capture = capture(activity, outline);
        (capture.facts.width, capture.facts.height) = (1080, 1440);
        Screen::new(capture)
    }

    #[test]
    fn only_another_devices_screen_of_the_same_place_matches() {
        let recorded = screen("app.Main", &list("ABCDEFGH"));
        assert!(matches(&on_a_phone("app.Main", &list("AB")), &recorded));
        assert!(!matches(&screen("app.Main", &list("AB")), &recorded));
        assert!(!matches(&on_a_phone("app.Other", &list("AB")), &recorded));
        assert!(!matches(&on_a_phone("app.Main", "Frame\n EditText #name\n Button #save"), &recorded));
    }

    #[test]
    fn a_gesture_keeps_its_share_of_the_display() {
        let swipe = |x, y| Action::Gesture { from: Point { x, y }, to: Point::default(), millis: 1 };
        let recorded = screen("app.Main", "Frame");
        assert_eq!(fitted(&swipe(90, 360), &on_a_phone("app.Main", "Frame"), Some(&recorded)), swipe(270, 720));
    }

    #[test]
    fn a_row_out_of_view_is_looked_for_in_both_directions() {
        let recorded = screen("app.Main", &list("ABCD"));
        let click = Action::Click { widget: recorded.widget(5) };
        let scrolls = |views: &[&str]| {
            let mut search = Search::default();
            let next = |rows: &&str| search.next(&on_a_phone("app.Main", &list(rows)), &recorded, &click);
            views.iter().map_while(next).map(|scroll| scroll.event().name()).collect::<Vec<_>>()
        };
        assert_eq!(scrolls(&["AB", "CD", "CD"]), ["scroll-down"]);
        assert_eq!(
            scrolls(&["AB", "BC", "BC", "AB", "AB", "AB"]),
            ["scroll-down", "scroll-down", "scroll-up", "scroll-up"]
        );
    }
}
