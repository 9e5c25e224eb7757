//! The contrast of a text against its background, read from a screenshot.

use rustc_hash::FxHashMap;
use seedwalk_sdk::{Rect, Screen};

/// The colours of a text and its background, and their contrast ratio as WCAG 2 defines it.
pub struct Contrast {
    pub text: [u8; 3],
    pub background: [u8; 3],
    pub ratio: f64,
}

/// Takes the commonest colour as the background, and as the text's the one that stands out most, since the edges of
/// letters are fainter. `None` where no plain background fills half of the area, or nothing is drawn on it.
pub fn measure(screen: &Screen, bounds: Rect) -> Option<Contrast> {
    let counts = colours(screen, bounds)?;
    let (&background, &count) = counts.iter().max_by_key(|&(_, count)| count)?;
    if count * 2 <= counts.values().sum() {
        return None;
    }
    let behind = luminance(background) + 0.05;
    let contrasts = counts.into_keys().filter(|&text| text != background).map(|text| {
        let ratio = (luminance(text) + 0.05) / behind;
        Contrast { text, background, ratio: ratio.max(ratio.recip()) }
    });
    contrasts.max_by(|a, b| a.ratio.total_cmp(&b.ratio).then(a.text.cmp(&b.text)))
}

/// How many pixels of each colour are within `bounds`. A screenshot with fewer pixels than the display blurs text.
fn colours(screen: &Screen, bounds: Rect) -> Option<FxHashMap<[u8; 3], usize>> {
    let size = (screen.facts().width, screen.facts().height);
    let screenshot = screen.screenshot().filter(|screenshot| (screenshot.width(), screenshot.height()) == size)?;
    let span = |start: i32, length: i32| (start.max(0) as usize, (length + start.min(0)).max(0) as usize);
    let ((left, width), (top, height)) = (span(bounds.left, bounds.width()), span(bounds.top, bounds.height()));
    let mut counts = FxHashMap::default();
    for row in screenshot.rgba().as_chunks::<4>().0.chunks(size.0 as usize).skip(top).take(height) {
        let inside = row.get(left..(left + width).min(row.len())).unwrap_or_default();
        for run in inside.chunk_by(|a, b| a == b) {
            let [red, green, blue, _] = run[0];
            *counts.entry([red, green, blue]).or_default() += run.len();
        }
    }
    Some(counts)
}

fn luminance(colour: [u8; 3]) -> f64 {
    let [red, green, blue] = colour.map(|channel| match f64::from(channel) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}
