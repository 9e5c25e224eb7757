//! Plugins from a crate outside the workspace, built with another version of Rust against the first interface.

use std::{
    env,
    fs::{self, File},
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    process::Command,
};

use zip::ZipArchive;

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

/// Makes a crate of the detector's and the device's examples in `acme`, and builds it against the SDK of the first
/// interface, as it was before `Device::fetch_app` was added.
fn build_library(scratch: &Scratch) {
    let rust = other_rust().join("bin");
    let version = |rustc: &Path| succeed(Command::new(rustc).arg("--version")).stdout;
    assert_ne!(version(&rust.join("rustc")), version(Path::new("rustc")), "the other Rust is this one");

    scratch.run("plugin new detector acme").exits(0);
    scratch.write("acme/src/device.rs", include_str!("../../../../sdk/examples/plugins/device.rs"));
    let source = scratch.read("acme/src/lib.rs").replace("::new().", "::new().device::<device::Pretend>().");
    scratch.write("acme/src/lib.rs", source + "mod device;\n");

    let sdk = scratch.path("acme/seedwalk-sdk/src");
    let methods = || fs::read_to_string(sdk.join("abi/mod.rs")).unwrap();
    assert!(methods().contains("FETCH_APP"));
    fs::remove_dir_all(&sdk).unwrap();
    let first = File::open(checkout().join("tests/e2e/libraries/first-interface.zip")).unwrap();
    ZipArchive::new(first).unwrap().extract(&sdk).unwrap();
    assert!(!methods().contains("FETCH_APP"));

    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside-plugin");
    let mut cargo = Command::new(rust.join("cargo"));
    cargo.args(["build", "--target-dir"]).arg(&target).current_dir(scratch.path("acme"));
    succeed(cargo.env("RUSTC", rust.join("rustc")).env("RUSTFLAGS", "-Clinker=cc"));
    symlink(target, scratch.path("acme/target")).unwrap();
}

#[test]
fn its_device_runs_and_its_finding_is_confirmed_and_appears_in_the_outputs() {
    let scratch = Scratch::new();
    build_library(&scratch);
    scratch.run("plugin check acme/target/debug/acme").exits(0).says("2 plugins checked");

    // The engine asks every device for `fetch_app`, which this one has never heard of.
    scratch.write(
        "old.toml",
        "extends = \"random\"\n[device]\nplugin = \"pretend\"\nlibrary = \"acme/target/debug/acme\"",
    );
    scratch.run("demo --profile old.toml --steps 20 --out pretended").exits(0).says("2 of 2 activities");

    scratch.run("demo --profile acme/profile.toml --steps 300 --set detector.crash.enabled=false --out run").exits(1);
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
    scratch.run(&format!("replay run --finding {id} --profile acme/profile.toml")).exits(1).says("Still happens");
}
