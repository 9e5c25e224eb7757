//! A seed for a team that knows its app's map, and writes it into the profile.

use std::path::Path;

use seedwalk_sdk::{
    Context, Event, Page, Plugin, Result, Seed, SeedEvent, SeedGraph, SeedPage, SeedTransition, SeedWidget,
};

seedwalk_sdk::options! {
    pub struct Link {
        /// The class of the activity that shows the widget.
        from: String = String::new(),
        /// The widget's id.
        tap: String = String::new(),
        /// The class of the activity that it opens.
        to: String = String::new(),
    }
}

seedwalk_sdk::options! {
    pub struct Options {
        /// The taps that lead from one activity to another.
        links: Vec<Link> = Vec::new(),
    }
}

pub struct KnownLinks(Options);

impl Plugin for KnownLinks {
    const NAME: &str = "known-links";
    const ABOUT: &str = "Predicts the links that the profile lists";
    type Options = Options;

    fn new(options: Options, _: &Context) -> Result<Self> {
        Ok(Self(options))
    }
}

impl Seed for KnownLinks {
    fn analyze(&mut self, _app: &Path) -> Result<SeedGraph> {
        let mut graph = SeedGraph::default();
        for Link { from, tap, to } in &self.0.links {
            let widget = SeedWidget { id: tap.clone(), ..SeedWidget::default() };
            let cause = SeedEvent { event: Event::Click, widget, handler: String::new() };
            // `Page` makes the ids, so that they are the ones that a device's screens get.
            let [from, to] = [from, to].map(|class| Page::activity(class));
            entry(&mut graph, &from).events.push(cause.clone());
            entry(&mut graph, &to);
            graph.transitions.push(SeedTransition { from: from.id.to_string(), to: to.id.to_string(), cause });
        }
        Ok(graph)
    }
}

/// The graph's entry for a page, which is added if it is new.
fn entry<'a>(graph: &'a mut SeedGraph, page: &Page) -> &'a mut SeedPage {
    let index = graph.pages.iter().position(|seed| seed.page.id == page.id).unwrap_or_else(|| {
        graph.pages.push(SeedPage::new(page.clone()));
        graph.pages.len() - 1
    });
    &mut graph.pages[index]
}

#[cfg(test)]
mod tests {
    use seedwalk_sdk::testing::{Walk, screen};

    use super::*;

    #[test]
    fn selectors_learn_which_button_leads_on() -> Result<()> {
        let links = vec![Link { from: "app.Main".into(), tap: "help".into(), to: "app.Help".into() }];
        let graph = KnownLinks::new(Options { links }, &Context::default())?.analyze(Path::new("app.apk"))?;
        let walk = Walk::seeded(screen("app.Main", "Frame\n Button #ok clickable\n Button #help clickable"), graph);
        let seeded = walk.situation().offers.iter().filter(|offer| offer.is_seeded());
        assert_eq!(seeded.map(|offer| offer.node()).collect::<Vec<_>>(), [Some(2)]);
        Ok(())
    }
}
