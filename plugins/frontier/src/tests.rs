//! The selector on made-up apps, without an engine.

use std::collections::BTreeSet;

use seedwalk_sdk::{
    Action, Choice, Context, Effects, Ending, Handle, Plugin, Screen, Selector, Situation,
    testing::{Walk, screen},
};

use crate::{Frontier, FrontierOptions};

/// Answers a choice with the next screen, or with `None` if it is lost.
trait App: FnMut(&Choice) -> Option<Screen> {}
impl<F: FnMut(&Choice) -> Option<Screen>> App for F {}

struct Run {
    selector: Frontier,
    walk: Walk,
    previous: Ending,
}

impl Run {
    fn new(first: Screen) -> Self {
        let mut run = Self { selector: create(), walk: Walk::new(first), previous: Ending::Completed };
        run.selector.observe(&run.walk.transition(), &run.walk.model).unwrap();
        run
    }

    fn choose(&mut self, app: &mut impl App) -> Choice {
        let choice = self.selector.select(&Situation { previous: self.previous, ..self.walk.situation() }).unwrap();
        let after = app(&choice);
        self.previous = if after.is_some() { Ending::Completed } else { Ending::Lost };
        if let (Choice::Act(action), Some(after)) = (&choice, after) {
            self.walk.step_with(action.clone(), after, Effects::default());
            self.selector.observe(&self.walk.transition(), &self.walk.model).unwrap();
        }
        choice
    }
}

fn create() -> Frontier {
    Frontier::new(FrontierOptions::default(), &Context::default()).unwrap()
}

fn label(choice: &Choice) -> &str {
    match choice {
        Choice::Act(action) => action.widget().map_or("", |widget| &widget.text),
        _ => "",
    }
}

/// A form whose Save adds a row with a new label, for ever.
fn endless_list() -> (Screen, impl App) {
    let show = |count: u32| {
        let name: String = count.to_string().bytes().map(|digit| char::from(digit + 49)).collect();
        let rows = format!("List list\n  Text #row \"{name}\" clickable");
        screen("app.Main", &format!("Frame\n EditText #name editable\n Button #save \"Save\" clickable\n {rows}"))
    };
    let mut count = 0;
    let app = move |choice: &Choice| {
        count += u32::from(label(choice) == "Save");
        Some(show(count))
    };
    (show(0), app)
}

#[test]
fn a_loaded_selector_goes_on_as_the_saved_one() {
    let choices = |reloads: bool| {
        let (first, mut app) = endless_list();
        let mut run = Run::new(first);
        let choose = |_| {
            if reloads {
                let saved = run.selector.save().unwrap().to_string();
                run.selector = create();
                run.selector.load(saved.parse().unwrap()).unwrap();
            }
            run.choose(&mut app)
        };
        (0..150).map(choose).collect::<Vec<_>>()
    };
    assert_eq!(choices(true), choices(false));
}

#[test]
fn endless_labels_do_not_grow_the_atlas() {
    let (first, mut app) = endless_list();
    let mut run = Run::new(first);
    let saves = (0..3000).filter(|_| label(&run.choose(&mut app)) == "Save").count();
    assert!(saves > 200, "{saves}");
    assert!(run.selector.memory.atlas.moves.len() < 150);
}

#[test]
fn it_gives_up_only_when_every_choice_is_lost() {
    let mut run = Run::new(endless_list().0);
    let choices: Vec<Choice> = (0..200).map(|_| run.choose(&mut |_: &Choice| None)).collect();
    let done = choices.iter().position(|choice| *choice == Choice::Done).unwrap();
    assert!(choices[..done].contains(&Choice::Act(Action::Restart)));
}

#[test]
fn a_change_of_language_is_undone() {
    let show = |words: [&str; 2]| {
        screen("app.Main", &format!("Frame\n Button {:?} clickable\n Button {:?} clickable", words[0], words[1]))
    };
    let (mut run, mut is_english) = (Run::new(show(["Language", "Help"])), true);
    let mut app = |choice: &Choice| {
        is_english =
            matches!(choice, Choice::Act(Action::Restore { .. })) || (is_english && label(choice) != "Language");
        Some(show(if is_english { ["Language", "Help"] } else { ["Sprache", "Hilfe"] }))
    };
    let choices: Vec<Choice> = (0..20).map(|_| run.choose(&mut app)).collect();
    let change = choices.iter().position(|choice| label(choice) == "Language").unwrap();
    assert_eq!(choices[change - 1], Choice::Save(Handle(0)));
    assert!(choices[change..].contains(&Choice::Act(Action::Restore { handle: Handle(0) })));
}

#[test]
fn earlier_data_is_brought_back_for_moves_that_the_present_data_hides() {
    let commands = ["Copy", "Move", "Tag", "Share", "Print", "Crop"];
    let home = |has_photo: bool| {
        let photo = if has_photo { "\n Button #photo \"Photo\" clickable" } else { "" };
        screen("app.Home", &format!("Frame\n Button #help \"Help\" clickable{photo}"))
    };
    let buttons: String = commands.iter().map(|name| format!("\n Button #{name} {name:?} clickable")).collect();
    let details = screen("app.Details", &format!("Frame{buttons}"));
    let tried = |recall: bool| {
        let (mut run, mut has_photo) = (Run::new(home(true)), true);
        run.selector.options.recall = recall;
        // Any command uses the photo up.
        let mut app = |choice: &Choice| {
            has_photo |= matches!(choice, Choice::Act(Action::Restore { .. } | Action::Reinstall));
            has_photo &= !commands.contains(&label(choice));
            Some(if label(choice) == "Photo" { details.clone() } else { home(has_photo) })
        };
        let labels: BTreeSet<String> = (0..200).map(|_| label(&run.choose(&mut app)).to_owned()).collect();
        commands.iter().filter(|&&name| labels.contains(name)).count()
    };
    assert!(tried(true) > tried(false), "{} and {}", tried(true), tried(false));
}
