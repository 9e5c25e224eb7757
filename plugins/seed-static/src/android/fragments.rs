//! Fragment transactions, dialog fragments and the Navigation library.

use seedwalk_apk::ResId;

use super::Effect;
use crate::app::{Destination, Step};
use crate::machine::{Call, Machine, ObjectId, Slot, Value};
use crate::program::{ClassId, Owner, Traits, is_renamed};

impl Machine<'_> {
    pub(super) fn fragment(&mut self, call: &Call) -> Option<Value> {
        if call.is_on(Traits::TRANSACTION) {
            return self.transaction(call);
        }
        if call.is_on(Traits::NAV_CONTROLLER) {
            return self.nav_controller(call);
        }
        if call.is_on(Traits::FRAGMENT_MANAGER) && call.name.starts_with("popBackStack") {
            return Some(self.record(Effect::Pop));
        }
        if !call.is_on(Traits::FRAGMENT | Traits::ACTIVITY) {
            return None;
        }
        match call.name {
            "<init>" if self.is_foreign(call) => {
                let layout = *self.resources_in(call, "layout").first()?;
                self.heap.set(call.object()?, Slot::Layout, Value::Int(layout as i32));
                Some(Value::Unknown)
            }
            "instantiate" if call.this.is_none() => Some(self.new_fragments(call.argument(1))),
            _ if call.is_on(Traits::FRAGMENT) && self.is_of_base_fragment(call) => self.fragment_method(call),
            _ => None,
        }
    }

    /// Whether the callee is declared by the library's `Fragment` or `DialogFragment`, rather than by a subclass.
    fn is_of_base_fragment(&self, call: &Call) -> bool {
        call.target.is_none_or(|target| self.program[self.program[target].class].owner == Owner::Toolkit)
    }

    fn fragment_method(&mut self, call: &Call) -> Option<Value> {
        let returns = &self.program[call.prototype.returns];
        let (has_no_name, this) = (is_renamed(call.name), call.receiver());
        let takes_only_flags = call.prototype.parameters.iter().all(|&ty| self.program[ty].descriptor == "Z");
        if call.is_on(Traits::DIALOG_FRAGMENT) {
            let takes_manager = !self.arguments_of(call, Traits::FRAGMENT_MANAGER | Traits::TRANSACTION).is_empty();
            if call.name.starts_with("show") || (has_no_name && takes_manager) {
                return Some(self.record(Effect::Fragment(call.object()?)));
            }
            if call.name.starts_with("dismiss") || (has_no_name && call.arguments.len() == 2 && takes_only_flags) {
                return Some(self.record(Effect::Dismiss(call.object())));
            }
        }
        if has_no_name && call.prototype.parameters.first() == Some(&ClassId::INTENT) {
            return Some(self.start(call.argument(0)));
        }
        if !call.arguments.is_empty() {
            return None;
        }
        if returns.is(Traits::ACTIVITY) || returns.descriptor == "Landroid/content/Context;" {
            return Some(self.ui.activity.into());
        }
        let gives_view = matches!(call.name, "getView" | "requireView") || has_no_name;
        (returns.descriptor == "Landroid/view/View;" && gives_view).then(|| self.read(this, Slot::Item(0)))
    }

    /// Makes a fragment of each class that `classes` may be or name.
    pub fn new_fragments(&mut self, classes: Value) -> Value {
        let mut classes: Vec<ClassId> = self.classes(classes);
        classes.retain(|&class| self.program[class].is(Traits::FRAGMENT));
        let fragments: Vec<Value> = classes.into_iter().map(|class| self.construct(class, &[]).into()).collect();
        self.values.any(fragments)
    }

    pub fn shows_as_dialog(&self, fragment: ObjectId) -> bool {
        self.is(fragment, Traits::DIALOG_FRAGMENT) && !self.heap.has(fragment, Slot::Contained)
    }

    pub fn new_fragment(&mut self, class: &str) -> Option<ObjectId> {
        let class = self.program.class(class)?;
        self.new_fragments(Value::Class(class)).object()
    }

    fn transaction(&mut self, call: &Call) -> Option<Value> {
        let container = self.argument_of(call, "I");
        let is_known = matches!(call.name, "add" | "replace" | "attach" | "show");
        // Every way of adding a fragment ends in one method, the only one that takes both a container and a fragment.
        if !(is_known || (is_renamed(call.name) && container.is_some())) {
            return None;
        }
        let fragments =
            match (self.arguments_of(call, Traits::FRAGMENT).first(), self.argument_of(call, "Ljava/lang/Class;")) {
                (Some(&fragments), _) => fragments,
                (None, classes) => self.new_fragments(classes?),
            };
        let has_no_container = container.map_or(call.name == "add", |container| container == Value::NULL);
        self.for_each_object(fragments, |this, fragment| {
            if container.and_then(Value::int).is_some_and(|id| id != 0) {
                this.heap.set(fragment, Slot::Contained, true);
            }
            if !has_no_container || this.is(fragment, Traits::DIALOG_FRAGMENT) {
                this.record(Effect::Fragment(fragment));
            }
        });
        Some(call.receiver())
    }

    fn nav_controller(&mut self, call: &Call) -> Option<Value> {
        if let Some(&graph) = self.resources_in(call, "navigation").first() {
            self.host_graph(graph);
            return Some(Value::Unknown);
        }
        let has_no_name = is_renamed(call.name);
        let goes_back = matches!(call.name, "navigateUp" | "popBackStack") || (has_no_name && self.is_like_pop(call));
        if goes_back {
            self.record(Effect::Pop);
            return Some(true.into());
        }
        if call.name != "navigate" && !(has_no_name && self.returns(call, "V")) {
            return (!has_no_name).then_some(Value::Unknown);
        }
        if let Some(routes) = self.argument_of(call, "Ljava/lang/String;") {
            let routes: Vec<_> =
                self.values.alternatives(routes).into_iter().filter_map(|route| self.values.pattern(route)).collect();
            routes.into_iter().for_each(|route| _ = self.record(Effect::Route(route)));
            return Some(Value::Unknown);
        }
        let ids = match self.argument_of(call, "I") {
            Some(ids) => ids,
            None => self.action_of_directions(call)?,
        };
        let ids: Vec<i32> = self.values.ints(ids).collect();
        let before = self.in_doubt;
        self.in_doubt |= ids.len() > 1;
        ids.into_iter().for_each(|id| self.navigate(id as ResId));
        self.in_doubt = before;
        Some(Value::Unknown)
    }

    /// Of what apps call on a controller, only going back takes nothing or ends in flags.
    fn is_like_pop(&self, call: &Call) -> bool {
        let last = call.prototype.parameters.last().map(|&ty| self.program[ty].descriptor);
        matches!(last, None | Some("Z")) && (self.returns(call, "Z") || self.returns(call, "V"))
    }

    /// Safe Args wraps an action's id in a `NavDirections`.
    fn action_of_directions(&mut self, call: &Call) -> Option<Value> {
        let (directions, &ty) = (call.argument(0).object()?, call.prototype.parameters.first()?);
        let gives_id = |&method: &_| self.program[self.program.prototype(method).returns].descriptor == "I";
        let getter = self.implementations(directions, ty).into_iter().find(gives_id)?;
        Some(self.call_with(getter, directions, &[]))
    }

    /// Does what `NavController.navigate(id)` does.
    pub fn navigate(&mut self, id: ResId) {
        let from = self.ui.host.map(|host| self.program[self.heap.class(host)].name());
        let effect = match self.app.navigation().step(id, from.as_deref()) {
            Some(Step::To(Destination::Fragment(class))) => self.new_fragment(&class).map(Effect::Fragment),
            Some(Step::To(Destination::Activity(class))) => {
                self.app.component(&class).map(|activity| Effect::Start(activity.class().into()))
            }
            Some(Step::Back) => Some(Effect::Pop),
            None => None,
        };
        effect.map(|effect| self.record(effect));
    }

    /// Shows a graph's start, and makes the page the host of its other fragments.
    pub(super) fn host_graph(&mut self, graph: ResId) {
        self.navigate(graph);
        for destination in self.app.navigation().destinations_of(graph) {
            self.spend(16);
            if let Destination::Fragment(class) = destination
                && !self.is_exhausted()
                && let Some(fragment) = self.new_fragment(class)
            {
                self.record(Effect::Host(fragment));
            }
        }
    }
}
