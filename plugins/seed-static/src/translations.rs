//! A widget without an id goes by its text, which changes with the device's language or the app's own setting.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use seedwalk_apk::Value;
use seedwalk_sdk::{PageKind, SeedGraph};

use crate::app::App;

/// Translations that are kept of one text.
const LANGUAGES: usize = 200;
/// Translations that are read, and as many that are listed, in one seed.
const TEXTS: usize = 500_000;

/// Gives the events that go by their text its translations: those of each string resource with that text.
pub fn add(seed: &mut SeedGraph, app: &App) {
    let events = seed.pages.iter_mut().flat_map(|page| {
        let is_menu = page.page.kind == PageKind::Menu;
        page.events.iter_mut().map(|event| &mut event.widget).filter(move |widget| is_menu || widget.id.is_empty())
    });
    let widgets: Vec<_> = events.filter(|widget| !widget.text.is_empty()).collect();
    let mut wanted: FxHashMap<String, BTreeSet<String>> =
        widgets.iter().map(|widget| (widget.text.clone(), BTreeSet::new())).collect();
    let (resources, mut allowance) = (app.apk.resources(), TEXTS);
    for id in resources.ids_of_type("string") {
        let Some(text) = app.string(id as i32) else { continue };
        let Some(known) = wanted.get_mut(&text) else { continue };
        let others = resources.translations(id).take(LANGUAGES.min(allowance)).inspect(|_| allowance -= 1);
        let others = others.filter_map(|other| app.text_of(&Value::String(other)));
        known.extend(others.filter(|other| !other.is_empty() && *other != text));
    }
    let mut allowance = TEXTS;
    for widget in widgets {
        widget.translations = wanted[&widget.text].iter().take(LANGUAGES.min(allowance)).cloned().collect();
        allowance -= widget.translations.len();
    }
}
