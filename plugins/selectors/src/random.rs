//! The baseline that knows the widgets and nothing else.

use rand::{rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use seedwalk_sdk::{Choice, Context, NoOptions, Plugin, Result, Selector, Situation};

/// The `random` selector.
pub struct Random {
    memory: Xoshiro256PlusPlus,
}

impl Plugin for Random {
    const NAME: &str = "random";
    const ABOUT: &str = "A uniform choice among the screen's actions";
    type Options = NoOptions;

    fn new(_: NoOptions, context: &Context) -> Result<Self> {
        Ok(Self { memory: context.rng(Self::NAME) })
    }

    remembers!();
}

impl Selector for Random {
    fn select(&mut self, situation: &Situation<'_>) -> Result<Choice> {
        Ok(situation.offers.choose(&mut self.memory).map_or(Choice::Done, |offer| situation.take(offer)))
    }
}

#[cfg(test)]
mod tests {
    use seedwalk_sdk::testing::{Walk, screen};

    use super::*;
    use crate::simulation::{create, shares};

    #[test]
    fn every_offer_is_equally_likely() {
        let walk = Walk::new(screen("app.Main", "Frame\n Button \"A\" clickable long-clickable\n EditText editable"));
        let shares = shares(&mut create::<Random>(), &walk, |action| action.event().name());
        assert_eq!(shares, [("back", 25), ("click", 25), ("long-click", 25), ("type", 25)]);
    }
}
