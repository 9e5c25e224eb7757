//! A set-up flow, as it has been read.

use std::str::FromStr;

use seedwalk_sdk::{Action, Direction, Point, Rect, Screen, Value};

use super::Selector;
use crate::profile::{FlowRule, When};

#[derive(Debug)]
pub struct Flow {
    pub file: String,
    pub when: When,
    pub optional: bool,
    pub instructions: Vec<Instruction>,
}

#[derive(Debug)]
pub struct Instruction {
    pub order: Order,
    /// Whether the flow goes on if it fails.
    pub optional: bool,
    /// Its file, line and name.
    pub place: String,
}

#[derive(Debug)]
pub enum Order {
    Nothing,
    Do(Action),
    /// On an element, at a spot of the display, or at a spot of an element.
    Touch {
        touch: Touch,
        on: Option<Selector>,
        at: Option<Spot>,
        times: u32,
    },
    Input(Value),
    Erase(u32),
    Key(u32),
    Scroll {
        towards: Direction,
        until: Option<Selector>,
    },
    /// `from` takes the place of `start`.
    Swipe {
        from: Option<Selector>,
        start: Spot,
        end: Spot,
        millis: u32,
    },
    Wait {
        until: Condition,
        millis: Option<u32>,
    },
    /// Runs while the condition holds, at most that often.
    Block {
        when: Condition,
        times: u32,
        body: Vec<Instruction>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    Tap,
    DoubleTap,
    LongPress,
}

#[derive(Debug, Default)]
pub struct Condition {
    pub visible: Option<Selector>,
    pub not_visible: Option<Selector>,
    /// It is for another platform.
    pub never: bool,
}

impl Flow {
    /// A flow that waits for its screen does not begin by starting the app, which would take that screen away.
    pub fn new(rule: &FlowRule, mut instructions: Vec<Instruction>) -> Self {
        if rule.when == When::Shown {
            drop_launches(&mut instructions);
        }
        Self { file: rule.file.clone(), when: rule.when, optional: rule.optional, instructions }
    }

    /// What it expects to see before it does anything.
    pub fn first_screen(&self) -> Vec<&Selector> {
        let mut expected = Vec::new();
        expectations(&self.instructions, &mut expected);
        expected
    }

    pub fn begins_on(&self, screen: &Screen) -> bool {
        let expected = self.first_screen();
        !expected.is_empty() && expected.iter().all(|selector| selector.find(screen).is_some())
    }
}

fn drop_launches(instructions: &mut [Instruction]) {
    for instruction in instructions {
        match &mut instruction.order {
            Order::Nothing | Order::Do(Action::Launch | Action::Restart | Action::Reinstall) => {
                instruction.order = Order::Nothing;
            }
            Order::Block { body, .. } => return drop_launches(body),
            _ => return,
        }
    }
}

/// Adds what is waited for up to the first action, and that action's element. Returns whether there was no action.
fn expectations<'a>(instructions: &'a [Instruction], expected: &mut Vec<&'a Selector>) -> bool {
    instructions.iter().all(|instruction| match &instruction.order {
        Order::Nothing => true,
        Order::Do(Action::Launch | Action::Restart | Action::Reinstall) => expected.is_empty(),
        _ if instruction.optional => expected.is_empty(),
        Order::Wait { until, .. } => {
            expected.extend(&until.visible);
            true
        }
        // A flow that has said what it expects may go on to wait for more.
        _ if !expected.is_empty() => false,
        Order::Block { when: Condition { visible: None, not_visible: None, .. }, body, .. } => {
            expectations(body, expected)
        }
        Order::Touch { on: element, .. }
        | Order::Swipe { from: element, .. }
        | Order::Block { when: Condition { visible: element, .. }, .. } => {
            expected.extend(element);
            false
        }
        _ => false,
    })
}

/// A position within an area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Percent(u16, u16),
    Pixels(u16, u16),
}

impl Spot {
    /// Where a finger that moves in this direction starts and ends.
    pub fn stroke(direction: Direction) -> (Self, Self) {
        match direction {
            Direction::Up => (Self::Percent(50, 50), Self::Percent(50, 10)),
            Direction::Down => (Self::Percent(50, 20), Self::Percent(50, 90)),
            Direction::Left => (Self::Percent(90, 50), Self::Percent(10, 50)),
            Direction::Right => (Self::Percent(10, 50), Self::Percent(90, 50)),
        }
    }

    pub fn within(self, area: Rect) -> Point {
        let part = |length: i32, percent: u16| (i64::from((length - 1).max(0)) * i64::from(percent) / 100) as i32;
        let (x, y) = match self {
            Self::Percent(x, y) => (part(area.width(), x), part(area.height(), y)),
            Self::Pixels(x, y) => (x.into(), y.into()),
        };
        Point { x: area.left.saturating_add(x), y: area.top.saturating_add(y) }
    }
}

impl FromStr for Spot {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (x, y) = text.split_once(',').map(|(x, y)| (x.trim(), y.trim())).ok_or(())?;
        let number = |text: &str, most: u16| text.trim().parse().ok().filter(|number| *number <= most).ok_or(());
        Ok(match x.strip_suffix('%').zip(y.strip_suffix('%')) {
            Some((x, y)) => Self::Percent(number(x, 100)?, number(y, 100)?),
            None => Self::Pixels(number(x, u16::MAX)?, number(y, u16::MAX)?),
        })
    }
}
