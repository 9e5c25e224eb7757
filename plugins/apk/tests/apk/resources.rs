//! Resource tables and compiled XML.

use seedwalk_apk::{Element, Resources, Value, limits};

use crate::forge::{chunk, end, pool, start, words, xml};
use crate::paths;

fn id_of(resources: &Resources, kind: &str, name: &str) -> u32 {
    resources.ids_of_type(kind).into_iter().find(|&id| resources.name(id).as_deref() == Some(name)).unwrap()
}

#[test]
fn values_are_those_of_a_phone_in_english() {
    let apk = paths();
    let resources = apk.resources();
    assert_eq!(resources.string(id_of(resources, "string", "name")).as_deref(), Some("Paths"));
    assert_eq!(resources.string(id_of(resources, "layout", "home")).as_deref(), Some("res/layout/home.xml"));
    let colours: Vec<Value> = resources.array(id_of(resources, "array", "colours")).collect();
    assert_eq!(colours, [Value::String("Red".into()), Value::String("Green".into())]);
    assert_eq!(
        (resources.type_of(0x0102_000a).as_deref(), resources.name(0x0102_000a).as_deref()),
        (Some("id"), Some("list"))
    );
}

#[test]
fn a_cycle_of_references_has_no_value() {
    let apk = paths();
    assert_eq!(apk.resources().value(id_of(apk.resources(), "string", "egg")), None);
}

/// A table whose entry 1 is the string `hello`, in one of the encodings that Android has.
fn table(flags: u32, count: u32, index: &[u8], entry: &[u8]) -> Resources {
    let header = words(&[1 | flags << 8, count, 24 + index.len() as u32, 4]);
    let (types, keys) = (pool(&["string"]), pool(&["greeting"]));
    let package = [words(&[0x7f]), vec![0; 256], words(&[284, 0, 284 + types.len() as u32, 0])].concat();
    let package = chunk(0x0200, &package, &[types, keys, chunk(0x0201, &header, &[index, entry].concat())].concat());
    let mut resources = Resources::default();
    resources.add(chunk(2, &words(&[1]), &[pool(&["hello"]), package].concat())).unwrap();
    resources
}

#[test]
fn every_encoding_of_entries_is_read() {
    let (plain, compact) = (words(&[8, 0, 8 | 3 << 24, 0]), words(&[(3 << 8 | 8) << 16, 0]));
    for (encoding, resources) in [
        ("dense", table(0, 2, &words(&[u32::MAX, 0]), &plain)),
        ("sparse", table(1, 1, &words(&[1]), &plain)),
        ("16-bit offsets", table(2, 2, &words(&[0xffff]), &plain)),
        ("compact", table(0, 2, &words(&[u32::MAX, 0]), &compact)),
    ] {
        assert_eq!(resources.ids_of_type("string"), [0x7f01_0001], "{encoding}");
        assert_eq!(resources.name(0x7f01_0001).as_deref(), Some("greeting"), "{encoding}");
        assert_eq!(resources.string(0x7f01_0001).as_deref(), Some("hello"), "{encoding}");
    }
}

#[test]
fn a_forged_count_of_entries_finds_nothing_more() {
    let resources = table(0, u32::MAX, &words(&[u32::MAX, u32::MAX]), &[]);
    assert_eq!((resources.ids_of_type("string"), resources.value(0x7f01_ffff)), (vec![], None));
}

#[test]
fn the_platforms_attributes_are_told_from_an_apps() {
    let menu = paths().xml("res/menu/options.xml").unwrap();
    assert_eq!(menu.children[0].android("title"), Some(&Value::String("Red".into())));
    let plain = Element::parse(&xml(&[pool(&["a", "title", "text"]), start(0, &[(1, 2)]), end()])).unwrap();
    assert_eq!((plain.android("title"), plain.string("title")), (None, Some("text")));
}

#[test]
fn nesting_is_refused_past_its_limit() {
    let nested = |depth| Element::parse(&xml(&[pool(&["a"]), start(0, &[]).repeat(depth), end().repeat(depth)]));
    assert!(nested(limits::XML_DEPTH).is_ok());
    assert_eq!(nested(100_000).unwrap_err().to_string(), "its elements are nested over 200 deep");
}

#[test]
fn strings_that_share_their_bytes_are_refused() {
    let count = 1000;
    let text = [words(&[0x7fff]), vec![b'a'; 0x1_0000]].concat();
    let pool = chunk(1, &words(&[count, 0, 0, 28 + 4 * count, 0]), &[vec![0; 4 * count as usize], text].concat());
    let attributes: Vec<(u32, u32)> = (0..count).map(|index| (index, index)).collect();
    let error = Element::parse(&xml(&[pool, start(0, &attributes), end()])).unwrap_err();
    assert_eq!(error.to_string(), "its strings overlap");
}
