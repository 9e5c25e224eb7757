//! What the phone says of its screen, in each version's formats.

use std::fmt::Write;

use quick_xml::escape::escape;
use seedwalk_sdk::{Flags, Node, Rect, WindowKind, testing};

use super::{Front, NAVIGATION_BAR, Phone, STATUS_BAR};
use crate::Android;

const LAUNCHER: &str = "com.android.launcher3/.Launcher";
const PERMISSIONS: &str = "com.android.permissioncontroller/.permission.ui.GrantPermissionsActivity";

/// A window's type, as a number and as a name.
type Type = (u32, &'static str);
const BASE: Type = (1, "BASE_APPLICATION");

impl Phone {
    /// The size of the app's part of the display.
    pub(super) fn app_size(&self) -> (u32, u32) {
        let facts = self.screen.facts();
        if facts.width == 0 { self.runner.size } else { (facts.width, facts.height) }
    }

    pub(super) fn natural_size(&self) -> (u32, u32) {
        (self.runner.size.0, self.runner.size.1 + (STATUS_BAR + NAVIGATION_BAR) as u32)
    }

    pub(crate) fn picture(&mut self) -> (u32, u32, Vec<u8>) {
        let (width, height) = self.app_size();
        let mut rgba = vec![0; width as usize * 4 * STATUS_BAR as usize];
        let screenshot = self.package.as_mut().and_then(|package| package.running.screenshot().ok().flatten());
        rgba.extend_from_slice(screenshot.as_ref().map_or(&[], |screenshot| screenshot.rgba()));
        let height = height + (STATUS_BAR + NAVIGATION_BAR) as u32;
        rgba.resize((width * height * 4) as usize, 0);
        (width, height, rgba)
    }

    /// The active window's package and nodes, in the app's coordinates.
    pub(super) fn window(&self) -> (&str, Vec<Node>) {
        let buttons = |ids: &str| {
            let buttons: String = ids.split(' ').map(|id| format!("\n Button #{id} clickable")).collect();
            testing::capture("", &format!("FrameLayout{buttons}")).nodes
        };
        match self.front {
            Front::App | Front::Frozen => {
                let nodes = self.screen.subtree(self.screen.front().start).map(|index| {
                    let mut node = self.screen.nodes()[index].clone();
                    node.flags.set(Flags::FOCUSED, self.focus == Some(index));
                    node
                });
                (self.package_name(), nodes.collect())
            }
            Front::Launcher => ("com.android.launcher3", buttons("workspace")),
            Front::Settings => ("com.android.settings", buttons("factory_reset")),
            Front::Shade => ("com.android.systemui", buttons("airplane_mode")),
            Front::CrashDialog => ("android", buttons("aerr_close")),
            Front::PermissionDialog => {
                ("com.android.permissioncontroller", buttons("permission_allow_button permission_deny_button"))
            }
        }
    }

    /// The hierarchy's XML, or nothing if there is no root. Openatx's server indents it and always gives hints.
    pub(crate) fn dump(&mut self, by_server: bool) -> String {
        if self.front == Front::Frozen || take_one(&mut self.failed_dumps) {
            return String::new();
        }
        let (package, mut nodes) = self.window();
        if self.is_restless {
            nodes[0].description = self.requests.len().to_string().into();
        }
        let ((width, height), line) = (self.app_size(), if by_server { "\r\n" } else { "" });
        let mut xml = format!("<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>{line}");
        let _ = write!(xml, r#"<hierarchy rotation="{}">"#, u8::from(width > height));
        for (index, node) in nodes.iter().enumerate() {
            let _ = write!(xml, "{line}<node {}", attributes(node, package, by_server || self.android == Android::V15));
            match (node.depth + 1).checked_sub(nodes.get(index + 1).map_or(0, |next| next.depth)) {
                None | Some(0) => xml.push('>'),
                Some(closed) => xml.extend([" />", &"</node>".repeat(closed as usize - 1)]),
            }
        }
        xml.push_str("</hierarchy>");
        if take_one(&mut self.half_dumps) {
            xml.truncate(xml.floor_char_boundary(xml.len() * 2 / 3));
        }
        xml
    }

    pub(super) fn resumed(&self) -> String {
        let (package, class) = (self.package_name(), self.screen.facts().activity.as_str());
        match self.front {
            Front::App | Front::Frozen | Front::Shade => {
                format!("{package}/{}", class.strip_prefix(package).unwrap_or(class))
            }
            Front::Launcher | Front::CrashDialog => LAUNCHER.to_owned(),
            Front::Settings => "com.android.settings/.Settings".to_owned(),
            Front::PermissionDialog => PERMISSIONS.to_owned(),
        }
    }

    pub(super) fn dumpsys(&self, words: &[&str]) -> Option<String> {
        Some(match *words {
            ["activity", "activities"] => self.activities(),
            ["window", "windows"] => self.windows(),
            ["window", "policy"] => "WINDOW MANAGER POLICY STATE (dumpsys window policy)\n".to_owned(),
            ["input_method"] => format!("  mInputShown={0}\n  mIsInputViewShown={0} mStatusIcon=0\n", self.keyboard),
            ["package", name] => self.describe_package(name),
            _ => return None,
        })
    }

    fn activities(&self) -> String {
        let record = format!("ActivityRecord{{b7d27a9 u0 {} t15}}", self.resumed());
        let task = match self.android {
            Android::V8 => format!("  Stack #1:\n      * Hist #0: {record}\n\n    mResumedActivity: {record}"),
            Android::V11 => {
                format!("  Stack #15: type=standard\n    mResumedActivity: {record}\n      * Hist #0: {record}")
            }
            Android::V15 => {
                format!("  * Task{{465e5b4 #15}}\n      topResumedActivity={record}\n      * Hist  #0: {record}")
            }
        };
        let summary =
            if self.android == Android::V11 { String::new() } else { format!("  ResumedActivity: {record}\n") };
        format!(
            "ACTIVITY MANAGER ACTIVITIES (dumpsys activity activities)\nDisplay #0 (activities from top to bottom):\n{task}\n    \
             mLastPausedActivity: ActivityRecord{{5c78caf u0 {LAUNCHER} t5}}\n\n{summary}  KeyguardController:\n    \
             mKeyguardShowing={}\n",
            self.is_locked
        )
    }

    fn windows(&self) -> String {
        let (right, height) = (self.app_size().0 as i32, self.app_size().1 as i32 + STATUS_BAR);
        let frame = |top, bottom| Rect { left: 0, top, right, bottom };
        let (ui, resumed, whole) = ("com.android.systemui", self.resumed(), frame(0, height + NAVIGATION_BAR));
        let owner = resumed.split('/').next().unwrap_or_default();
        let mut windows = vec![
            ("NavigationBar0", ui, (2019, "NAVIGATION_BAR"), frame(height, whole.bottom), true),
            ("StatusBar", ui, (2000, "STATUS_BAR"), frame(0, STATUS_BAR), true),
        ];
        let apps = self.screen.windows().iter().rev().filter(|_| owner == self.package_name());
        windows.extend(apps.filter_map(|window| match window.kind {
            WindowKind::Activity | WindowKind::Overlay => None,
            WindowKind::Dialog => Some((resumed.as_str(), owner, (2, "APPLICATION"), whole, true)),
            _ => Some(("PopupWindow:5d1f0a2", owner, (1000, "APPLICATION_PANEL"), whole, true)),
        }));
        windows.extend([
            (resumed.as_str(), owner, BASE, whole, true),
            (LAUNCHER, "com.android.launcher3", BASE, whole, false),
        ]);
        let mut text = "WINDOW MANAGER WINDOWS (dumpsys window windows)\n".to_owned();
        for (index, (title, package, kind, frame, shown)) in windows.into_iter().enumerate() {
            let _ = writeln!(text, "  Window #{index} Window{{a757b7c u0 {title}}}:");
            let _ = writeln!(text, "    mOwnerUid=10028 showForAllUsers=false package={package} appop=NONE");
            text.push_str(&self.window_details(kind, &bounds(frame), shown));
        }
        text
    }

    fn window_details(&self, (number, name): Type, frame: &str, shown: bool) -> String {
        let is_bar = number >= 2000;
        let named = format!(
            "mAttrs={{(0,0)(fillxfill) sim={{adjust=pan}} ty={name} fmt=TRANSLUCENT\n      fl={}HARDWARE_ACCELERATED}}",
            if is_bar { "NOT_FOCUSABLE " } else { "" }
        );
        match self.android {
            Android::V8 => format!(
                "    mAttrs=WM.LayoutParams{{(0,0)(fillxfill) sim=#20 ty={number} fl=#8181010{} colorMode=0}}\n    \
                 mFrame={frame} last={frame}\n      Surface: shown={shown} layer=21000 alpha=1.0\n",
                if is_bar { 8 } else { 0 }
            ),
            Android::V11 => format!("    {named}\n    mFrame={frame} last={frame}\n    isOnScreen={shown}\n"),
            Android::V15 => {
                format!("    {named}\n    Frames: parent=[0,0][1,1] frame={frame}\n    isOnScreen={shown}\n")
            }
        }
    }
}

fn take_one(count: &mut u32) -> bool {
    std::mem::replace(count, count.saturating_sub(1)) > 0
}

fn bounds(Rect { left, top, right, bottom }: Rect) -> String {
    format!("[{left},{top}][{right},{bottom}]")
}

fn attributes(node: &Node, package: &str, with_hint: bool) -> String {
    let text = if node.text.is_empty() && node.is(Flags::EDITABLE) { &node.hint } else { &node.text };
    let texts: [(_, &str); 5] = [
        ("text", text),
        ("resource-id", &node.id),
        ("class", &node.class),
        ("package", package),
        ("content-desc", &node.description),
    ];
    let texts = texts.into_iter().chain(with_hint.then_some(("hint", node.hint.as_str())));
    let mut xml: String =
        texts.map(|(name, value)| format!(r#"{name}="{}" "#, escape(value).replace('\n', "&#10;"))).collect();
    for (name, flag) in [
        ("checkable", Flags::CHECKABLE),
        ("checked", Flags::CHECKED),
        ("clickable", Flags::CLICKABLE),
        ("focused", Flags::FOCUSED),
        ("scrollable", Flags::SCROLLABLE),
        ("long-clickable", Flags::LONG_CLICKABLE),
        ("password", Flags::PASSWORD),
        ("selected", Flags::SELECTED),
    ] {
        let _ = write!(xml, r#"{name}="{}" "#, node.is(flag));
    }
    let moved = Rect { top: node.bounds.top + STATUS_BAR, bottom: node.bounds.bottom + STATUS_BAR, ..node.bounds };
    format!(r#"{xml}enabled="{}" bounds="{}""#, !node.is(Flags::DISABLED), bounds(moved))
}
