//! Method coverage by package and class.

use std::collections::{BTreeMap, HashSet};

use seedwalk_sdk::Report;
use serde::Serialize;

/// The classes of each package, by name. Inner classes and lambdas count with their outer class.
pub type Packages<'a> = BTreeMap<&'a str, BTreeMap<&'a str, Class<'a>>>;

/// The coverage of one class.
#[derive(Default, Serialize)]
pub struct Class<'a> {
    covered: usize,
    /// The methods that never ran, each after the inner class that holds it.
    missed: Vec<&'a str>,
}

/// Sorts the app's methods into their classes. Empty if the device cannot measure coverage.
pub fn by_package(report: &Report) -> Packages<'_> {
    let covered: HashSet<u32> = report.covered.iter().copied().collect();
    let mut packages = Packages::new();
    for (method, index) in report.app.methods.iter().flatten().zip(0..) {
        let (package, class, member) = split(method);
        let class = packages.entry(package).or_default().entry(class).or_default();
        if covered.contains(&index) {
            class.covered += 1;
        } else {
            class.missed.push(member);
        }
    }
    packages
}

/// The package, the outer class and the rest of `package.Outer$Inner.method(descriptor)`.
fn split(method: &str) -> (&str, &str, &str) {
    let name = method.split_once('(').map_or(method, |(name, _)| name);
    let class = name.rsplit_once('.').map_or("", |(class, _)| class);
    let (package, simple) = class.rsplit_once('.').unwrap_or(("", class));
    let outer = simple.split('$').next().filter(|outer| !outer.is_empty()).unwrap_or(simple);
    let member = &name[class.len() - simple.len() + outer.len()..];
    (package, outer, member.trim_start_matches('.'))
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn a_method_belongs_to_its_outer_class() {
        assert_eq!(split("a.b.Main.onCreate(Landroid/os/Bundle;)V"), ("a.b", "Main", "onCreate"));
        assert_eq!(split("a.b.Main$1.run()V"), ("a.b", "Main", "$1.run"));
        assert_eq!(split("a.b.Main.lambda$go$0(a.b.C)"), ("a.b", "Main", "lambda$go$0"));
        assert_eq!(split("a.$Proxy.<init>()V"), ("a", "$Proxy", "<init>"));
        assert_eq!(split("x7.a()V"), ("", "x7", "a"));
        assert_eq!(split(""), ("", "", ""));
    }
}
