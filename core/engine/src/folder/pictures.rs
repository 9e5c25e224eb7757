//! Storing screenshots, on a thread of their own since compressing one takes longer than a step.

use std::{
    fs,
    sync::mpsc::{SyncSender, sync_channel},
    thread::{self, JoinHandle},
};

use image::{
    ExtendedColorType, ImageEncoder,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};
use seedwalk_sdk::Screenshot;

use super::Folder;
use crate::{Error, Result};

/// How many screenshots may wait. Beyond that, exploring waits, so that memory stays bounded.
const BACKLOG: usize = 32;

pub struct Pictures {
    folder: Folder,
    writer: Option<Writer>,
}

struct Writer {
    queue: SyncSender<(String, Screenshot)>,
    thread: JoinHandle<Result<()>>,
}

impl Pictures {
    pub fn new(folder: &Folder) -> Self {
        Self { folder: folder.clone(), writer: None }
    }

    pub fn store(&mut self, name: &str, screenshot: &Screenshot) -> Result<()> {
        let writer = self.writer.get_or_insert_with(|| {
            let (queue, jobs) = sync_channel::<(String, Screenshot)>(BACKLOG);
            let folder = self.folder.clone();
            let thread = thread::spawn(move || jobs.iter().try_for_each(|(name, shot)| write(&folder, &name, &shot)));
            Writer { queue, thread }
        });
        // The queue closes only when the thread has failed, and joining it gives the reason.
        writer.queue.send((name.to_owned(), screenshot.clone())).or_else(|_| self.finish())
    }

    /// Waits until every screenshot is on disk.
    pub fn finish(&mut self) -> Result<()> {
        let Some(Writer { queue, thread }) = self.writer.take() else { return Ok(()) };
        drop(queue);
        thread.join().unwrap_or_else(|_| Err(Error::Failed("a screenshot could not be encoded".to_owned())))
    }
}

pub fn write(folder: &Folder, name: &str, screenshot: &Screenshot) -> Result<()> {
    let (pixels, _) = screenshot.rgba().as_chunks::<4>();
    let rgb: Vec<[u8; 3]> = pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
    let mut png = Vec::new();
    PngEncoder::new_with_quality(&mut png, CompressionType::Level(2), FilterType::Up)
        .write_image(rgb.as_flattened(), screenshot.width(), screenshot.height(), ExtendedColorType::Rgb8)
        .map_err(|error| Error::Failed(format!("cannot encode {name}: {error}")))?;
    // A picture is whole or absent, whenever the process is killed.
    let (draft, path) = (format!("{name}.part"), folder.path().join(name));
    folder.write(&draft, &png)?;
    fs::rename(folder.path().join(draft), &path).map_err(Error::writing(&path))
}
