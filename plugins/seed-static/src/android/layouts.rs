//! Trees of views: inflating them, attaching them and searching them.

use seedwalk_apk::{Element, ResId};

use super::{Effect, Hook};
use crate::machine::{Machine, ObjectId, Slot, Value};
use crate::program::{ClassId, Owner};

/// Views from one layout with all that it includes, and views searched in one tree.
const VIEWS: usize = 5000;
/// Layouts included within each other, which also ends a cycle of them.
const INCLUDES: usize = 12;
/// The latest layouts that are searched for a view which is not where it is looked for.
const OTHER_LAYOUTS: usize = 64;
/// Parents followed from a view.
const DEPTH: usize = 256;

/// One layout that is being inflated.
struct Inflation {
    views: usize,
    includes: Vec<ResId>,
    /// The app's own views, whose constructors run once the tree stands.
    custom: Vec<ObjectId>,
}

impl Machine<'_> {
    pub fn new_view(&mut self, parent: Option<ObjectId>, class: &str, id: Option<i32>) -> ObjectId {
        let defined = class.contains('.').then(|| self.program.class(class)).flatten();
        let view = self.heap.allocate(defined.unwrap_or(ClassId::VIEW));
        let name = self.values.text(class);
        self.heap.set(view, Slot::Name, name);
        id.into_iter().for_each(|id| self.heap.set(view, Slot::Id, Value::Int(id)));
        parent.map(|parent| self.attach(parent, view.into()));
        self.spend(8);
        view
    }

    /// Makes each view that `children` may be a child of `parent`.
    pub fn attach(&mut self, parent: ObjectId, children: Value) -> Value {
        for child in self.values.objects(children) {
            if self.ancestors(parent).all(|ancestor| ancestor != child) && !self.heap.has(child, Slot::Root) {
                self.heap.set(child, Slot::Parent, parent);
                self.heap.push(parent, child);
            }
        }
        Value::Unknown
    }

    /// Gives a page its content, which is a view or a layout's id.
    pub fn set_content(&mut self, page: ObjectId, content: Value) -> Value {
        self.inflate(content, Some(page));
        self.attach(page, content)
    }

    /// Inflates each layout that `layouts` may be, and gives their roots.
    pub(super) fn inflate(&mut self, layouts: Value, parent: Option<ObjectId>) -> Value {
        let mut roots = Vec::new();
        for layout in self.values.ints(layouts).filter(|&layout| layout != 0) {
            let mut inflation = Inflation { views: 0, includes: Vec::new(), custom: Vec::new() };
            let root = self.include(layout as ResId, parent, &mut inflation);
            // The platform's own layouts, such as a list's simple rows, are not in the app.
            let root = root.unwrap_or_else(|| self.new_view(parent, "", None));
            self.ui.layouts.push(root);
            self.ui.changes += 1;
            roots.push(root.into());
            inflation.custom.into_iter().for_each(|view| self.construct_view(view));
        }
        self.values.any(roots)
    }

    fn construct_view(&mut self, view: ObjectId) {
        let program = self.program;
        let from_xml = |&method: &_| program.prototype(method).parameters.len() == 2;
        if let Some(constructor) = program.constructors(self.heap.class(view)).find(from_xml) {
            self.call(constructor, Some(view.into()), &[self.ui.activity.into(), Value::Unknown]);
            self.call_back(view, "onFinishInflate", &[]);
        }
    }

    fn include(&mut self, layout: ResId, parent: Option<ObjectId>, inflation: &mut Inflation) -> Option<ObjectId> {
        if inflation.includes.contains(&layout) || inflation.includes.len() == INCLUDES {
            return None;
        }
        let root = self.app.xml(layout)?;
        inflation.includes.push(layout);
        let view = self.add_element(&root, parent, inflation);
        inflation.includes.pop();
        view
    }

    fn add_element(
        &mut self,
        element: &Element,
        parent: Option<ObjectId>,
        inflation: &mut Inflation,
    ) -> Option<ObjectId> {
        inflation.views += 1;
        if inflation.views > VIEWS || self.is_exhausted() {
            return None;
        }
        let id = element.reference("id").map(|id| id as i32);
        let view = match &*element.name {
            "requestFocus" | "tag" => return None,
            "include" => {
                let root = self.include(element.reference("layout")?, parent, inflation)?;
                id.filter(|_| Some(root) != parent)
                    .into_iter()
                    .for_each(|id| self.heap.set(root, Slot::Id, Value::Int(id)));
                return Some(root);
            }
            "merge" => parent.unwrap_or_else(|| self.new_view(None, "", None)),
            tag => {
                let class = if tag == "view" { element.string("class")? } else { tag };
                let view = self.new_view(parent, &qualified(class), id);
                self.apply_attributes(view, element);
                if self.program[self.heap.class(view)].owner == Owner::App {
                    inflation.custom.push(view);
                }
                view
            }
        };
        element.children.iter().for_each(|child| _ = self.add_element(child, Some(view), inflation));
        Some(view)
    }

    fn apply_attributes(&mut self, view: ObjectId, element: &Element) {
        let app = self.app;
        let label = ["text", "hint", "contentDescription"].into_iter().find_map(|name| app.text(element, name));
        for (slot, text) in [(Slot::Text, label), (Slot::Tag, app.text(element, "tag"))] {
            let text = text.map(|text| self.values.text(&text));
            text.into_iter().for_each(|text| self.heap.set(view, slot, text));
        }
        if let Some(method) = app.text(element, "onClick") {
            let method = self.values.text(&method);
            self.bind(view, Hook::Named, method);
        }
        if let Some(menu) = element.reference("menu") {
            let target = self.menu_of(view);
            self.inflate_menu(menu, target);
        }
        if let Some(layout) = element.reference("layout") {
            self.heap.set(view, Slot::Layout, Value::Int(layout as i32));
        }
        if let Some(graph) = element.reference("navGraph") {
            self.host_graph(graph);
        } else if &*element.name == "fragment" || element.name.ends_with("FragmentContainerView") {
            let class = app.class_in(element, "name").or_else(|| app.class_in(element, "class"));
            if let Some(fragment) = class.and_then(|class| self.new_fragment(&class)) {
                self.heap.set(fragment, Slot::Contained, true);
                self.record(Effect::Fragment(fragment));
            }
        }
    }

    /// `view`, then its parents.
    pub fn ancestors(&self, view: ObjectId) -> impl Iterator<Item = ObjectId> {
        std::iter::successors(Some(view), |&view| self.heap.object(view, Slot::Parent)).take(DEPTH)
    }

    pub fn root_of(&self, view: ObjectId) -> ObjectId {
        self.ancestors(view).last().unwrap_or(view)
    }

    /// `root` and the views below it, in a layout's order.
    pub fn tree(&mut self, root: ObjectId) -> Vec<ObjectId> {
        let (mut pending, mut views) = (vec![root], Vec::new());
        while let Some(view) = pending.pop().filter(|_| views.len() < VIEWS) {
            views.push(view);
            let children = self.heap.items(view).into_iter().rev().filter_map(Value::object);
            pending.extend(children.filter(|&child| self.heap.object(child, Slot::Parent) == Some(view)));
        }
        self.spend(views.len());
        views
    }

    pub(super) fn find_in(&mut self, root: ObjectId, id: i32) -> Option<ObjectId> {
        self.tree(root).into_iter().find(|&view| self.heap.get(view, Slot::Id) == Some(Value::Int(id)))
    }

    /// What `findViewById` gives on `within`.
    pub fn find_view(&mut self, within: Value, id: i32) -> Value {
        let roots: Vec<ObjectId> = self.values.objects(within).collect();
        if let Some(view) = roots.iter().find_map(|&root| self.find_in(root, id)) {
            return view.into();
        }
        // Code that was not followed may have put another of the page's layouts there.
        let others: Vec<ObjectId> = self.ui.layouts.iter().rev().take(OTHER_LAYOUTS).copied().collect();
        match others.into_iter().find_map(|root| self.find_in(root, id)) {
            Some(view) => self.values.join(view.into(), Value::NULL),
            // Such as the second pane that only a tablet's layout has.
            None if self.app.is(id, "id") && !self.app.is_in_a_layout(id as ResId) => Value::NULL,
            None => self.new_view(roots.first().copied(), "", Some(id)).into(),
        }
    }
}

/// The class that a layout's tag stands for.
fn qualified(tag: &str) -> String {
    match tag {
        _ if tag.contains('.') => tag[..tag.floor_char_boundary(256)].to_owned(),
        "fragment" => String::new(),
        "View" | "ViewStub" | "SurfaceView" | "TextureView" => format!("android.view.{tag}"),
        "WebView" => "android.webkit.WebView".to_owned(),
        _ => format!("android.widget.{}", &tag[..tag.floor_char_boundary(256)]),
    }
}
