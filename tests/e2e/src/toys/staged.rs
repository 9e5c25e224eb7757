//! Apps that give up their pages only to the right entries.

use seedwalk_sdk::{Action, Command, Door, DoorKind, Effects, Screen, testing::screen};

use super::{Reaction, Toy};

pub fn named(name: &str, build: &str) -> Option<Box<dyn Toy>> {
    (name == "library").then(|| Box::new(Library { is_measured: build != "unmeasured", ..Library::default() }) as _)
}

const SHORTEST_TITLE: usize = 24;
const PASSWORD: &str = "xyzzy plugh";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Page {
    #[default]
    Home,
    /// It wants a long title, and an author from the next page.
    Form,
    Authors,
    /// Only a saved book has one.
    Details,
    /// It compares its field with the password.
    Vault,
    Treasure,
    /// Only a notification opens it, which a saved book posts.
    Reminder,
    Settings,
    /// Only wiping the app leaves it.
    Locked,
}

#[derive(Default)]
struct Library {
    is_measured: bool,
    page: Page,
    title: String,
    error: String,
    /// The text of the field on the authors' page or the vault's.
    entry: String,
    authors: u32,
    books: Vec<String>,
    is_locked: bool,
    effects: Effects,
}

impl Library {
    fn show(&mut self, page: Page) -> Reaction {
        self.page = if self.is_locked { Page::Locked } else { page };
        self.entry.clear();
        Reaction::Shows
    }

    fn save_book(&mut self) -> Reaction {
        self.error.clear();
        if self.title.len() < SHORTEST_TITLE {
            self.error = format!("Use at least {SHORTEST_TITLE} characters");
        } else if self.authors == 0 {
            self.effects.toasts.push("An author is required".to_owned());
        } else {
            self.books.push(self.title.clone());
            let door = Door { kind: DoorKind::Notification, name: "due".to_owned() };
            self.effects.doors.push(Action::Enter { door });
            return self.show(Page::Home);
        }
        Reaction::Shows
    }
}

impl Toy for Library {
    fn start(&mut self, fresh: bool) -> Reaction {
        if fresh {
            *self = Self { is_measured: self.is_measured, ..Self::default() };
        }
        self.show(Page::Home)
    }

    fn screen(&self) -> Screen {
        let button = |id: &str, label: &str| format!("\n Button #{id} \"{label}\" clickable");
        let field = |id: &str, text: &str| format!("\n EditText #{id} \"{}\" editable", text.replace('\n', " "));
        let content = match self.page {
            Page::Home => {
                let rows = self.books.iter().take(3).map(|title| format!("\n  Text #book {title:?} clickable"));
                let buttons = [button("new", "New book"), button("vault", "Vault"), button("settings", "Settings")];
                format!("{}\n List list{}", buttons.concat(), rows.collect::<String>())
            }
            Page::Form => field("title", &self.title) + &button("authors", "Authors") + &button("save", "Save"),
            Page::Authors => field("name", &self.entry) + &button("add", "Add") + &button("done", "Done"),
            Page::Details => button("print", "Print"),
            Page::Vault => field("word", &self.entry) + &button("unlock", "Unlock"),
            Page::Settings => button("lock", "Lock"),
            Page::Treasure | Page::Reminder | Page::Locked => String::new(),
        };
        let mut capture = screen(&format!("toy.{:?}", self.page), &format!("Frame{content}")).to_capture();
        if self.page == Page::Form {
            capture.nodes[1].error = self.error.as_str().into();
        }
        Screen::new(capture)
    }

    fn click(&mut self, id: &str) -> Reaction {
        match id {
            "new" => {
                (self.title, self.error, self.authors) = Default::default();
                self.show(Page::Form)
            }
            "authors" => self.show(Page::Authors),
            "add" => {
                self.authors += u32::from(!self.entry.is_empty());
                self.show(Page::Authors)
            }
            "done" => self.show(Page::Form),
            "save" => self.save_book(),
            "book" => self.show(Page::Details),
            "print" => Reaction::Crashes("print"),
            "vault" => self.show(Page::Vault),
            "unlock" if self.entry == PASSWORD => self.show(Page::Treasure),
            "unlock" => {
                self.effects.comparisons.push(PASSWORD.to_owned());
                Reaction::Shows
            }
            "settings" => self.show(Page::Settings),
            _ => {
                self.is_locked = true;
                self.show(Page::Locked)
            }
        }
    }

    fn back(&mut self) -> Reaction {
        match self.page {
            Page::Home => Reaction::Closes,
            Page::Authors => self.show(Page::Form),
            _ => self.show(Page::Home),
        }
    }

    fn enter(&mut self, text: &str) -> Reaction {
        text.clone_into(if self.page == Page::Form { &mut self.title } else { &mut self.entry });
        Reaction::Shows
    }

    fn other(&mut self, command: &Command) -> Reaction {
        match command {
            Command::Enter(_) if self.books.is_empty() => {
                self.effects.refused = Some("no such notification".to_owned())
            }
            Command::Enter(_) => return self.show(Page::Reminder),
            _ => {}
        }
        Reaction::Shows
    }

    /// Each page has a method.
    fn methods(&self) -> Option<u32> {
        self.is_measured.then_some(Page::Locked as u32 + 1)
    }

    fn effects(&mut self) -> Effects {
        let methods = self.is_measured.then_some(self.page as u32).into_iter().collect();
        Effects { methods, ..std::mem::take(&mut self.effects) }
    }
}
