//! The screenshots that travel inside the page.

use std::{collections::BTreeMap, io::Cursor, num::NonZero, path::Path, thread};

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use image::{DynamicImage, ImageReader};
use serde::Serialize;

use crate::files;

/// What a pixel of a typical screen costs in base64 at [`QUALITY`]. It only chooses the first size to try.
const BYTES_A_PIXEL: f64 = 0.14;
const QUALITY: u8 = 72;
/// A narrower picture shows nothing.
const LEAST_WIDTH: u32 = 24;

/// A copy of a screenshot, and the size of the original.
#[derive(Serialize)]
pub struct Picture {
    width: u32,
    height: u32,
    /// Whether it is the original itself.
    whole: bool,
    url: String,
}

/// Copies of the screenshots at `paths`, by path, in at most `budget` bytes. Each gets an equal share. One that cannot
/// be read costs only itself.
pub fn embed<'a>(folder: &Path, paths: &[&'a str], budget: usize) -> BTreeMap<&'a str, Picture> {
    let share = budget / paths.len().max(1);
    if share == 0 {
        return BTreeMap::new();
    }
    let copy = |&path: &&'a str| {
        let picture = files::read(folder, path).and_then(|file| fit(&file, share));
        let picture = picture.inspect_err(|error| log::warn!("report.html lacks the screenshot {path:?}: {error:#}"));
        Some((path, picture.ok()??))
    };
    let threads = thread::available_parallelism().map_or(1, NonZero::get);
    thread::scope(|scope| {
        let batches = paths.chunks(paths.len().div_ceil(threads).max(1));
        let workers: Vec<_> =
            batches.map(|batch| scope.spawn(|| batch.iter().filter_map(copy).collect::<Vec<_>>())).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("copying a screenshot panicked")).collect()
    })
}

/// The file itself if its URL fits into `share` bytes, or else a JPEG that is small enough.
fn fit(file: &[u8], share: usize) -> Result<Option<Picture>> {
    let format = image::guess_format(file)?;
    let reader = || ImageReader::with_format(Cursor::new(file), format);
    let (width, height) = reader().into_dimensions()?;
    let within_share = |media_type: &str, bytes: &[u8], whole| {
        let url = || format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes));
        (bytes.len() * 4 / 3 < share).then(|| Picture { width, height, whole, url: url() })
    };
    if let Some(picture) = within_share(format.to_mime_type(), file, true) {
        return Ok(Some(picture));
    }

    let mut image = reader().decode()?;
    let mut scale = (share as f64 / BYTES_A_PIXEL / f64::from(width) / f64::from(height)).sqrt().min(1.0);
    while scale * f64::from(width) >= f64::from(LEAST_WIDTH) {
        if scale < 1.0 {
            image = image.thumbnail((scale * f64::from(width)) as u32, height);
        }
        if let Some(picture) = within_share("image/jpeg", &jpeg(&image)?, false) {
            return Ok(Some(picture));
        }
        scale *= 0.75;
    }
    Ok(None)
}

pub fn jpeg(image: &DynamicImage) -> Result<Vec<u8>> {
    let (width, height) = (image.width().try_into()?, image.height().try_into()?);
    let mut bytes = Vec::new();
    let encoder = jpeg_encoder::Encoder::new(&mut bytes, QUALITY);
    encoder.encode(&image.to_rgb8(), width, height, jpeg_encoder::ColorType::Rgb)?;
    Ok(bytes)
}
