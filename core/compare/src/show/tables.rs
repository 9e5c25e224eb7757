//! The tables, as text that the terminal and the page both lay out.

use indexmap::IndexMap;

use crate::{
    Results,
    analysis::{Cell, Overall, Reach},
    measure::Measure,
    statistics::{Contrast, Pooled, Spread},
};

const NONE: &str = "–";

pub struct Table {
    pub header: Vec<&'static str>,
    /// How many columns at the left hold names and not figures.
    pub labels: usize,
    pub rows: Vec<Vec<String>>,
}

/// A row for each app and profile.
pub fn by_app(results: &Results) -> Table {
    let coverage = results.coverage;
    let others = Vec::from_iter([Measure::Pages, Measure::Transitions].into_iter().filter(|&other| other != coverage));
    let mut header = vec!["App", "Profile", "Runs", coverage.title(), "Ratio", "A12", "p"];
    header.extend(others.iter().map(|measure| measure.title()).chain(["Findings", "Reach", "Time"]));
    let mut rows = Vec::new();
    for (app, cells) in &results.apps {
        for (profile, cell) in cells {
            let failed = if cell.failed > 0 { format!(" ({} failed)", cell.failed) } else { String::new() };
            let figure = &cell.measures[&coverage];
            let mut row = vec![app.clone(), profile.clone(), format!("{}{failed}", cell.runs.len())];
            row.push(spread(figure.spread));
            row.extend(contrast(figure.contrast));
            row.extend(others.iter().map(|measure| format!("{:.1}", cell.measures[measure].spread.mean)));
            row.push(cell.findings.len().to_string());
            row.extend(reach(cell.reach));
            rows.push(row);
        }
    }
    Table { header, labels: 2, rows }
}

/// A row for each profile.
pub fn overall(results: &Results) -> Table {
    let measures = [Measure::Pages, Measure::Transitions].into_iter().filter(|&other| other != results.coverage);
    let mut header = vec!["All apps", results.coverage.title(), "95% interval", "p"];
    header.extend(measures.clone().map(Measure::title).chain(["Findings", "Reach", "Time"]));
    let row = |(name, profile): (&String, &Overall)| {
        let ratio = |measure: Measure| match profile.ratios.get(&measure) {
            _ if *name == results.baseline => "baseline".to_owned(),
            Some(&Pooled { ratio, apps, .. }) if apps < results.apps.len() => {
                format!("{ratio:.2}× (on {apps} of {})", results.apps.len())
            }
            pooled => or_none(pooled.map(|pooled| format!("{:.2}×", pooled.ratio))),
        };
        let pooled = profile.ratios.get(&results.coverage);
        let interval = pooled.and_then(|pooled| pooled.interval).map(|(low, high)| format!("{low:.2} to {high:.2}"));
        let p = pooled.and_then(|pooled| pooled.p).map(p_value);
        let mut row = vec![name.clone(), ratio(results.coverage), or_none(interval), or_none(p)];
        row.extend(measures.clone().map(ratio).chain([findings(profile)]).chain(reach(profile.reach)));
        row
    };
    let rows = results.profiles.iter().map(row).collect();
    Table { header, labels: 1, rows }
}

/// Every measure on one app.
pub fn details(cells: &IndexMap<String, Cell>) -> Table {
    let mut rows = Vec::new();
    for measure in Measure::ALL {
        for (index, (profile, cell)) in cells.iter().enumerate() {
            let Some(figure) = cell.measures.get(&measure) else { continue };
            let title = if index == 0 { measure.title() } else { "" };
            let range = format!("{} to {}", figure.spread.least, figure.spread.most);
            let row = [title.to_owned(), profile.clone(), spread(figure.spread), range];
            rows.push(row.into_iter().chain(contrast(figure.contrast)).collect());
        }
    }
    Table { header: vec!["In a run", "Profile", "Mean", "Range", "Ratio", "A12", "p"], labels: 2, rows }
}

pub fn legend(results: &Results) -> [String; 3] {
    let Results { baseline, budget, .. } = results;
    let coverage = results.coverage.title().to_lowercase();
    [
        format!(
            "Means ± standard deviation at {budget}. Ratios are to {baseline}; over all apps, their geometric mean."
        ),
        format!("A12: the chance that a run beats one of {baseline}. Findings: distinct confirmed ones of all runs."),
        format!(
            "Reach, Time: the median steps and seconds to {baseline}'s final {coverage} (and the share of its time)."
        ),
    ]
}

fn findings(profile: &Overall) -> String {
    let total: usize = profile.findings.values().sum();
    let parts = Vec::from_iter(profile.findings.iter().map(|(detector, count)| format!("{count} {detector}")));
    if parts.len() > 1 { format!("{total} ({})", parts.join(", ")) } else { total.to_string() }
}

fn spread(Spread { mean, deviation, .. }: Spread) -> String {
    let digits = usize::from(mean < 100.0);
    let deviation = deviation.map(|deviation| format!(" ± {deviation:.digits$}"));
    format!("{mean:.digits$}{}", deviation.unwrap_or_default())
}

fn contrast(contrast: Option<Contrast>) -> [String; 3] {
    let Some(Contrast { ratio, a12, p }) = contrast else { return Default::default() };
    [or_none(ratio.map(|ratio| format!("{ratio:.2}×"))), format!("{a12:.2}"), p_value(p)]
}

fn reach(reach: Option<Reach>) -> [String; 2] {
    let Some(Reach { steps, seconds, time_share }) = reach else { return Default::default() };
    let steps = steps.map_or("never".to_owned(), |steps| format!("{steps:.0}"));
    let time = seconds.zip(time_share).map(|(seconds, share)| format!("{seconds:.1} s ({:.0}%)", share * 100.0));
    [steps, or_none(time)]
}

fn p_value(p: f64) -> String {
    if p < 0.001 { "<0.001".to_owned() } else { format!("{p:.3}") }
}

fn or_none(figure: Option<String>) -> String {
    figure.unwrap_or_else(|| NONE.to_owned())
}
