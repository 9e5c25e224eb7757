//! What the app's package promised and the run never reached, and why.

use std::collections::{HashMap, HashSet};

use seedwalk_sdk::{Action, Event, Flags, Page, Report, Screen, SeedEvent, SeedTransition, SeenTransition, Widget};
use serde::Serialize;

use super::titles;
use crate::words;

/// A page that was never reached.
#[derive(Serialize)]
pub struct Unreached {
    #[serde(flatten)]
    page: Page,
    #[serde(flatten)]
    reason: Reason,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Reason {
    cause: Cause,
    /// One sentence, or nothing if the cause says it all.
    note: String,
    /// The id of the page that should lead to it.
    from: Option<String>,
    /// The id of the finding that is in the way.
    finding: Option<String>,
}

/// Ordered by how much they tell. A page with several ways in is explained by the first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Cause {
    Finding,
    Blocked,
    Untried,
    Elsewhere,
    Hidden,
    Behind,
    Outside,
    Unknown,
}

/// The seed's pages and the manifest's activities that the run never showed.
pub fn pages(report: &Report) -> Vec<Unreached> {
    let run = Run::new(report);
    let promised = report.seed_graph.pages.iter().map(|seed| seed.page.clone());
    let declared = report.app.activities.iter().map(|class| Page::activity(class));
    let mut listed = HashSet::new();
    let missed = promised.chain(declared).filter(|page| !run.shown_by.contains_key(page.id.as_str()));
    let missed = missed.filter(|page| listed.insert(page.id.clone()));
    let mut pages: Vec<_> = missed.map(|page| Unreached { reason: run.reason(&page), page }).collect();
    pages.sort_by(|a, b| (a.reason.cause, &a.page.name).cmp(&(b.reason.cause, &b.page.name)));
    pages
}

/// A report, indexed by page id.
struct Run<'a> {
    report: &'a Report,
    names: HashMap<&'a str, String>,
    /// The run's pages on which a page of the seed was showing. An activity shows on each of its fragments' pages.
    shown_by: HashMap<String, Vec<&'a str>>,
    screens: HashMap<&'a str, Vec<&'a Screen>>,
    taken_from: HashMap<&'a str, Vec<&'a SeenTransition>>,
    promised_to: HashMap<&'a str, Vec<&'a SeedTransition>>,
}

fn group<'a, T>(items: impl Iterator<Item = (&'a str, T)>) -> HashMap<&'a str, Vec<T>> {
    let mut groups: HashMap<_, Vec<T>> = HashMap::new();
    items.for_each(|(key, item)| groups.entry(key).or_default().push(item));
    groups
}

impl<'a> Run<'a> {
    fn new(report: &'a Report) -> Self {
        let seed = &report.seed_graph;
        let promised = seed.pages.iter().map(|seed| (seed.page.id.as_str(), seed.page.name.to_string()));
        let seen = report.pages.iter().map(|seen| (seen.page.id.as_str(), titles::name(report, seen)));
        let screens = group(report.states.iter().map(|state| state.page.as_str()).zip(&report.screens));

        let resumed = report.activities.iter().map(|class| (Page::activity(class).id.to_string(), Vec::new()));
        let mut shown_by: HashMap<String, Vec<&str>> = resumed.collect();
        for seen in &report.pages {
            let Page { id, activity, kind, .. } = &seen.page;
            let mut showing = HashSet::from([id.clone()]);
            let first = report.screens.get(seen.state.index());
            showing.extend(first.into_iter().flat_map(|screen| seed.pages_on(screen)).map(|on| on.page.id.clone()));
            if !kind.is_transient() {
                let fragments = screens.get(id.as_str()).into_iter().flatten().flat_map(|screen| screen.fragments());
                showing.extend(fragments.map(|fragment| Page::fragment(activity, &fragment.class).id));
                showing.insert(Page::activity(activity).id);
            }
            showing.iter().for_each(|shown| shown_by.entry(shown.to_string()).or_default().push(id));
        }

        Self {
            report,
            names: promised.chain(seen).collect(),
            shown_by,
            screens,
            taken_from: group(report.transitions.iter().map(|taken| (taken.from.as_str(), taken))),
            promised_to: group(seed.transitions.iter().map(|promised| (promised.to.as_str(), promised))),
        }
    }

    fn reason(&self, page: &Page) -> Reason {
        let plain = |cause, note: String| Reason { cause, note, from: None, finding: None };
        let ways = self.promised_to.get(page.id.as_str()).into_iter().flatten().filter(|way| way.from != way.to);
        let entry = self.report.seed_graph.entries.iter().find(|entry| page.id == entry.page.as_str());
        let entry = entry.map(|entry| words::action(&Action::Open { intent: entry.intent.clone() }));
        let reasons = ways.map(|way| self.obstacle(way)).chain(entry.map(|note| plain(Cause::Outside, note)));
        reasons.min().unwrap_or_else(|| plain(Cause::Unknown, String::new()))
    }

    /// Why one predicted way did not get the run there.
    fn obstacle(&self, way: &SeedTransition) -> Reason {
        let Some(hosts) = self.shown_by.get(&way.from) else {
            let note = format!("It opens from {}.", self.name(&way.from));
            return Reason { cause: Cause::Behind, note, from: Some(way.from.clone()), finding: None };
        };
        let SeedEvent { event, widget, .. } = &way.cause;
        let from = hosts.first().copied().unwrap_or(&way.from);
        let named = words::widget(&widget.text, &widget.id, &widget.class);
        let what = match event {
            Event::Menu | Event::Back => format!("The {event} key on {}", self.name(from)),
            _ if widget.rows => format!("A row of {named} on {}", self.name(from)),
            _ if widget.text.is_empty() => format!("The widget {named} on {}", self.name(from)),
            _ => format!("{named} on {}", self.name(from)),
        };
        let reason = |cause, note, finding| Reason { cause, note, from: Some(from.to_owned()), finding };

        let screens = hosts.iter().flat_map(|host| self.screens.get(host)).flatten();
        let nodes: Vec<_> =
            screens.flat_map(|screen| way.cause.nodes(screen).map(move |node| (screen, node))).collect();
        let shown: HashSet<Widget> = nodes.iter().map(|&(screen, node)| screen.widget(node)).collect();
        if !nodes.is_empty() && nodes.iter().all(|&(screen, node)| screen.nodes()[node].is(Flags::BLOCKED)) {
            return reason(Cause::Blocked, format!("{what} should lead there."), None);
        }
        let is_meant = |w: &Widget| shown.iter().any(|s| s.kind == w.kind && (widget.rows || s.text == w.text));
        let follows = |action: &Action| action.event() == *event && action.widget().is_none_or(is_meant);

        let finding = self.report.findings.iter().filter(|finding| finding.screenshot.is_none()).find(|finding| {
            let last = finding.path.last().filter(|last| last.page.as_ref().is_some_and(|on| hosts.contains(&&**on)));
            last.is_some_and(|last| follows(&last.action))
        });
        let taken = hosts.iter().flat_map(|host| self.taken_from.get(host)).flatten().find(|t| follows(&t.action));
        match (finding, taken) {
            (Some(finding), _) => {
                let note = format!("{what} raised {}", words::line(&finding.alert.message));
                reason(Cause::Finding, note, Some(finding.id.clone()))
            }
            (_, Some(t)) if t.from == t.to => reason(Cause::Elsewhere, format!("{what} stayed on that page."), None),
            (_, Some(t)) => reason(Cause::Elsewhere, format!("{what} led to {}.", self.name(&t.to)), None),
            _ if *widget == Default::default() && !matches!(event, Event::Menu | Event::Back) => {
                reason(Cause::Unknown, format!("The code of {} opens it.", self.name(from)), None)
            }
            _ if shown.is_empty() && *widget != Default::default() => {
                reason(Cause::Hidden, format!("{what} should lead there."), None)
            }
            _ => reason(Cause::Untried, format!("{what} should lead there."), None),
        }
    }

    fn name(&self, id: &str) -> String {
        words::line(self.names.get(id).map_or(id, String::as_str))
    }
}
