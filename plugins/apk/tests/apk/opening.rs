//! What can be given as an app, and the one line that refuses the rest.

use std::fs;
use std::path::Path;

use seedwalk_apk::{Apk, NativeLibrary};
use zip::CompressionMethod::{Deflated, Stored};

use crate::forge::{archive, manifest};

const MANIFEST: &str = "AndroidManifest.xml";

#[track_caller]
fn refusal_of(path: &Path) -> String {
    let message = Apk::open(path).err().expect("it was opened").to_string();
    assert!(!message.contains('\n'), "{message}");
    message.strip_prefix(&format!("{}: ", path.display())).expect("it does not name the path").to_owned()
}

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let refusal = refusal_of(file.path());
    assert!(refusal.contains(cause), "{refusal}");
}

fn base() -> Vec<u8> {
    fs::read(seedwalk_fixtures::apk("paths")).unwrap()
}

fn split(package: &str) -> Vec<u8> {
    archive(Deflated, &[(MANIFEST, &manifest(package, Some("config.x86"))), ("lib/x86/libgame.so", b"")])
}

#[test]
fn what_is_no_app_is_refused_with_what_to_do() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(refusal_of(&folder.path().join("app.apk")), "no such file; give the path of an APK");
    assert!(refusal_of(folder.path()).starts_with("a folder with no APK in it; give"));
    assert_refused(b"", "the file is empty; build");
    assert_refused(b"hello", "not an Android app (not a zip archive); give");
    assert_refused(&base()[..2000], "truncated or damaged");
    assert_refused(&archive(Stored, &[("a.txt", b"a")]), "the archive has no AndroidManifest.xml");
    assert_refused(&archive(Stored, &[(MANIFEST, b"<manifest/>")]), "source text, not compiled XML");
    assert_refused(&split("a.b"), "only the split `config.x86`");
}

#[test]
fn a_package_name_cannot_carry_a_path_or_a_command() {
    for name in ["../etc", "a.b;reboot", "a.b\nc", ""] {
        assert_refused(&archive(Stored, &[(MANIFEST, &manifest(name, None))]), "names no valid package");
    }
}

#[test]
fn splits_open_from_a_folder_or_an_archive_with_the_base_first() {
    let folder = tempfile::tempdir().unwrap();
    let (base, split) = (base(), split("dev.seedwalk.paths"));
    let splits = folder.path().join("splits");
    fs::create_dir(&splits).unwrap();
    fs::write(splits.join("a.apk"), &split).unwrap();
    fs::write(splits.join("b.apk"), &base).unwrap();
    let from_bundletool: [(&str, &[u8]); 4] = [
        ("splits/base-master.apk", &base),
        ("splits/base-master_2.apk", &base),
        ("splits/../../base-x86.apk", &split),
        ("standalones/standalone-x86.apk", &base),
    ];
    fs::write(folder.path().join("app.apks"), archive(Stored, &from_bundletool)).unwrap();
    fs::write(folder.path().join("app.xapk"), archive(Deflated, &[("config.apk", &split), ("dev.apk", &base)]))
        .unwrap();

    for name in ["splits", "app.apks", "app.xapk"] {
        let apk = Apk::open(folder.path().join(name)).unwrap();
        assert_eq!(apk.manifest().label.as_deref(), Some("Paths"));
        assert_eq!(apk.native_libraries(), [NativeLibrary { abi: "x86".into(), name: "libgame.so".into() }]);
        let out = folder.path().join("out");
        let files = apk.apk_files(&out).unwrap();
        assert!(files.iter().all(|file| file.parent() == Some(if name == "splits" { &splits } else { &out })));
        assert!(files.iter().map(|file| fs::read(file).unwrap()).eq([base.clone(), split.clone()]), "{name}");
    }
}

#[test]
fn parts_of_several_apps_are_refused() {
    assert_refused(&archive(Stored, &[("a.apk", &base()), ("b.apk", &base())]), "several apps (a.apk and b.apk)");
    assert_refused(&archive(Stored, &[("a.apk", &base()), ("b.apk", &split("other.app"))]), "parts of several apps");
}

#[test]
fn dex_files_are_listed_in_androids_order_up_to_a_gap() {
    let manifest = manifest("a.b", None);
    let names: Vec<String> = (2..=10).chain([12]).map(|number| format!("classes{number}.dex")).collect();
    let mut files: Vec<(&str, &[u8])> = names.iter().rev().map(|name| (name.as_str(), &b""[..])).collect();
    files.extend([(MANIFEST, &manifest[..]), ("classes.dex", b"")]);
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, archive(Stored, &files)).unwrap();
    let listed: Vec<String> =
        Apk::open(file.path()).unwrap().dex_entries().into_iter().map(|entry| entry.name).collect();
    assert_eq!((&*listed[0], &listed[1..]), ("classes.dex", &names[..9]));
}

const PACKED: usize = 20;
const UNPACKED: usize = 24;

/// Changes a size that an archive's directory gives for its last file.
fn declare(archive: &mut [u8], field: usize, size: u32) {
    let entry = archive.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    archive[entry + field..][..4].copy_from_slice(&size.to_le_bytes());
}

#[test]
fn zip_bombs_are_refused_before_they_are_unpacked() {
    let manifest = manifest("a.b", None);
    let with = |name, bytes| archive(Deflated, &[(MANIFEST, &manifest), (name, bytes)]);
    let zeros = vec![0; 4 << 20];
    assert_refused(&with("resources.arsc", &zeros), "as only a zip bomb does");

    let mut understated = with("resources.arsc", &zeros);
    declare(&mut understated, UNPACKED, 100);
    assert_refused(&understated, "resources.arsc cannot be unpacked");

    let mut huge = with("classes.dex", b"dex");
    declare(&mut huge, PACKED, 1 << 30);
    declare(&mut huge, UNPACKED, 3 << 30);
    assert_refused(&huge, "the code unpacks to 3072 MiB, over the limit of 1024 MiB");
}

#[test]
fn too_many_parts_or_too_large_a_manifest_are_refused() {
    let manifest = manifest("a.b", None);
    let with = |names: Vec<String>| {
        let files = names.iter().map(|name| (name.as_str(), &b"x"[..]));
        archive(Stored, &files.chain([(MANIFEST, &manifest[..])]).collect::<Vec<_>>())
    };
    let code = (2..=1001).map(|number| format!("classes{number}.dex")).chain(["classes.dex".to_owned()]);
    assert_refused(&with(code.collect()), "1001 DEX files, over the limit of 1000");

    let names: Vec<String> = (0..501).map(|number| format!("{number}.apk")).collect();
    let parts: Vec<_> = names.iter().map(|name| (name.as_str(), &b"x"[..])).collect();
    assert_refused(&archive(Stored, &parts), "501 APKs, over the limit of 500");

    assert_refused(&archive(Stored, &[(MANIFEST, &vec![0; 17 << 20])]), "over the limit of 16 MiB");
}

/// Runs the tests of forged files again, in a process that cannot have more than 256 MiB.
#[cfg(target_os = "linux")]
#[test]
fn forged_files_are_refused_under_a_memory_cap() {
    let script =
        r#"ulimit -d 262144 && exec "$0" --test-threads=1 a_forged zip_bombs too_many nesting_is share_their a_cycle"#;
    let output = std::process::Command::new("sh").args(["-c", script]).arg(std::env::current_exe().unwrap()).output();
    let report = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(report.contains("ok. 7 passed"), "{report}");
}
