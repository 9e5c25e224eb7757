//! View models and their live data, through which a tap often reaches the code that navigates.

use crate::machine::{Call, Machine, ObjectId, Slot, Value};
use crate::program::{ClassId, Traits, is_renamed};

impl Machine<'_> {
    pub(super) fn view_model(&mut self, call: &Call) -> Option<Value> {
        if call.is_on(Traits::VIEW_MODEL_PROVIDER) && call.name != "<init>" {
            let classes = self.argument_of(call, "Ljava/lang/Class;")?;
            let models: Vec<Value> = self.classes(classes).into_iter().map(|class| self.model_of(class)).collect();
            return Some(self.values.any(models));
        }
        if !call.is_on(Traits::LIVE_DATA) || !self.returns(call, "V") {
            return None;
        }
        let has_no_name = is_renamed(call.name);
        if matches!(call.name, "setValue" | "postValue")
            || (has_no_name && call.prototype.parameters == [ClassId::OBJECT])
        {
            let observers = call.object().map(|data| self.heap.items(data)).unwrap_or_default();
            observers
                .into_iter()
                .filter_map(Value::object)
                .for_each(|observer| self.notify(observer, call.argument(0)));
            return Some(Value::Unknown);
        }
        if call.name != "observe" && !(has_no_name && call.arguments.len() == 2) {
            return None;
        }
        let observer = call.last_argument().object()?;
        call.object().into_iter().for_each(|data| self.heap.push(data, observer));
        // Many pages fill their lists once there is data. What else data may make them do is no tap's doing.
        let effects = self.ui.effects.len();
        self.maybe(|this| this.notify(observer, Value::Unknown));
        self.ui.effects.truncate(effects);
        Some(Value::Unknown)
    }

    /// The activity's one view model of a class. What is injected into it is not known.
    fn model_of(&mut self, class: ClassId) -> Value {
        let (program, key) = (self.program, Slot::Key(Value::Class(class)));
        let Some(activity) = self.ui.activity else { return Value::Unknown };
        self.heap.get(activity, key).unwrap_or_else(|| {
            let count = program.constructors(class).next().map_or(0, |first| program.prototype(first).parameters.len());
            let (effects, in_doubt) = (self.ui.effects.len(), std::mem::take(&mut self.in_doubt));
            let model = self.construct(class, &vec![Value::Unknown; count]);
            self.ui.effects.truncate(effects);
            self.in_doubt = in_doubt;
            self.heap.set(activity, key, model);
            model.into()
        })
    }

    /// An observer's method is the one that takes any object and gives nothing.
    fn notify(&mut self, observer: ObjectId, data: Value) {
        let program = self.program;
        for &method in &program[self.heap.class(observer)].methods {
            let prototype = program.prototype(method);
            let fits = prototype.parameters == [ClassId::OBJECT] && program[prototype.returns].descriptor == "V";
            if fits && !program[method].is_static() && program.name(method) != "<init>" {
                self.call(method, Some(observer.into()), &[data]);
            }
        }
    }
}
