//! Android's own dialogs. Their buttons are the only things outside the app that are ever tapped.

use crate::drive::{Input, key};
use crate::parse::hierarchy::Root;

/// What to say when the app asks for a permission.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Allow,
    Deny,
    /// Leaves no decision behind in an app that is somebody's.
    Dismiss,
}

const ALLOW: [&str; 5] = [
    "permission_allow_button",
    "permission_allow_foreground_only_button",
    "permission_allow_all_button",
    "permission_allow_one_time_button",
    "continue_button",
];
const DENY: [&str; 2] = ["permission_deny_button", "permission_deny_and_dont_ask_again_button"];
/// Waiting comes first: the dialog may be about another app, and the app's own ANR is in the log.
const FAILURE: [&str; 2] = ["aerr_wait", "aerr_close"];

/// What closes the dialog that `window` is, or `None` if it is none of Android's.
pub fn answer(window: &Root, reply: Reply) -> Option<Input> {
    let button = |ids: &[&str]| {
        let node = ids.iter().find_map(|id| window.nodes.iter().find(|node| node.short_id() == *id));
        node.map(|node| Input::Tap(node.bounds.center()))
    };
    match window.package.as_str() {
        "com.android.permissioncontroller"
        | "com.google.android.permissioncontroller"
        | "com.android.packageinstaller"
        | "com.google.android.packageinstaller" => {
            // These packages also show pages of Settings, which have none of the buttons.
            let choice = match reply {
                Reply::Allow => button(&ALLOW),
                Reply::Deny => button(&DENY),
                Reply::Dismiss => None,
            };
            choice.or(Some(Input::Key(key::BACK)))
        }
        // A notice with nothing to choose: an old crash dialog, or that the app was built for an old Android.
        "android" => button(&FAILURE).or(button(&["button1"]).filter(|_| button(&["button2"]).is_none())),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The id of the button that is tapped, or the key.
    fn answered(package: &str, buttons: &str, reply: Reply) -> Option<String> {
        let outline: String = buttons.split(' ').map(|id| format!("\n Button #{id}")).collect();
        let nodes = seedwalk_sdk::testing::capture("", &format!("Frame{outline}")).nodes;
        let window = Root { package: package.to_owned(), nodes };
        answer(&window, reply).map(|input| match input {
            Input::Tap(at) => window.nodes.iter().rfind(|node| node.bounds.contains(at)).unwrap().short_id().into(),
            other => format!("{other:?}"),
        })
    }

    #[test]
    fn only_androids_dialogs_are_tapped() {
        let (asker, buttons) = ("com.android.permissioncontroller", "permission_allow_button permission_deny_button");
        assert_eq!(answered(asker, buttons, Reply::Allow).unwrap(), "permission_allow_button");
        assert_eq!(answered(asker, buttons, Reply::Deny).unwrap(), "permission_deny_button");
        assert_eq!(answered(asker, buttons, Reply::Dismiss).unwrap(), "Key(4)");
        assert_eq!(answered("android", "aerr_close aerr_wait", Reply::Allow).unwrap(), "aerr_wait");
        assert_eq!(answered("android", "message button1", Reply::Allow).unwrap(), "button1");
        assert_eq!(answered("android", "button2 button1", Reply::Allow), None);
        assert_eq!(answered("com.android.settings", buttons, Reply::Allow), None);
    }
}
