//! The app's manifest and resources, as the models use them.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use seedwalk_apk::{Apk, Component, Element, Manifest, Mapping, OwnCode, ResId, Value};

use crate::diagnostics::Diagnostics;

mod filters;
mod navigation;

pub use filters::Implicit;
pub use navigation::{Destination, Navigation, Step};

/// Bytes of a label that are kept.
const LABEL_LIMIT: usize = 200;
/// Elements of all the XML resources that are read.
const ELEMENTS: usize = 2_000_000;

/// The platform's strings that apps put on buttons and menus. They are not in the app.
const PLATFORM_TEXTS: [(&str, &str); 9] = [
    ("cancel", "Cancel"),
    ("copy", "Copy"),
    ("cut", "Cut"),
    ("no", "Cancel"),
    ("ok", "OK"),
    ("paste", "Paste"),
    ("search_go", "Search"),
    ("selectAll", "Select all"),
    ("yes", "OK"),
];

pub struct App<'a> {
    pub apk: &'a Apk,
    pub manifest: &'a Manifest,
    pub own: OwnCode,
    pub mapping: Option<&'a Mapping>,
    pub diagnostics: Diagnostics,
    components: FxHashMap<&'a str, &'a Component>,
    files: RefCell<Files>,
    layout_ids: OnceCell<FxHashSet<ResId>>,
    navigation: OnceCell<Navigation>,
}

#[derive(Default)]
struct Files {
    by_path: FxHashMap<String, Option<Rc<Element>>>,
    elements: usize,
}

impl<'a> App<'a> {
    pub fn new(apk: &'a Apk, own: OwnCode, mapping: Option<&'a Mapping>, diagnostics: Diagnostics) -> Self {
        let manifest = apk.manifest();
        Self {
            apk,
            manifest,
            own,
            mapping,
            diagnostics,
            components: manifest.startable().map(|component| (component.name.as_str(), component)).collect(),
            files: RefCell::default(),
            layout_ids: OnceCell::new(),
            navigation: OnceCell::new(),
        }
    }

    /// The activity or alias of this name.
    pub fn component(&self, name: &str) -> Option<&'a Component> {
        self.components.get(name).copied()
    }

    pub fn navigation(&self) -> &Navigation {
        self.navigation.get_or_init(|| Navigation::new(self))
    }

    /// Whether a number is the id of one of the app's resources of this type.
    pub fn is(&self, id: i32, kind: &str) -> bool {
        id as ResId >> 24 > 1 && self.apk.resources().type_of(id as ResId).is_some_and(|actual| &*actual == kind)
    }

    /// The root of an XML resource.
    pub fn xml(&self, id: ResId) -> Option<Rc<Element>> {
        let path = self.apk.resources().string(id)?;
        let files = &mut *self.files.borrow_mut();
        if let Some(root) = files.by_path.get(&*path) {
            return root.clone();
        }
        let root = match files.elements < ELEMENTS {
            true => self.apk.xml(&path).map_err(|error| error.to_string()),
            false => Err(format!("{path} is not read, as other resources have over {ELEMENTS} elements")),
        };
        let root = root.map(Rc::new).map_err(|error| self.diagnostics.add(error)).ok();
        files.elements +=
            root.iter().flat_map(|root| descendants(root)).map(|e| 1 + e.attributes.len() / 8).sum::<usize>();
        files.by_path.insert(path.to_string(), root.clone());
        root
    }

    /// Whether any layout for a phone has a view with this id.
    pub fn is_in_a_layout(&self, id: ResId) -> bool {
        let collect = || {
            let mut layouts: Vec<_> =
                self.apk.resources().ids_of_type("layout").into_iter().filter_map(|id| self.xml(id)).collect();
            let mut seen = FxHashSet::default();
            layouts.retain(|root| seen.insert(Rc::as_ptr(root)));
            let views = layouts.iter().flat_map(|root| descendants(root));
            views.flat_map(|view| [view.reference("id"), view.reference("inflatedId")]).flatten().collect()
        };
        self.layout_ids.get_or_init(collect).contains(&id)
    }

    /// An id as accessibility spells it, or nothing for a number that is no resource.
    pub fn id_name(&self, id: ResId) -> String {
        let resources = self.apk.resources();
        let package = if id >> 24 == 1 { "android" } else { &self.manifest.package };
        let name = resources.type_of(id).zip(resources.name(id)).filter(|(kind, name)| kind.len() + name.len() < 512);
        name.map(|(kind, name)| format!("{package}:{kind}/{name}")).unwrap_or_default()
    }

    /// The text of a string resource.
    pub fn string(&self, id: i32) -> Option<String> {
        self.text_of(&Value::Reference(id as ResId))
    }

    /// The text of an element's attribute.
    pub fn text(&self, element: &Element, attribute: &str) -> Option<String> {
        self.text_of(element.get(attribute)?)
    }

    pub fn text_of(&self, value: &Value) -> Option<String> {
        if let Some(id) = value.as_reference().filter(|id| id >> 24 == 1) {
            let name = self.apk.resources().name(id)?;
            return PLATFORM_TEXTS.iter().find(|(known, _)| **known == *name).map(|(_, text)| text.to_string());
        }
        match self.apk.resources().resolve(value)? {
            Value::String(text) => Some(text[..text.floor_char_boundary(LABEL_LIMIT)].to_owned()),
            Value::Int(number) => Some(number.to_string()),
            _ => None,
        }
    }

    /// The class that an attribute names, which may be relative to the package.
    pub fn class_in(&self, element: &Element, attribute: &str) -> Option<String> {
        let name = element.string(attribute).filter(|name| name.len() < 1024)?;
        Some(if name.starts_with('.') { format!("{}{name}", self.manifest.package) } else { name.to_owned() })
    }

    /// A class's name in pages' ids.
    pub fn source_name<'n>(&'n self, class: &'n str) -> &'n str {
        self.mapping.map_or(class, |mapping| mapping.class(class))
    }
}

/// An element and all those inside it.
pub fn descendants(root: &Element) -> impl Iterator<Item = &Element> {
    let mut pending = vec![root];
    std::iter::from_fn(move || pending.pop().inspect(|element| pending.extend(element.children.iter().rev())))
}
