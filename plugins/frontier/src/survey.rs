//! Turning a screen into a view.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use seedwalk_inputs::Kind;
use seedwalk_ledger::{Name, is_transient, names, scope};
use seedwalk_sdk::{
    Action, Context, Event, Flags, Offer, PageKind, Screen, ScreenId, SeedGraph, SeedPage, Shard, letters, offers,
    stable_hash,
};

use crate::{
    atlas::{Atlas, Lot, MoveId, Sighting},
    sort::{Manner, Manners, Sort},
    view::{Setting, View},
};

/// Every page has these moves. They are only made if the engine offers them.
const SYSTEM_EVENTS: [Event; 3] = [Event::Rotate, Event::Background, Event::ProcessDeath];

const SHORT_LIST: usize = 5;

/// How many screens' surveys are kept.
const KEPT: usize = 8192;

/// How many fruitless tries halve the worth of a family's other members: rows and nameless widgets, other widgets, and
/// the items of a menu.
const ROW_PATIENCE: f32 = 1.3;
const WIDGET_PATIENCE: f32 = 4.0;
const MENU_PATIENCE: f32 = 10.0;

/// A screen's moves, with what it takes to make them.
#[derive(Default)]
pub struct Survey {
    /// Its setting is not filled in, since that depends on the way here.
    pub view: View,
    pub page: usize,
    /// One for each of the view's moves.
    pub offers: Vec<Offer>,
    pub fields: Vec<Field>,
}

pub struct Field {
    pub id: MoveId,
    pub node: usize,
    pub kind: Kind,
    pub is_blank: bool,
}

impl Survey {
    pub fn offer(&self, id: MoveId) -> Option<&Offer> {
        self.view.moves.iter().position(|&other| other == id).map(|index| &self.offers[index])
    }

    /// The move that an action on this screen made.
    pub fn made_by(&self, action: &Action) -> Option<MoveId> {
        let key = action.key();
        self.offers.iter().position(|offer| offer.key() == key).map(|index| self.view.moves[index])
    }
}

pub struct Surveyor {
    pub graph: SeedGraph,
    seed: u64,
    shard: Shard,
    kept: FxHashMap<ScreenId, Arc<Survey>>,
}

impl Surveyor {
    pub fn new(context: &Context) -> Self {
        Self { graph: context.graph.clone(), seed: context.seed, shard: context.shard, kept: FxHashMap::default() }
    }

    /// Adds the screen's new moves to the atlas. Surveying a screen again changes nothing.
    pub fn survey(&mut self, screen: &Screen, atlas: &mut Atlas) -> Arc<Survey> {
        if let Some(survey) = self.kept.get(&screen.id()) {
            return survey.clone();
        }
        if self.kept.len() == KEPT {
            self.forget();
        }
        let survey = Arc::new(self.look_at(screen, atlas).unwrap_or_default());
        self.kept.insert(screen.id(), survey.clone());
        survey
    }

    /// Drops the surveys, whose moves belong to one atlas.
    pub fn forget(&mut self) {
        self.kept.clear();
    }

    /// What chance and the shard say of the move of this name.
    pub fn lot(&self, name: u64) -> Lot {
        let draw = f32::from(stable_hash((self.seed, self.shard.number(), name)) as u8) / 255.0 - 0.5;
        // Among shards, ownership decides between equal moves.
        let spread = if self.shard.count() == 1 { 0.2 } else { 0.04 };
        Lot { luck: 1.0 + spread * draw, is_foreign: !self.shard.owns(name) }
    }

    fn look_at(&self, screen: &Screen, atlas: &mut Atlas) -> Option<Survey> {
        let page = atlas.page(&screen.page()?.id);
        atlas.pages[page].seen = true;
        let seed_pages = self.graph.pages_on(screen);
        let offers = offers(screen, &seed_pages, &SYSTEM_EVENTS);
        let names = names(screen, &offers);
        let scope = stable_hash((scope(screen), screen.windows().len()));
        let shape = hash_set(scope, names.iter().filter(|name| !name.partial).map(|name| name.family));
        let looks = hash_set(shape, screen.front().map(|node| screen.widget_kind(node).0));
        let is_form = offers.iter().any(|offer| offer.event() == Event::Type);

        let (mut moves, mut fields) = (Vec::with_capacity(offers.len()), Vec::new());
        for (offer, name) in offers.iter().zip(names) {
            let (sighting, known) = (self.sighting(screen, offer, &name, page, shape), atlas.moves.len());
            let id = atlas.sight(&sighting);
            if atlas.moves.len() > known {
                let first =
                    command(screen, offer, &sighting).map(|command| *atlas.commands.entry(command).or_insert(id));
                atlas[id].twin = first.filter(|&first| first != id);
                atlas[id].manners = manners(screen, offer, sighting.sort, is_form);
                atlas[id].promise = self.promise(screen, offer, &seed_pages).map(|page| atlas.page(page));
            }
            if let Some(node) = offer.node().filter(|_| sighting.sort == Sort::Field) {
                let is_blank = screen.nodes()[node].text.is_empty();
                fields.push(Field { id, node, kind: Kind::of(screen, node), is_blank });
            }
            moves.push(id);
        }
        let blanks = fields.iter().filter(|field| field.is_blank).count() as u32;
        let (signature, is_transient, setting) = (stable_hash(&moves), is_transient(screen), Setting::default());
        let view = View { scope, shape, looks, signature, moves, blanks, is_form, is_transient, setting };
        Some(Survey { view, page, offers, fields })
    }

    fn sighting(&self, screen: &Screen, offer: &Offer, name: &Name, page: usize, shape: u64) -> Sighting {
        let is = |flags: Flags| offer.node().is_some_and(|node| screen.nodes()[node].is(flags));
        let (family, partial, repeats) = (name.family, name.partial, name.repeats || is(Flags::WEB));
        let (sort, label) = (Sort::of(screen, offer, repeats), label(screen, offer));
        let name = match sort {
            Sort::Back => shape,
            // One button may be Save now and Open later.
            Sort::Commit | Sort::Destroy => stable_hash((name.event, &label)),
            _ => name.event,
        };
        let patience = match is_menu(screen) {
            _ if repeats || label.is_empty() => ROW_PATIENCE,
            true => MENU_PATIENCE,
            false => WIDGET_PATIENCE,
        };
        let mut lot = self.lot(name);
        // A short list in a dialog often scrolls by a few pixels only.
        let is_short = || offer.node().is_some_and(|list| screen.children(list).count() <= SHORT_LIST);
        if sort == Sort::ScrollOn && is(Flags::LIST) && is_transient(screen) && is_short() {
            lot.luck *= 0.3;
        }
        Sighting { name, family, page, sort, repeats, partial, lot, patience }
    }

    /// The page that the seed expects the offer to open.
    fn promise(&self, screen: &Screen, offer: &Offer, pages: &[&SeedPage]) -> Option<&str> {
        let node = offer.node().filter(|_| offer.is_seeded())?;
        let transitions = self.graph.transitions.iter().filter(|transition| transition.cause.event == offer.event());
        let mut own =
            transitions.filter(|transition| pages.iter().any(|seed| seed.page.id == transition.from.as_str()));
        own.find(|transition| transition.cause.nodes(screen).any(|other| other == node)).map(|found| found.to.as_str())
    }
}

/// A hash in which the parts' order and repetition do not count.
fn hash_set(base: u64, parts: impl Iterator<Item = u64>) -> u64 {
    let mut parts: Vec<u64> = parts.collect();
    parts.sort_unstable();
    parts.dedup();
    stable_hash((base, parts))
}

fn label(screen: &Screen, offer: &Offer) -> String {
    offer.node().map(|node| letters(screen.label(node))).unwrap_or_default()
}

fn is_menu(screen: &Screen) -> bool {
    screen.page().is_some_and(|page| page.kind == PageKind::Menu)
}

/// A name for a tap that holds across pages, since menus, tabs and toolbars often serve several.
fn command(screen: &Screen, offer: &Offer, sighting: &Sighting) -> Option<u64> {
    let node = offer.node().filter(|_| offer.event() == Event::Click)?;
    let is_fixture =
        !is_transient(screen) && !screen.nodes()[node].id.is_empty() && matches!(sighting.sort, Sort::Tap | Sort::Use);
    let place = is_fixture.then(|| (&screen.facts().activity, offer.key()));
    (is_fixture || is_menu(screen)).then(|| stable_hash((label(screen, offer), place)))
}

fn manners(screen: &Screen, offer: &Offer, sort: Sort, is_form: bool) -> Manners {
    let is_click = offer.event() == Event::Click;
    let takes_text = sort == Sort::Field || (is_form && sort.submits());
    let is_password = offer.node().is_some_and(|node| screen.nodes()[node].is(Flags::PASSWORD));
    let is_search = !is_click && takes_text && offer.node().is_some_and(|node| Kind::of(screen, node) == Kind::Search);
    let is_row = matches!(sort, Sort::Row | Sort::HoldRow) && !is_transient(screen);
    let is_touch =
        offer.node().is_some() && !matches!(sort, Sort::ScrollOn | Sort::ScrollBack | Sort::Hold | Sort::Dial);
    Manners::default()
        .with(Manner::Filled, is_form && matches!(sort, Sort::Tap | Sort::Use | Sort::Back))
        .with(Manner::Blank, is_form && sort.submits() && (is_click || is_search))
        .with(Manner::Odd, takes_text && !is_password)
        .with(Manner::Echo, is_search || (takes_text && is_click))
        .with(Manner::Swipe, is_row && is_click)
        .with(Manner::Drag, is_row && is_click)
        .with(Manner::Double, is_click)
        .with(Manner::Hurried, is_click)
        .with(Manner::Rotated, is_touch || sort == Sort::Back)
        .with(Manner::Revived, is_touch || sort == Sort::Back)
}
