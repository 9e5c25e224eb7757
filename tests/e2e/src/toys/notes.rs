//! An app whose pages and crash depend on data: sharing a note crashes once it has been pinned.

use seedwalk_sdk::{Screen, testing::screen};

use super::{Reaction, Toy};

#[derive(Default)]
pub struct Notes {
    /// `fixed` has no crash, and `cut` has no Share button.
    build: String,
    activity: String,
    draft: String,
    note: Option<String>,
    pinned: bool,
}

impl Notes {
    pub fn new(build: &str) -> Self {
        Self { build: build.to_owned(), ..Self::default() }
    }
}

impl Toy for Notes {
    fn start(&mut self, fresh: bool) -> Reaction {
        if fresh {
            *self = Self::new(&self.build);
        }
        self.open("toy.List")
    }

    fn screen(&self) -> Screen {
        let buttons = match (self.activity.as_str(), &self.note) {
            ("toy.List", None) => "add about",
            ("toy.List", Some(_)) => "add about note",
            ("toy.Editor", _) => "save cancel",
            ("toy.Note", _) if self.build == "cut" => "pin",
            ("toy.Note", _) => "share pin",
            _ => "",
        };
        let field = if self.activity == "toy.Editor" {
            format!("\n EditText #text \"{}\" editable", self.draft)
        } else {
            String::new()
        };
        let buttons: String = buttons.split_whitespace().map(|id| format!("\n Button #{id} clickable")).collect();
        screen(&self.activity, &format!("Frame{field}{buttons}"))
    }

    fn click(&mut self, id: &str) -> Reaction {
        match id {
            "add" => return self.open("toy.Editor"),
            "about" => return self.open("toy.About"),
            "note" => return self.open("toy.Note"),
            "cancel" => return self.back(),
            "save" if !self.draft.is_empty() => {
                self.note = Some(self.draft.clone());
                return self.back();
            }
            "pin" => self.pinned = true,
            "share" if self.pinned && self.build != "fixed" => return Reaction::Crashes("share"),
            _ => {}
        }
        Reaction::Shows
    }

    fn back(&mut self) -> Reaction {
        if self.activity == "toy.List" { Reaction::Closes } else { self.open("toy.List") }
    }

    fn enter(&mut self, text: &str) -> Reaction {
        self.draft = text.replace('\n', " ");
        Reaction::Shows
    }

    fn open(&mut self, activity: &str) -> Reaction {
        (self.activity, self.draft) = (activity.to_owned(), String::new());
        Reaction::Shows
    }
}
