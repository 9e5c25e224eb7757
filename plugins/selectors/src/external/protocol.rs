//! The requests and replies that `docs/external.md` describes.

use seedwalk_sdk::{
    Action, Choice, Facts, Flags, Point, Result, Route, Situation, StateId, Step, Value,
    anyhow::{Context, bail, ensure},
    serde_json::{self, json},
};
use serde::Deserialize;

use super::xml;

const FORMAT: u32 = 1;
const TAP_MILLIS: u32 = 10;
const SWIPE_MILLIS: u32 = 300;

/// What a request needs besides the situation.
pub struct Setting {
    pub package: String,
    pub seed: u64,
    pub xml: bool,
}

pub fn request(situation: &Situation<'_>, steps: &[Step], setting: &Setting) -> String {
    let (screen, here) = (situation.screen, situation.here());
    let first = screen.front().start;
    let nodes = screen.front().map(|index| {
        let node = &screen.nodes()[index];
        let named = node.flags.iter_names().filter(|(_, flag)| flag.bits().is_power_of_two());
        let flags: Vec<String> = named.map(|(name, _): (_, Flags)| name.to_lowercase().replace('_', "-")).collect();
        json!({
            "parent": screen.parent(index).map(|parent| parent - first), "class": node.class, "id": node.id,
            "text": node.text, "description": node.description, "hint": node.hint, "error": node.error,
            "bounds": node.bounds, "flags": flags, "input_type": node.input_type,
        })
    });
    let actions = situation.offers.iter().map(|offer| {
        json!({
            "event": offer.event(), "node": offer.node().map(|node| node - first), "key": offer.key(),
            "label": offer.node().map_or("", |node| screen.label(node)), "seeded": offer.is_seeded(),
            "runs": here.runs(offer.key()), "q": here.q(offer.key()),
        })
    });
    let Facts { activity, width, height, density, .. } = screen.facts();
    let request = json!({
        "format": FORMAT, "seed": setting.seed, "worker": situation.worker, "package": setting.package,
        "activity": activity, "page": screen.page(), "state": situation.state,
        "width": width, "height": height, "density": density,
        "nodes": Vec::from_iter(nodes), "xml": setting.xml.then(|| xml::dump(screen, &setting.package)),
        "actions": Vec::from_iter(actions), "previous": situation.previous, "steps": steps,
    });
    request.to_string()
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
enum Reply {
    Choose(usize),
    Type { action: usize, text: String },
    Tap([i32; 2]),
    Swipe([i32; 4]),
    Act(Box<Action>),
    GoTo(StateId),
    Done,
}

pub fn choice(line: &str, situation: &Situation<'_>) -> Result<Choice> {
    let offered = |index: usize| {
        let count = situation.offers.len();
        let offer = situation.offers.get(index).with_context(|| format!("there are only {count} actions"));
        offer.map(|offer| offer.action(situation.screen))
    };
    let Facts { width, height, .. } = *situation.screen.facts();
    let gesture = |[x, y, end_x, end_y]: [i32; 4], millis| {
        let inside = |x: i32, y: i32| (0..width as i32).contains(&x) && (0..height as i32).contains(&y);
        ensure!(inside(x, y) && inside(end_x, end_y), "the display is only {width} × {height}");
        Ok(Action::Gesture { from: Point { x, y }, to: Point { x: end_x, y: end_y }, millis })
    };
    Ok(Choice::Act(match serde_json::from_str(line)? {
        Reply::Choose(index) => offered(index)?,
        Reply::Type { action, text } => match offered(action)? {
            Action::Type { widget, .. } => Action::Type { widget, value: Some(Value::Text(text)) },
            other => bail!("action {action} is no field but `{other}`"),
        },
        Reply::Tap([x, y]) => gesture([x, y, x, y], TAP_MILLIS)?,
        Reply::Swipe(points) => gesture(points, SWIPE_MILLIS)?,
        Reply::Act(action) if *action == Action::Unknown => bail!("there is no such event"),
        Reply::Act(action) => *action,
        Reply::GoTo(state) if state.index() >= situation.model.states().len() => bail!("there is no such state"),
        Reply::GoTo(state) => return Ok(Choice::GoTo(state, Route::Walk)),
        Reply::Done => return Ok(Choice::Done),
    }))
}
