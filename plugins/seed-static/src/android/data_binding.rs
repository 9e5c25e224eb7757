//! Data binding and Butter Knife, which find their generated classes by reflection.

use crate::machine::{Call, Machine, ObjectId, Slot, Value};
use crate::program::{ClassId, Traits};

pub(super) const BUTTER_KNIFE: &str = "Lbutterknife/ButterKnife;";

impl Machine<'_> {
    pub(super) fn data_binding(&mut self, call: &Call) -> Option<Value> {
        if call.name == "bind" && call.class.descriptor == BUTTER_KNIFE {
            return self.butter_knife(call.argument(0).object()?, call.last_argument());
        }
        if !call.is_on(Traits::DATA_BINDING) && call.class.simple_name() != "DataBindingUtil" {
            return None;
        }
        match call.name {
            "inflate" | "inflateInternal" | "setContentView" if call.this.is_none() => {
                let layout = *self.resources_in(call, "layout").first()?;
                let page = call.argument(0).object().filter(|_| call.name == "setContentView");
                let root = self.inflate(Value::Int(layout as i32), page).object()?;
                Some(self.new_binding(layout, root).into())
            }
            "mapBindings" => Some(self.map_bindings(call.argument(1).object()?, call.last_argument()).into()),
            "getRoot" => Some(self.read(call.receiver(), Slot::Inner)),
            "executePendingBindings" | "requestRebind" => self.call_back(call.object()?, "executeBindings", &[]),
            _ => None,
        }
    }

    /// Butter Knife's generated class is named after the one that it fills.
    fn butter_knife(&mut self, target: ObjectId, source: Value) -> Option<Value> {
        let program = self.program;
        let generated = |class: ClassId| program.class(&(program[class].name() + "_ViewBinding"));
        let class = program.ancestry(self.heap.class(target)).find_map(generated)?;
        Some(self.construct(class, &[target.into(), source]).into())
    }

    fn new_binding(&mut self, layout: u32, root: ObjectId) -> Option<ObjectId> {
        let name = self.app.apk.resources().name(layout)?.replace('_', "") + "BindingImpl";
        let program = self.program;
        let is_it = |&class: &ClassId| {
            program[class].is(Traits::DATA_BINDING) && program[class].simple_name().eq_ignore_ascii_case(&name)
        };
        self.spend(program.class_ids().count() / 64);
        let binding = self.construct(program.class_ids().find(is_it)?, &[Value::Unknown, root.into()]);
        self.heap.set(binding, Slot::Inner, root);
        Some(binding)
    }

    /// The views with expressions are tagged with their index; `by_id` gives that of the others.
    fn map_bindings(&mut self, root: ObjectId, by_id: Value) -> ObjectId {
        let views = self.heap.allocate(ClassId::OBJECT);
        for view in self.tree(root) {
            let tag = self.values.exact(self.heap.get(view, Slot::Tag).into());
            let tagged = tag.and_then(|tag| tag.rsplit_once('_')?.1.parse().ok());
            let listed = self.heap.get(view, Slot::Id).and_then(|id| self.read(by_id, Slot::Key(id)).int());
            if let Some(index) = tagged.or(listed).map(|index| Slot::Item(index as u32))
                && !self.heap.has(views, index)
            {
                self.heap.set(views, index, view);
            }
        }
        views
    }
}
