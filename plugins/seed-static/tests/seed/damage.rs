//! Damaged apps: a part that cannot be read costs only itself, and no damage makes the analysis panic or hang.

use std::io::Write;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use seedwalk_apk::Apk;
use seedwalk_sdk::SeedGraph;
use zip::write::SimpleFileOptions;

use crate::{lines, seed_of};

/// The seed of a fixture after `change` has had each of its files. `None` if the app is refused.
fn seed_after(fixture: &Apk, mut change: impl FnMut(&str, &mut Vec<u8>)) -> Option<SeedGraph> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for entry in fixture.entries() {
        let mut bytes = fixture.read(&entry).unwrap();
        change(&entry.name, &mut bytes);
        zip.start_file(&entry.name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored))
            .unwrap();
        zip.write_all(&bytes).unwrap();
    }
    std::fs::write(&file, zip.finish().unwrap().into_inner()).unwrap();
    Some(seedwalk_seed_static::analyze(&Apk::open(file.path()).ok()?, None))
}

fn paths() -> Apk {
    Apk::open(seedwalk_fixtures::apk("paths")).unwrap()
}

fn lost(damaged: &SeedGraph) -> Vec<String> {
    lines(&seed_of("paths")).difference(&lines(damaged)).cloned().collect()
}

#[test]
fn an_unreadable_method_costs_only_its_own_edges() {
    let apk = paths();
    let mut ids = apk.resources().ids_of_type("id").into_iter();
    let popup = ids.find(|&id| apk.resources().name(id).as_deref() == Some("sheet_red")).unwrap();
    let seed = seed_after(&apk, |name, bytes| {
        if name == "classes.dex" {
            // The one `const` instruction that loads this id gets an opcode that does not exist.
            let at = bytes.windows(6).position(|code| code[0] == 0x14 && code[2..] == popup.to_le_bytes()).unwrap();
            bytes[at] = 0x3e;
        }
    });
    let seed = seed.unwrap();
    assert_eq!(
        seed.diagnostics,
        ["dev.seedwalk.paths.Dialogs.showSheet cannot be read: it has the unknown opcode 0x3e"]
    );
    let lost = lost(&seed);
    assert!(lost.len() == 4 && lost.iter().all(|line| line.contains("showSheet")), "{lost:#?}");
}

#[test]
fn an_unreadable_resource_costs_only_its_own_edges() {
    let seed = seed_after(&paths(), |name, bytes| {
        bytes.truncate(if name == "res/xml/settings.xml" { 40 } else { usize::MAX })
    });
    let seed = seed.unwrap();
    assert!(
        matches!(&seed.diagnostics[..], [only] if only.starts_with("res/xml/settings.xml: ")),
        "{:?}",
        seed.diagnostics
    );
    let lost = lost(&seed);
    assert!(
        lost.len() == 10 && lost.iter().all(|line| line.contains(":Settings") || line.contains(":preference/")),
        "{lost:#?}"
    );
}

#[test]
fn an_unreadable_dex_file_leaves_the_activities() {
    let seed = seed_after(&paths(), |name, bytes| {
        if name == "classes.dex" {
            bytes[0x38..0x3c].copy_from_slice(&u32::MAX.to_le_bytes());
        }
    });
    let seed = seed.unwrap();
    assert_eq!(seed.diagnostics, ["classes.dex: it claims 4294967295 strings, more than the file has room for"]);
    assert_eq!((seed.pages.len(), seed.transitions.len()), (12, 0));
}

/// `SEEDWALK_FUZZ_ROUNDS` makes it longer.
#[test]
fn random_damage_never_panics() {
    let rounds = std::env::var("SEEDWALK_FUZZ_ROUNDS").map_or(600, |rounds| rounds.parse().unwrap());
    let apps = ["paths", "paths:shrunk", "paths-compose", "paths-hosts"]
        .map(|name| Apk::open(seedwalk_fixtures::apk(name)).unwrap());
    let (mut analysed, mut diagnosed) = (0, 0);
    for round in 0..rounds {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(round);
        let victims = [".dex", ".dex", ".dex", ".xml", ".arsc"][random.random_range(0..5)];
        let seed = seed_after(&apps[round as usize % apps.len()], |name, bytes| {
            let hits = if name.ends_with(victims) { random.random_range(0..=1 + bytes.len() / 500) } else { 0 };
            for _ in 0..hits {
                // Small changes keep an index valid, which is how cycles and wrong types arise.
                let at = random.random_range(0..bytes.len());
                bytes[at] = [random.random(), bytes[at].wrapping_add(1), bytes[at].wrapping_sub(1), 0, 0xff]
                    [random.random_range(0..5)];
            }
        });
        analysed += u64::from(seed.is_some());
        diagnosed += u64::from(seed.is_some_and(|seed| !seed.diagnostics.is_empty()));
    }
    assert!(analysed > rounds / 2 && diagnosed > rounds / 10, "{analysed} were analysed and {diagnosed} diagnosed");
}
