//! Writes archives, XML and resource tables that no build tool would.

use std::io::{Cursor, Write};

use zip::CompressionMethod;
use zip::write::SimpleFileOptions;

pub fn archive(method: CompressionMethod, files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn chunk(kind: u16, header: &[u8], body: &[u8]) -> Vec<u8> {
    let header_len = 8 + header.len() as u32;
    [&words(&[u32::from(kind) | header_len << 16, header_len + body.len() as u32]), header, body].concat()
}

/// A UTF-16 string pool.
pub fn pool(strings: &[&str]) -> Vec<u8> {
    let (mut offsets, mut text) = (Vec::new(), Vec::new());
    for string in strings {
        offsets.push(text.len() as u32);
        let units = [string.encode_utf16().count() as u16].into_iter().chain(string.encode_utf16()).chain([0]);
        text.extend(units.flat_map(u16::to_le_bytes));
    }
    let count = strings.len() as u32;
    chunk(1, &words(&[count, 0, 0, 28 + 4 * count, 0]), &[words(&offsets), text].concat())
}

/// The start of an element. Its name, and its attributes' names and values, are indices into the pool.
pub fn start(name: u32, attributes: &[(u32, u32)]) -> Vec<u8> {
    let mut body = words(&[u32::MAX, name, 20 | 20 << 16, attributes.len() as u32, 0]);
    body.extend(attributes.iter().flat_map(|&(name, value)| words(&[u32::MAX, name, value, 8 | 3 << 24, value])));
    chunk(0x0102, &[0; 8], &body)
}

pub fn end() -> Vec<u8> {
    chunk(0x0103, &[0; 8], &[0; 8])
}

pub fn xml(parts: &[Vec<u8>]) -> Vec<u8> {
    chunk(3, &[], &parts.concat())
}

/// The manifest of a base APK, or of one of its splits.
pub fn manifest(package: &str, split: Option<&str>) -> Vec<u8> {
    let attributes = &[(1, 2), (3, 4)][..1 + usize::from(split.is_some())];
    xml(&[pool(&["manifest", "package", package, "split", split.unwrap_or_default()]), start(0, attributes), end()])
}
