//! Reads fixture apps, and files forged here.

mod code;
mod damage;
mod forge;
mod opening;
mod resources;

use seedwalk_apk::{Apk, Origin, PathPattern};

fn paths() -> Apk {
    Apk::open(seedwalk_fixtures::apk("paths")).unwrap()
}

#[test]
fn the_manifest_has_its_references_resolved_and_its_names_absolute() {
    let apk = paths();
    let manifest = apk.manifest();
    assert_eq!(manifest.package, "dev.seedwalk.paths");
    assert_eq!((manifest.version_code, manifest.version_name.as_deref()), (7, Some("1.2")));
    assert_eq!((manifest.min_sdk, manifest.target_sdk), (26, 35));
    assert_eq!(manifest.label.as_deref(), Some("Paths"));
    assert_eq!(manifest.permissions, ["android.permission.VIBRATE"]);
    let launcher = manifest.launcher().unwrap();
    assert_eq!((&*launcher.name, launcher.class()), ("dev.seedwalk.paths.Launcher", "dev.seedwalk.paths.Splash"));

    let activity = |name: &str| manifest.activities.iter().find(|activity| activity.name.ends_with(name)).unwrap();
    assert_eq!(activity(".Menus").parent.as_deref(), Some("dev.seedwalk.paths.Home"));
    assert_eq!((activity(".Red").exported, activity(".Blue").exported), (false, true));
    let link = &activity(".Blue").filters[1];
    assert_eq!((&*link.schemes[0], &*link.authorities[0]), ("paths", "blue"));
    assert_eq!(link.paths, [PathPattern::Prefix("/shade/".into())]);
}

#[test]
fn own_code_leaves_out_libraries_and_generated_classes() {
    let own = paths().own_code();
    assert_eq!(own.origin("dev.seedwalk.paths.Home$1"), Origin::App);
    assert!(!own.contains("dev.seedwalk.paths.R$id") && !own.contains("androidx.core.app.NavUtils"));
}

#[test]
fn a_mapping_gives_source_names_back() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = "app.Main -> a:\n    1:1:void lib.Builder.show():90:90 -> b\n    1:1:void ask():12 -> b\n";
    std::fs::write(&file, text).unwrap();
    let mapping = seedwalk_apk::Mapping::open(file.path()).unwrap();
    assert_eq!((mapping.class("a"), mapping.class("other")), ("app.Main", "other"));
    assert_eq!(mapping.class_or_method("a"), "app.Main");
    assert_eq!(mapping.class_or_method("other.run"), "other.run");

    std::fs::write(&file, "hello").unwrap();
    assert!(seedwalk_apk::Mapping::open(file.path()).err().unwrap().to_string().contains("not a mapping file"));
}
