//! `cargo install` gives a whole product, which needs nothing of the checkout.

use std::{fs, path::Path, process::Command};

use crate::support::{Ran, Scratch, cargo, checkout, succeed};

/// Makes a repository of the work tree as it is now, committed or not.
fn clone_into(copy: &Path) {
    let git =
        |folder: &Path, arguments: &str| succeed(Command::new("git").args(arguments.split(' ')).current_dir(folder));
    let files = String::from_utf8(git(&checkout(), "ls-files -z --cached --others --exclude-standard").stdout).unwrap();
    for file in files.split_terminator('\0').filter(|file| checkout().join(file).exists()) {
        fs::create_dir_all(copy.join(file).parent().unwrap()).unwrap();
        fs::copy(checkout().join(file), copy.join(file)).unwrap();
    }
    for arguments in ["init -q", "add .", "-c user.name=test -c user.email=test@example.com commit -qm test"] {
        git(copy, arguments);
    }
}

/// `manual.rs` installs from a path, as the README does.
#[test]
fn the_demo_works_when_installed_from_a_git_url() {
    let (scratch, copy) = (Scratch::new(), tempfile::tempdir().unwrap());
    clone_into(copy.path());
    // Optimising would take minutes and show nothing more.
    let mut cargo = cargo();
    cargo.args(["install", "--locked", "--git", &format!("file://{}", copy.path().display())]);
    cargo
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")
        .arg("--root")
        .arg(scratch.path("root"))
        .current_dir(scratch.path(""));
    succeed(cargo.arg("--target-dir").arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join("install")));
    copy.close().unwrap();

    let mut demo = Command::new(scratch.path("root/bin/seedwalk"));
    let ran = Ran::of(demo.args(["demo", "--steps", "150", "--out", "run"]).current_dir(scratch.path("")));
    assert!(matches!(ran.code, Some(0 | 1)), "{ran:?}");
    assert!(scratch.json("run/summary.json")["pages"].as_u64().unwrap() >= 5);
    assert!(scratch.read("run/report.html").contains("dev.seedwalk.demo"));
}
