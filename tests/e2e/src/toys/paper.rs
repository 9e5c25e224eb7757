//! An app small enough to work out a whole run on paper.

use seedwalk_sdk::{Event, Page, Screen, SeedEvent, SeedGraph, SeedPage, SeedWidget, testing::screen};

use super::{Reaction, Toy};

#[derive(PartialEq)]
pub enum Paper {
    Home,
    Menu,
    Second,
}

const HOME: &str = "Frame\n Button #more \"More\" clickable\n Button #next \"Next\" clickable";
const MENU: &str = "List @options-menu\n Text #sort \"Sort\" clickable\n Text #help \"Help\" clickable";

impl Toy for Paper {
    fn start(&mut self, _: bool) -> Reaction {
        self.click("")
    }

    fn screen(&self) -> Screen {
        match self {
            Self::Home => screen("toy.Home", HOME),
            Self::Menu => screen("toy.Home", &format!("{HOME}\n{MENU}")),
            Self::Second => screen("toy.Second", "Frame\n Button #stay \"Stay\" clickable"),
        }
    }

    fn click(&mut self, id: &str) -> Reaction {
        *self = match id {
            "more" => Self::Menu,
            "next" | "stay" => Self::Second,
            _ => Self::Home,
        };
        Reaction::Shows
    }

    fn back(&mut self) -> Reaction {
        if *self == Self::Home { Reaction::Closes } else { self.click("") }
    }

    /// The seed knows only the lower of Home's two buttons.
    fn seed(&self) -> SeedGraph {
        let widget = SeedWidget { id: "app:id/next".to_owned(), ..SeedWidget::default() };
        let events = vec![SeedEvent { event: Event::Click, widget, handler: String::new() }];
        SeedGraph {
            pages: vec![SeedPage { events, ..SeedPage::new(Page::activity("toy.Home")) }],
            ..SeedGraph::default()
        }
    }
}
