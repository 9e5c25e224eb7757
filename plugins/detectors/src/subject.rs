//! Names a widget in an alert.

use seedwalk_sdk::Widget;

/// For keys: the same in every language, and for every row of a list.
pub fn key(widget: &Widget) -> String {
    match widget.short_id() {
        "" if widget.row => widget.kind.to_string(),
        "" => widget.key().to_string(),
        id => id.to_owned(),
    }
}

/// For people, such as `Button "Save" (save)`.
pub fn describe(widget: &Widget) -> String {
    let class = widget.class.rsplit('.').next().unwrap_or_default().escape_debug();
    let label = if widget.text.is_empty() { String::new() } else { format!(" {:?}", widget.text) };
    match widget.short_id() {
        "" => format!("{class}{label} at {},{}", widget.bounds.left, widget.bounds.top),
        id => format!("{class}{label} ({})", id.escape_debug()),
    }
}
