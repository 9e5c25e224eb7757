//! The results for people: in the terminal and as a page.

mod chart;
mod page;
mod tables;

use comfy_table::{CellAlignment, presets};
pub use page::page;
use tables::Table;

use crate::Results;

/// The results as lines for a terminal.
pub fn lines(results: &Results) -> Vec<String> {
    let mut blocks = Vec::new();
    if results.counted > 0 {
        blocks.extend([tables::by_app(results), tables::overall(results)].map(aligned));
        blocks.push(tables::legend(results).to_vec());
    }
    let mut remarks = Vec::from_iter(caveats(results));
    for failure in &results.failures {
        let retried = if failure.retried { " and was made again" } else { "" };
        remarks.push(format!("{} failed{retried}: {}", failure.run, failure.reason));
    }
    blocks.extend((!remarks.is_empty()).then_some(remarks));
    blocks.join(&String::new())
}

fn aligned(Table { header, labels, rows }: Table) -> Vec<String> {
    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING).set_header(header).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        column.set_cell_alignment(if index < labels { CellAlignment::Left } else { CellAlignment::Right });
    }
    table.lines().map(|line| line.trim_end().to_owned()).collect()
}

/// What a reader must know before trusting the figures.
fn caveats(results: &Results) -> impl Iterator<Item = String> {
    let Results { planned, ended, counted, unconfirmed, .. } = *results;
    let failed = results.failures.iter().filter(|failure| !failure.retried).count();
    let unfinished = (counted < planned).then(|| {
        format!(
            "Unfinished: {ended} of {planned} runs have ended, and {counted} count, the same number for each profile."
        )
    });
    let failures = (failed > 0)
        .then(|| format!("{failed} of {ended} runs failed. Each counts as far as it got; --retry makes them again."));
    let unchecked = (unconfirmed > 0)
        .then(|| format!("Findings that were not replayed, and so do not count: {unconfirmed}. See confirm.seconds."));
    unfinished.into_iter().chain(failures).chain(unchecked)
}
