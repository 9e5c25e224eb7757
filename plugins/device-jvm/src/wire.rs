//! What the messages to and from the host mean. The other side is the Java package `dev.seedwalk.host.wire`.
//!
//! A request is a command's name and its arguments. A reply is MessagePack in the shape of the SDK's own types.

use anyhow::{Result, ensure};
use seedwalk_sdk::{
    Action, Capture, Command, Direction, Door, DoorKind, Effects, Intent, Point, Screenshot, SystemEvent,
};
use serde::Deserialize;

use crate::patterns;

const KEYCODE_BACK: u32 = 4;
const KEYCODE_MENU: u32 = 82;

/// A request being written.
pub(crate) struct Request(pub Vec<u8>);

/// The reply to a command.
#[derive(Deserialize)]
pub(crate) struct Step {
    /// `None` when the app is not in front.
    pub capture: Option<Capture>,
    pub effects: Effects,
    /// These three are moved into the effects.
    links: Vec<Intent>,
    doors: Vec<Door>,
    /// The regular expressions that typed text was matched against.
    patterns: Vec<String>,
    /// Something of an old process could not be removed, so the JVM must be replaced.
    pub worn: bool,
    /// From handing the action to the app until it had settled, without the time spent looking at the screen.
    pub app_nanos: u64,
}

impl Request {
    pub fn named(name: &str) -> Self {
        Self(Vec::new()).text(name)
    }

    /// `package` is the app's. A command of a later SDK gets a name that the host refuses.
    pub fn of(command: &Command, package: &str) -> Self {
        let on_node = |name, node: usize| Self::named(name).number(node as i32);
        match command {
            Command::Click(target) => Self::named("click").point(target.point),
            Command::LongClick(target) => Self::named("long-click").point(target.point),
            Command::DoubleClick(target) => Self::named("double-click").point(target.point),
            Command::ClickAndLeave(target) => Self::named("click-and-leave").point(target.point),
            Command::Type(target, text) => on_node("type", target.node).text(text),
            Command::Submit(target) => on_node("submit", target.node),
            Command::Scroll(target, direction) => on_node("scroll", target.node).point(unit(*direction)),
            Command::Back => Self::named("key").count(KEYCODE_BACK),
            Command::Menu => Self::named("key").count(KEYCODE_MENU),
            Command::Key(code) => Self::named("key").count(*code),
            Command::Gesture { from, to, millis } => Self::named("gesture").point(*from).point(*to).count(*millis),
            Command::Wait { millis } => Self::named("wait").count(*millis),
            Command::Launch => Self::named("launch"),
            Command::Restart => Self::named("restart"),
            Command::Reinstall => Self::named("reinstall"),
            Command::System(SystemEvent::Rotate) => Self::named("rotate"),
            Command::System(SystemEvent::Background) => Self::named("background"),
            Command::System(SystemEvent::ProcessDeath) => Self::named("process-death"),
            Command::System(SystemEvent::DenyPermissions) => Self::named("deny-permissions"),
            Command::Open(intent) => Self::named("open").text(package).intent(intent),
            Command::Resend(handle) => Self::named("resend").handle(handle.0),
            Command::Restore(handle) => Self::named("restore").handle(handle.0),
            Command::Enter(door) => Self::named("enter").text(name_of(door.kind)).text(&door.name),
            _ => Self::named("do that"),
        }
    }

    fn number(mut self, number: i32) -> Self {
        self.0.extend(number.to_be_bytes());
        self
    }

    fn count(self, count: impl TryInto<i32>) -> Self {
        self.number(count.try_into().unwrap_or(i32::MAX))
    }

    fn handle(mut self, handle: u64) -> Self {
        self.0.extend(handle.to_be_bytes());
        self
    }

    fn point(self, point: Point) -> Self {
        self.number(point.x).number(point.y)
    }

    fn text(self, text: &str) -> Self {
        let mut request = self.count(text.len());
        request.0.extend(text.as_bytes());
        request
    }

    fn intent(self, intent: &Intent) -> Self {
        let request = self.text(&intent.action).text(&intent.data).text(&intent.mime).text(&intent.component);
        let request = request.count(intent.categories.len());
        let request = intent.categories.iter().fold(request, |request, category| request.text(category));
        let request = request.count(intent.extras.len());
        intent.extras.iter().fold(request, |request, (key, value)| request.text(key).text(value))
    }
}

impl Step {
    /// `methods` is how many the app has.
    pub fn decode(reply: &[u8], methods: usize) -> Result<Self> {
        let mut step: Self = rmp_serde::from_slice(reply)?;
        ensure!(step.effects.methods.iter().all(|&method| (method as usize) < methods), "no such method");
        let Effects { doors, comparisons, .. } = &mut step.effects;
        doors.extend(step.links.drain(..).map(|intent| Action::Open { intent }));
        doors.extend(step.doors.drain(..).map(|door| Action::Enter { door }));
        comparisons.extend(step.patterns.iter().filter_map(|pattern| patterns::example(pattern)));
        comparisons.sort_unstable_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
        comparisons.dedup();
        Ok(step)
    }
}

/// The screenshot in `reply`: the rows that differ from `last`, and then the number of the first.
pub(crate) fn picture(mut reply: Vec<u8>, width: u32, height: u32, last: Option<&Screenshot>) -> Option<Screenshot> {
    let (rows, top) = reply.split_last_chunk()?;
    let (length, row) = (rows.len(), width as usize * 4);
    if length == row * height as usize {
        reply.truncate(length);
        return Screenshot::new(width, height, reply).ok();
    }
    let last = last.filter(|last| (last.width(), last.height()) == (width, height))?;
    if rows.is_empty() {
        return Some(last.clone());
    }
    let start = (u32::from_be_bytes(*top) as usize).checked_mul(row)?;
    let (above, below) = (last.rgba().get(..start)?, last.rgba().get(start + length..)?);
    Screenshot::new(width, height, [above, rows, below].concat()).ok()
}

fn name_of(kind: DoorKind) -> &'static str {
    match kind {
        DoorKind::Notification => "notification",
        DoorKind::Shortcut => "shortcut",
        DoorKind::Widget => "widget",
        DoorKind::Broadcast => "broadcast",
        _ => "",
    }
}

fn unit(direction: Direction) -> Point {
    match direction {
        Direction::Up => Point { x: 0, y: -1 },
        Direction::Down => Point { x: 0, y: 1 },
        Direction::Left => Point { x: -1, y: 0 },
        Direction::Right => Point { x: 1, y: 0 },
    }
}
