//! Storing screenshots, on a thread of their own since compressing one takes longer than a step.

use std::{
    sync::mpsc::{SyncSender, sync_channel},
    thread::{self, JoinHandle},
};

use image::{
    ExtendedColorType, ImageBuffer, ImageEncoder, ImageReader, Limits, Rgba, codecs::png::PngEncoder, imageops,
};
use seedwalk_sdk::Screenshot;

use super::Folder;
use crate::{Error, Result};

/// How many screenshots may wait. Beyond that, exploring waits, so that memory stays bounded.
const BACKLOG: usize = 32;
/// The longest side of a picture that is read. No display has more pixels.
const LONGEST_SIDE: u32 = 8192;

/// How much of a screenshot is kept.
#[derive(Clone, Copy)]
pub enum Quality {
    Full,
    /// Half the width and height, in about a sixth of the bytes.
    Half,
    /// Enough to see the layout, and to tell states apart by it.
    Quarter,
}

pub struct Pictures {
    folder: Folder,
    writer: Option<Writer>,
}

struct Writer {
    queue: SyncSender<(String, Screenshot, Quality)>,
    thread: JoinHandle<Result<()>>,
}

impl Pictures {
    pub fn new(folder: &Folder) -> Self {
        Self { folder: folder.clone(), writer: None }
    }

    pub fn store(&mut self, name: &str, screenshot: &Screenshot, quality: Quality) -> Result<()> {
        let writer = self.writer.get_or_insert_with(|| {
            let (queue, jobs) = sync_channel::<(String, Screenshot, Quality)>(BACKLOG);
            let folder = self.folder.clone();
            let thread = thread::spawn(move || {
                jobs.iter().try_for_each(|(name, shot, quality)| keep(&folder, &name, jpeg(&shot, quality)))
            });
            Writer { queue, thread }
        });
        // The queue closes only when the thread has failed, and joining it gives the reason.
        writer.queue.send((name.to_owned(), screenshot.clone(), quality)).or_else(|_| self.finish())
    }

    /// Waits until every screenshot is on disk.
    pub fn finish(&mut self) -> Result<()> {
        let Some(Writer { queue, thread }) = self.writer.take() else { return Ok(()) };
        drop(queue);
        thread.join().unwrap_or_else(|_| Err(Error::Failed("a screenshot could not be encoded".to_owned())))
    }
}

/// Writes a PNG, at once.
pub fn write(folder: &Folder, name: &str, screenshot: &Screenshot) -> Result<()> {
    keep(folder, name, png(screenshot))
}

fn keep(folder: &Folder, name: &str, encoded: Encoded) -> Result<()> {
    folder.write(name, &encoded.map_err(|error| Error::Failed(format!("cannot encode {name}: {error}")))?)
}

type Encoded = Result<Vec<u8>, Box<dyn std::error::Error>>;

fn png(screenshot: &Screenshot) -> Encoded {
    let (pixels, _) = screenshot.rgba().as_chunks::<4>();
    let rgb: Vec<[u8; 3]> = pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
    let (width, height, mut bytes) = (screenshot.width(), screenshot.height(), Vec::new());
    PngEncoder::new(&mut bytes).write_image(rgb.as_flattened(), width, height, ExtendedColorType::Rgb8)?;
    Ok(bytes)
}

fn jpeg(screenshot: &Screenshot, quality: Quality) -> Encoded {
    let (divisor, percent) = match quality {
        Quality::Full => (1, 75),
        Quality::Half => (2, 35),
        Quality::Quarter => (4, 35),
    };
    let whole = ImageBuffer::<Rgba<u8>, _>::from_raw(screenshot.width(), screenshot.height(), screenshot.rgba());
    let (width, height) = (screenshot.width().div_ceil(divisor), screenshot.height().div_ceil(divisor));
    let shrunk = whole.filter(|_| divisor > 1).map(|whole| imageops::thumbnail(&whole, width, height));
    let (pixels, mut bytes) = (shrunk.as_deref().unwrap_or(screenshot.rgba()), Vec::new());
    let encoder = jpeg_encoder::Encoder::new(&mut bytes, percent);
    encoder.encode(pixels, width.try_into()?, height.try_into()?, jpeg_encoder::ColorType::Rgba)?;
    Ok(bytes)
}

/// `None` if the file is missing, damaged or absurdly large.
pub fn read(folder: &Folder, name: &str) -> Option<Screenshot> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
    let mut reader = ImageReader::open(folder.small_file(name)?).ok()?;
    reader.limits(limits);
    let image = reader.decode().ok()?.into_rgba8();
    Screenshot::new(image.width(), image.height(), image.into_raw()).ok()
}
