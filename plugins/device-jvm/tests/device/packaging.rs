//! The forms that an app comes in, and the apps that cannot run here.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use seedwalk_device_jvm::{Jvm, JvmOptions};
use seedwalk_sdk::{Attach, BadInput, Context, Device, Needs, Plugin};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::Phone;

/// It bundles Flutter, but does not start in it.
const APP: &str = "engine:embedded";

fn french_greeting(app: PathBuf) -> String {
    let options = JvmOptions { locale: "fr-FR".into(), ..JvmOptions::default() };
    Phone::start_with(app, options, 1, Needs::default()).node("greeting").text.to_string()
}

#[test]
fn a_bundle_runs() {
    let folder = tempfile::tempdir().unwrap();
    let bundle = folder.path().join("app.aab");
    seedwalk_fixtures::write_bundle(&seedwalk_fixtures::apk(APP), &bundle).unwrap();
    assert_eq!(french_greeting(bundle), "Bonjour");
}

#[test]
fn a_split_adds_its_resources_to_the_base() {
    let folder = tempfile::tempdir().unwrap();
    let mut aapt2 = seedwalk_fixtures::aapt2().unwrap();
    aapt2.current_dir(&folder).args(["optimize", "-o", "base.apk", "--split", "french.apk:fr"]);
    assert!(aapt2.arg(seedwalk_fixtures::apk(APP)).status().unwrap().success());
    assert_eq!(french_greeting(folder.path().join("base.apk")), "Hello");
    assert_eq!(french_greeting(folder.path().into()), "Bonjour");

    // As bundletool and APKPure lay them out.
    for (file, inside, beside) in [("app.apks", "splits/", "toc.pb"), ("app.xapk", "", "manifest.json")] {
        let mut zip = ZipWriter::new(File::create(folder.path().join(file)).unwrap());
        zip.start_file(beside, SimpleFileOptions::default()).unwrap();
        for part in ["french.apk", "base.apk"] {
            zip.start_file(format!("{inside}{part}"), SimpleFileOptions::default()).unwrap();
            io::copy(&mut File::open(folder.path().join(part)).unwrap(), &mut zip).unwrap();
        }
        zip.finish().unwrap();
        assert_eq!(french_greeting(folder.path().join(file)), "Bonjour", "{file}");
    }
}

#[test]
fn an_app_that_starts_in_an_engine_is_sent_to_a_phone() {
    let context = Context { app: seedwalk_fixtures::apk("engine"), ..Context::default() };
    let error = Jvm::new(JvmOptions::default(), &context).unwrap().connect(&Attach::default()).err().unwrap();
    let message = error.to_string();
    assert!(message.contains("built on Flutter") && message.ends_with("--device adb"), "{message}");
    assert!(!error.is::<BadInput>(), "the app is sound, and could not be tested");
}
