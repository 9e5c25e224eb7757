//! The seed of each fixture app, against what its sources say.

mod damage;
mod details;

use std::collections::BTreeSet;
use std::path::Path;

use seedwalk_apk::{Apk, Mapping};
use seedwalk_sdk::{SeedGraph, SeedTransition};

/// A fixture's seed, under its source names.
fn seed_of(fixture: &str) -> SeedGraph {
    let path = seedwalk_fixtures::apk(fixture);
    let mapping = fixture.ends_with(":shrunk").then(|| Mapping::open(&path.with_file_name("mapping.txt")).unwrap());
    seedwalk_seed_static::analyze(&Apk::open(path).unwrap(), mapping.as_ref())
}

fn analyze(path: &Path) -> SeedGraph {
    seedwalk_seed_static::analyze(&Apk::open(path).unwrap(), None)
}

/// A line for each page and each transition, without the package.
fn lines(seed: &SeedGraph) -> BTreeSet<String> {
    let short = |id: &str| id.replace(&format!("{}.", seed.package), "");
    let transition = |SeedTransition { from, to, cause }: &SeedTransition| {
        let widget = &cause.widget;
        let mut words = vec![cause.event.to_string()];
        words.extend(widget.id.split_once('/').map(|(_, name)| format!("#{name}")));
        words.extend(widget.rows.then(|| "rows".to_owned()));
        let titles = [&widget.path[..], std::slice::from_ref(&widget.text)].concat();
        words.extend((!widget.text.is_empty()).then(|| format!("\"{}\"", titles.join(" > "))));
        format!("{} | {} | {}", short(from), words.join(" "), short(to))
    };
    seed.pages.iter().map(|page| short(&page.page.id)).chain(seed.transitions.iter().map(transition)).collect()
}

/// Asserts that the seed has exactly the expected lines, but for those that contain one of `lost`.
#[track_caller]
fn check(fixture: &str, expected: &str, lost: &[&str]) {
    let seed = seed_of(fixture);
    let is_expected = |line: &&str| !line.is_empty() && !lost.iter().any(|lost| line.contains(lost));
    let expected: BTreeSet<String> = expected.lines().filter(is_expected).map(str::to_owned).collect();
    let actual = lines(&seed);
    let (missing, extra): (Vec<_>, Vec<_>) =
        (expected.difference(&actual).collect(), actual.difference(&expected).collect());
    assert!(missing.is_empty() && extra.is_empty(), "missing: {missing:#?}\nextra: {extra:#?}");
    assert_eq!(seed.diagnostics, [""; 0]);
}

#[test]
fn platform_app() {
    check("paths", include_str!("expected/paths.txt"), &[]);
}

#[test]
fn platform_app_shrunk() {
    check("paths:shrunk", include_str!("expected/paths.txt"), &[]);
}

#[test]
fn jetpack_app() {
    check("paths-jetpack", include_str!("expected/paths-jetpack.txt"), &[]);
}

#[test]
fn jetpack_app_shrunk() {
    // As the app has only one of each, R8 inlines its pager's adapter and its toolbar's listener into those views.
    let lost = ["fragment:Pager$", "#open_settings"];
    check("paths-jetpack:shrunk", include_str!("expected/paths-jetpack.txt"), &lost);
}

#[test]
fn pages_within_and_over_others() {
    check("paths-hosts", include_str!("expected/paths-hosts.txt"), &[]);
}

#[test]
fn compose_app() {
    check("paths-compose", include_str!("expected/paths-compose.txt"), &[]);
}
