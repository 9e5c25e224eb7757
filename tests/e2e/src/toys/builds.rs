//! An app with several builds: a shop whose aisles each lead to a shelf, where buying may crash.
//!
//! |Build|Aisles|Crashes on the shelves|
//! |-|-|-|
//! |`old`|0 to 5|1, 2 and 3|
//! |`new`|All but 2|3 and 5|

use seedwalk_sdk::{Event, Page, Screen, SeedEvent, SeedGraph, SeedPage, SeedTransition, SeedWidget, testing::screen};

use super::{Reaction, Toy};

const METHODS: [&str; 6] = ["buy0", "buy1", "buy2", "buy3", "buy4", "buy5"];

pub fn named(name: &str, build: &str) -> Option<Box<dyn Toy>> {
    let (aisles, broken): (&[usize], &[usize]) = match (name, build) {
        ("shop", "old") => (&[0, 1, 2, 3, 4, 5], &[1, 2, 3]),
        ("shop", "new") => (&[0, 1, 3, 4, 5], &[3, 5]),
        _ => return None,
    };
    Some(Box::new(Shop { aisles, broken, place: Place::Home }))
}

#[derive(Clone, Copy)]
enum Place {
    Home,
    Aisle(usize),
    Shelf(usize),
}

impl Place {
    fn activity(self) -> String {
        match self {
            Self::Home => "toy.Home".to_owned(),
            Self::Aisle(number) => format!("toy.Aisle{number}"),
            Self::Shelf(number) => format!("toy.Shelf{number}"),
        }
    }

    fn page(self) -> Page {
        Page::activity(&self.activity())
    }
}

struct Shop {
    aisles: &'static [usize],
    broken: &'static [usize],
    place: Place,
}

impl Shop {
    fn go(&mut self, place: Place) -> Reaction {
        self.place = place;
        Reaction::Shows
    }
}

impl Toy for Shop {
    fn start(&mut self, _: bool) -> Reaction {
        self.go(Place::Home)
    }

    fn screen(&self) -> Screen {
        let ids: Vec<String> = match self.place {
            Place::Home => self.aisles.iter().map(|number| format!("aisle{number}")).collect(),
            Place::Aisle(_) => ["red", "green", "blue", "shelf"].map(Into::into).into(),
            Place::Shelf(_) => ["look", "buy"].map(Into::into).into(),
        };
        let buttons: String = ids.iter().map(|id| format!("\n Button #{id} clickable")).collect();
        screen(&self.place.activity(), &format!("Frame{buttons}"))
    }

    fn click(&mut self, id: &str) -> Reaction {
        match (self.place, id) {
            (Place::Home, _) => self.go(id.trim_start_matches("aisle").parse().map_or(Place::Home, Place::Aisle)),
            (Place::Aisle(number), "shelf") => self.go(Place::Shelf(number)),
            (Place::Shelf(number), "buy") if self.broken.contains(&number) => Reaction::Crashes(METHODS[number]),
            _ => Reaction::Shows,
        }
    }

    fn back(&mut self) -> Reaction {
        match self.place {
            Place::Home => Reaction::Closes,
            Place::Aisle(_) => self.go(Place::Home),
            Place::Shelf(number) => self.go(Place::Aisle(number)),
        }
    }

    /// A shelf's code differs with whether it crashes.
    fn seed(&self) -> SeedGraph {
        let page = |place: Place| {
            let broken = matches!(place, Place::Shelf(number) if self.broken.contains(&number));
            SeedPage { digest: broken.to_string(), ..SeedPage::new(place.page()) }
        };
        let transition = |(from, to): (Place, Place)| SeedTransition {
            from: from.page().id.to_string(),
            to: to.page().id.to_string(),
            cause: SeedEvent { event: Event::Click, widget: SeedWidget::default(), handler: String::new() },
        };
        let ways = |&number| [(Place::Home, Place::Aisle(number)), (Place::Aisle(number), Place::Shelf(number))];
        let ways = || self.aisles.iter().flat_map(ways);
        SeedGraph {
            pages: ways().map(|(_, to)| to).chain([Place::Home]).map(page).collect(),
            transitions: ways().map(transition).collect(),
            ..SeedGraph::default()
        }
    }
}
