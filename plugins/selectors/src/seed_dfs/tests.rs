use rand::RngExt;
use seedwalk_sdk::{
    Page, SeedEvent, SeedPage, SeedWidget,
    testing::{Walk, screen},
};

use super::*;
use crate::simulation::{App, create};

fn buttons(labels: &[&str]) -> String {
    labels.iter().fold("Frame".to_owned(), |outline, label| format!("{outline}\n Button \"{label}\" clickable"))
}

#[track_caller]
fn check(app: &App, expected: &str) {
    assert_eq!(app.explore(|| selector(app), expected.split(", ").count()), expected);
}

fn selector(app: &App) -> SeedDfs {
    SeedDfs::new(SeedDfsOptions::default(), &Context { graph: app.graph.clone(), ..Context::default() }).unwrap()
}

#[test]
fn seeded_events_come_first_then_the_topmost_then_back() {
    let mut app = App::new(&[("Main", &buttons(&["A", "B", "C"])), ("A", &buttons(&["x", "y"])), ("C", "Frame")]);
    let widget = SeedWidget { text: "C".into(), ..SeedWidget::default() };
    let events = vec![SeedEvent { event: Event::Click, widget, handler: String::new() }];
    app.graph.pages.push(SeedPage { events, ..SeedPage::new(Page::activity("Main")) });
    check(&app, "C, back, A, x, y, back, B, back");
}

#[test]
fn a_menu_is_opened_until_all_its_items_have_run() {
    let main = "Frame\n Button #Main/menu \"More\" clickable\n Button \"last\" clickable";
    let menu = format!("{main}\nList @options-menu\n Text #Main \"x\" clickable\n Text #Main \"y\" clickable");
    check(&App::new(&[("Main", main), ("Main/menu", &menu)]), "More, x, More, y, last, back");
}

#[test]
fn scrolls_and_exits_wait_for_the_other_events() {
    let main =
        "List #l scroll-down\n Button \"Navigate up\" clickable\n Button \"Delete\" clickable\n Button \"x\" clickable";
    check(&App::new(&[("Main", main)]), "x, scroll-down l, Delete, Navigate up");
}

#[test]
fn a_dialog_is_scrolled_before_it_is_confirmed() {
    let dialog = "Frame @dialog\n Button \"OK\" clickable\n Text #about scroll-down";
    check(&App::new(&[("Main", dialog)]), "scroll-down about, OK");
}

#[test]
fn a_form_is_submitted_last_and_its_empty_fields_are_filled_first() {
    // The field `a` stays empty, whatever is typed.
    let form = "Frame\n Button \"Save\" clickable\n EditText #a editable\n EditText #b \"Full\" editable";
    check(&App::new(&[("Main", form)]), "type a, type b, type a, Save, back");
}

#[test]
fn a_page_that_was_left_early_is_entered_again() {
    let app = App::new(&[("Main", &buttons(&["A"])), ("A", &buttons(&["Main", "x"]))]);
    check(&app, "A, Main, back, A, x");
}

#[test]
fn a_trap_ends_in_a_restart() {
    check(&App::new(&[("Main", &buttons(&["Trap", "x"])), ("Trap", "Frame")]), "Trap, back, restart, x");
}

#[test]
fn a_lock_that_outlasts_a_restart_ends_in_a_wipe() {
    let main = "Frame\n Button #Lock \"Lock\" clickable\n Button #x \"x\" clickable long-clickable\n EditText editable";
    check(&App::new(&[("Main", main), ("Lock", "Frame")]), "Lock, back, restart, back, back, back, reinstall, x");
}

#[test]
fn the_second_round_goes_backwards() {
    let app = App::new(&[("Main", &buttons(&["Clear", "x", "y"]))]);
    check(&app, "x, y, Clear, back, Clear, y, x, done");
}

#[test]
fn it_is_done_after_a_round_that_finds_nothing() {
    check(&App::new(&[("Main", &buttons(&["x"]))]), "x, back, x, done");
    check(&App { refuses: &["x", "back"], ..App::new(&[("Main", &buttons(&["x"]))]) }, "x, back, x, done");
}

#[test]
fn every_event_of_a_random_app_runs_before_it_is_done() {
    const NAMES: [&str; 7] = ["Main", "A", "B", "C", "D", "Trap", "E"];
    let mut rng = Context::default().rng("apps");
    for _ in 0..20 {
        let mut labels = Vec::new();
        let outlines: Vec<String> = (0..NAMES.len())
            .map(|page| {
                let targets = [rng.random_range(0..7), (page + 1) % 7, rng.random_range(0..7)];
                let button = |(target, letter): (usize, char)| {
                    labels.push(format!("{}{letter}", NAMES[page]));
                    format!("\n Button #{} \"{}{letter}\" clickable", NAMES[target], NAMES[page])
                };
                format!("Frame{}", targets.into_iter().zip('x'..).map(button).collect::<String>())
            })
            .collect();
        let app = App::new(&NAMES.into_iter().zip(outlines.iter().map(String::as_str)).collect::<Vec<_>>());
        let trace = app.explore(create::<SeedDfs>, 300);
        assert!(trace.ends_with("done") && labels.iter().all(|label| trace.contains(label)), "{trace}");
    }
}

/// How many choices the search makes in an app whose screen at each step is `outline(step, action)`.
fn choices_until_done(outline: impl Fn(usize, &Action) -> String) -> usize {
    let mut walk = Walk::new(screen("app.Main", &outline(0, &Action::Reinstall)));
    let mut selector = create::<SeedDfs>();
    let done = (1..2000).position(|step| {
        selector.observe(&walk.transition(), &walk.model).unwrap();
        let Choice::Act(action) = selector.select(&walk.situation()).unwrap() else { return true };
        let after = screen("app.Main", &outline(step, &action));
        walk.step(action, after);
        false
    });
    done.expect("the search went on for ever")
}

#[test]
fn a_ring_of_dialogs_ends() {
    // Each new dialog replaces the last. `Rest` is unexecuted, and comes after the button that leads round the ring.
    let choices = choices_until_done(|_, action| {
        let (name, more) = match action.widget().map(|widget| widget.text.as_str()) {
            Some("A") => ("B", ""),
            Some("B") => ("A", "\n Button \"Rest\" clickable"),
            _ => ("A", ""),
        };
        format!("Frame @dialog={name}\n Button \"{name}\" clickable{more}")
    });
    assert!(choices < 40, "{choices}");
}

#[test]
fn a_round_on_a_screen_that_never_repeats_ends_in_a_restart() {
    let label = |step: usize| step.to_string().bytes().map(|digit| char::from(digit + 49)).collect::<String>();
    let restarted = std::cell::Cell::new(false);
    choices_until_done(|step, action| {
        restarted.set(restarted.get() || *action == Action::Restart);
        if restarted.get() { buttons(&[]) } else { buttons(&[&label(step)]) }
    });
    assert!(restarted.get());
}
