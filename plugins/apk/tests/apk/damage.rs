//! Random damage to the containers. The seed's tests do the same to what is inside them.

use std::fs;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use seedwalk_apk::Apk;
use zip::CompressionMethod::Deflated;

use crate::forge::archive;

fn damaged(bytes: &[u8], random: &mut Xoshiro256PlusPlus) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.random_range(0..=bytes.len().min(4)) {
        // An archive's directory is at its end.
        let start = if random.random() { bytes.len() * 9 / 10 } else { 0 };
        let at = random.random_range(start..bytes.len());
        bytes[at] = [random.random(), bytes[at].wrapping_add(1), 0, 0xff][random.random_range(0..4)];
    }
    bytes
}

/// Opens and reads each file that `make` gives, of which some must be refused and some not.
fn fuzz(mut make: impl FnMut(&mut Xoshiro256PlusPlus) -> Vec<u8>) {
    let rounds = std::env::var("SEEDWALK_FUZZ_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    let (file, mut opened) = (tempfile::NamedTempFile::new().unwrap(), 0);
    for round in 0..rounds {
        fs::write(&file, make(&mut Xoshiro256PlusPlus::seed_from_u64(round))).unwrap();
        if let Ok(apk) = Apk::open(file.path()) {
            apk.entries().for_each(|entry| _ = apk.read(&entry));
            opened += 1;
        }
    }
    assert!(0 < opened && opened < rounds, "{opened} of {rounds} were opened");
}

#[test]
fn random_damage_to_an_archive_never_panics() {
    let apk = fs::read(seedwalk_fixtures::apk("paths")).unwrap();
    fuzz(|random| damaged(&apk, random));
    let splits = archive(Deflated, &[("base.apk", &apk)]);
    fuzz(|random| damaged(&splits, random));
}
