//! An app: one APK, or a base APK with its splits.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::archive::{Archive, unreadable};
use crate::dex::Dex;
use crate::error::refuse;
use crate::{Element, Error, Manifest, OwnCode, Resources, Result, bundle, limits};

const MANIFEST: &str = "AndroidManifest.xml";
const TABLE: &str = "resources.arsc";

/// An opened app.
pub struct Apk {
    path: PathBuf,
    /// The `.aab`, `.apks` or `.xapk` file that holds the parts.
    container: Option<Archive>,
    /// The base APK, then its splits.
    parts: Vec<Archive>,
    manifest: Manifest,
    resources: Resources,
    warnings: Vec<String>,
}

/// A file in one of an app's APKs.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    /// Which APK, as an index into [`Apk::apk_files`]. The base is 0.
    pub part: usize,
    /// Its path in that APK, such as `classes2.dex`.
    pub name: String,
}

/// A bundled `lib/ABI/NAME`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NativeLibrary {
    /// Such as `arm64-v8a`.
    pub abi: String,
    /// Such as `libflutter.so`.
    pub name: String,
}

impl Apk {
    /// Opens an `.apk`, `.aab`, `.apks` or `.xapk` file, or a folder with one app's split APKs.
    ///
    /// The error is one line that names the path, the cause and what to do.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::load(path).map_err(|error| error.within(path.display()))
    }

    fn load(path: &Path) -> Result<Self> {
        let (container, archives) = find_archives(path)?;
        let (parts, roots): (Vec<_>, Vec<_>) = order_parts(archives)?.into_iter().unzip();
        let mut resources = Resources::default();
        let mut warnings = Vec::new();
        let mut allowance = limits::FILE_BYTES;
        for part in parts.iter().filter(|part| part.contains(TABLE)) {
            let table = part.read(TABLE, allowance)?;
            allowance -= table.len() as u64;
            if let Err(error) = resources.add(table) {
                warnings.push(error.within(TABLE).within(&part.name).to_string());
            }
        }
        let manifest = Manifest::new(roots, &resources)?;
        let apk = Self { path: path.to_owned(), container, parts, manifest, resources, warnings };
        apk.check_code_size()?;
        Ok(apk)
    }

    fn check_code_size(&self) -> Result<()> {
        let entries = self.dex_entries();
        if entries.len() > limits::DEX_FILES {
            refuse!("the app has {} DEX files, over the limit of {}", entries.len(), limits::DEX_FILES);
        }
        let mut total = 0u64;
        for entry in entries {
            total = total.saturating_add(self.parts[entry.part].size(&entry.name)?);
        }
        if total > limits::DEX_BYTES {
            refuse!("the code unpacks to {} MiB, over the limit of {} MiB", total >> 20, limits::DEX_BYTES >> 20);
        }
        Ok(())
    }

    /// The path that was opened.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The manifest, with the components of feature splits added.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The resource tables of all parts.
    pub fn resources(&self) -> &Resources {
        &self.resources
    }

    /// What was wrong with the app but did not stop it from being opened.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Tells the app's own classes from bundled libraries.
    pub fn own_code(&self) -> OwnCode {
        OwnCode::new(&self.manifest)
    }

    /// The app's APKs as files, the base first. Those inside an `.apks` or `.xapk` file are unpacked into `folder`,
    /// which is otherwise left alone. So are those made from a bundle, which are unsigned.
    pub fn apk_files(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let Some(container) = &self.container else {
            return Ok(self.parts.iter().filter_map(|part| part.path.clone()).collect());
        };
        let unpack = |(index, part): (usize, &Archive)| {
            // The names inside the container are a stranger's, so none of them reaches the file system.
            let path = folder.join(if index == 0 { "base.apk".to_owned() } else { format!("split{index}.apk") });
            let file = fs::create_dir_all(folder).and_then(|()| File::create(&path));
            let unwritable = |error| Error::new(format!("cannot write {} ({error})", path.display()));
            let mut file = file.map_err(unwritable)?;
            match &part.bytes {
                Some(converted) => file.write_all(converted).map_err(unwritable)?,
                None => container.copy(&part.name, &mut file)?,
            }
            Ok(path)
        };
        self.parts.iter().enumerate().map(unpack).collect()
    }

    /// Every file of every part.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        let parts = self.parts.iter().enumerate();
        parts.flat_map(|(part, archive)| archive.names.iter().map(move |name| Entry { part, name: name.clone() }))
    }

    /// The DEX files in the order that Android loads them: `classes.dex`, `classes2.dex` and so on up to the first gap.
    pub fn dex_entries(&self) -> Vec<Entry> {
        let name = |number| if number == 1 { "classes.dex".to_owned() } else { format!("classes{number}.dex") };
        let of_part = |part: usize| {
            (1..)
                .map(name)
                .take_while(move |name| self.parts[part].contains(name))
                .map(move |name| Entry { part, name })
        };
        (0..self.parts.len()).flat_map(of_part).collect()
    }

    /// The bundled native libraries, for all ABIs.
    pub fn native_libraries(&self) -> Vec<NativeLibrary> {
        let library = |path: &String| {
            let (abi, name) = path.strip_prefix("lib/")?.split_once('/')?;
            name.ends_with(".so").then(|| NativeLibrary { abi: abi.to_owned(), name: name.to_owned() })
        };
        self.parts.iter().flat_map(|part| &part.names).filter_map(library).collect()
    }

    /// Unpacks a file.
    pub fn read(&self, entry: &Entry) -> Result<Vec<u8>> {
        let Some(part) = self.parts.get(entry.part) else { refuse!("{} is missing", entry.name) };
        part.read(&entry.name, limits::FILE_BYTES)
    }

    /// Unpacks and checks a DEX file.
    pub fn dex(&self, entry: &Entry) -> Result<Dex> {
        Dex::parse(self.read(entry)?).map_err(|error| error.within(&entry.name))
    }

    /// Parses the compiled XML file at `name`, such as `res/layout/main.xml`, in the first part that has it.
    pub fn xml(&self, name: &str) -> Result<Element> {
        read_xml(self.parts.iter().find(|part| part.contains(name)).unwrap_or(&self.parts[0]), name)
    }
}

fn read_xml(archive: &Archive, name: &str) -> Result<Element> {
    Element::parse(&archive.read(name, limits::XML_BYTES)?).map_err(|error| error.within(name))
}

/// The APKs that `path` stands for, and the archive around them if there is one.
fn find_archives(path: &Path) -> Result<(Option<Archive>, Vec<Archive>)> {
    let kind = fs::metadata(path).map_err(unreadable)?.file_type();
    if kind.is_dir() {
        return Ok((None, archives_in_folder(path)?));
    }
    if !kind.is_file() {
        refuse!("not a regular file; give the path of an APK");
    }
    let archive = Archive::open(path)?;
    if archive.contains(MANIFEST) {
        return Ok((None, vec![archive]));
    }
    let modules = bundle::modules(&archive);
    if !modules.is_empty() {
        check_part_count(modules.len())?;
        let mut allowance = limits::NESTED_BYTES;
        let parts = modules.iter().map(|module| bundle::convert(&archive, module, &mut allowance));
        let parts = parts.collect::<Result<_>>()?;
        return Ok((Some(archive), parts));
    }
    let mut names: Vec<&String> = archive.names.iter().filter(|name| name.ends_with(".apk")).collect();
    // Beside the splits, bundletool writes whole APKs for old devices.
    if names.iter().any(|name| name.starts_with("splits/")) {
        names.retain(|name| name.starts_with("splits/"));
    }
    if names.is_empty() {
        refuse!("not an Android app (the archive has no {MANIFEST}); give an .apk, .aab, .apks or .xapk file");
    }
    check_part_count(names.len())?;
    names.sort();
    let mut allowance = limits::NESTED_BYTES;
    let parts = names.into_iter().map(|name| archive.nested(name, &mut allowance)).collect::<Result<_>>()?;
    Ok((Some(archive), parts))
}

fn archives_in_folder(folder: &Path) -> Result<Vec<Archive>> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder).map_err(unreadable)?.flatten().map(|file| file.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "apk") && path.is_file());
    if paths.is_empty() {
        refuse!("a folder with no APK in it; give an .apk file, or a folder of one app's split APKs");
    }
    check_part_count(paths.len())?;
    paths.sort();
    let open =
        |path: &PathBuf| Archive::open(path).map_err(|e| e.within(path.file_name().unwrap_or_default().display()));
    paths.iter().map(open).collect()
}

fn check_part_count(count: usize) -> Result<()> {
    if count > limits::PARTS {
        refuse!("holds {count} APKs, over the limit of {}; give one app", limits::PARTS);
    }
    Ok(())
}

/// Pairs each APK with its manifest, the base first, and checks that they are one app.
fn order_parts(archives: Vec<Archive>) -> Result<Vec<(Archive, Element)>> {
    let mut parts: Vec<(Archive, Element)> = Vec::new();
    let mut allowance = limits::XML_BYTES;
    for archive in archives {
        let bytes = archive.read(MANIFEST, allowance)?;
        allowance -= bytes.len() as u64;
        let root = match Element::parse(&bytes) {
            Ok(root) => root,
            Err(error) => refuse!("{MANIFEST} cannot be read ({error}); give an APK as Android's build tools make it"),
        };
        let same = |(_, other): &&(Archive, Element)| other.string("split") == root.string("split");
        match parts.iter().find(same) {
            // bundletool writes each split once for every range of Android versions, the oldest first.
            Some(_) if archive.name.starts_with("splits/") => {}
            Some((other, _)) => refuse!("holds several apps ({} and {}); give one of them", other.name, archive.name),
            None => parts.push((archive, root)),
        }
    }
    parts.sort_by_key(|(_, root)| root.string("split").is_some());
    let (base, root) = &parts[0];
    if let Some(split) = root.string("split") {
        refuse!("only the split `{split}` of an app; give a folder that also holds its base APK");
    }
    if let Some((other, _)) = parts.iter().find(|(_, split)| split.string("package") != root.string("package")) {
        refuse!("holds parts of several apps ({} and {}); give one app", base.name, other.name);
    }
    Ok(parts)
}
