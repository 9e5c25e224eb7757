//! A screen in the format of `uiautomator dump`.

use seedwalk_sdk::{Flags, Rect, Screen};

/// The nodes that the user can reach.
pub fn dump(screen: &Screen, package: &str) -> String {
    let rotation = u8::from(screen.facts().width > screen.facts().height);
    let mut xml =
        format!("<?xml version='1.0' encoding='UTF-8' standalone='yes' ?><hierarchy rotation=\"{rotation}\">");
    // How many children each open element has so far, beginning with the hierarchy.
    let mut open = vec![0];
    for node in &screen.nodes()[screen.front()] {
        while open.len() > node.depth as usize + 1 {
            open.pop();
            xml.push_str("</node>");
        }
        let index = open.last_mut().map_or(0, |children| std::mem::replace(children, *children + 1));
        open.push(0);
        let texts = [
            ("text", node.text.as_str()),
            ("resource-id", &node.id),
            ("class", &node.class),
            ("package", package),
            ("content-desc", &node.description),
        ];
        let flags = [
            ("checkable", node.is(Flags::CHECKABLE)),
            ("checked", node.is(Flags::CHECKED)),
            ("clickable", node.is(Flags::CLICKABLE)),
            ("enabled", !node.is(Flags::DISABLED)),
            ("focusable", node.is(Flags::TOUCHABLE | Flags::FOCUSED)),
            ("focused", node.is(Flags::FOCUSED)),
            ("scrollable", node.is(Flags::SCROLLABLE)),
            ("long-clickable", node.is(Flags::LONG_CLICKABLE)),
            ("password", node.is(Flags::PASSWORD)),
            ("selected", node.is(Flags::SELECTED)),
        ];
        let Rect { left, top, right, bottom } = node.bounds;
        xml.push_str(&format!("<node index=\"{index}\""));
        xml.extend(texts.map(|(name, text)| format!(" {name}=\"{}\"", attribute(text))));
        xml.extend(flags.map(|(name, is_set)| format!(" {name}=\"{is_set}\"")));
        xml.push_str(&format!(" bounds=\"[{left},{top}][{right},{bottom}]\">"));
    }
    xml + &"</node>".repeat(open.len() - 1) + "</hierarchy>"
}

/// Characters that XML cannot hold become dots, as they do in Android's dumps.
fn attribute(text: &str) -> String {
    let is_forbidden = |letter| matches!(letter, '\0'..' ' | '\u{fffe}' | '\u{ffff}');
    let escaped = quick_xml::escape::escape(text);
    escaped.replace('\t', "&#9;").replace('\n', "&#10;").replace('\r', "&#13;").replace(is_forbidden, ".")
}
