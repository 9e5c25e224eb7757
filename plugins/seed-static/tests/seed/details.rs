//! What the seed offers beside its edges, and the plugin around it.

use std::collections::BTreeSet;

use seedwalk_sdk::{BadInput, Context, NoOptions, PageKind, Plugin, Seed, SeedGraph, SeedPage};
use seedwalk_seed_static::Static;

use crate::{analyze, seed_of};

fn page<'s>(seed: &'s SeedGraph, name: &str) -> &'s SeedPage {
    seed.pages.iter().find(|page| page.page.name == name).unwrap()
}

#[test]
fn a_form_has_its_extras_and_the_constants_that_its_fields_are_compared_with() {
    for fixture in ["paths", "paths:shrunk"] {
        let seed = seed_of(fixture);
        let form = page(&seed, "Form");
        assert_eq!(form.extras, ["result", "title"]);
        let fields: Vec<_> = form.widgets.iter().map(|w| (&*w.id, &*w.class, w.constants.join(" "))).collect();
        assert_eq!(
            fields,
            [
                ("dev.seedwalk.paths:id/code", "android.widget.EditText", "open sesame".to_owned()),
                ("dev.seedwalk.paths:id/amount", "android.widget.EditText", "42".to_owned()),
                ("dev.seedwalk.paths:id/save", "android.widget.Button", String::new()),
            ]
        );
    }
}

#[test]
fn a_deep_link_fits_its_filter() {
    let links: Vec<_> = seed_of("paths").entries.into_iter().map(|entry| (entry.page, entry.intent.data)).collect();
    assert_eq!(links, [("activity:dev.seedwalk.paths.Blue".to_owned(), "paths://blue/shade/1".to_owned())]);
}

#[test]
fn a_handler_that_leads_nowhere_is_still_an_event() {
    let seed = seed_of("paths");
    let handler = |id| {
        let mut events = page(&seed, "Home").events.iter();
        events.find(|event| event.widget.id.ends_with(id)).map(|event| event.handler.as_str())
    };
    assert_eq!(handler("/idle"), Some("dev.seedwalk.paths.Home.onClick"));
    assert_eq!(handler("/named"), Some("dev.seedwalk.paths.Home.openSettings"));
}

#[test]
fn a_widget_that_goes_by_its_text_has_its_translations() {
    let seed = seed_of("paths");
    let mut items = page(&seed, "Menus options menu").events.iter().map(|event| &event.widget);
    assert_eq!(items.find(|item| item.text == "Nothing").unwrap().translations, ["Rien"]);
}

/// The other build also has a new class, layout and id, which renumber the rest, and Red's lines have moved.
#[test]
fn a_digest_changes_with_the_page_s_own_code_or_layouts_alone() {
    let (before, after) = (seed_of("paths"), seed_of("paths:edited"));
    let changed = before.pages.iter().filter(|old| old.digest != page(&after, &old.page.name).digest);
    assert_eq!(changed.map(|page| page.page.name.as_str()).collect::<BTreeSet<_>>(), ["Green", "Home"].into());
}

#[test]
fn api_demos_has_every_activity_and_the_same_seed_twice() {
    let path = seedwalk_fixtures::api_demos();
    let seed = analyze(&path);
    let activities = seed.pages.iter().filter(|page| page.page.kind == PageKind::Activity).count();
    let apk = seedwalk_apk::Apk::open(&path).unwrap();
    let declared: BTreeSet<_> = apk.manifest().activities.iter().map(|a| &a.name).collect();
    assert_eq!(activities, declared.len());
    let is_page = |id: &str| seed.pages.iter().any(|page| page.page.id == id);
    assert!(seed.transitions.iter().all(|transition| is_page(&transition.from) && is_page(&transition.to)));
    assert_eq!(seed.diagnostics, [""; 0]);
    assert!(seed == analyze(&path));
}

#[test]
fn a_file_that_is_no_app_is_bad_input() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let error = Static::new(NoOptions::default(), &Context::default()).unwrap().analyze(file.path()).unwrap_err();
    assert!(error.downcast_ref::<BadInput>().unwrap().0.contains("the file is empty"));
}
