//! `graph.dot`, the page graph for Graphviz.

use std::{
    collections::{BTreeMap, HashSet},
    path::Path,
};

use seedwalk_sdk::{Output, PageKind, Report, Result, SeenPage, SeenTransition};

use crate::{files, links, words};

/// An edge names at most this many of its actions.
const ACTIONS_SHOWN: usize = 3;
/// Graphviz refuses very long strings, and a long label spoils the drawing.
const LONGEST_LINE: usize = 120;

crate::plain_plugin!(Graphviz, "graphviz", "Writes graph.dot, the pages and transitions for Graphviz");

impl Output for Graphviz {
    fn write(&mut self, report: &Report, folder: &Path) -> Result<()> {
        let mut lines = vec![
            format!("digraph {} {{", label([report.app.package.as_str()])),
            "  graph [rankdir=LR, fontname=Helvetica, color=gray70]".to_owned(),
            "  node [fontname=Helvetica]".to_owned(),
            "  edge [fontname=Helvetica, fontsize=10]".to_owned(),
        ];
        let failing = report.findings.iter().filter(|finding| finding.verdict.fails());
        let faulty: HashSet<_> = failing.filter_map(|finding| links::page_of(report, finding)).collect();
        let mut activities: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for (index, seen) in report.pages.iter().enumerate() {
            activities.entry(&seen.page.activity).or_default().push(node(index, seen, faulty.contains(&seen.page.id)));
        }
        for (index, (activity, nodes)) in activities.iter().enumerate() {
            if let [node] = &nodes[..] {
                lines.push(format!("  {node}"));
            } else {
                lines.push(format!("  subgraph cluster_{index} {{\n    label={}", label([words::simple(activity)])));
                lines.extend(nodes.iter().map(|node| format!("    {node}")));
                lines.push("  }".to_owned());
            }
        }
        for ((from, to), taken) in links::by_ends(report, SeenTransition::is_forward) {
            let mut actions: Vec<_> =
                taken.iter().take(ACTIONS_SHOWN).map(|taken| words::action(&taken.action)).collect();
            actions.extend((taken.len() > ACTIONS_SHOWN).then(|| format!("and {} more", taken.len() - ACTIONS_SHOWN)));
            lines.push(format!("  p{from} -> p{to} [label={}]", label(actions.iter().map(String::as_str))));
        }
        files::write(folder, "graph.dot", lines.join("\n") + "\n}\n")
    }
}

fn node(index: usize, seen: &SeenPage, faulty: bool) -> String {
    let shape = match seen.page.kind {
        PageKind::Activity => "shape=box",
        PageKind::Fragment | PageKind::Destination => "shape=box, style=rounded",
        PageKind::Menu => "shape=note",
        PageKind::Dialog => "shape=ellipse",
    };
    let faulty = if faulty { ", color=red" } else { "" };
    let start = if seen.start { ", peripheries=2" } else { "" };
    format!("p{index} [label={}, {shape}{start}{faulty}]", label([seen.page.name.as_str()]))
}

/// Lines as one quoted string. In a label, Graphviz expands backslash escapes and HTML entities.
fn label<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let escaped = |line: &str| {
        let line: String = words::line(line).chars().take(LONGEST_LINE).collect();
        line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
    };
    format!("\"{}\"", lines.into_iter().map(escaped).collect::<Vec<_>>().join("\\n"))
}
