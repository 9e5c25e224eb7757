//! A detector from a crate outside the workspace, built with another version of Rust.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::support::{Scratch, checkout, succeed};

const OTHER_RUST: &str = "1.90";

/// A folder whose `bin` has another Rust: the one that `SEEDWALK_OTHER_RUST` names, or else conda-forge's.
fn other_rust() -> PathBuf {
    env::var_os("SEEDWALK_OTHER_RUST").map(PathBuf::from).unwrap_or_else(|| {
        let prefix = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("rust-{OTHER_RUST}"));
        if !prefix.join("bin/cargo").exists() {
            let package = format!("rust={OTHER_RUST}");
            succeed(
                Command::new("micromamba").args(["create", "-qy", "-c", "conda-forge", &package, "-p"]).arg(&prefix),
            );
        }
        prefix
    })
}

fn build_library() -> PathBuf {
    let rust = other_rust().join("bin");
    let version = |rustc: &Path| succeed(Command::new(rustc).arg("--version")).stdout;
    assert_ne!(version(&rust.join("rustc")), version(Path::new("rustc")), "the other Rust is this one");

    // The workspace's lock file keeps the dependencies at versions that are already on this machine.
    let source = checkout().join("tests/outside-detector");
    fs::copy(checkout().join("Cargo.lock"), source.join("Cargo.lock")).unwrap();
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside-detector");
    let mut cargo = Command::new(rust.join("cargo"));
    cargo.args(["build", "--target-dir"]).arg(&target).current_dir(source).env("RUSTC", rust.join("rustc"));
    succeed(cargo.env("RUSTFLAGS", "-Clinker=cc"));
    target.join("debug/acme_checks")
}

#[test]
fn its_finding_is_confirmed_and_appears_in_the_outputs() {
    let (scratch, library) = (Scratch::new(), build_library());
    let detector = format!("plugin = \"forbidden-text\"\nlibrary = {library:?}\ntext = \"Clear history\"");
    scratch.write("acme.toml", format!("extends = \"rldroid\"\n[[detector]]\n{detector}"));
    scratch.run("demo --profile acme.toml --steps 300 --set detector.crash.enabled=false --out run").exits(1);

    let summary = scratch.json("run/summary.json");
    let finding = &summary["findings"][0];
    assert_eq!(
        (&finding["detector"], &finding["verdict"]),
        (&"forbidden-text".into(), &"confirmed".into()),
        "{finding}"
    );
    let id = finding["id"].as_str().unwrap();
    assert!(scratch.read("run/report.html").contains(id));
    assert!(scratch.read(&format!("run/findings/{id}/attachments/1-text.txt")).contains("Clear history"));

    scratch.run(&format!("replay run --finding {id}")).fails(2, &["detector `forbidden-text`", "--profile"]);
    scratch.run(&format!("replay run --finding {id} --profile acme.toml")).exits(1).says("Still happens");
}
