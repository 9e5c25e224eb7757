//! The output of `dumpsys`, `am` and `wm`.

use std::fmt;

use seedwalk_sdk::Rect;

use super::{after, line_after, rectangle, word_after};

/// An activity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Component {
    pub package: String,
    pub class: String,
}

impl Component {
    /// Reads `package/.Class` or `package/package.Class`.
    pub fn parse(word: &str) -> Option<Self> {
        let (package, class) = word.trim_end_matches('}').split_once('/')?;
        let class = if class.starts_with('.') { format!("{package}{class}") } else { class.to_owned() };
        Some(Self { package: package.to_owned(), class })
    }

    fn first_in(line: &str) -> Option<Self> {
        line.split_whitespace().find_map(Self::parse)
    }
}

impl fmt::Display for Component {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.package, self.class)
    }
}

/// The activity in front, from `dumpsys activity activities`. It is named even while the device is locked.
pub fn resumed(activities: &str) -> Option<Component> {
    // The first is the device's own answer. The others stand under each task, of which the top one comes first.
    let keys = [" ResumedActivity:", "topResumedActivity=", "mResumedActivity:"];
    keys.into_iter().find_map(|key| Component::first_in(line_after(activities, key)?))
}

/// Whether the lock screen is up, from `dumpsys activity activities` or, before Android 8, `dumpsys window policy`.
pub fn is_locked(output: &str) -> bool {
    ["mKeyguardShowing=true", "mShowingLockscreen=true"].iter().any(|key| after(output, key).is_some())
}

/// The activity in front, from `dumpsys activity top`.
pub fn top(output: &str) -> Option<Component> {
    let mut blocks = output.split("  ACTIVITY ").skip(1);
    Component::first_in(blocks.find(|block| word_after(block, "mResumed=") == Some("true"))?.lines().next()?)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keyboard {
    #[default]
    Hidden,
    /// It is about to show, or stays away because there is a real one.
    Requested,
    Shown,
}

/// From `dumpsys input_method`.
pub fn keyboard(output: &str) -> Keyboard {
    match (word_after(output, "mInputShown="), word_after(output, "mIsInputViewShown=")) {
        (Some("true"), Some("false")) => Keyboard::Requested,
        (Some("true"), _) => Keyboard::Shown,
        _ => Keyboard::Hidden,
    }
}

/// What `am start` started, if it names it, or else why it started nothing.
pub fn started(output: &str) -> Result<Option<Component>, &str> {
    let failed = |line: &&str| line.starts_with("Error:") || line.contains("Exception: ");
    match output.lines().filter(|line| !line.starts_with("Starting:")).find(failed) {
        Some(reason) => Err(reason.trim()),
        None => Ok(word_after(output, "\nActivity: ").or(word_after(output, "cmp=")).and_then(Component::parse)),
    }
}

/// The display's width and height in its natural position, from `wm size`.
pub fn size(output: &str) -> Option<(u32, u32)> {
    let (width, height) = effective(output)?.split_once('x')?;
    Some((width.parse().ok()?, height.parse().ok()?))
}

/// The display's dots per inch, from `wm density`.
pub fn density(output: &str) -> Option<u32> {
    effective(output)?.parse().ok()
}

fn effective(output: &str) -> Option<&str> {
    line_after(output, "Override ").or(line_after(output, "Physical "))?.rsplit(' ').next()
}

/// What the window manager takes a window for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Activity,
    Dialog,
    Popup,
    /// The status bar or the navigation bar.
    Bar,
    Other,
}

/// A window that is on screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shown {
    pub title: String,
    pub package: String,
    pub layer: Layer,
    pub takes_focus: bool,
    pub frame: Rect,
}

impl Shown {
    fn parse(block: &str) -> Option<Self> {
        let on_screen = word_after(block, "isOnScreen=").or_else(|| word_after(block, "Surface: shown="));
        if on_screen != Some("true") {
            return None;
        }
        // `3 Window{170c7e5 u0 Pop-Up Window}:`
        let title = block.lines().next()?.splitn(4, ' ').nth(3)?.trim_end().trim_end_matches("}:");
        let attributes = after(block, "mAttrs=")?;
        // Types and flags are numbers before Android 9.
        let layer = match word_after(attributes, " ty=")? {
            "1" | "BASE_APPLICATION" => Layer::Activity,
            "2" | "1003" | "APPLICATION" | "APPLICATION_ATTACHED_DIALOG" => Layer::Dialog,
            "1000" | "1002" | "1005" | "APPLICATION_PANEL" | "APPLICATION_SUB_PANEL" => Layer::Popup,
            "APPLICATION_ABOVE_SUB_PANEL" => Layer::Popup,
            "2000" | "2019" | "STATUS_BAR" | "NAVIGATION_BAR" => Layer::Bar,
            _ => Layer::Other,
        };
        let takes_focus = match word_after(attributes, " fl=#").map(|bits| u32::from_str_radix(bits, 16)) {
            Some(bits) => bits.is_ok_and(|bits| bits & NOT_FOCUSABLE == 0),
            None => line_after(attributes, " fl=").is_none_or(|flags| !flags.contains("NOT_FOCUSABLE")),
        };
        let frame = after(block, "mFrame=").or_else(|| after(block, " frame=")).and_then(rectangle).unwrap_or_default();
        let package = word_after(block, " package=").unwrap_or_default().to_owned();
        Some(Self { title: title.to_owned(), package, layer, takes_focus, frame })
    }
}

const NOT_FOCUSABLE: u32 = 8;

/// The windows on screen from top to bottom, from `dumpsys window windows`.
pub fn windows(output: &str) -> Vec<Shown> {
    output.split("  Window #").skip(1).filter_map(Shown::parse).collect()
}

/// The activity of the topmost window that is an activity's.
pub fn topmost(windows: &[Shown]) -> Option<Component> {
    windows.iter().filter(|window| window.layer == Layer::Activity).find_map(|window| Component::parse(&window.title))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_versions_resumed_activity_is_found() {
        let stale = "  mLastPausedActivity: ActivityRecord{1 u0 x.y/.Old t1}\n";
        for line in [
            "    mResumedActivity: ActivityRecord{30b0 u0 a.b/.ui.Main t5}",
            " ResumedActivity:ActivityRecord{50c6 u0 a.b/a.b.ui.Main t7}\r",
            "      topResumedActivity=ActivityRecord{1681 u0 a.b/.ui.Main} t4}",
        ] {
            assert_eq!(resumed(&format!("{stale}{line}\n")).unwrap().to_string(), "a.b/a.b.ui.Main");
        }
        assert_eq!(resumed(&format!("  ResumedActivity: null\n{stale}")), None);
    }

    #[test]
    fn only_a_resumed_block_is_on_top() {
        let block = |name, state| format!("TASK\n  ACTIVITY {name} 41 pid=1\n    mResumed={state} mStopped=true\n");
        let stopped = block("x.y/.Home", false);
        assert_eq!(top(&stopped), None);
        assert_eq!(top(&(stopped + &block("a.b/.Main", true))).unwrap().class, "a.b.Main");
    }

    #[test]
    fn windows_are_read_with_numbers_and_with_names() {
        let output = "  Window #0 Window{1 u0 Pop-Up Window}:\n mOwnerUid=1 package=a.b appop=NONE\n \
             mAttrs={(4,1)(4x8) ty=APPLICATION_SUB_PANEL\n  fl=NOT_FOCUSABLE}\n Frames: frame=[1,2][3,4]\n isOnScreen=true\n  \
             Window #1 Window{2 u0 x.y/x.y.Hidden}:\n mAttrs={(0,0) ty=BASE_APPLICATION\n isOnScreen=false\n  \
             Window #2 Window{3 u0 a.b/a.b.Main}:\n mAttrs=WM.LayoutParams{(0,0) ty=1 fl=#81810100}\n Surface: shown=true\n";
        let shown = windows(output);
        let seen: Vec<_> = shown.iter().map(|window| (window.layer, window.takes_focus, window.frame.top)).collect();
        assert_eq!(seen, [(Layer::Popup, false, 2), (Layer::Activity, true, 0)]);
        assert_eq!(topmost(&shown).unwrap().class, "a.b.Main");
    }

    #[test]
    fn small_answers_are_read() {
        assert_eq!(size("Physical size: 1080x2400\nOverride size: 720x1600\n"), Some((720, 1600)));
        assert_eq!(density("Physical density: 420\r\n"), Some(420));
        assert_eq!(started("Starting: Intent { cmp=a.b/.C }\nError type 3\nError: No class\n"), Err("Error: No class"));
        assert_eq!(started("Starting: Intent { dat=x:Exception: y }\n"), Ok(None));
        assert_eq!(keyboard("mInputShown=true\n mIsInputViewShown=true"), Keyboard::Shown);
        assert_eq!(keyboard("mInputShown=true\n mIsInputViewShown=false"), Keyboard::Requested);
    }
}
