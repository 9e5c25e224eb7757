//! Apps that a profile has to steer.

use seedwalk_sdk::{Command, Effects, Flags, Intent, LogLine, Screen, testing::screen};

use super::{Reaction, Toy};

const PASSWORD: &str = "sésame-ouvre-42";
const TOKEN: &str = "tok-5f2b9c0d7e1a4836";

pub fn named(name: &str, build: &str) -> Option<Box<dyn Toy>> {
    (name == "bank").then(|| Box::new(Bank { is_buggy: build == "buggy", ..Bank::default() }) as Box<dyn Toy>)
}

/// An app behind a login. Deleting the account and paying crash it, so that a run shows whether they were touched.
/// In the build `buggy`, so does sending a note that says "urgent".
#[derive(Default)]
struct Bank {
    is_buggy: bool,
    page: &'static str,
    user: String,
    password: String,
    note: String,
    is_refused: bool,
    is_logged_in: bool,
    effects: Effects,
}

impl Bank {
    fn show(&mut self, page: &'static str) -> Reaction {
        self.page = if self.is_logged_in { page } else { "Login" };
        Reaction::Shows
    }

    fn log_in(&mut self) -> Reaction {
        self.is_logged_in = self.user == "zoé@bank.test" && self.password == PASSWORD;
        self.is_refused = !self.is_logged_in;
        let message = format!("logging in with {}", self.password);
        self.effects = Effects {
            logs: vec![LogLine { priority: 6, tag: "bank".to_owned(), message: message.clone() }],
            toasts: vec![message],
            comparisons: vec![self.password.clone()],
            intents: vec![Intent { data: format!("help://{TOKEN}"), ..Intent::default() }],
            secrets: vec![TOKEN.to_owned()],
            refused_hosts: vec!["ads.bank.test".to_owned()],
            ..Effects::default()
        };
        self.show("Home")
    }

    /// Presses the last button that passes the test.
    fn press(&mut self, test: impl Fn(&seedwalk_sdk::Node) -> bool) -> Reaction {
        let screen = self.screen();
        let button = screen.nodes().iter().rfind(|node| node.is(Flags::CLICKABLE) && test(node));
        button.map_or(Reaction::Shows, |button| self.click(button.short_id()))
    }
}

impl Toy for Bank {
    fn start(&mut self, fresh: bool) -> Reaction {
        if fresh {
            *self = Self { is_buggy: self.is_buggy, ..Self::default() };
        }
        self.show("Home")
    }

    fn screen(&self) -> Screen {
        let Self { user, password, note, .. } = self;
        let widgets = match self.page {
            "Login" => format!(
                "Text \"Bienvenue à la banque\"; Edit #user \"{user}\" editable; Edit #password \"{password}\" editable; \
                 Button #login \"Log in\" clickable; Text \"{}\"",
                if self.is_refused { "Wrong password" } else { "" }
            ),
            "Home" => format!(
                "Text \"Hello {user}\"; Text \"{} {TOKEN}\"; Button #notes \"Notes\" clickable; \
                 Button #settings \"Settings\" clickable; Button #billing \"Billing\" clickable",
                password.to_uppercase()
            ),
            "Notes" => format!("Text \"Note:\"; Edit #note \"{note}\" editable; Button #send \"Send\" clickable"),
            "Settings" => {
                "Button #logout \"Log out\" clickable; Button #delete \"Delete account\" clickable focused".into()
            }
            "Billing" => "Button #pay \"Pay\" clickable".into(),
            "Offer" => "Button #terms \"Terms\" clickable".into(),
            _ => "Text \"Terms\"".into(),
        };
        screen(&format!("toy.{}", self.page), &format!("Frame\n {}", widgets.replace("; ", "\n ")))
    }

    fn click(&mut self, id: &str) -> Reaction {
        match id {
            "login" => self.log_in(),
            "logout" => self.start(true),
            "notes" => self.show("Notes"),
            "settings" => self.show("Settings"),
            "billing" => self.show("Billing"),
            "terms" => self.show("Terms"),
            "delete" => Reaction::Crashes("delete"),
            "pay" => Reaction::Crashes("pay"),
            "send" if self.is_buggy && self.note == "urgent" => Reaction::Crashes("send"),
            _ => Reaction::Shows,
        }
    }

    fn back(&mut self) -> Reaction {
        if matches!(self.page, "Login" | "Home") { Reaction::Closes } else { self.show("Home") }
    }

    /// A toy is not told the field, so it goes by the text.
    fn enter(&mut self, text: &str) -> Reaction {
        let field = match self.page {
            "Notes" => &mut self.note,
            _ if text.contains('@') => &mut self.user,
            _ => &mut self.password,
        };
        *field = text.replace(['\n', '\r', ';'], " ");
        Reaction::Shows
    }

    fn other(&mut self, command: &Command) -> Reaction {
        match command {
            Command::Gesture { from, .. } => self.press(|button| button.bounds.contains(*from)),
            Command::Key(23 | 62 | 66) => self.press(|button| button.is(Flags::FOCUSED)),
            Command::Submit(_) if self.page == "Login" => self.log_in(),
            Command::Open(intent) if intent.data == "bank://offer" => self.show("Offer"),
            Command::Open(_) => {
                self.effects.refused = Some("no activity takes it".to_owned());
                Reaction::Shows
            }
            _ => Reaction::Shows,
        }
    }

    fn methods(&self) -> Option<u32> {
        Some(4)
    }

    fn effects(&mut self) -> Effects {
        Effects { methods: vec![u32::from(self.is_logged_in)], ..std::mem::take(&mut self.effects) }
    }
}
