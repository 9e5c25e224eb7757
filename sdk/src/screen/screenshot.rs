//! A picture of the display.

use std::fmt;

use abi_stable::{
    StableAbi,
    std_types::{RArc, RVec},
};
use anyhow::{Result, ensure};

/// A picture of the display. Clones share the pixels.
#[repr(C)]
#[derive(Clone, StableAbi)]
pub struct Screenshot {
    width: u32,
    height: u32,
    rgba: RArc<RVec<u8>>,
}

impl Screenshot {
    /// Takes rows from top to bottom, with four bytes a pixel: red, green, blue and an alpha that is ignored.
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self> {
        let pixels = u64::from(width) * u64::from(height);
        ensure!(pixels > 0 && rgba.len() as u64 == pixels * 4, "{} bytes are no {width}×{height} picture", rgba.len());
        Ok(Self { width, height, rgba: RArc::new(rgba.into()) })
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The pixels, as [`Screenshot::new`] took them.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }
}

impl fmt::Debug for Screenshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Screenshot({}×{})", self.width, self.height)
    }
}
