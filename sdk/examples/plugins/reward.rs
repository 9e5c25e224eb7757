//! A reward for steps that run new code.

use seedwalk_sdk::{Context, Model, Plugin, Result, Reward, Score, Transition};

seedwalk_sdk::options! {
    pub struct Options {
        /// What every step costs.
        #[schemars(range(min = 0.0))]
        cost: f64 = 0.5,
    }
}

pub struct NewCode(Options);

impl Plugin for NewCode {
    const NAME: &str = "new-code";
    const ABOUT: &str = "Pays for each method that runs for the first time";
    type Options = Options;

    fn new(options: Options, _: &Context) -> Result<Self> {
        Ok(Self(options))
    }
}

impl Reward for NewCode {
    /// The journal keeps each term under its name.
    fn score(&mut self, transition: &Transition<'_>, _: &Model) -> Result<Score> {
        let methods = transition.step.effects.methods.len() as f64;
        Ok(Score::default().with("methods", methods).with("cost", -self.0.cost))
    }
}

#[cfg(test)]
mod tests {
    use seedwalk_sdk::{
        Effects, Event,
        testing::{Walk, screen},
    };

    use super::*;

    #[test]
    fn a_step_earns_its_new_methods_less_its_cost() -> Result<()> {
        let mut reward = NewCode::new(Options::default(), &Context::default())?;
        let mut walk = Walk::new(screen("app.Main", r#"Button "Help" clickable"#));
        let effects = Effects { methods: vec![4, 7], ..Effects::default() };
        walk.step_with(walk.action(Event::Click, "Help"), screen("app.Help", "TextView"), effects);
        assert_eq!(reward.score(&walk.transition(), &walk.model)?.total(), 1.5);
        Ok(())
    }
}
