//! Names the places that show dialogs, so that the seed and a device agree and other builds keep the names.
//!
//! A stack trace gives a place as `package.Class.method:line`. Its name has neither the line nor the numbers of lambdas
//! and anonymous classes. Places that would then be alike are counted in the source's order: `app.Main.ask`,
//! `app.Main.ask#2`. Where the app does not call `show` itself, the name ends in what it calls: `app.HomeKt.Home/AlertDialog`.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::dex::{self, Code, Instruction, MethodDef, Unit};
use crate::{Mapping, OwnCode};

/// What the origin of a preference's dialog starts with. Its key follows, or its title if it has none.
pub const PREFERENCE: &str = "preference/";
/// Stands for the calls that show a dialog outright.
const SHOW: &str = "";
/// Bytes of code that are searched, for each byte that the classes have. Only a forged app has this many kinds of call.
const ALLOWANCE: usize = 64;

/// The line, class and method of a place in the source.
type Site = (u32, String, String);

/// An app's code, as far as naming a place needs it.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// The units of all its DEX files.
    pub units: &'a [Unit<'a>],
    /// Which classes are its own, by their source names.
    pub own: &'a OwnCode,
    /// R8's mapping, if there is one.
    pub mapping: Option<&'a Mapping>,
}

/// Names the places of one app, and remembers what it has looked up.
#[derive(Default)]
pub struct Places {
    /// Each class's unit and definition, by the binary name of the outermost class around it.
    nests: FxHashMap<String, Vec<(usize, dex::ClassDef)>>,
    /// The places that make one kind of call, by nest and call, and then by their name without a number.
    sites: FxHashMap<(String, String), FxHashMap<String, BTreeSet<Site>>>,
    allowance: usize,
}

impl Places {
    /// The name of a dialog's origin, which is a place, a dialog fragment's class or a preference.
    pub fn name(&mut self, source: Source, origin: &str) -> String {
        if origin.starts_with(PREFERENCE) {
            return origin.to_owned();
        }
        let place =
            origin.rsplit_once(':').and_then(|(member, line)| Some((member.rsplit_once('.')?, line.parse().ok()?)));
        let Some(((class, method), line)) = place else {
            return source.mapping.map_or(origin.to_owned(), |mapping| mapping.class_or_method(origin));
        };
        if self.nests.is_empty() {
            self.index(source);
        }
        let (site, call) = (source.site(class, method, line), self.call_at(source, class, method, line));
        let name = unnumbered(&site);
        // R8 may have moved the other places anywhere.
        let scope = if source.mapping.is_some() { "" } else { outermost(class) };
        let key = (scope.to_owned(), call.clone());
        if !self.sites.contains_key(&key) {
            let sites = self.find_sites(source, scope, &call);
            self.sites.insert(key.clone(), sites);
        }
        let earlier = self.sites[&key].get(&name).map_or(0, |sites| sites.range(..&site).count());
        let call = if call == SHOW { call } else { format!("/{call}") };
        if earlier == 0 { format!("{name}{call}") } else { format!("{name}{call}#{}", earlier + 1) }
    }

    fn index(&mut self, source: Source) {
        for (index, unit) in source.units.iter().enumerate() {
            self.allowance += unit.size() * ALLOWANCE;
            for class in unit.classes().flatten() {
                let name = dex::class_name(unit.type_name(class.ty).unwrap_or_default());
                self.nests.entry(outermost(&name).to_owned()).or_default().push((index, class));
            }
        }
    }

    /// What is called on a line. Of several calls it is the one that looks most like showing a dialog.
    fn call_at(&mut self, source: Source, class: &str, method: &str, line: u32) -> String {
        let (descriptor, mut calls) = (dex::descriptor(class), Vec::new());
        for (unit, def) in self.nests.get(outermost(class)).into_iter().flatten() {
            let unit = source.units[*unit];
            if unit.type_name(def.ty).is_ok_and(|name| name == descriptor) {
                for (_, code) in bodies(unit, def, &mut self.allowance, |name| name == method) {
                    let lines = unit.lines(&code);
                    let on_line = invocations(&code).filter(|&(at, _)| lines[at] == line);
                    calls.extend(on_line.map(|(_, callee)| source.call(unit, callee)));
                }
            }
        }
        calls.into_iter().max_by_key(|call| (call == SHOW, call.contains("Dialog"))).unwrap_or_default()
    }

    fn find_sites(&mut self, source: Source, scope: &str, call: &str) -> FxHashMap<String, BTreeSet<Site>> {
        let mut sites: FxHashMap<_, BTreeSet<_>> = FxHashMap::default();
        let mut is_wanted = FxHashMap::default();
        let nests =
            if scope.is_empty() { self.nests.values().collect() } else { Vec::from_iter(self.nests.get(scope)) };
        for (index, def) in nests.into_iter().flatten() {
            let unit = source.units[*index];
            let class = dex::class_name(unit.type_name(def.ty).unwrap_or_default());
            for (method, code) in bodies(unit, def, &mut self.allowance, |_| true) {
                let mut lines = None;
                for (at, callee) in invocations(&code) {
                    if *is_wanted.entry((index, callee)).or_insert_with(|| source.call(unit, callee) == call) {
                        let site = source.site(&class, method, lines.get_or_insert_with(|| unit.lines(&code))[at]);
                        sites.entry(unnumbered(&site)).or_default().insert(site);
                    }
                }
            }
        }
        sites
    }
}

impl Source<'_> {
    /// Where library code was inlined at a place, it is the app's frame around it.
    fn site(&self, class: &str, method: &str, line: u32) -> Site {
        let Some(mapping) = self.mapping else { return (line, class.to_owned(), method.to_owned()) };
        let mut frames = mapping.frames(class, method, line);
        let frame = frames.swap_remove(frames.iter().position(|frame| self.own.contains(&frame.class)).unwrap_or(0));
        (frame.line, frame.class, frame.method)
    }

    /// A method's source name, without what Kotlin appends to it, or [`SHOW`].
    fn call(&self, unit: Unit, callee: u32) -> String {
        let Ok(callee) = unit.method(callee) else { return "?".to_owned() };
        let class = dex::class_name(unit.type_name(callee.class).unwrap_or_default());
        let frame = self.mapping.and_then(|mapping| mapping.frames(&class, callee.name, 0).pop());
        let (class, name) = frame.as_ref().map_or((&*class, callee.name), |frame| (&frame.class, &frame.method));
        match name.split(['-', '$']).find(|part| !part.is_empty()).unwrap_or(name) {
            "show" | "showDialog" if !class.ends_with("Toast") && !class.ends_with("Snackbar") => SHOW.to_owned(),
            name => name.to_owned(),
        }
    }
}

/// The name and code of each of a class's wanted methods, for as long as the allowance lasts.
fn bodies<'a>(
    unit: Unit<'a>,
    class: &dex::ClassDef,
    allowance: &mut usize,
    is_wanted: impl Fn(&str) -> bool,
) -> impl Iterator<Item = (&'a str, Code)> {
    let methods = (*allowance > 0).then(|| unit.members(class).ok()).flatten().unwrap_or_default().methods;
    *allowance = allowance.saturating_sub(1 + methods.len());
    methods.into_iter().filter(MethodDef::has_code).filter_map(move |def| {
        let name = Some(unit.method(def.index).ok()?.name).filter(|name| is_wanted(name))?;
        *allowance = allowance.saturating_sub(unit.code_size(&def));
        Some((name, (*allowance > 0).then(|| unit.code(&def).ok())??))
    })
}

/// The index of each call, and of the method that it names.
fn invocations(code: &Code) -> impl Iterator<Item = (usize, u32)> {
    code.instructions.iter().enumerate().filter_map(|(at, instruction)| match instruction {
        Instruction::Invoke { method, .. } => Some((at, *method)),
        _ => None,
    })
}

fn outermost(class: &str) -> &str {
    class.split('$').next().filter(|outer| !outer.is_empty()).unwrap_or(class)
}

/// `package.Class.method`, without what compilers number.
fn unnumbered((_, class, method): &Site) -> String {
    let is_written = |part: &&str| !part.trim_start_matches("lambda").chars().all(|c| c.is_ascii_digit() || c == '-');
    [class, method].map(|name| name.split('$').filter(is_written).collect::<Vec<_>>().join("$")).join(".")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_compilers_number_is_left_out() {
        for (class, method, name) in [
            ("app.Main$4", "onClick", "app.Main.onClick"),
            ("app.Main$Row2", "lambda$bind$12", "app.Main$Row2.bind"),
            ("app.Main", "onCreate$lambda-3$lambda-1", "app.Main.onCreate"),
            ("app.HomeKt$Home$1$2", "invoke", "app.HomeKt$Home.invoke"),
        ] {
            assert_eq!(unnumbered(&(7, class.into(), method.into())), name);
        }
    }
}
