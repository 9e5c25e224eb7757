//! Names the cause of an exception in a way that holds between runs and builds.

use std::sync::LazyLock;

use regex::Regex;
use seedwalk_sdk::{Action, Alert, Frame, Owner, Throwable};

use crate::{pattern, subject};

/// Frames that compilers add, which differ with the compiler.
static SYNTHETIC: LazyLock<Regex> = LazyLock::new(|| {
    pattern::constant(
        r"\$\$(External|Internal)Synthetic|\$\$Lambda|\.(access\$|\$r8\$lambda\$|-\$\$Nest\$)[^.]*$|\$default$",
    )
});

/// The numbers of anonymous classes and lambdas, which shift when another is added.
static NUMBERING: LazyLock<Regex> = LazyLock::new(|| pattern::constant(r"(\$|\$lambda-)\d+"));

/// Methods that throw on their caller's behalf.
static THROWING_HELPER: LazyLock<Regex> =
    LazyLock::new(|| pattern::constant(r"^(assert|require|throw|fail|checkNot|checkArgument|checkState)([A-Z]|$)"));

/// The platform's methods that call a widget's own listener.
const DISPATCHERS: [&str; 2] = ["performClick", "performLongClickInternal"];

/// The alert for an exception and its causes, whose key holds the root cause's class and `depth` frames.
pub fn alert(chain: &[Throwable], depth: usize, action: &Action) -> Alert {
    let Some(root) = chain.last() else { return Alert::new("unknown", "The app's process died") };
    let frames = blamed(chain.iter().rev().map(|throwable| throwable.frames.as_slice()));
    let frames = if root.class == "java.lang.StackOverflowError" { recursion(frames) } else { frames };
    let helpers = frames.iter().take_while(|frame| THROWING_HELPER.is_match(&frame.method)).count();
    let mut key = vec![root.class.clone()];
    key.extend(frames.iter().take(helpers + depth).map(|frame| stable_name(frame)));
    key.extend(listener_of(&root.frames, frames.get(helpers).copied(), action));
    let message = match root.message.lines().next() {
        Some(line) => format!("{}: {line}", root.class),
        None => root.class.clone(),
    };
    Alert {
        exception: Some(root.class.clone()),
        ..located(Alert::new(key.join(" "), message), frames.first().copied())
    }
}

/// The frames of the app's own code in the first stack that has any. Failing that a library's, then the platform's.
pub fn blamed<'a>(stacks: impl Iterator<Item = &'a [Frame]> + Clone) -> Vec<&'a Frame> {
    let owned = |owner| stacks.clone().map(move |stack| written(stack).filter(|frame| frame.owner == owner).collect());
    let mut choices = [Owner::App, Owner::Library, Owner::Platform].into_iter().flat_map(owned);
    choices.find(|frames: &Vec<_>| !frames.is_empty()).unwrap_or_default()
}

/// Adds the frame and its place in the source, unless it is the platform's.
pub fn located(alert: Alert, frame: Option<&Frame>) -> Alert {
    let Some(frame) = frame.filter(|frame| frame.owner != Owner::Platform) else { return alert };
    let folder = frame.class.rfind('.').map_or("", |dot| &frame.class[..=dot]).replace('.', "/");
    // R8 replaces every file's name with one word.
    let location = frame.file.contains('.').then(|| (folder + &frame.file, frame.line));
    Alert { frame: Some(name(frame)), location, ..alert }
}

pub fn stable_name(frame: &Frame) -> String {
    NUMBERING.replace_all(&name(frame), "$$").into_owned()
}

fn name(frame: &Frame) -> String {
    format!("{}.{}", frame.class, frame.method)
}

fn written(stack: &[Frame]) -> impl Iterator<Item = &Frame> {
    stack.iter().filter(|frame| !SYNTHETIC.is_match(&name(frame)))
}

/// A stack overflows at any point of its cycle, so the cycle's first method by name stands for it.
fn recursion(frames: Vec<&Frame>) -> Vec<&Frame> {
    let mut sorted = frames.clone();
    sorted.sort_by_key(|frame| (&frame.class, &frame.method));
    let mut methods = sorted.chunk_by(|a, b| (&a.class, &a.method) == (&b.class, &b.method));
    methods.find(|calls| calls.len() > 2).map_or(frames, |calls| vec![calls[0]])
}

/// Without their numbers, one class's anonymous listeners have one name. The widget tells them apart.
pub fn listener_of(stack: &[Frame], blamed: Option<&Frame>, action: &Action) -> Option<String> {
    let blamed = blamed?;
    let caller = written(stack).skip_while(|&frame| frame != blamed).nth(1)?;
    let is_listener = NUMBERING.is_match(&name(blamed)) && DISPATCHERS.contains(&caller.method.as_str());
    let widget = action.widget().filter(|_| is_listener)?;
    Some(format!("on {}", subject::key(widget)))
}
