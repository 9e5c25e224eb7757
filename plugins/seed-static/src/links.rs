//! Deep links: an intent for each kind of URI that the manifest lets other apps open.

use seedwalk_apk::{Component, IntentFilter, PathPattern};
use seedwalk_sdk::{Intent, Page, SeedEntry};

use crate::app::App;

const VIEW: &str = "android.intent.action.VIEW";
/// Links made from one filter, whose parts multiply.
const PER_FILTER: usize = 8;

pub fn entries(app: &App) -> Vec<SeedEntry> {
    let is_open = |component: &&Component| component.enabled && component.exported && component.permission.is_none();
    let mut entries = Vec::new();
    for component in app.manifest.startable().filter(is_open) {
        // A filter with a type wants a document, which a link alone does not supply.
        let is_link = |filter: &&IntentFilter| filter.actions.iter().any(|a| a == VIEW) && filter.mime_types.is_empty();
        for filter in component.filters.iter().filter(is_link) {
            entries.extend(uris(filter).take(PER_FILTER).map(|data| SeedEntry {
                page: Page::activity(app.source_name(component.class())).id.to_string(),
                intent: Intent {
                    action: VIEW.to_owned(),
                    data,
                    component: component.name.clone(),
                    categories: filter.categories.iter().take(PER_FILTER).cloned().collect(),
                    ..Intent::default()
                },
            }));
        }
    }
    entries
}

/// Covers each scheme, host and path once, rather than every combination.
fn uris(filter: &IntentFilter) -> impl Iterator<Item = String> {
    let IntentFilter { schemes, authorities, paths, .. } = filter;
    // Android ignores a filter's paths unless it has a host.
    let paths = if authorities.is_empty() { &[] } else { paths.as_slice() };
    let count = if schemes.is_empty() { 0 } else { schemes.len().max(authorities.len()).max(paths.len()) };
    (0..count).map(move |index| {
        let host = authorities.iter().cycle().nth(index).map_or("example.com".to_owned(), |host| match host.as_str() {
            "*" => "example.com".to_owned(),
            host => host.replace('*', "www"),
        });
        let path = paths.iter().cycle().nth(index).map(example_path).unwrap_or_default();
        let slash = if path.is_empty() || path.starts_with('/') { "" } else { "/" };
        format!("{}://{host}{slash}{path}", schemes[index % schemes.len()])
    })
}

fn example_path(pattern: &PathPattern) -> String {
    match pattern {
        PathPattern::Literal(path) => path.clone(),
        PathPattern::Prefix(prefix) if prefix.ends_with('/') => format!("{prefix}1"),
        PathPattern::Prefix(prefix) => prefix.clone(),
        PathPattern::Suffix(suffix) => format!("/1{suffix}"),
        PathPattern::Glob(glob) => {
            let (mut path, mut characters) = (String::new(), glob.chars());
            while let Some(character) = characters.next() {
                match character {
                    '\\' => path.extend(characters.next()),
                    '.' => path.push('1'),
                    '*' => {}
                    literal => path.push(literal),
                }
            }
            path
        }
    }
}
