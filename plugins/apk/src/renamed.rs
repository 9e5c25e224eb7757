//! Tells an app's own classes from its libraries' after a shrinker has renamed both.
//!
//! A library never extends the app's types. So a renamed package belongs to a library if known library classes extend
//! or implement its types, which makes it known in turn. What remains counts as the app's. That includes much library
//! code, which is the safer mistake: fields and signatures would tell more, but mislead where R8 has merged classes.

use rustc_hash::{FxHashMap as HashMap, FxHashSet};

use crate::dex::{self, Dex, Unit, access};
use crate::{Origin, OwnCode, Result};

/// A class, and the types that it extends or implements. All are descriptors.
struct Class<'a> {
    name: &'a str,
    origin: Origin,
    uses: Vec<&'a str>,
}

/// The binary names of the renamed classes that are a library's. A unit that cannot be read says nothing.
pub(crate) fn library_classes<'a>(own: &OwnCode, files: impl Iterator<Item = &'a Dex>) -> FxHashSet<String> {
    let units = files.flat_map(|file| file.units().map(|unit| (unit, file.size())));
    let units: Vec<_> = units.filter_map(|(unit, size)| Some((unit, type_names(unit, size)?))).collect();
    let origin = |name: &str| own.origin(&dex::class_name(name));
    let is_renamed = |name: &&str| name.starts_with('L') && origin(name) == Origin::Unknown;
    if !units.iter().flat_map(|(_, types)| types).any(is_renamed) {
        return FxHashSet::default();
    }
    let outlines = units.iter().flat_map(|(unit, types)| outlines(*unit, types).unwrap_or_default());
    let classes: Vec<Class> = outlines.map(|(name, uses)| Class { name, origin: origin(name), uses }).collect();
    let own: FxHashSet<&str> = judge(&classes).collect();
    let libraries = classes.iter().filter(|class| class.origin == Origin::Unknown && !own.contains(class.name));
    libraries.map(|class| dex::class_name(class.name)).collect()
}

/// `None` if they are damaged, or so long together that they must overlap.
fn type_names(unit: Unit<'_>, mut allowance: usize) -> Option<Vec<&str>> {
    let name = |name: Result<_>| {
        let name: &str = name.ok()?;
        allowance = allowance.checked_sub(name.len())?;
        Some(name.trim_start_matches('['))
    };
    unit.types().map(name).collect()
}

fn outlines<'a>(unit: Unit<'a>, names: &[&'a str]) -> Result<Vec<(&'a str, Vec<&'a str>)>> {
    let name = |index: &u32| names.get(*index as usize).copied().unwrap_or_default();
    let outline = |class: dex::ClassDef| {
        // A shrinker merges the lambdas of unrelated packages, so what these implement says nothing.
        let is_written = class.access & access::SYNTHETIC == 0;
        let supertypes = class.superclass.iter().chain(&class.interfaces).filter(|_| is_written);
        (name(&class.ty), supertypes.map(name).collect())
    };
    unit.classes().map(|class| class.map(outline)).collect()
}

/// Classes that are judged together.
#[derive(Default)]
struct Group {
    is_library: bool,
    /// For each of its classes, the other groups that it uses.
    uses: Vec<usize>,
    users: usize,
    library_users: usize,
    uses_of_app: usize,
    /// How many library classes must use it. A shrinker's merging makes a few do so wrongly.
    quorum: usize,
}

const APP: usize = 0;
const LIBRARIES: usize = 1;

fn judge<'a>(classes: &[Class<'a>]) -> impl Iterator<Item = &'a str> {
    let (mut groups, group_of) = group(classes);
    for class in classes {
        let user = group_of[class.name];
        let used: std::collections::BTreeSet<usize> =
            class.uses.iter().filter_map(|name| group_of.get(name).copied()).collect();
        for used in used.into_iter().filter(|&used| used != user) {
            groups[used].users += 1;
            groups[user].uses.push(used);
            groups[user].uses_of_app += usize::from(used == APP);
        }
    }
    groups[LIBRARIES].is_library = true;
    let mut pending = vec![LIBRARIES];
    while let Some(library) = pending.pop() {
        for used in std::mem::take(&mut groups[library].uses) {
            let group = &mut groups[used];
            group.library_users += 1;
            let convincing = group.library_users >= group.quorum.max(2 * group.uses_of_app + 1)
                && 5 * group.library_users >= group.users;
            if convincing && used != APP && !group.is_library {
                group.is_library = true;
                pending.push(used);
            }
        }
    }
    classes.iter().map(|class| class.name).filter(move |name| !groups[group_of[name]].is_library)
}

/// Renamed classes go by package, unless the shrinker has moved most of them into one.
fn group<'a>(classes: &[Class<'a>]) -> (Vec<Group>, HashMap<&'a str, usize>) {
    fn package<'a>(class: &Class<'a>) -> &'a str {
        class.name.rsplit_once('/').map_or("", |(package, _)| package)
    }
    let mut sizes = HashMap::<_, usize>::default();
    for class in classes.iter().filter(|class| class.origin == Origin::Unknown) {
        *sizes.entry(package(class)).or_default() += 1;
    }
    let renamed: usize = sizes.values().sum();
    let mut groups = vec![Group::default(), Group::default()];
    let mut numbers = HashMap::default();
    let mut place = |class: &Class<'a>| {
        let (key, quorum) = if 2 * sizes[package(class)] > renamed { (class.name, 1) } else { (package(class), 2) };
        *numbers.entry((key, quorum)).or_insert_with(|| {
            groups.push(Group { quorum, ..Group::default() });
            groups.len() - 1
        })
    };
    let group_of = classes.iter().map(|class| match class.origin {
        Origin::App => (class.name, APP),
        Origin::Library => (class.name, LIBRARIES),
        Origin::Unknown => (class.name, place(class)),
    });
    let group_of = group_of.collect();
    (groups, group_of)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line is a class, then those that it uses.
    fn own(outline: &str) -> Vec<String> {
        fn class(line: &str) -> Class<'_> {
            let mut names = line.split_whitespace();
            let name = names.next().unwrap();
            let origin = match name.split('/').next() {
                Some("app") => Origin::App,
                Some("lib") => Origin::Library,
                _ => Origin::Unknown,
            };
            Class { name, origin, uses: names.collect() }
        }
        judge(&outline.lines().map(class).collect::<Vec<_>>()).map(str::to_owned).collect()
    }

    #[test]
    fn what_libraries_use_is_a_library_and_so_is_what_that_uses() {
        let outline = "app/Main a/x c/x\n lib/A a/x\n lib/B a/y\n a/x b/x\n a/y b/x\n b/x\n c/x a/x";
        assert_eq!(own(outline), ["app/Main", "c/x"]);
    }

    #[test]
    fn a_stray_use_by_a_library_does_not_take_a_package_from_the_app() {
        assert_eq!(own("app/Main a/x\n lib/A a/x\n a/x\n b/x"), ["app/Main", "a/x", "b/x"]);
        assert_eq!(own("app/Main\n lib/A a/x\n lib/B a/x\n a/x app/Main\n b/x"), ["app/Main", "a/x", "b/x"]);
    }

    #[test]
    fn classes_moved_into_one_package_are_judged_singly() {
        assert_eq!(own("app/Main c\n lib/A a\n lib/B a\n a b\n b\n c a"), ["app/Main", "c"]);
    }
}
