//! The page. It has no script, and loads nothing.

use std::io;

use indexmap::{IndexMap, IndexSet};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use plotters::style::RGBColor;

use super::{
    caveats, chart,
    tables::{self, Table},
};
use crate::{Results, Slot, analysis::Cell, measure::Measure, plan::Plan};

type Cells = IndexMap<String, Cell>;

pub fn page(plan: &Plan, results: &Results) -> io::Result<String> {
    let title = Vec::from_iter(plan.profiles.keys().map(String::as_str)).join(" · ");
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (title) }
                p.muted { "Compared by Seedwalk. Apps: " (plan.apps.len()) ". Seeds: " (plan.seeds) ". A run: " (results.budget) "." }
                (warnings(results))
                @if results.counted > 0 {
                    section { (table(tables::overall(results))) }
                    section {
                        (table(tables::by_app(results)))
                        @for line in tables::legend(results) { p.muted { (line) } }
                    }
                }
                @for (name, cells) in &results.apps { (app(name, cells, results.coverage)?) }
                (provenance(plan))
            }
        }
    };
    Ok(page.into_string())
}

fn warnings(results: &Results) -> Markup {
    html! {
        @if caveats(results).next().is_some() || !results.failures.is_empty() {
            section.warning {
                @for caveat in caveats(results) { p { strong { (caveat) } } }
                @for failure in &results.failures {
                    p {
                        a href=(failure.log) { (failure.run) }
                        " failed" @if failure.retried { " and was made again" } ": " (failure.reason)
                    }
                }
            }
        }
    }
}

fn table(Table { header, labels, rows }: Table) -> Markup {
    html! {
        div.scrolls { table {
            tr { @for (index, title) in header.iter().enumerate() { th.figure[index >= labels] { (title) } } }
            @for row in rows {
                tr { @for (index, text) in row.iter().enumerate() { td.figure[index >= labels] { (text) } } }
            }
        } }
    }
}

fn app(name: &str, cells: &Cells, coverage: Measure) -> io::Result<Markup> {
    Ok(html! {
        section id=(name) {
            h2 { (name) }
            p {
                @for (index, profile) in cells.keys().enumerate() {
                    @let RGBColor(red, green, blue) = chart::colour(index);
                    span.key style=(format!("border-color: rgb({red} {green} {blue})")) { (profile) }
                }
                span.muted { "Lines are means; bands go from the worst run to the best." }
            }
            div.charts {
                @for axis in &chart::AXES {
                    div role="img" aria-label=(format!("{} by {}", coverage.title(), axis.title)) {
                        (PreEscaped(chart::curves(&Vec::from_iter(cells.values()), coverage, axis)?))
                    }
                }
            }
            (table(tables::details(cells)))
            (findings(name, cells))
            p.muted {
                "Reports by seed. "
                @for (profile, cell) in cells {
                    (profile) ": "
                    @for &seed in &cell.seeds { a href=(report(Slot { app: name, profile, seed })) { (seed) } " " }
                }
            }
        }
    })
}

/// Which profile confirmed which finding, how often and how soon.
fn findings(app: &str, cells: &Cells) -> Markup {
    let ids: IndexSet<&String> = cells.values().flat_map(|cell| cell.findings.keys()).collect();
    let described = ids.into_iter().filter_map(|id| cells.values().find_map(|cell| cell.findings.get(id)?.first()));
    let described = Vec::from_iter(described.map(|(_, found)| found));
    html! {
        @if !described.is_empty() {
            div.scrolls { table {
                tr { th { "Confirmed finding" } @for profile in cells.keys() { th.figure { (profile) } } }
                @for found in described {
                    tr {
                        td.text { (found.detector) " " code { (found.id) } " " (found.message)
                            @if let Some(frame) = &found.frame { br; code.muted { (frame) } } }
                        @for (profile, cell) in cells {
                            @let sightings = cell.findings.get(&found.id).map_or(&[][..], Vec::as_slice);
                            td.figure {
                                (sightings.len()) " of " (cell.runs.len()) " runs"
                                @if let Some((seed, first)) = sightings.iter().min_by_key(|(_, found)| found.step) {
                                    br;
                                    a href=(report(Slot { app, profile, seed: *seed })) { "first at step " (first.step) }
                                }
                            }
                        }
                    }
                }
            } }
        }
    }
}

fn report(slot: Slot<'_>) -> String {
    slot.folder() + "/report.html"
}

fn provenance(plan: &Plan) -> Markup {
    html! {
        section {
            h2 { "What was compared" }
            div.scrolls { table {
                tr { th { "Input" } th { "SHA-256" } }
                tr { td { "Seedwalk " (plan.version) } td { code { (plan.binary_sha256) } } }
                @for (name, hash) in &plan.apps { tr { td { (name) } td { code { (hash) } } } }
                @for (name, profile) in &plan.profiles {
                    tr { td { a href=(format!("profiles/{name}.toml")) { (name) } } td { code { (profile.sha256) } } }
                    @for (plugin, hash) in &profile.libraries {
                        tr { td { (name) ": " (plugin) } td { code { (hash) } } }
                    }
                }
            } }
            p { "Data: " a href="runs.csv" { "runs.csv" } ", " a href="results.json" { "results.json" } }
        }
    }
}
