//! `utg.js`, the UI transition graph that DroidBot's viewer and tools built on DroidBot read.
//!
//! The viewer pastes most fields into its page as HTML, so those are escaped here. It draws `label` on a canvas and only
//! searches `content`, so these two are plain.

use std::path::Path;

use seedwalk_sdk::{Action, Output, Report, Result, SeenPage, SeenTransition, stable_hash};
use serde_json::{Value, json};

use crate::{files, links, words};

crate::plain_plugin!(DroidBot, "droidbot", "Writes utg.js, the pages and transitions in DroidBot's format");

impl Output for DroidBot {
    fn write(&mut self, report: &Report, folder: &Path) -> Result<()> {
        let nodes: Vec<Value> = report.pages.iter().map(|seen| node(report, seen)).collect();
        let mut event_ids = 1..;
        let links = links::by_ends(report, |taken| taken.from != taken.to);
        let edges = links.iter().map(|(&(from, to), taken)| {
            edge(&report.pages[from], &report.pages[to], taken.iter().copied().zip(&mut event_ids).collect())
        });
        let edges: Vec<Value> = edges.collect();
        let main = report.pages.iter().find(|seen| seen.start).map_or("", |seen| &seen.page.activity);
        let utg = json!({
            "num_nodes": nodes.len(),
            "num_edges": edges.len(),
            "nodes": nodes,
            "edges": edges,
            "num_effective_events": links.values().map(Vec::len).sum::<usize>(),
            "num_reached_activities": report.activities.len(),
            "num_transitions": report.steps,
            "num_input_events": report.steps,
            "time_spent": report.seconds.explore,
            "test_date": "",
            "device_serial": html(&report.device),
            "device_model_number": "",
            "device_sdk_version": "",
            "app_sha256": "",
            "app_package": html(&report.app.package),
            "app_main_activity": html(main),
            "app_num_total_activities": report.app.activities.len(),
        });
        // Scripts that read DroidBot's file drop its first line and parse the rest as JSON.
        files::write(folder, "utg.js", format!("var utg = \n{utg:#}\n"))
    }
}

fn id(seen: &SeenPage) -> String {
    format!("{:016x}", stable_hash(seen.page.id.as_str()))
}

fn node(report: &Report, seen: &SeenPage) -> Value {
    let (page, package) = (&seen.page, report.app.package.as_str());
    let nodes = report.screens.get(seen.state.index()).map_or(&[][..], |screen| screen.nodes());
    let shown = nodes.iter().flat_map(|node| [node.id.as_str(), &node.text]).filter(|text| !text.is_empty());
    let content: Vec<&str> = [package, &page.activity, &page.id].into_iter().chain(shown).collect();
    let picture = seen.screenshot.as_deref().filter(|path| files::is_below(path));
    json!({
        "id": id(seen),
        "shape": if picture.is_some() { "image" } else { "box" },
        "image": picture.map_or(String::new(), files::url),
        "label": words::line(&page.name) + if seen.start { "\n<FIRST>" } else { "" },
        "package": html(package),
        "activity": html(&page.activity),
        "state_str": id(seen),
        "structure_str": id(seen),
        "title": table([("package", package), ("activity", &page.activity), ("page", &page.id)]),
        "content": content.join("\n"),
    })
}

fn edge(from: &SeenPage, to: &SeenPage, events: Vec<(&SeenTransition, u32)>) -> Value {
    let event = |(taken, number): &(&SeenTransition, u32)| {
        let (kind, text) = (event_type(&taken.action), html(&words::action(&taken.action)));
        json!({ "event_id": number, "event_type": kind, "event_str": text, "view_images": [] })
    };
    let numbers: Vec<String> = events.iter().map(|(_, number)| number.to_string()).collect();
    let actions = events.iter().map(|(taken, _)| words::action(&taken.action));
    json!({
        "id": format!("{}-->{}", id(from), id(to)),
        "from": id(from),
        "to": id(to),
        "label": numbers.join(", "),
        "title": table(numbers.iter().zip(actions)),
        "events": events.iter().map(event).collect::<Value>(),
    })
}

fn event_type(action: &Action) -> &'static str {
    match action {
        Action::Click { .. } | Action::DoubleClick { .. } | Action::ClickAndLeave { .. } => "touch",
        Action::LongClick { .. } => "long_touch",
        Action::Type { .. } => "set_text",
        Action::Scroll { .. } => "scroll",
        Action::Gesture { .. } => "swipe",
        Action::Back | Action::Menu | Action::Key { .. } | Action::Submit { .. } => "key",
        Action::Launch | Action::Restart | Action::Reinstall | Action::Open { .. } => "intent",
        Action::Resend { .. } | Action::Enter { .. } => "intent",
        _ => "manual",
    }
}

fn table(rows: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> String {
    let rows = rows.into_iter().map(|(key, value)| (html(key.as_ref()), html(value.as_ref())));
    let rows: String = rows.map(|(key, value)| format!("<tr><th>{key}</th><td>{value}</td></tr>\n")).collect();
    format!("<table class=\"table\">\n{rows}</table>")
}

fn html(text: &str) -> String {
    quick_xml::escape::escape(words::line(text)).into_owned()
}
