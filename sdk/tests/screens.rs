//! What the SDK derives from a screen: its page, its widgets' identities and its actions.

use seedwalk_sdk::{
    Action, Event, Fragment, Page, Rect, Screen, SeedEvent, SeedPage, SeedWidget, offers,
    serde_json::{self, json},
    testing::{capture, screen},
};

fn labelled(screen: &Screen, label: &str) -> usize {
    screen.front().rfind(|&node| screen.label(node) == label).unwrap()
}

fn page(outline: &str) -> String {
    screen("app.Main", outline).page().unwrap().id.to_string()
}

#[test]
fn the_top_window_names_the_page() {
    assert_eq!(page("Frame"), "activity:app.Main");
    assert_eq!(page("Frame\nList @dropdown\nText @overlay"), "activity:app.Main");
    assert_eq!(page("Frame\nList @options-menu\nList @options-menu"), "menu:app.Main:options");
    assert_eq!(page("Frame\nFrame @dialog=app.Main.ask:3"), "dialog:app.Main.ask:3");
    assert_eq!(page("Frame\nFrame @dialog"), "dialog:over:app.Main");
    assert_eq!(page("Frame\nFrame @dialog=app.Pick\nList @popup-menu"), "menu:app.Pick:popup");
    assert_eq!(page("Frame\nFrame @dialog=app.Pick\nFrame"), "activity:app.Main");
    assert!(Screen::outside().page().is_none());
}

#[test]
fn the_innermost_large_fragment_is_the_page() {
    let with = |fragments: &[(&str, i32)]| {
        let mut capture = capture("app.Main", "Frame");
        let fragment =
            |&(class, bottom): &(&str, i32)| Fragment { class: class.into(), bounds: Rect::from([0, 0, 360, bottom]) };
        capture.fragments = fragments.iter().map(fragment).collect();
        Screen::new(capture).page().unwrap().id.to_string()
    };
    assert_eq!(with(&[("app.Host", 720), ("app.List", 600), ("app.Player", 80)]), "fragment:app.List");
    assert_eq!(with(&[("app.Player", 80)]), "activity:app.Main");
}

#[test]
fn siblings_without_ids_have_their_own_keys_which_a_caption_does_not_change() {
    let keys = |outline: &str| {
        let screen = screen("app.Main", outline);
        ["A", "B"].map(|label| screen.widget(labelled(&screen, label)).key())
    };
    let plain = keys("Frame\n Text \"A\" clickable\n Text \"B\" clickable");
    assert_ne!(plain[0], plain[1]);
    assert_eq!(plain, keys("Frame\n Text \"Banner\"\n Box\n  Text \"A\" clickable\n  Text \"B\" clickable"));
}

#[test]
fn a_widget_is_found_by_label_then_shape_then_position() {
    let list = |rows: &[&str]| screen("app.Main", &format!("List #list list{}", rows.concat()));
    let row = |label: &str| format!("\n Row clickable\n  Text \"{label}\"");
    let switch = |label: &str| format!("{}\n  Switch", row(label));
    let first = list(&[&row("One"), &row("Two"), &switch("Dark")]);
    let widget = |label: &str| first.widget(first.parent(labelled(&first, label)).unwrap());
    let found = |screen: &Screen, label: &str| screen.find(&widget(label)).map(|node| screen.label(node).to_owned());

    assert_eq!(found(&list(&[&row("Two"), &row("One")]), "Two").unwrap(), "Two");
    assert_eq!(found(&list(&[&switch("Sombre"), &row("Un"), &row("Deux")]), "Dark").unwrap(), "Sombre");
    assert_eq!(found(&list(&[&row("Un"), &row("Deux")]), "Two").unwrap(), "Deux");
    assert_eq!(found(&list(&[&row("One")]), "Two"), None);
}

#[test]
fn a_touch_avoids_a_button_that_lies_on_the_widget() {
    let screen = screen("app.Main", "Row clickable\n Text\n Button clickable\n Text");
    let point = screen.touch_point(0);
    assert!(screen.nodes()[0].bounds.contains(point) && !screen.nodes()[2].bounds.contains(point));
}

#[test]
fn a_seed_s_widget_is_found_by_a_translation_or_with_its_placeholder_filled_in() {
    let screen = screen("app.Main", "Frame\n Button \"Ouvrir\" clickable\n Button \"About Notes\" clickable");
    let found = |text: &str, translation: &str| {
        let widget = SeedWidget { text: text.into(), translations: vec![translation.into()], ..SeedWidget::default() };
        SeedEvent { event: Event::Click, widget, handler: String::new() }.nodes(&screen).collect::<Vec<_>>()
    };
    assert_eq!([found("Open", "Ouvrir"), found("About %s", "%s"), found("Close", "Fermer")], [&[1][..], &[2], &[]]);
}

#[test]
fn a_screen_offers_what_its_widgets_allow_and_what_the_seed_adds() {
    let outline = "Frame scroll-down\n Image #logo\n Button #off clickable disabled\n Edit #name editable clickable\n Button #go clickable";
    let screen = screen("app.Main", outline);
    let widget = SeedWidget { id: "app:id/logo".to_owned(), ..SeedWidget::default() };
    let events = vec![SeedEvent { event: Event::Click, widget, handler: String::new() }];
    let seed = SeedPage { events, ..SeedPage::new(Page::activity("app.Main")) };

    let offered = offers(&screen, &[&seed], &[Event::Rotate]);
    let described: Vec<String> = offered.iter().map(|offer| offer.action(&screen).to_string()).collect();
    assert_eq!(described, ["scroll-down Frame 1", "click logo", "type name", "click go", "rotate", "back"]);
    assert_eq!(
        offered.iter().map(|offer| offer.is_seeded()).collect::<Vec<_>>(),
        [false, true, false, false, false, false]
    );
    assert!(offered.iter().all(|offer| offer.key() == offer.action(&screen).key()));
}

#[test]
fn a_dialog_covers_the_widgets_beneath() {
    let screen = screen("app.Main", "Button #under clickable\nButton #over clickable @dialog");
    let actions: Vec<String> =
        offers(&screen, &[], &[]).iter().map(|offer| offer.action(&screen).to_string()).collect();
    assert_eq!(actions, ["click over", "back"]);
}

#[test]
fn an_action_from_a_later_engine_is_unknown_and_no_error() {
    let action: Action = serde_json::from_value(json!({ "event": "pinch", "factor": 2 })).unwrap();
    assert_eq!((action.event(), action), (Event::Unknown, Action::Unknown));
}
