//! What to call a dialog. Its name is the place in the code that shows it, which tells a reader little.

use seedwalk_sdk::{PageKind, Report, SeenPage};

/// What fits under a screenshot on the map.
const LENGTH: usize = 26;

/// What a dialog says first.
pub fn title(report: &Report, seen: &SeenPage) -> Option<String> {
    let screen = report.screens.get(seen.state.index()).filter(|_| seen.page.kind == PageKind::Dialog)?;
    let mut texts = screen.nodes()[screen.front()].iter().map(|node| node.text.trim());
    let text = texts.find(|text| text.contains(char::is_alphabetic))?;
    Some(match text.char_indices().nth(LENGTH) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.to_owned(),
    })
}

/// A page's name, or for a dialog without a class of its own, its title.
pub fn name(report: &Report, seen: &SeenPage) -> String {
    let title = title(report, seen).filter(|_| seen.page.name.contains('.'));
    title.map_or_else(|| seen.page.name.to_string(), |title| format!("“{title}” dialog"))
}
