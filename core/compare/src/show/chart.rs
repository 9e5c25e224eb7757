//! Coverage curves as SVG.

use std::io;

use plotters::prelude::*;
use seedwalk_sdk::Progress;

use crate::{
    analysis::Cell,
    measure::{Measure, Measured},
    statistics::Spread,
};

const SIZE: (u32, u32) = (560, 300);
const SAMPLES: u32 = 125;
/// After Okabe and Ito's colours, which colour-blind readers can tell apart. The grey is the baseline's.
const COLOURS: [RGBColor; 8] = [
    RGBColor(128, 136, 133),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(0, 114, 178),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(170, 160, 20),
];

pub fn colour(profile: usize) -> RGBColor {
    COLOURS[profile % COLOURS.len()]
}

pub struct Axis {
    pub title: &'static str,
    at: fn(&Progress) -> f64,
    end: fn(&Measured) -> f64,
}

pub const AXES: [Axis; 2] = [
    Axis { title: "Steps", at: |row| row.step as f64, end: |run| run.steps as f64 },
    Axis { title: "Seconds", at: |row| row.seconds, end: |run| run.seconds.explore },
];

impl Axis {
    /// Where the last of the runs ended.
    fn extent(&self, runs: &[Measured]) -> f64 {
        runs.iter().map(self.end).fold(0.0, f64::max)
    }

    /// The spread of the runs' coverage along the axis. A run that has ended keeps its last value.
    fn sample(&self, runs: &[Measured], coverage: Measure) -> Vec<(f64, Spread)> {
        let point = |index| {
            let x = self.extent(runs) * f64::from(index) / f64::from(SAMPLES);
            let value = |run: &Measured| {
                let passed = &run.curve[..run.curve.partition_point(|row| (self.at)(row) <= x)];
                passed.last().map_or(0.0, |row| coverage.at(row))
            };
            (x, Spread::of(&Vec::from_iter(runs.iter().map(value))))
        };
        (0..=SAMPLES).map(point).collect()
    }
}

/// Each profile's mean as a line, over a band from its worst run to its best.
pub fn curves(cells: &[&Cell], coverage: Measure, axis: &Axis) -> io::Result<String> {
    let mut svg = String::new();
    draw(&mut svg, cells, coverage, axis).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(svg)
}

fn draw(svg: &mut String, cells: &[&Cell], coverage: Measure, axis: &Axis) -> Result<(), Box<dyn std::error::Error>> {
    let right = cells.iter().map(|cell| axis.extent(&cell.runs)).fold(0.001, f64::max);
    let top = cells.iter().map(|cell| cell.measures[&coverage].spread.most).fold(1.0, f64::max) * 1.05;
    let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
    let mut chart = ChartBuilder::on(&area)
        .margin(6)
        .margin_right(20)
        .x_label_area_size(40)
        .y_label_area_size(62)
        .build_cartesian_2d(0.0..right, 0.0..top)?;
    let whole = |value: &f64| if value.fract() == 0.0 { value.to_string() } else { String::new() };
    let rounded = |value: &f64| ((value * 1e4).round() / 1e4).to_string();
    let grey = colour(0);
    (chart.configure_mesh().max_light_lines(0).bold_line_style(grey.mix(0.2)).axis_style(grey))
        .x_labels(7)
        .y_labels(7)
        .x_label_formatter(&rounded)
        .y_label_formatter(&whole)
        .label_style(("sans-serif", 15))
        .x_desc(axis.title)
        .y_desc(coverage.title())
        .draw()?;
    for (index, cell) in cells.iter().enumerate() {
        let points = axis.sample(&cell.runs, coverage);
        let edge = |part: fn(&Spread) -> f64| points.iter().map(move |(x, spread)| (*x, part(spread)));
        let band = edge(|spread| spread.most).chain(edge(|spread| spread.least).rev());
        chart.draw_series([Polygon::new(Vec::from_iter(band), colour(index).mix(0.16))])?;
        let mean = Vec::from_iter(edge(|spread| spread.mean));
        chart.draw_series([PathElement::new(mean, colour(index).stroke_width(2))])?;
    }
    Ok(area.present()?)
}
