//! A selector that takes whichever of the screen's actions has been tried least.

use seedwalk_sdk::{
    Choice, Context, NoOptions, Plugin, Result, Selector, Situation,
    rand::{Rng, rngs::Xoshiro256PlusPlus},
};

pub struct LeastTried(Xoshiro256PlusPlus);

impl Plugin for LeastTried {
    const NAME: &str = "least-tried";
    const ABOUT: &str = "Takes the action that has run least often in this state";
    type Options = NoOptions;

    /// With randomness from the context, the same seed repeats a run.
    fn new(_: NoOptions, context: &Context) -> Result<Self> {
        Ok(Self(context.rng(Self::NAME)))
    }
}

impl Selector for LeastTried {
    fn select(&mut self, situation: &Situation<'_>) -> Result<Choice> {
        let here = situation.here();
        let least = situation.offers.iter().min_by_key(|offer| (here.runs(offer.key()), self.0.next_u32()));
        Ok(least.map_or(Choice::Done, |offer| situation.take(offer)))
    }
}

#[cfg(test)]
mod tests {
    use seedwalk_sdk::{
        Action, Event,
        testing::{Walk, screen},
    };

    use super::*;

    #[test]
    fn it_takes_the_one_action_that_is_left() -> Result<()> {
        let main = screen("app.Main", "Frame\n Button #save clickable\n Button #help clickable");
        let mut walk = Walk::new(main.clone());
        walk.step(walk.action(Event::Click, "save"), main.clone());
        walk.step(Action::Back, main);
        let choice = LeastTried::new(NoOptions {}, &Context::default())?.select(&walk.situation())?;
        assert_eq!(choice, Choice::Act(walk.action(Event::Click, "help")));
        Ok(())
    }
}
