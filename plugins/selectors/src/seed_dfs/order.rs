//! The order in which a screen's unexecuted events run.

use seedwalk_ledger::{EventId, Role, is_scroll, role};
use seedwalk_sdk::{Event, Offer, PageKind, Shard, Situation, stable_hash};

/// The first round takes the seed's events and then the topmost, and each later even round has a random order. An odd
/// round reverses the one before, so that any two events of a page run in both orders. A shard takes its own first.
pub struct Order {
    pub round: u32,
    pub seed: u64,
    pub exits_last: bool,
    pub shard: Shard,
}

/// Events that take the others away wait for them.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Plain,
    Scroll,
    Submit,
    Destroy,
    Leave,
}

impl Order {
    /// The lowest rank goes first. `has_run` tells whether the event ran in any round.
    pub fn rank(&self, situation: &Situation<'_>, offer: &Offer, event: EventId, has_run: bool) -> impl Ord + use<> {
        let backwards = self.round % 2 == 1;
        let role = if self.exits_last { role(situation.screen, offer) } else { Role::Other };
        let is_form = || situation.offers.iter().any(|offer| offer.event() == Event::Type);
        let in_dialog = situation.screen.page().is_some_and(|page| page.kind == PageKind::Dialog);
        let stage = match role {
            Role::Leaves => Stage::Leave,
            Role::Destroys if !backwards || is_form() => Stage::Destroy,
            Role::Commits if is_form() || in_dialog => Stage::Submit,
            _ if is_scroll(offer.event()) => Stage::Scroll,
            _ => Stage::Plain,
        };
        let bounds = offer.node().map(|node| situation.screen.nodes()[node].bounds);
        let (top, left) = bounds.map_or((i32::MAX, 0), |bounds| (bounds.top, bounds.left));
        let lot = match self.round / 2 {
            0 => i32::from(!offer.is_seeded()),
            pair => stable_hash((self.seed, pair, event)) as i32,
        };
        let place = [i32::from(role == Role::Destroys), lot, top, left];
        let foreign = !self.shard.owns((situation.screen.page().map(|page| &page.id), offer.key()));
        (stage, self.round > 0 && has_run, foreign, if backwards { place.map(|part| !part) } else { place })
    }
}
