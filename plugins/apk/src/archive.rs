//! One zip archive, read with limits.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::error::refuse;
use crate::{Error, Result, limits};

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

pub(crate) struct Archive {
    /// The file's name, or the entry's for an archive inside another.
    pub name: String,
    /// Where it is on disk, unless it is inside another archive.
    pub path: Option<PathBuf>,
    /// The whole archive, if it was made in memory.
    pub bytes: Option<Arc<[u8]>>,
    /// The entries' names, in the archive's order.
    pub names: Vec<String>,
    zip: Mutex<ZipArchive<Box<dyn Source>>>,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        let mut file = File::open(path).map_err(unreadable)?;
        let mut magic = Vec::new();
        (&mut file).take(4).read_to_end(&mut magic).map_err(unreadable)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        match (Self::new(name, Some(path.to_owned()), Box::new(BufReader::new(file))), magic.as_slice()) {
            (Err(_), []) => refuse!("the file is empty; build or download the APK again"),
            (Err(_), start) if !start.starts_with(b"PK") => {
                refuse!("not an Android app (not a zip archive); give an .apk, .aab, .apks or .xapk file")
            }
            (result, _) => result,
        }
    }

    pub fn in_memory(name: String, bytes: Arc<[u8]>) -> Result<Self> {
        Ok(Self { bytes: Some(bytes.clone()), ..Self::new(name, None, Box::new(io::Cursor::new(bytes)))? })
    }

    fn new(name: String, path: Option<PathBuf>, source: Box<dyn Source>) -> Result<Self> {
        let zip = match ZipArchive::new(source) {
            Ok(zip) => zip,
            Err(error) => refuse!("the archive is truncated or damaged ({error}); build or download it again"),
        };
        if zip.len() > limits::ENTRIES {
            refuse!("the archive holds {} files, over the limit of {}", zip.len(), limits::ENTRIES);
        }
        let names = zip.file_names_raw().map(|name| String::from_utf8_lossy(name).into_owned()).collect();
        Ok(Self { name, path, bytes: None, names, zip: Mutex::new(zip) })
    }

    /// Opens the archive that entry `name` holds. A stored one is read in place; a compressed one is unpacked into
    /// memory and charged to `allowance`.
    pub fn nested(&self, name: &str, allowance: &mut u64) -> Result<Self> {
        let stored = self.with_entry(name, u64::MAX, |entry| {
            Ok(entry.data_start().filter(|_| entry.compression() == CompressionMethod::Stored).zip(Some(entry.size())))
        })?;
        let source: Box<dyn Source> = match (stored, &self.path) {
            (Some((start, len)), Some(path)) => {
                let file = File::open(path).map_err(unreadable)?;
                Box::new(BufReader::new(Window { file, start, len, at: 0 }))
            }
            _ => {
                let bytes = self.read(name, *allowance)?;
                *allowance -= bytes.len() as u64;
                Box::new(io::Cursor::new(bytes))
            }
        };
        Self::new(name.to_owned(), None, source).map_err(|error| error.within(name))
    }

    pub fn contains(&self, name: &str) -> bool {
        self.zip().index_for_name_raw(name.as_bytes()).is_some()
    }

    /// The unpacked size that the archive declares. Reading never yields more.
    pub fn size(&self, name: &str) -> Result<u64> {
        self.with_entry(name, u64::MAX, |entry| Ok(entry.size()))
    }

    pub fn read(&self, name: &str, limit: u64) -> Result<Vec<u8>> {
        self.with_entry(name, limit, |entry| {
            let mut bytes = Vec::new();
            bytes.try_reserve_exact(entry.size() as usize)?;
            unpack(entry, &mut bytes)?;
            Ok(bytes)
        })
    }

    /// Writes entry `name`, unpacked, to `out`.
    pub fn copy(&self, name: &str, out: &mut dyn Write) -> Result<()> {
        self.with_entry(name, u64::MAX, |entry| unpack(entry, out))
    }

    /// Adds entry `name` to another archive as `new_name`, without unpacking it.
    pub fn copy_packed(&self, name: &str, new_name: &str, out: &mut ZipWriter<impl Write + Seek>) -> Result<()> {
        let mut zip = self.zip();
        let Some(index) = zip.index_for_name_raw(name.as_bytes()) else { refuse!("{name} is missing") };
        let copied = zip.by_index_raw(index).and_then(|entry| out.raw_copy_file_rename(entry, new_name));
        copied
            .map_err(|error| Error::new(format!("{name} cannot be copied ({error}); build or download the app again")))
    }

    fn zip(&self) -> MutexGuard<'_, ZipArchive<Box<dyn Source>>> {
        self.zip.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with_entry<T>(&self, name: &str, limit: u64, action: impl FnOnce(&mut ZipEntry) -> io::Result<T>) -> Result<T> {
        let mut zip = self.zip();
        let Some(index) = zip.index_for_name_raw(name.as_bytes()) else { refuse!("{name} is missing") };
        let damaged = |error: &dyn std::fmt::Display| {
            Error::new(format!("{name} cannot be unpacked ({error}); build or download the app again"))
        };
        let mut entry = zip.by_index(index).map_err(|error| damaged(&error))?;
        let (size, packed) = (entry.size(), entry.compressed_size());
        if size > limit {
            refuse!("{name} unpacks to {} MiB, over the limit of {} MiB", size >> 20, limit >> 20);
        }
        if size > 1 << 20 && size / limits::PACKING_RATIO > packed {
            refuse!("{name} unpacks to over {} times its size, as only a zip bomb does", limits::PACKING_RATIO);
        }
        action(&mut entry).map_err(|error| damaged(&error))
    }
}

type ZipEntry<'a> = zip::read::ZipFile<'a, Box<dyn Source>>;

fn unpack(entry: &mut ZipEntry, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
    let size = entry.size();
    // Reading on to the end is what checks the checksum.
    if io::copy(&mut entry.take(size), out)? != size || entry.read(&mut [0])? != 0 {
        return Err(io::Error::other("its size is not the declared one"));
    }
    Ok(())
}

pub(crate) fn unreadable(error: io::Error) -> Error {
    Error::new(match error.kind() {
        io::ErrorKind::NotFound => "no such file; give the path of an APK".to_owned(),
        _ => format!("cannot be read ({error}); check the path and its permissions"),
    })
}

/// A stretch of a file, as a file of its own.
struct Window {
    file: File,
    start: u64,
    len: u64,
    at: u64,
}

impl Read for Window {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.seek(SeekFrom::Start(self.start.saturating_add(self.at)))?;
        let count = (&mut self.file).take(self.len.saturating_sub(self.at)).read(buffer)?;
        self.at += count as u64;
        Ok(count)
    }
}

impl Seek for Window {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let at = match to {
            SeekFrom::Start(at) => Some(at),
            SeekFrom::End(by) => self.len.checked_add_signed(by),
            SeekFrom::Current(by) => self.at.checked_add_signed(by),
        };
        self.at = at.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.at)
    }
}
