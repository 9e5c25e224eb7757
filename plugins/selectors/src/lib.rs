//! The built-in selectors. `docs/method.md` defines them.

/// Implements `save` and `load` for a plugin that keeps all it has learnt in the field `memory`.
macro_rules! remembers {
    () => {
        fn save(&self) -> seedwalk_sdk::Result<seedwalk_sdk::serde_json::Value> {
            Ok(seedwalk_sdk::serde_json::to_value(&self.memory)?)
        }

        fn load(&mut self, saved: seedwalk_sdk::serde_json::Value) -> seedwalk_sdk::Result<()> {
            self.memory = seedwalk_sdk::serde_json::from_value(saved)?;
            Ok(())
        }
    };
}

mod controls;
mod dfs;
mod epsilon_greedy;
mod external;
mod guided_monkey;
mod monkey;
mod place;
mod random;
mod seed_dfs;
#[cfg(test)]
mod simulation;

pub use dfs::Dfs;
pub use epsilon_greedy::{EpsilonGreedy, EpsilonGreedyOptions};
pub use external::{External, ExternalOptions};
pub use guided_monkey::{GuidedMonkey, GuidedMonkeyOptions};
pub use monkey::{Monkey, MonkeyOptions};
pub use random::Random;
pub use seed_dfs::{SeedDfs, SeedDfsOptions};
use seedwalk_sdk::Library;

/// This crate's plugins.
pub fn plugins() -> Library {
    Library::new()
        .selector::<SeedDfs>()
        .selector::<EpsilonGreedy>()
        .selector::<Dfs>()
        .selector::<Random>()
        .selector::<Monkey>()
        .selector::<GuidedMonkey>()
        .selector::<External>()
}
