//! DEX files.

use seedwalk_apk::Apk;
use seedwalk_apk::dex::{Dex, Instruction};

use crate::paths;

fn classes_dex() -> Vec<u8> {
    let apk = paths();
    apk.read(&apk.dex_entries()[0]).unwrap()
}

/// The counts are those of `dexdump -d`.
#[test]
fn all_of_api_demos_decodes() {
    let apk = Apk::open(seedwalk_fixtures::api_demos()).unwrap();
    let (mut methods, mut instructions, mut calls) = (0, 0, 0);
    for entry in apk.dex_entries() {
        for unit in apk.dex(&entry).unwrap().units() {
            for method in unit.classes().flat_map(|class| unit.members(&class.unwrap()).unwrap().methods) {
                let code = if method.has_code() { unit.code(&method).unwrap().instructions } else { Vec::new() };
                methods += 1;
                instructions += code.len();
                calls += code.iter().filter(|instruction| matches!(instruction, Instruction::Invoke { .. })).count();
            }
        }
    }
    assert_eq!((methods, instructions, calls), (33_456, 444_391, 110_225));
}

#[test]
fn a_forged_count_in_any_table_is_refused() {
    for at in (0x38..0x68).step_by(8) {
        let mut bytes = classes_dex();
        bytes[at..at + 4].copy_from_slice(&0x7fff_ffff_u32.to_le_bytes());
        let error = Dex::parse(bytes).err().unwrap().to_string();
        assert!(error.starts_with("it claims 2147483647 "), "{error}");
    }
}

/// In a container, each header's offsets count from the start of the file, so a copy of the first header is a unit.
#[test]
fn a_container_has_a_unit_for_each_header() {
    let mut bytes = classes_dex();
    bytes[4..7].copy_from_slice(b"041");
    bytes.extend_from_within(..0x78);
    let classes: Vec<usize> = Dex::parse(bytes).unwrap().units().map(|unit| unit.classes().count()).collect();
    assert!(matches!(classes[..], [first, second] if first == second && first > 0), "{classes:?}");
}

#[test]
fn an_unknown_version_is_refused() {
    let mut bytes = classes_dex();
    bytes[4..7].copy_from_slice(b"099");
    assert_eq!(Dex::parse(bytes).err().unwrap().to_string(), "DEX version 099 is not supported");
}
