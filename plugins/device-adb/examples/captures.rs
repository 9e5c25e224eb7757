//! Checks the parsers against output captured from real devices.
//!
//!     cargo run -p seedwalk-device-adb --example captures -- FOLDER
//!
//! FOLDER has `hierarchies`, `dumpsys` and `logcat`, each with its captures and an `expected.tsv`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use seedwalk_device_adb::parse::hierarchy::Hierarchy;
use seedwalk_device_adb::parse::{dumpsys, logcat, reports};
use seedwalk_sdk::Flags;

type Row<'a> = BTreeMap<&'a str, &'a str>;
/// What a capture gives for each column.
type Read = Vec<(&'static str, String)>;

fn main() -> Result<()> {
    let folder = PathBuf::from(env::args_os().nth(1).context("give the folder of captures")?);
    let wrong = check(&folder.join("hierarchies"), hierarchy)?
        + check(&folder.join("dumpsys"), dumpsys)?
        + check(&folder.join("logcat"), log)?;
    ensure!(wrong == 0, "{wrong} captures differ from their rows");
    Ok(())
}

/// Returns how many captures differ.
fn check(folder: &Path, read: fn(&str, &Row) -> Result<Read>) -> Result<usize> {
    let table = fs::read_to_string(folder.join("expected.tsv")).with_context(|| folder.display().to_string())?;
    let mut lines = table.lines().map(|line| line.split('\t'));
    let columns = lines.next().context("expected.tsv is empty")?;
    let rows: Vec<Row> = lines.map(|cells| columns.clone().zip(cells).collect()).collect();
    ensure!(rows.len() + 1 == fs::read_dir(folder)?.count(), "{} has captures without a row", folder.display());
    let mut wrong = 0;
    for row in &rows {
        let text = String::from_utf8_lossy(&fs::read(folder.join(row["file"]))?).into_owned();
        let mut cells = read(&text, row).with_context(|| row["file"].to_owned())?;
        cells.retain(|(column, value)| value != row[column]);
        for (column, value) in &cells {
            println!("{}: {column} is {value}, not {}", row["file"], row[column]);
        }
        wrong += usize::from(!cells.is_empty());
    }
    println!("{}: {} of {} match", folder.display(), rows.len() - wrong, rows.len());
    Ok(wrong)
}

fn hierarchy(text: &str, _: &Row) -> Result<Read> {
    let dump = Hierarchy::parse(text)?;
    let nodes = || dump.roots.iter().flat_map(|root| &root.nodes);
    Ok(vec![
        ("nodes", nodes().count().to_string()),
        ("roots", dump.roots.len().to_string()),
        ("clickable", nodes().filter(|node| node.is(Flags::CLICKABLE)).count().to_string()),
        ("rotation", dump.rotation.to_string()),
        ("packages", dump.packages.join(",")),
    ])
}

fn dumpsys(text: &str, row: &Row) -> Result<Read> {
    let note = |value: String| Ok(vec![("note", value)]);
    let foreground = match row["command"] {
        "dumpsys activity activities" => dumpsys::resumed(text),
        "dumpsys activity top" => dumpsys::top(text),
        "dumpsys window windows" => dumpsys::topmost(&dumpsys::windows(text)),
        "am start -W" => dumpsys::started(text).ok().flatten(),
        "dumpsys input_method" => {
            let keyboard = dumpsys::keyboard(text);
            let (requested, shown) = (keyboard != dumpsys::Keyboard::Hidden, keyboard == dumpsys::Keyboard::Shown);
            return note(format!("mInputShown={requested} mIsInputViewShown={shown}"));
        }
        "wm size" => {
            return note(cell(dumpsys::size(text).map(|(width, height)| format!("effective={width}x{height}"))));
        }
        other => bail!("nothing reads `{other}`"),
    };
    ensure!(dumpsys::is_locked(text) == row["note"].contains("keyguard"), "the lock screen was misread");
    Ok(vec![("foreground", cell(foreground))])
}

fn log(text: &str, _: &Row) -> Result<Read> {
    let reports = reports::reports(&logcat::lines(text.lines()));
    let first = reports.first();
    let chain = first.map_or(&[][..], |report| &report.chain);
    Ok(vec![
        ("kind", first.map_or("none".to_owned(), |report| format!("{:?}", report.kind).to_lowercase())),
        ("count", reports.len().to_string()),
        ("package", cell(first.map(|report| &report.process).filter(|process| !process.is_empty()))),
        ("exception", cell(chain.first().map(|throwable| &throwable.class))),
        ("root_cause", cell(chain.iter().skip(1).next_back().map(|throwable| &throwable.class))),
    ])
}

fn cell(value: Option<impl ToString>) -> String {
    value.map_or("-".to_owned(), |value| value.to_string())
}
