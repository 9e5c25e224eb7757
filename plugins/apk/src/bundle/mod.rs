//! Turns an app bundle (`.aab`) into APKs: one for each module, with all of its configurations, and unsigned.
//!
//! A bundle keeps its XML and its resource table as protocol buffers, whose fields aapt2's `Resources.proto` and
//! `Configuration.proto` define. Android reads the binary forms of `ResourceTypes.h`.

mod chunk;
mod config;
mod message;
mod table;
mod value;
mod xml;

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::archive::Archive;
use crate::{Error, Result, limits};
use message::Message;

const MANIFEST: &str = "/manifest/AndroidManifest.xml";

/// The names of a bundle's modules; none for any other archive.
pub(crate) fn modules(archive: &Archive) -> Vec<&str> {
    let names = archive.names.iter().filter_map(|name| name.strip_suffix(MANIFEST));
    let modules: Vec<_> = names.filter(|module| !module.contains('/')).collect();
    if modules.contains(&"base") { modules } else { Vec::new() }
}

/// Converts a module, charging what it unpacks to `allowance`.
pub(crate) fn convert(bundle: &Archive, module: &str, allowance: &mut u64) -> Result<Archive> {
    let mut apk = Builder { bundle, module, allowance, zip: ZipWriter::new(Cursor::new(Vec::new())) };
    apk.add_xml(&MANIFEST[1..], "AndroidManifest.xml")?;
    let mut compiled_xml = Default::default();
    if bundle.contains(&format!("{module}/resources.pb")) {
        let source = apk.read("resources.pb", limits::FILE_BYTES)?;
        let table = table::convert(Message(&source)).map_err(|error| error.within(format!("{module}/resources.pb")))?;
        apk.add("resources.arsc", &table.bytes)?;
        compiled_xml = table.compiled_xml;
    }
    for name in bundle.names.iter().filter(|name| !name.ends_with('/')) {
        let Some(path) = name.strip_prefix(module).and_then(|rest| rest.strip_prefix('/')) else { continue };
        match path.split_once('/') {
            Some(("res", _)) if compiled_xml.contains(path) => apk.add_xml(path, path)?,
            // Apps open sounds and databases by descriptor, which needs them uncompressed.
            Some(("res" | "assets", _)) => {
                let bytes = apk.read(path, limits::FILE_BYTES)?;
                apk.add(path, &bytes)?;
            }
            Some(("lib", _)) => bundle.copy_packed(name, path, &mut apk.zip)?,
            Some(("dex" | "root", inner)) => bundle.copy_packed(name, inner, &mut apk.zip)?,
            _ => {}
        }
    }
    let bytes = apk.zip.finish().map_err(|error| Error::new(error.to_string()))?.into_inner();
    Archive::in_memory(module.to_owned(), bytes.into())
}

struct Builder<'a> {
    bundle: &'a Archive,
    module: &'a str,
    allowance: &'a mut u64,
    zip: ZipWriter<Cursor<Vec<u8>>>,
}

impl Builder<'_> {
    fn read(&self, path: &str, limit: u64) -> Result<Vec<u8>> {
        self.bundle.read(&format!("{}/{path}", self.module), limit)
    }

    fn add_xml(&mut self, from: &str, to: &str) -> Result<()> {
        let converted = xml::convert(Message(&self.read(from, limits::XML_BYTES)?));
        self.add(to, &converted.map_err(|error| error.within(format!("{}/{from}", self.module)))?)
    }

    fn add(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let over = || Error::new(format!("its files unpack to over {} MiB", limits::NESTED_BYTES >> 20));
        *self.allowance = self.allowance.checked_sub(bytes.len() as u64).ok_or_else(over)?;
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored).with_alignment(4);
        let written = self.zip.start_file(name, options).and_then(|()| Ok(self.zip.write_all(bytes)?));
        written.map_err(|error| Error::new(format!("cannot convert {name} ({error})")))
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::Apk;

    /// What aapt2 reads in an APK's table and XML files.
    fn dump(path: &Path) -> Vec<String> {
        let run = |command: &mut std::process::Command| {
            let output = command.arg(path).output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            String::from_utf8(output.stdout).unwrap()
        };
        let mut files: Vec<_> = Apk::open(path).unwrap().entries().map(|entry| entry.name).collect();
        files.retain(|name| name.ends_with(".xml") && !name.contains("/raw") && !name.starts_with("assets/"));
        files.sort();
        let aapt2 = || seedwalk_fixtures::aapt2().unwrap();
        let trees = run(aapt2().args(["dump", "xmltree"]).args(files.iter().flat_map(|name| ["--file", name])));
        let table = run(aapt2().args(["dump", "resources"]));
        table.lines().chain(trees.lines()).map(str::to_owned).collect()
    }

    fn assert_round_trip(original: &Path) {
        let folder = tempfile::tempdir().unwrap();
        let bundle = folder.path().join("app.aab");
        seedwalk_fixtures::write_bundle(original, &bundle).unwrap();
        let opened = Apk::open(&bundle).unwrap();
        let code = |apk: &Apk| apk.dex_entries().iter().map(|entry| apk.read(entry).unwrap()).collect::<Vec<_>>();
        assert!(code(&opened) == code(&Apk::open(original).unwrap()));
        let (ours, theirs) = (dump(&opened.apk_files(folder.path()).unwrap()[0]), dump(original));
        assert_eq!(ours.iter().zip(&theirs).find(|(ours, theirs)| ours != theirs), None);
        assert_eq!(ours.len(), theirs.len());
    }

    #[test]
    fn aapt2_reads_a_converted_bundle_as_it_reads_the_original_apk() {
        assert_round_trip(&seedwalk_fixtures::api_demos());
    }

    #[test]
    fn damaged_input_is_converted_or_refused_but_never_panics() {
        let bundle = tempfile::NamedTempFile::new().unwrap();
        seedwalk_fixtures::write_bundle(&seedwalk_fixtures::apk("demo"), bundle.path()).unwrap();
        let archive = Archive::open(bundle.path()).unwrap();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut damaged = |name: &str| {
            let mut bytes = archive.read(name, limits::FILE_BYTES).unwrap();
            for _ in 0..3 {
                let at = random.random_range(0..bytes.len());
                bytes[at] = random.random();
            }
            bytes
        };
        let mut refused = 0;
        for _ in 0..300 {
            refused += usize::from(table::convert(Message(&damaged("base/resources.pb"))).is_err());
            refused += usize::from(xml::convert(Message(&damaged("base/manifest/AndroidManifest.xml"))).is_err());
        }
        assert!(refused > 0);
    }
}
