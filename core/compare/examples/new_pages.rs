//! An outside reward to compare with `curiosity`. It needs only the SDK.

use std::collections::BTreeMap;

use seedwalk_sdk::{Context, Library, Model, NoOptions, Plugin, Result, Reward, Score, Text, Transition, serde_json};

#[derive(Default)]
struct NewPages {
    arrivals: BTreeMap<Text, u32>,
}

impl Plugin for NewPages {
    const NAME: &str = "new-pages";
    const ABOUT: &str = "Pays for arriving on a page, and less each time";
    type Options = NoOptions;

    fn new(_: NoOptions, _: &Context) -> Result<Self> {
        Ok(Self::default())
    }

    fn save(&self) -> Result<serde_json::Value> {
        Ok(serde_json::to_value(&self.arrivals)?)
    }

    fn load(&mut self, saved: serde_json::Value) -> Result<()> {
        self.arrivals = serde_json::from_value(saved)?;
        Ok(())
    }
}

impl Reward for NewPages {
    fn score(&mut self, transition: &Transition<'_>, _: &Model) -> Result<Score> {
        let Some(page) = transition.after.page().filter(|&page| Some(page) != transition.before.page()) else {
            return Ok(Score::default().with("idle", -0.1));
        };
        let arrivals = self.arrivals.entry(page.id.clone()).or_default();
        *arrivals += 1;
        Ok(Score::default().with("arrival", 1.0 / f64::from(*arrivals)))
    }
}

seedwalk_sdk::export!(Library::new().reward::<NewPages>());
