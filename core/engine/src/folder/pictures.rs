//! Storing screenshots, on a thread of their own since compressing one takes longer than a step.

use std::{
    sync::mpsc::{SyncSender, sync_channel},
    thread::{self, JoinHandle},
};

use image::{ExtendedColorType, ImageEncoder, ImageReader, Limits, codecs::png::PngEncoder};
use seedwalk_sdk::Screenshot;

use super::Folder;
use crate::{Error, Result};

/// How many screenshots may wait. Beyond that, exploring waits, so that memory stays bounded.
const BACKLOG: usize = 32;
/// The longest side of a picture that is read. No display has more pixels.
const LONGEST_SIDE: u32 = 8192;

/// A JPEG's quality. Small text stays legible at either.
#[derive(Clone, Copy)]
pub enum Quality {
    Fine = 75,
    /// About half the size.
    Rough = 30,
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
    let (width, height, mut bytes) = (screenshot.width().try_into()?, screenshot.height().try_into()?, Vec::new());
    let encoder = jpeg_encoder::Encoder::new(&mut bytes, quality as u8);
    encoder.encode(screenshot.rgba(), width, height, jpeg_encoder::ColorType::Rgba)?;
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
