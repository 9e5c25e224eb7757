//! Sets activities, fragments and dialogs up, as the system does when they open.

use super::{Explorer, Mark, Place};
use crate::android::{Effect, Hook, Outcome};
use crate::graph::{Kind, NodeId, Target};
use crate::machine::{Machine, ObjectId, Slot, Value};
use crate::program::{ClassId, MethodId, Owner, Traits, is_renamed};

const ACTIVITY_LIFECYCLE: [&str; 6] =
    ["onCreate", "onContentChanged", "onBuildHeaders", "onStart", "onPostCreate", "onResume"];
const FRAGMENT_LIFECYCLE: [&str; 9] = [
    "onAttach",
    "onCreate",
    "onCreatePreferences",
    "onCreateDialog",
    "onCreateView",
    "onViewCreated",
    "onActivityCreated",
    "onStart",
    "onResume",
];

impl Explorer<'_, '_> {
    pub(super) fn all_pages(&mut self) {
        let manifest = self.machine.app.manifest;
        // The launcher goes first, as the pages that matter most should if the limits are reached.
        for activity in manifest.launcher().into_iter().chain(&manifest.activities) {
            let (node, is_new) = self.graph.node(Kind::Activity(activity.class().to_owned()), None);
            let class = self
                .machine
                .program
                .class(activity.class())
                .filter(|&class| is_new && self.machine.program[class].is(Traits::ACTIVITY));
            self.machine.restart();
            self.routes.clear();
            self.pagers.clear();
            self.switches.clear();
            class.into_iter().for_each(|class| self.aside(node, |this, mark| this.activity(node, class, mark)));
        }
        self.unreached_fragments();
        if self.machine.is_exhausted() {
            self.machine.app.diagnostics.add("the analysis reached its limit of work, so some pages have no edges");
        }
    }

    /// The app's fragments that no path was seen to show are pages too.
    fn unreached_fragments(&mut self) {
        let program = self.machine.program;
        let reached: rustc_hash::FxHashSet<ClassId> = self.graph.nodes.iter().filter_map(|node| node.class).collect();
        for id in program.class_ids().filter(|id| !reached.contains(id)) {
            let class = &program[id];
            if class.owner == Owner::App
                && class.is(Traits::FRAGMENT)
                && class.is_concrete()
                && class.subtypes.is_empty()
            {
                self.machine.restart();
                self.machine.begin_run();
                let fragment = self.machine.construct(id, &[]);
                self.fragment(fragment, None);
            }
        }
    }

    fn activity(&mut self, node: NodeId, class: ClassId, mark: Mark) {
        self.graph.nodes[node].class = Some(class);
        self.machine.begin_run();
        let root = self.machine.construct(class, &[]);
        self.machine.heap.set(root, Slot::Root, true);
        (self.machine.ui.activity, self.machine.ui.host) = (Some(root), Some(root));
        let mut effects = self.run(|machine| machine.inflate_own_layout(root));
        for callback in ACTIVITY_LIFECYCLE {
            effects.extend(self.run(|machine| _ = machine.call_back(root, callback, &[(Traits::BUNDLE, Value::NULL)])));
        }
        let place = Place { node, root };
        self.page(place, effects, mark);
        self.up_button(place);
        self.graph.nodes[node].extras = self.machine.ui.extras.iter().cloned().collect();
    }

    /// Explores a fragment in `parent`, or a dialog fragment over it.
    pub(super) fn fragment(&mut self, root: ObjectId, parent: Option<NodeId>) -> NodeId {
        let class = self.machine.program[self.machine.heap.class(root)].name();
        let is_dialog = self.machine.shows_as_dialog(root);
        let origin = Some(self.text(root, Slot::Name)).filter(|origin| !origin.is_empty());
        let kind = if is_dialog { Kind::Dialog(origin.unwrap_or(class)) } else { Kind::Fragment(class) };
        // A fragment that nests itself is still one page.
        let outer =
            parent.and_then(|parent| self.graph.lineage(parent).find(|&node| self.graph.nodes[node].kind == kind));
        let (node, is_new) = outer.map_or_else(|| self.graph.node(kind, parent), |outer| (outer, false));
        self.graph.nodes[node].class = Some(self.machine.heap.class(root));
        let is_due = if is_dialog { self.is_new_opening(node, [root.into()]) } else { is_new };
        if is_due {
            self.aside(node, |this, mark| {
                this.machine.heap.set(root, Slot::Root, true);
                this.machine.ui.host = Some(root);
                this.dialogs.extend(is_dialog.then_some(Place { node, root }));
                let effects = this.fragment_lifecycle(root);
                // A dialog that is showing before its fragment gets it is named as any other.
                for Outcome { effect, .. } in effects.iter().filter(|_| is_dialog) {
                    if let Effect::Dialog(dialog, origin) = effect
                        && this.machine.heap.object(*dialog, Slot::Parent) == Some(root)
                    {
                        this.graph.nodes[node].kind = Kind::Dialog(origin.clone());
                    }
                }
                this.graph.nodes[node].is_passing = this
                    .machine
                    .heap
                    .items(root)
                    .into_iter()
                    .filter_map(Value::object)
                    .any(|made| this.machine.is_progress(made));
                this.page(Place { node, root }, effects, mark);
            });
        }
        node
    }

    fn fragment_lifecycle(&mut self, fragment: ObjectId) -> Vec<Outcome> {
        let (program, class) = (self.machine.program, self.machine.heap.class(fragment));
        let is_called = |name: &&&str| **name != "onCreateDialog" || self.machine.shows_as_dialog(fragment);
        let named = FRAGMENT_LIFECYCLE.iter().filter(is_called).flat_map(|name| program.callbacks(class, name));
        let mut callbacks: Vec<(MethodId, bool)> = named.map(|method| (method, true)).collect();
        let mut renamed: Vec<_> =
            self.renamed_callbacks(fragment).into_iter().filter_map(|m| Some((self.stage(m)?, m))).collect();
        renamed.sort_unstable();
        callbacks.extend(renamed.into_iter().map(|(stage, method)| (method, stage < Stage::Unknown)));

        let mut effects = self.run(|machine| machine.inflate_own_layout(fragment));
        for (method, is_certain) in callbacks {
            effects.extend(self.run(|machine| {
                machine.in_doubt = !is_certain;
                let view = machine.heap.get(fragment, Slot::Item(0)).into();
                let offered = [
                    (Traits::BUNDLE, Value::NULL),
                    (Traits::VIEW, view),
                    (Traits::ACTIVITY, machine.ui.activity.into()),
                ];
                let made = machine.call_with(method, fragment, &offered);
                machine.attach(fragment, made);
                machine
                    .objects_that_are(made, Traits::DIALOG)
                    .into_iter()
                    .for_each(|dialog| machine.create_dialog(dialog));
            }));
        }
        effects
    }

    /// The methods with which a fragment overrides those of a library whose names R8 has changed.
    pub(super) fn renamed_callbacks(&self, fragment: ObjectId) -> Vec<MethodId> {
        let program = self.machine.program;
        let is_of_fragment = |&method: &MethodId| {
            let mut parents = program.ancestry(program[method].class).skip(1);
            parents.any(|parent| {
                program[parent].owner != Owner::App && program.declared(parent, program[method].signature).is_some()
            })
        };
        let is_callback = |&method: &MethodId| {
            is_renamed(program.name(method))
                && (is_of_fragment(&method) || self.stage(method) == Some(Stage::CreateView))
        };
        let methods = program.instance_methods(self.machine.heap.class(fragment));
        methods.filter(|_| self.machine.is(fragment, Traits::FRAGMENT)).filter(is_callback).collect()
    }

    /// When in a fragment's life a method with these types is called.
    fn stage(&self, method: MethodId) -> Option<Stage> {
        let program = self.machine.program;
        let prototype = program.prototype(method);
        let returns = &program[prototype.returns];
        match prototype.parameters.first().map(|&ty| program[ty].simple_name()) {
            _ if returns.is(Traits::VIEW | Traits::DIALOG) => Some(Stage::CreateView),
            _ if returns.descriptor != "V" => None,
            Some("Context" | "Activity") => Some(Stage::Attach),
            Some("Bundle" | "String") => Some(Stage::Create),
            Some("View") => Some(Stage::ViewCreated),
            None => Some(Stage::Unknown),
            Some(_) => None,
        }
    }

    /// Explores a dialog or a popup window, whose views may have been made since `mark`.
    pub(super) fn window(&mut self, root: ObjectId, kind: Kind, over: NodeId, mark: Mark) -> NodeId {
        let outer = self.graph.lineage(over).find(|&node| self.graph.nodes[node].kind == kind);
        let node = outer.unwrap_or_else(|| self.graph.node(kind, Some(over)).0);
        let listeners: Vec<Value> =
            self.machine.ui.bindings[mark.bindings..].iter().map(|binding| binding.listener).collect();
        if self.is_new_opening(node, listeners.into_iter().chain([root.into()])) {
            self.aside(node, |this, _| {
                this.machine.heap.set(root, Slot::Root, true);
                this.adopt(root, mark);
                let created = this.mark();
                this.run(|machine| machine.create_dialog(root));
                this.adopt(root, created);
                let place = Place { node, root };
                this.dialogs.push(place);
                this.widgets(place, 0);
                this.list_widgets(place);
            });
        }
        node
    }

    /// Explores an activity or fragment that is set up.
    fn page(&mut self, place: Place, effects: Vec<Outcome>, mark: Mark) {
        self.run(|machine| machine.bind_own_list(place.root));
        self.adopt(place.root, mark);
        self.opened_at_once(place, effects);
        for binding in
            self.bindings_of(place.root, mark.bindings).into_iter().filter(|binding| binding.hook == Hook::Composition)
        {
            binding.listener.object().into_iter().for_each(|content| self.composition(place, content));
        }
        self.widgets(place, mark.bindings);
        self.options_menu(place, mark);
        self.list_widgets(place);
    }

    /// Follows what a page opens while it is set up. That is no transition, but it decides where one lands.
    fn opened_at_once(&mut self, place: Place, effects: Vec<Outcome>) {
        let certainly = |wanted: &Effect| effects.iter().any(|outcome| outcome.is_certain && outcome.effect == *wanted);
        let mut first = Vec::new();
        for Outcome { effect, is_certain, .. } in &effects {
            let target = match *effect {
                Effect::Start(ref class) if *is_certain && certainly(&Effect::Finish) => {
                    Target::Activity(class.to_string(), false)
                }
                Effect::Start(ref class) => {
                    self.graph.nodes[place.node].goes_on_to.push(class.to_string());
                    continue;
                }
                Effect::Fragment(fragment) | Effect::Host(fragment) => {
                    let is_inside = !self.graph.is_transient(place.node) || self.machine.shows_as_dialog(fragment);
                    let Some(node) = is_inside.then(|| self.fragment(fragment, Some(place.node))) else { continue };
                    if matches!(effect, Effect::Host(_))
                        || self.graph.nodes[node].parent != Some(place.node)
                        || self.graph.is_transient(node)
                    {
                        continue;
                    }
                    Target::Node(node)
                }
                Effect::Dialog(dialog, ref origin) if !self.machine.heap.has(dialog, Slot::Parent) => {
                    self.window(dialog, Kind::Dialog(origin.clone()), place.node, self.mark());
                    continue;
                }
                _ => continue,
            };
            if *is_certain {
                first.clear();
            }
            first.push(target);
        }
        self.graph.nodes[place.node].first = first;
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Attach,
    Create,
    CreateView,
    ViewCreated,
    /// `onStart` and `onResume` look the same as `onDestroyView`, so none of them is taken to run for certain.
    Unknown,
}

impl Machine<'_> {
    /// Inflates the layout that a page's constructor named.
    fn inflate_own_layout(&mut self, page: ObjectId) {
        self.heap.get(page, Slot::Layout).map(|layout| self.set_content(page, layout));
    }

    /// Runs the app's own set-up of a dialog. A library's would only lay out what its builder was given.
    fn create_dialog(&mut self, dialog: ObjectId) {
        let program = self.program;
        let is_alert =
            |class: ClassId| program[class].interfaces.iter().any(|&ty| program[ty].simple_name() == "DialogInterface");
        for name in ["onCreate", "onStart"] {
            for method in
                program.callbacks(self.heap.class(dialog), name).into_iter().filter(|&m| !is_alert(program[m].class))
            {
                self.call_with(method, dialog, &[(Traits::BUNDLE, Value::NULL)]);
            }
        }
    }

    /// Whether this is a dialog that only shows while some work is done.
    pub(super) fn is_progress(&self, dialog: ObjectId) -> bool {
        self.program
            .ancestry(self.heap.class(dialog))
            .any(|class| self.program[class].descriptor == "Landroid/app/ProgressDialog;")
    }

    /// Whether an object is the root of a page, or will be once it is shown.
    pub(super) fn is_window(&self, object: ObjectId) -> bool {
        self.heap.has(object, Slot::Root)
            || self.is(object, Traits::DIALOG | Traits::DIALOG_BUILDER | Traits::POPUP_WINDOW)
    }
}
