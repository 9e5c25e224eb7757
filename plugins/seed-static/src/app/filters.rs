//! Resolves implicit intents against the manifest's filters.

use seedwalk_apk::{Component, IntentFilter, PathPattern};

use super::App;
use crate::machine::HOLE;

/// An intent that names no class. A part that it has, but that is not known, is or contains [`HOLE`].
pub struct Implicit<'i> {
    pub action: &'i str,
    pub data: Option<&'i str>,
    pub mime: Option<&'i str>,
    /// Whether it is limited to this app.
    pub is_internal: bool,
}

impl<'a> App<'a> {
    /// The one activity of the app that is known to take `intent`.
    pub fn receiver_of(&self, intent: &Implicit) -> Option<&'a Component> {
        // Other apps answer the platform's actions too, unless the data is this app's own.
        let is_private = |text: &str| !["http", "file:", "geo:", "mailto:", "tel:"].iter().any(|s| text.starts_with(s));
        let is_own_data = intent.data.is_some_and(is_private) && intent.mime.is_none();
        let is_own_type = intent.mime.is_some_and(|mime| mime.starts_with("vnd."));
        if intent.action.starts_with("android.") && !(intent.is_internal || is_own_data || is_own_type) {
            return None;
        }
        let takes = |component: &&Component| component.enabled && component.filters.iter().any(|f| accepts(f, intent));
        let mut receivers = self.manifest.startable().filter(takes);
        receivers.next().filter(|_| receivers.next().is_none())
    }
}

fn accepts(filter: &IntentFilter, intent: &Implicit) -> bool {
    let has = |list: &[String], name: &str| list.iter().any(|item| item == name);
    let mime_fits = match intent.mime {
        Some(mime) => filter.mime_types.iter().any(|accepted| match accepted.strip_suffix('*') {
            Some(prefix) => prefix == "*/" || mime.starts_with(prefix),
            None => accepted == mime,
        }),
        None => filter.mime_types.is_empty(),
    };
    let data_fits = match intent.data {
        Some(_) if filter.schemes.is_empty() => intent.mime.is_some(),
        Some(uri) => accepts_uri(filter, uri),
        None => filter.schemes.is_empty(),
    };
    has(&filter.actions, intent.action)
        && has(&filter.categories, "android.intent.category.DEFAULT")
        && mime_fits
        && data_fits
}

fn accepts_uri(filter: &IntentFilter, uri: &str) -> bool {
    let Some((scheme, rest)) = uri.split_once(':') else { return false };
    let rest = rest.trim_start_matches("//").split(['?', '#']).next().unwrap_or_default();
    let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    let host_fits = |host: &String| host.strip_prefix('*').map_or(host == authority, |end| authority.ends_with(end));
    let path_fits = |pattern: &PathPattern| match pattern {
        PathPattern::Literal(literal) => literal == path,
        PathPattern::Prefix(prefix) => path.starts_with(prefix),
        PathPattern::Suffix(suffix) => path.ends_with(suffix),
        PathPattern::Glob(glob) => match glob.split_once(".*") {
            Some((start, end)) => path.starts_with(start) && path.ends_with(&end.replace('\\', "")),
            None => glob == path && !path.contains(HOLE),
        },
    };
    filter.schemes.iter().any(|accepted| accepted == scheme)
        && (filter.authorities.is_empty()
            || (filter.authorities.iter().any(host_fits)
                && (filter.paths.is_empty() || filter.paths.iter().any(path_fits))))
}
