//! Where touches go, so that none reaches the system's bars.

use seedwalk_sdk::{Direction, Point, Rect, Target};

use super::Session;
use crate::drive::Input;
use crate::parse::dumpsys::Layer;

/// Slow enough not to fling, which would skip rows.
const SCROLL_MILLIS: u32 = 500;
/// Swipes from nearer to an edge than this many dp are the system's gestures.
const EDGE_DP: i32 = 32;

impl Session {
    /// The display without the status bar and the navigation bar.
    fn usable(&self) -> Rect {
        let facts = self.screen.facts();
        let display = Rect { left: 0, top: 0, right: facts.width as i32, bottom: facts.height as i32 };
        let bars = self.front.windows.iter().filter(|window| window.layer == Layer::Bar).map(|window| window.frame);
        // A bar's window may be much larger than what it shows.
        bars.filter(|bar| bar.area() > 0 && bar.area() * 8 < display.area()).fold(display, |area, bar| {
            match (bar.width() > bar.height(), bar.top == 0, bar.left == 0) {
                (true, true, _) => Rect { top: area.top.max(bar.bottom), ..area },
                (true, false, _) => Rect { bottom: area.bottom.min(bar.top), ..area },
                (false, _, true) => Rect { left: area.left.max(bar.right), ..area },
                (false, _, false) => Rect { right: area.right.min(bar.left), ..area },
            }
        })
    }

    /// Where to touch the target, unless a bar covers all of it.
    pub(super) fn reach(&self, target: &Target) -> Result<Point, String> {
        let point = within(self.usable(), 0, target.point);
        let reaches = self.screen.nodes().get(target.node).is_some_and(|node| node.bounds.contains(point));
        if reaches { Ok(point) } else { Err("the widget is under one of the system's bars".to_owned()) }
    }

    pub(super) fn swipe(&self, from: Point, to: Point, millis: u32) -> Input {
        let margin = if from == to { 0 } else { EDGE_DP * self.phone.density as i32 / 160 };
        let usable = self.usable();
        Input::Swipe { from: within(usable, margin, from), to: within(usable, margin, to), millis }
    }

    /// Drags across 70% of the widget.
    pub(super) fn scroll(&self, target: &Target, direction: Direction) -> Input {
        let bounds = self.screen.nodes().get(target.node).map(|node| node.bounds).unwrap_or_default();
        let (Point { x, y }, across, down) = (bounds.center(), bounds.width() * 35 / 100, bounds.height() * 35 / 100);
        let (dx, dy) = match direction {
            Direction::Up => (0, -down),
            Direction::Down => (0, down),
            Direction::Left => (-across, 0),
            Direction::Right => (across, 0),
        };
        self.swipe(Point { x: x + dx, y: y + dy }, Point { x: x - dx, y: y - dy }, SCROLL_MILLIS)
    }
}

fn within(area: Rect, margin: i32, point: Point) -> Point {
    Point {
        x: point.x.min(area.right - 1 - margin).max(area.left + margin),
        y: point.y.min(area.bottom - 1 - margin).max(area.top + margin),
    }
}
