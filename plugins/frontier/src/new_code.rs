//! A reward for code that had not run before.

use seedwalk_sdk::{Context, Model, Needs, Plugin, Result, Reward, Score, Transition};

seedwalk_sdk::options! {
    /// Options of [`NewCode`].
    pub struct NewCodeOptions {
        /// Whether new branches count besides new methods.
        branches: bool = true,
    }
}

/// The `new-code` reward. Its terms grow with the logarithm of their counts, since one new page runs hundreds of methods.
pub struct NewCode(NewCodeOptions);

impl Plugin for NewCode {
    const NAME: &str = "new-code";
    const ABOUT: &str = "Rewards methods and branches of the app that run for the first time";
    type Options = NewCodeOptions;

    fn new(options: NewCodeOptions, _: &Context) -> Result<Self> {
        Ok(Self(options))
    }

    fn needs(&self) -> Needs {
        Needs { branches: self.0.branches, ..Needs::default() }
    }
}

impl Reward for NewCode {
    fn score(&mut self, transition: &Transition<'_>, _: &Model) -> Result<Score> {
        let effects = &transition.step.effects;
        let terms = [("methods", effects.methods.len(), 0.4), ("branches", effects.branches.len(), 0.1)];
        let earned = terms.into_iter().filter(|&(_, count, _)| count > 0);
        Ok(earned
            .fold(Score::default(), |score, (name, count, weight)| score.with(name, weight * (count as f64).ln_1p())))
    }
}
