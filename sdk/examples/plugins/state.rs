//! A state abstraction that ignores texts: screens of one page with the same ids are one state.

use std::collections::BTreeSet;

use seedwalk_sdk::{Context, NoOptions, Plugin, Result, Screen, StateAbstraction, stable_hash};

pub struct SameIds;

impl Plugin for SameIds {
    const NAME: &str = "same-ids";
    const ABOUT: &str = "Tells states apart by their page and their widgets' ids";
    type Options = NoOptions;

    fn new(_: NoOptions, _: &Context) -> Result<Self> {
        Ok(Self)
    }
}

/// The page's id, and the ids of the nodes that no dialog covers.
fn ids(screen: &Screen) -> BTreeSet<&str> {
    let nodes = screen.nodes()[screen.front()].iter().map(|node| node.id.as_str());
    nodes.chain(screen.page().map(|page| page.id.as_str())).collect()
}

impl StateAbstraction for SameIds {
    fn classify(&mut self, screen: &Screen) -> Result<u64> {
        Ok(stable_hash(ids(screen)))
    }

    fn similarity(&mut self, a: &Screen, b: &Screen) -> Result<f64> {
        let (a, b) = (ids(a), ids(b));
        Ok(if a == b { 1.0 } else { a.intersection(&b).count() as f64 / a.union(&b).count() as f64 })
    }
}

#[cfg(test)]
mod tests {
    use seedwalk_sdk::testing::screen;

    use super::*;

    #[test]
    fn a_new_id_makes_a_new_state_and_a_new_text_does_not() -> Result<()> {
        let one = screen("app.Main", r#"TextView #count "1""#);
        let two = screen("app.Main", r#"TextView #count "2""#);
        let more = screen("app.Main", "TextView #count\n Button #undo");
        assert_eq!(SameIds.classify(&one)?, SameIds.classify(&two)?);
        assert_ne!(SameIds.classify(&one)?, SameIds.classify(&more)?);
        assert_eq!(SameIds.similarity(&one, &more)?, 2.0 / 3.0);
        Ok(())
    }
}
