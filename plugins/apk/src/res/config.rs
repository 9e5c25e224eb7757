//! Chooses among a resource's variants.

use crate::bytes::Bytes;

const WIDTH_DP: u16 = 360;
const HEIGHT_DP: u16 = 720;

/// How well a `ResTable_config` suits an upright phone in American English by day. Higher is better, and the fields
/// are in Android's order of precedence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fit {
    applies: bool,
    locale: u8,
    smallest_width: u16,
    width: u16,
    portrait: bool,
    version: u16,
}

impl Fit {
    pub fn of(config: &[u8]) -> Self {
        // Older tables have shorter configurations, whose missing fields are unset.
        let config = config.size_at(0).and_then(|len| config.span(0, len)).unwrap_or_default();
        let byte = |at| config.u8_at(at).unwrap_or(0);
        let short = |at| config.u16_at(at).unwrap_or(0);
        let locale = match &config.array_at(8).unwrap_or_default() {
            [0, 0, 0, 0] => Some(0),
            b"en\0\0" => Some(1),
            b"enUS" => Some(2),
            _ => None,
        };
        let (orientation, layout, mode) = (byte(12), byte(28), byte(29));
        let (smallest_width, width, height) = (short(30), short(32), short(34));
        let applies = locale.is_some()
            && short(4) == 0 // a mobile network's country
            && orientation <= 1
            && layout & 0x0f <= 2 // up to a normal screen
            && layout & 0xc0 != 0x80 // right to left
            && mode & 0x0f <= 1 // a desk, car, television or watch
            && mode & 0x30 != 0x20 // night
            && smallest_width.max(width) <= WIDTH_DP
            && height <= HEIGHT_DP;
        let (locale, portrait) = (locale.unwrap_or(0), orientation == 1);
        Self { applies, locale, smallest_width, width, portrait, version: short(24) }
    }
}
