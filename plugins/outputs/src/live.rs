//! The report in parts, for a server that keeps it up to date.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use image::{ImageFormat, RgbaImage};
use percent_encoding::percent_decode_str;
use seedwalk_sdk::{Report, Screenshot};

pub use crate::words::action as words;
use crate::{files, html};

/// The page without any data, which it then asks its server for.
pub fn page() -> String {
    html::document::served()
}

/// What the page shows of the run in `folder`, as JSON. Pictures are only named.
pub fn data(report: &Report, folder: &Path) -> Result<String> {
    Ok(serde_json::to_string(&html::data::build(report, folder, 0))?)
}

/// The media type and content of the file that the data names as `url`. Nothing but a picture gets a type that a browser
/// would show.
pub fn file(folder: &Path, url: &str) -> Result<(&'static str, Vec<u8>)> {
    let path = percent_decode_str(url).decode_utf8()?;
    ensure!(files::is_below(&path), "it is no file of the run's folder");
    let bytes = files::read(folder, &path)?;
    let picture = image::guess_format(&bytes).ok().filter(|kind| matches!(kind, ImageFormat::Png | ImageFormat::Jpeg));
    Ok((picture.map_or("application/octet-stream", |kind| kind.to_mime_type()), bytes))
}

/// A screenshot as a JPEG.
pub fn picture(screenshot: &Screenshot) -> Result<Vec<u8>> {
    let image = RgbaImage::from_raw(screenshot.width(), screenshot.height(), screenshot.rgba().to_vec());
    html::pictures::jpeg(&image.context("a screenshot lacks pixels")?.into())
}
