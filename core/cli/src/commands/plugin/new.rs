//! `seedwalk plugin new`: a crate made of one of the SDK's worked examples, with a copy of the SDK.

use std::{fs, io, path::Path};

use include_dir::{Dir, include_dir};
use seedwalk_engine::{Error, Result};
use toml::{Table, Value};

use crate::{exit::Exit, terminal::say};

pub const KINDS: [&str; 8] = ["seed", "device", "state", "reward", "selector", "input", "detector", "output"];

static SDK_SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../sdk/src");
static EXAMPLES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../sdk/examples/plugins");

macro_rules! checkout {
    ($path:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../", $path))
    };
}

/// The crate's name in the templates.
const PLACEHOLDER: &str = "my_plugin";
/// A crate of one of these names could not be built or tested.
const TAKEN: [&str; 5] = ["seedwalk_sdk", "std", "core", "alloc", "test"];

pub fn new(kind: &str, folder: &Path) -> Result<Exit> {
    let refuse = |why: String| Error::BadInput(format!("{} {why}; name a new or empty folder", folder.display()));
    let cannot = |error: io::Error| refuse(format!("cannot be written ({error})"));
    fs::create_dir_all(folder).map_err(cannot)?;
    if fs::read_dir(folder).map_err(cannot)?.next().is_some() {
        return Err(refuse("is not empty".to_owned()));
    }
    let name = crate_name(&folder.canonicalize().map_err(cannot)?);
    write(kind, &name, folder).map_err(cannot)?;

    say(format!("Made the {kind} plugin {}. In its folder:", folder.join("src/lib.rs").display()));
    let readme = checkout!("sdk/template/README.md").replace(PLACEHOLDER, &name);
    let commands = readme.lines().skip_while(|line| *line != "```sh").skip(1).take_while(|line| *line != "```");
    commands.for_each(|command| say(format!("  {command}")));
    Ok(Exit::Clean)
}

fn crate_name(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name: String = name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    let usable = name.starts_with(|c: char| c.is_ascii_alphabetic()) && !TAKEN.contains(&name.as_str());
    if usable { name } else { format!("plugin_{name}") }
}

fn write(kind: &str, name: &str, folder: &Path) -> io::Result<()> {
    let example = |extension: &str| {
        let file = EXAMPLES.get_file(format!("{kind}.{extension}")).and_then(|file| file.contents_utf8());
        file.expect("each kind has its example")
    };
    let files = [
        ("Cargo.toml", checkout!("sdk/template/manifest.toml").replace(PLACEHOLDER, name)),
        ("README.md", checkout!("sdk/template/README.md").replace(PLACEHOLDER, name)),
        ("profile.toml", example("toml").replace(PLACEHOLDER, name)),
        ("src/lib.rs", exported(kind, example("rs"))),
        (".gitignore", "/target\n/seedwalk-out\n".to_owned()),
        // Cargo drops what the crate does not use, and keeps the versions that Seedwalk was tested with.
        ("Cargo.lock", checkout!("Cargo.lock").to_owned()),
        ("seedwalk-sdk/Cargo.toml", sdk_manifest()),
        ("seedwalk-sdk/LICENSE", checkout!("LICENSE").to_owned()),
    ];
    fs::create_dir(folder.join("src"))?;
    fs::create_dir_all(folder.join("seedwalk-sdk/src"))?;
    SDK_SOURCES.extract(folder.join("seedwalk-sdk/src"))?;
    files.iter().try_for_each(|(path, content)| fs::write(folder.join(path), content))
}

/// The examples share one library in the checkout, so none has its own `export!`.
fn exported(kind: &str, example: &str) -> String {
    let plugin = example.lines().find_map(|line| line.strip_prefix("impl Plugin for ")?.strip_suffix(" {"));
    let plugin = plugin.expect("each example has a plugin");
    let export = format!("seedwalk_sdk::export!(seedwalk_sdk::Library::new().{kind}::<{plugin}>());");
    example.replacen("#[cfg(test)]", &format!("{export}\n\n#[cfg(test)]"), 1)
}

/// The SDK's manifest, with what it inherits from the workspace written out.
fn sdk_manifest() -> String {
    let parse = |text: &str| text.parse::<Table>().expect("Cargo has read this manifest");
    let (root, mut sdk) = (parse(checkout!("Cargo.toml")), parse(checkout!("sdk/Cargo.toml")));
    sdk.retain(|section, _| ["package", "dependencies"].contains(&section));
    for (section, entries) in sdk.iter_mut() {
        for (key, value) in entries.as_table_mut().into_iter().flat_map(Table::iter_mut) {
            if value.get("workspace") == Some(&Value::Boolean(true)) {
                *value = root["workspace"][section][key].clone();
            }
        }
    }
    sdk.to_string()
}
