//! Getting the app onto a device and off it, without harm to one that was there before.
//!
//! A note on the device says which install is Seedwalk's, by the times at which Android says that it was installed and
//! updated. It stops fitting when anyone else installs the app.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use seedwalk_sdk::{BadInput, progress};

use crate::adb::{Link, Script};
use crate::app::{self, App};
use crate::options::Existing;
use crate::parse::{line_after, word_after};
use crate::phone::FOLDER;

/// Android compiles an app while it installs it.
const INSTALL_LIMIT: Duration = Duration::from_secs(300);
/// An app that appeared within so many seconds after a run began to install it is that run's.
const INSTALL_WINDOW: u32 = 120;

/// The app on the device.
pub struct Installed {
    /// Whether its data must be left alone.
    pub keeps_data: bool,
    pub uid: Option<u32>,
}

enum Found {
    Absent,
    /// With the digest of its APKs, if its run lived to note it.
    Ours(Option<String>),
    Theirs,
}

/// Makes sure that `app` is on the device, as far as `existing` allows.
pub fn install(link: &Link, app: &App, existing: Existing) -> Result<Installed> {
    let package = app.package();
    let keeps_data = matches!(existing, Existing::Keep | Existing::Update);
    if keeps_data {
        // Whoever installed it, its data now matters to the user.
        link.run(["rm", "-f", &note_path(package)])?;
    }
    match &find(link, package)? {
        Found::Ours(Some(digest)) if *digest == app.digest => {}
        Found::Absent if keeps_data => replace(link, app, existing)?,
        Found::Absent | Found::Ours(_) => install_as_ours(link, app)?,
        Found::Theirs if existing == Existing::Refuse => return Err(refusal(link, package).into()),
        Found::Theirs if is_same(link, app)? => {}
        Found::Theirs if existing == Existing::Keep => bail!(BadInput(format!(
            "{} has another build of {package}; give the package's name to explore that one, or replace it with \
             --set device.existing=update",
            link.serial
        ))),
        Found::Theirs => replace(link, app, existing)?,
    }
    let details = link.run(["dumpsys", "package", package])?;
    let uid = word_after(&details, " appId=").or(word_after(&details, " userId=")).and_then(|uid| uid.parse().ok());
    Ok(Installed { keeps_data, uid })
}

/// Copies the APKs of an app that is to be explored into `folder`.
pub fn fetch(link: &Link, package: &str, existing: Existing, folder: &Path) -> Result<Vec<PathBuf>> {
    match find(link, package)? {
        Found::Absent => bail!(BadInput(format!("{package} is neither a file nor an app on {}", link.serial))),
        Found::Theirs if existing == Existing::Refuse => Err(refusal(link, package).into()),
        _ => pull(link, package, folder),
    }
}

fn refusal(link: &Link, package: &str) -> BadInput {
    BadInput(format!(
        "{package} was on {} before and may hold real data, which exploring can change, send or delete; to go on, add \
         --set device.existing=keep (use its data), =update (also replace the app) or =wipe (erase its data)",
        link.serial
    ))
}

fn find(link: &Link, package: &str) -> Result<Found> {
    let script = Script::of(["pm", "list", "packages", "-u"]).then(["dumpsys", "package", package]);
    let [listing, details, note] = link.run_each(&script.then(["cat", &note_path(package)]))?;
    let lists = |name: &str| listing.lines().any(|line| line.trim().strip_prefix("package:") == Some(name));
    // Silence must not pass for absence.
    ensure!(lists("android"), "{} does not list its apps; wait until it has started", link.serial);
    if !lists(package) && !details.contains(&format!("Package [{package}]")) {
        return Ok(Found::Absent);
    }
    let Some((first, last)) = times(&details) else { return Ok(Found::Theirs) };
    Ok(match note.lines().collect::<Vec<_>>()[..] {
        ["installed", noted_first, noted_last, digest] if (noted_first, noted_last) == (first, last) => {
            Found::Ours(Some(digest.to_owned()))
        }
        ["installing", began] if follows(first, began) && follows(last, began) => Found::Ours(None),
        _ => Found::Theirs,
    })
}

fn times(details: &str) -> Option<(&str, &str)> {
    line_after(details, "firstInstallTime=").zip(line_after(details, "lastUpdateTime="))
}

/// Whether `time` is shortly after `began`, on the same day. Both are written `2025-06-11 10:00:00`.
fn follows(time: &str, began: &str) -> bool {
    let read = |text: &str| {
        let (day, clock) = text.split_once(' ')?;
        let seconds = clock.split(':').try_fold(0u32, |sum, part| sum.checked_mul(60)?.checked_add(part.parse().ok()?));
        Some((day.to_owned(), seconds?))
    };
    let delay = read(time).zip(read(began)).filter(|(a, b)| a.0 == b.0).and_then(|(a, b)| a.1.checked_sub(b.1));
    delay.is_some_and(|delay| delay <= INSTALL_WINDOW)
}

fn install_as_ours(link: &Link, app: &App) -> Result<()> {
    let (package, note) = (app.package(), note_path(app.package()));
    let session = stage(link, app, &[])?;
    let uninstall = Script::of(["pm", "uninstall", package]).then(["date", "+%Y-%m-%d %H:%M:%S"]);
    let [_, now] = link.within(INSTALL_LIMIT).run_each(&uninstall)?;
    link.push(format!("installing\n{}\n", now.trim()).as_bytes(), &note)?;
    if let Err(refusal) = commit(link, &session)? {
        link.run(["rm", "-f", &note])?;
        return Err(refusal.into());
    }
    let details = link.run(["dumpsys", "package", package])?;
    let (first, last) = times(&details).with_context(|| format!("{package} is missing after it was installed"))?;
    link.push(format!("installed\n{first}\n{last}\n{}\n", app.digest).as_bytes(), &note)
}

fn replace(link: &Link, app: &App, existing: Existing) -> Result<()> {
    match commit(link, &stage(link, app, &["-r"])?)? {
        Err(BadInput(reason)) if existing == Existing::Wipe && conflicts(&reason) => install_as_ours(link, app),
        outcome => Ok(outcome?),
    }
}

/// Whether only the app that is there stands in the way.
fn conflicts(reason: &str) -> bool {
    reason.contains("UPDATE_INCOMPATIBLE") || reason.contains("VERSION_DOWNGRADE")
}

/// Puts the APKs into a session of the package installer, and returns its number.
fn stage(link: &Link, app: &App, flags: &[&str]) -> Result<String> {
    progress(&format!("Installing {} on {}", app.package(), link.serial));
    let created = link.run(["pm", "install-create", "-t"].iter().chain(flags))?;
    let session = created.split(['[', ']']).nth(1).filter(|number| number.parse::<u32>().is_ok());
    let session = session.ok_or_else(|| failure(link, &created))?;
    let staged = format!("{FOLDER}/staged.apk");
    for (index, path) in app.files.iter().enumerate() {
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        let size = file.metadata()?.len().to_string();
        link.push(file, &staged)?;
        let write = Script::of(["pm", "install-write", "-S", &size, session, &format!("{index}.apk"), &staged]);
        let [written, _] = link.within(INSTALL_LIMIT).run_each(&write.then(["rm", "-f", &staged]))?;
        ensure!(written.contains("Success"), failure(link, &written));
    }
    Ok(session.to_owned())
}

/// The inner error is Android's refusal.
fn commit(link: &Link, session: &str) -> Result<Result<(), BadInput>> {
    let output = link.within(INSTALL_LIMIT).run(["pm", "install-commit", session])?;
    Ok(if output.lines().any(|line| line.trim() == "Success") { Ok(()) } else { Err(failure(link, &output)) })
}

fn failure(link: &Link, output: &str) -> BadInput {
    let code = output.find("INSTALL_").and_then(|at| output[at..].split([':', ']', ' ']).next());
    let reason = code.or(output.trim().lines().next()).unwrap_or("no reason given");
    let advice = match reason {
        _ if conflicts(reason) => "; only --set device.existing=wipe replaces an app of another key or a later version",
        _ if reason.contains("CERTIFICATES") => "; Android installs only signed APKs, so sign it with apksigner",
        _ if reason.contains("NO_MATCHING_ABIS") => "; the app has no native code for this device's processor",
        _ if reason.contains("OLDER_SDK") => "; the app needs a later Android",
        _ if reason.contains("MISSING_SPLIT") => "; give the folder or the .apks file with all of the app's APKs",
        _ if reason.contains("USER_RESTRICTED") => "; allow installing over USB in the developer options",
        _ => "",
    };
    BadInput(format!("{} did not install the app ({reason}){advice}", link.serial))
}

fn is_same(link: &Link, app: &App) -> Result<bool> {
    let folder = tempfile::tempdir()?;
    Ok(app::digest(&pull(link, app.package(), folder.path())?)? == app.digest)
}

fn pull(link: &Link, package: &str, folder: &Path) -> Result<Vec<PathBuf>> {
    progress(&format!("Copying {package} from {}", link.serial));
    let listing = link.run(["pm", "path", package])?;
    let paths = listing.lines().filter_map(|line| line.trim().strip_prefix("package:"));
    let copy = |(index, path)| {
        // The device's names for the files never reach this computer's file system.
        let copy = folder.join(format!("part{index}.apk"));
        link.pull(path, File::create(&copy)?).map(|()| copy)
    };
    paths.enumerate().map(copy).collect()
}

fn note_path(package: &str) -> String {
    format!("{FOLDER}/installs/{package}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_install_is_a_killed_runs_only_just_after_that_began_one() {
        let began = "2025-06-11 10:59:30";
        assert!(follows("2025-06-11 11:00:10", began));
        for time in ["2025-06-11 10:59:29", "2025-06-11 11:09:30", "2025-06-12 10:59:40", ""] {
            assert!(!follows(time, began), "{time}");
        }
    }
}
