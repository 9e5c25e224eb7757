use seedwalk_sdk::{
    Action,
    testing::{Walk, screen},
};

use super::*;

struct Run {
    walk: Walk,
    ledger: Ledger,
}

impl Run {
    fn new(outline: &str) -> Self {
        let mut run = Self { walk: Walk::new(screen("app.Main", outline)), ledger: Ledger::new(3) };
        run.ledger.record(&run.walk.transition(), &run.walk.model, &SeedGraph::default());
        run
    }

    /// Clicks, or presses Back if there is no name, and gives the labels of the unexecuted events that show then.
    fn click(&mut self, name: &str, activity: &str, outline: &str) -> Vec<String> {
        let action = if name.is_empty() { Action::Back } else { self.walk.action(Event::Click, name) };
        self.walk.step(action, screen(activity, outline));
        self.ledger.record(&self.walk.transition(), &self.walk.model, &SeedGraph::default());
        let now = self.walk.situation();
        let open =
            now.offers.iter().filter(|offer| self.ledger.is_unexecuted(self.ledger.event(0, offer.key()).unwrap()));
        open.map(|offer| now.screen.label(offer.node().unwrap()).to_owned()).collect()
    }
}

const MAIN: &str = "Frame\n Button \"Open\" clickable";

fn over(window: &str, items: &[&str]) -> String {
    let rows: String = items.iter().map(|item| format!("\n Text \"{item}\" clickable")).collect();
    format!("{MAIN}\nList list @{window}{rows}")
}

#[test]
fn an_event_stays_executed_in_other_states_of_its_page() {
    let mut run = Run::new("Frame\n Button \"Count 1\" clickable\n Button \"Other\" clickable");
    let moved = "Frame\n Button \"New\" clickable\n Button \"Count 2\" clickable\n Button \"Other\" clickable";
    assert_eq!(run.click("Count 1", "app.Main", moved), ["New", "Other"]);
    assert_eq!(run.click("New", "app.Second", moved), ["New", "Count 2", "Other"]);
}

#[test]
fn an_opener_waits_for_its_submenus_and_dialogs() {
    let (menu, submenu) = (over("options-menu", &["More"]), over("options-menu", &["Ask"]));
    let dialog = over("dialog=Main.ask:1", &["Yes", "No"]);
    let mut run = Run::new(MAIN);
    for (answer, left) in [("Yes", vec!["Open"]), ("No", vec![])] {
        assert_eq!(run.click("Open", "app.Main", &menu), ["More"]);
        assert_eq!(run.click("More", "app.Main", &submenu), ["Ask"]);
        run.click("Ask", "app.Main", &dialog);
        assert_eq!(run.click(answer, "app.Main", MAIN), left);
    }
}

#[test]
fn returning_to_a_dialog_does_not_open_it() {
    let (outer, inner) = (over("dialog=A.show:1", &["Inner", "Rest"]), over("dialog=B.show:1", &["Return"]));
    let mut run = Run::new(MAIN);
    run.click("Open", "app.Main", &outer);
    run.click("Inner", "app.Main", &inner);
    assert_eq!(run.click("Return", "app.Main", &outer), ["Rest"]);
}

#[test]
fn dialogs_from_one_line_differ_by_their_titles() {
    let dialog =
        |title| format!("{MAIN}\nFrame @dialog=Ui.ask:1\n Text \"{title}\"\n Button #button1 \"OK\" clickable");
    let mut run = Run::new(&dialog("Save 1 note?"));
    assert!(run.click("OK", "app.Main", &dialog("Save 2 note?")).is_empty());
    assert_eq!(run.click("OK", "app.Main", &dialog("Delete?")), ["OK"]);
}

#[test]
fn rows_that_show_nothing_new_end_their_list_until_the_next_round() {
    let list: String = ('A'..='J').map(|row| format!("\n Text #row \"{row}\" clickable")).collect();
    let list = format!("List list{list}");
    let mut run = Run::new(&list);
    // The first row finds a page, which earns the list two more tries.
    let left = ["A", "B", "C", "D", "E", "F"].map(|row| {
        run.click(row, "app.Detail", "Text");
        run.click("", "app.Main", &list).len()
    });
    assert_eq!(left, [9, 8, 7, 6, 5, 0]);
    run.ledger.begin_round();
    assert_eq!(run.click("", "app.Main", &list).len(), 10);
}

#[test]
fn a_pickers_changing_header_makes_no_new_events() {
    let picker = |day: &str| {
        format!(
            "{MAIN}\nFrame @dialog=Ui.pick:1\n Text #date \"{day}\" clickable\n Day \"1\" clickable\n Day \"2\" clickable"
        )
    };
    let mut run = Run::new(&picker("Sunday"));
    assert_eq!(run.click("1", "app.Main", &picker("Monday")), ["Monday", "2"]);
}

#[test]
fn equal_rows_count_apart_but_their_buttons_once() {
    let list =
        format!("List list{}", "\n Row clickable\n  Text \"Photo\"\n  Button #star \"Star\" clickable".repeat(2));
    let mut run = Run::new(&list);
    run.click("Photo", "app.Main", &list);
    assert_eq!(run.click("Star", "app.Main", &list), ["Photo"]);
}

#[test]
fn an_overlay_and_up_do_not_begin_anew_with_the_page_or_its_title() {
    let page = |title: &str| {
        format!("Frame\n ImageButton \"{title}\" clickable\nBar @overlay\n Button #copy \"Copy\" clickable")
    };
    let mut run = Run::new(&page("Roses"));
    assert_eq!(run.click("Roses", "app.Main", &page("Ferns")), ["Copy"]);
    assert_eq!(run.click("Copy", "app.Second", &page("Ferns")), ["Ferns"]);
}

#[test]
fn closing_a_dialog_does_not_open_the_new_rows_beneath_it() {
    let picker = |rows: &[&str]| over("dialog=Picker", rows);
    let mut run = Run::new(&picker(&["Old"]));
    run.click("Old", "app.Main", &format!("{}\nFrame @dialog=Rename\n Button \"Rename\" clickable", picker(&["Old"])));
    assert_eq!(run.click("Rename", "app.Main", &picker(&["Old", "New"])), ["New"]);
}

#[test]
fn scrolled_text_is_no_title() {
    let about = |text: &str| format!("Frame @dialog\n Web scroll-down\n  Text \"{text}\"\n Button \"OK\" clickable");
    let mut run = Run::new(&about("Credits"));
    assert!(!run.click("OK", "app.Main", &about("Licence")).contains(&"OK".to_owned()));
}
