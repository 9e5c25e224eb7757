//! Small grey pictures, and their correlation.

use base64::{Engine, prelude::BASE64_STANDARD};
use seedwalk_sdk::{Result, Screenshot, anyhow::ensure};

/// The side of the squares that an [`Outline`] averages.
const BLOCK: usize = 5;

/// Independent sums, so that the compiler can use vector instructions on floats.
const LANES: usize = 8;

/// More than the rounding error of an outline's arithmetic, so that its bound always holds.
const ROUNDING: f64 = 1e-4;

/// A thumbnail's width and height.
#[derive(Clone, Copy)]
pub struct Size(pub usize, pub usize);

pub struct Thumbnail {
    pixels: Vec<u8>,
    sum: i64,
    /// The variance, times the square of the number of pixels.
    spread: i64,
    outline: Outline,
}

/// A thumbnail as a unit vector with mean 0, split into its projection onto blocks and the length of the rest.
struct Outline {
    blocks: Vec<[f32; LANES]>,
    rest: f64,
}

/// Makes the thumbnails of a series of screenshots, each of which is mostly like the one before.
#[derive(Default)]
pub struct Series {
    last: Option<(Screenshot, Vec<u8>)>,
}

impl Series {
    /// As [`Thumbnail::of`]. The size must always be the same.
    pub fn next(&mut self, screenshot: Option<&Screenshot>, size: Size) -> Thumbnail {
        let Some(screenshot) = screenshot else { return Thumbnail::of(None, size) };
        let last = self
            .last
            .take()
            .filter(|(last, _)| (last.width(), last.height()) == (screenshot.width(), screenshot.height()));
        let pixels = shrink(screenshot, size, last.as_ref());
        self.last = Some((screenshot.clone(), pixels.clone()));
        Thumbnail::new(pixels, size)
    }
}

impl Thumbnail {
    /// What OpenCV's `cvtColor` to grey and `resize` with `INTER_AREA` give. No screenshot is a blank one.
    pub fn of(screenshot: Option<&Screenshot>, size: Size) -> Self {
        Self::new(
            screenshot.map_or_else(|| vec![0; size.0 * size.1], |screenshot| shrink(screenshot, size, None)),
            size,
        )
    }

    pub fn encode(&self) -> String {
        BASE64_STANDARD.encode(&self.pixels)
    }

    pub fn decode(text: &str, size: Size) -> Result<Self> {
        let pixels = BASE64_STANDARD.decode(text)?;
        ensure!(pixels.len() == size.0 * size.1, "the saved thumbnails are not {}×{}", size.0, size.1);
        Ok(Self::new(pixels, size))
    }

    fn new(pixels: Vec<u8>, size: Size) -> Self {
        let sum: i64 = pixels.iter().map(|&pixel| i64::from(pixel)).sum();
        let spread = pixels.len() as i64 * dot(&pixels, &pixels) - sum * sum;
        Self { outline: Outline::new(&pixels, size, sum, spread), pixels, sum, spread }
    }

    /// OpenCV's `TM_CCOEFF_NORMED`, clamped to 0..1. It is undefined for a blank picture, which matches only another.
    pub fn correlation(&self, other: &Self) -> f64 {
        if self.spread == 0 || other.spread == 0 {
            return f64::from(self.spread == other.spread);
        }
        let covariance = self.pixels.len() as i64 * dot(&self.pixels, &other.pixels) - self.sum * other.sum;
        (covariance as f64 / (self.spread as f64 * other.spread as f64).sqrt()).clamp(0.0, 1.0)
    }

    /// An upper bound of the correlation, by the Cauchy–Schwarz inequality on what the outlines leave out.
    pub fn most_correlation(&self, other: &Self) -> f64 {
        let mut sums = [0.0; LANES];
        for (a, b) in self.outline.blocks.iter().zip(&other.outline.blocks) {
            sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
        }
        (f64::from(sums.iter().sum::<f32>()) + self.outline.rest * other.outline.rest + ROUNDING).clamp(0.0, 1.0)
    }
}

impl Outline {
    fn new(pixels: &[u8], Size(width, height): Size, sum: i64, spread: i64) -> Self {
        let across = width.div_ceil(BLOCK);
        let mut totals = vec![(0.0, 0.0); across * height.div_ceil(BLOCK)];
        let count = pixels.len() as f64;
        let (mean, length) = (sum as f64 / count, (spread.max(1) as f64 / count).sqrt());
        for (y, row) in pixels.chunks(width).enumerate() {
            for (part, (total, area)) in row.chunks(BLOCK).zip(&mut totals[y / BLOCK * across..]) {
                *total += part.iter().map(|&pixel| f64::from(pixel) - mean).sum::<f64>();
                *area += part.len() as f64;
            }
        }
        let parts: Vec<f64> = totals.iter().map(|(total, area): &(f64, f64)| total / area.sqrt() / length).collect();
        let lanes = |chunk: &[f64]| std::array::from_fn(|lane| chunk.get(lane).map_or(0.0, |&part| part as f32));
        let rest = (1.0 - parts.iter().map(|part| part * part).sum::<f64>()).max(0.0).sqrt();
        Self { blocks: parts.chunks(LANES).map(lanes).collect(), rest }
    }
}

/// The options keep a thumbnail within 256 × 256 pixels, so the sum fits.
fn dot(a: &[u8], b: &[u8]) -> i64 {
    i64::from(a.iter().zip(b).map(|(&a, &b)| u32::from(a) * u32::from(b)).sum::<u32>())
}

/// `known` is a screenshot of the same size with its result, from which the rows that are alike are taken.
fn shrink(screenshot: &Screenshot, Size(width, height): Size, known: Option<&(Screenshot, Vec<u8>)>) -> Vec<u8> {
    let (full_width, full_height) = (screenshot.width() as usize, screenshot.height() as usize);
    let (rgba, _) = screenshot.rgba().as_chunks::<4>();
    let across: Vec<Vec<_>> = (0..width).map(|x| overlaps(x, width, full_width).collect()).collect();
    let mut pixels = Vec::with_capacity(width * height);
    let mut columns = vec![0_u32; full_width];
    for y in 0..height {
        let bytes =
            y * full_height / height * full_width * 4..((y + 1) * full_height).div_ceil(height) * full_width * 4;
        if let Some((_, shrunk)) = known.filter(|(other, _)| other.rgba()[bytes.clone()] == screenshot.rgba()[bytes]) {
            pixels.extend(&shrunk[y * width..][..width]);
            continue;
        }
        columns.fill(0);
        for (row, weight) in overlaps(y, height, full_height) {
            for (column, &pixel) in columns.iter_mut().zip(&rgba[row * full_width..]) {
                *column += grey(pixel) * weight;
            }
        }
        pixels.extend(across.iter().map(|parts| {
            let total: u64 = parts.iter().map(|&(x, weight)| u64::from(columns[x]) * u64::from(weight)).sum();
            (total as f64 / rgba.len() as f64).round_ties_even() as u8
        }));
    }
    pixels
}

/// The source pixels under the `index`-th of `count` pixels, each with its share in `count`ths of a source pixel.
fn overlaps(index: usize, count: usize, sources: usize) -> impl Iterator<Item = (usize, u32)> {
    let (start, end) = (index * sources, (index + 1) * sources);
    (start / count..end.div_ceil(count))
        .map(move |source| (source, (end.min((source + 1) * count) - start.max(source * count)) as u32))
}

/// ITU-R BT.601 luma in 15-bit fixed point.
fn grey(pixel: [u8; 4]) -> u32 {
    let pixel = u32::from_le_bytes(pixel);
    ((pixel & 255) * 9798 + (pixel >> 8 & 255) * 19235 + (pixel >> 16 & 255) * 3735 + (1 << 14)) >> 15
}
