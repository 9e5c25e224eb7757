//! Intents, and the calls that start and finish activities.

use super::Effect;
use crate::app::Implicit;
use crate::machine::{Call, HOLE, Machine, ObjectId, Slot, Value};
use crate::program::{ClassId, Traits};

const STRING: &str = "Ljava/lang/String;";
const CLASS: &str = "Ljava/lang/Class;";
const URI: &str = "Landroid/net/Uri;";

impl Machine<'_> {
    pub(super) fn intent(&mut self, call: &Call) -> Option<Value> {
        if call.is_on(Traits::INTENT) {
            return self.intent_method(call, call.object()?);
        }
        if call.is_on(Traits::BUNDLE) {
            return self.bundle(call, call.object()?);
        }
        if call.class.descriptor == "Landroid/content/ComponentName;" && call.name == "<init>" {
            self.heap.set(call.object()?, Slot::Target, call.last_argument());
            return Some(Value::Unknown);
        }
        let is_launch = call.is_on(Traits::LAUNCHER) && self.returns(call, "V") && call.name != "<init>";
        if call.name.starts_with("startActivity") || is_launch {
            let declared = self.arguments_of(call, Traits::INTENT);
            self.start(*declared.first().unwrap_or(&call.argument(0)));
            return Some(Value::Unknown);
        }
        let is_activity = call.is_on(Traits::ACTIVITY);
        Some(match call.name {
            "finish" | "finishAfterTransition" | "supportFinishAfterTransition" if is_activity => {
                self.record(Effect::Finish)
            }
            "onBackPressed" if is_activity || call.class.simple_name() == "OnBackPressedDispatcher" => {
                self.record(Effect::Pop)
            }
            "navigateUpFromSameTask" | "onNavigateUp" | "onSupportNavigateUp" if self.is_foreign(call) => {
                self.record(Effect::Up)
            }
            "navigateUpTo" | "supportNavigateUpTo" => {
                let intent = call.last_argument();
                let is_explicit = self.read(intent, Slot::Target) != Value::Unknown;
                if is_explicit { self.start(intent) } else { self.record(Effect::Up) }
            }
            "getIntent" if is_activity => self.incoming(ClassId::INTENT),
            _ => return None,
        })
    }

    fn incoming(&mut self, class: ClassId) -> Value {
        let object = self.heap.allocate(class);
        self.heap.set(object, Slot::Incoming, true);
        object.into()
    }

    fn note_extra(&mut self, key: Value) -> Value {
        self.ui.changes += 1;
        self.ui.extras.extend(self.values.texts(key).iter().map(|key| key.to_string()));
        Value::Unknown
    }

    fn intent_method(&mut self, call: &Call, intent: ObjectId) -> Option<Value> {
        let (first, last) = (call.argument(0), call.last_argument());
        let is_incoming = self.heap.has(intent, Slot::Incoming);
        match call.name {
            "getExtras" if is_incoming => {
                let extras = self.incoming(ClassId::BUNDLE);
                return Some(self.values.join(extras, Value::NULL));
            }
            name if is_incoming && name.ends_with("Extra") && !name.starts_with("put") => {
                return Some(self.note_extra(first));
            }
            "<init>" => {
                for original in
                    self.values.objects(first).filter(|&first| self.is(first, Traits::INTENT)).collect::<Vec<_>>()
                {
                    self.heap
                        .cells(original)
                        .to_vec()
                        .into_iter()
                        .for_each(|(slot, cell)| self.heap.set(intent, slot, cell.value));
                }
                for (descriptor, slot) in [(STRING, Slot::Action), (URI, Slot::Data), (CLASS, Slot::Target)] {
                    self.argument_of(call, descriptor).into_iter().for_each(|value| self.heap.set(intent, slot, value));
                }
            }
            "setClass" | "setClassName" => self.write(intent, Slot::Target, last),
            "setComponent" => {
                let target = self.read(first, Slot::Target);
                self.write(intent, Slot::Target, target);
            }
            "setAction" => self.write(intent, Slot::Action, first),
            "setData" => self.write(intent, Slot::Data, first),
            "setType" => self.write(intent, Slot::Mime, first),
            "setPackage" => self.write(intent, Slot::Package, first),
            "setDataAndType" => {
                self.write(intent, Slot::Data, first);
                self.write(intent, Slot::Mime, last);
            }
            _ => return None,
        }
        Some(intent.into())
    }

    /// A fragment's arguments are followed, since one class often shows different things by them.
    fn bundle(&mut self, call: &Call, bundle: ObjectId) -> Option<Value> {
        let (key, reads) = (call.argument(0), call.name.starts_with("get") || call.name == "containsKey");
        if reads && self.heap.has(bundle, Slot::Incoming) {
            return Some(self.note_extra(key));
        }
        (call.name.starts_with("put") && call.arguments.len() == 2)
            .then(|| self.put_entry(bundle, key, call.argument(1)))
    }

    /// Records where each intent that `intents` may be leads.
    pub fn start(&mut self, intents: Value) -> Value {
        let mut targets = Vec::new();
        let mut is_open = self.values.alternatives(intents).contains(&Value::Unknown);
        for intent in self.objects_that_are(intents, Traits::INTENT) {
            let found = self.activities_for(intent);
            is_open |= found.is_empty();
            targets.extend(found);
        }
        targets.dedup();
        let before = self.in_doubt;
        self.in_doubt |= targets.len() + usize::from(is_open) > 1;
        if is_open || targets.is_empty() {
            self.record(Effect::Leave);
        }
        targets.into_iter().for_each(|target| _ = self.record(Effect::Start(target.into())));
        self.in_doubt = before;
        Value::Unknown
    }

    fn activities_for(&mut self, intent: ObjectId) -> Vec<String> {
        let app = self.app;
        if let Some(target) = self.heap.get(intent, Slot::Target) {
            let name = |value| match value {
                Value::Class(class) => Some(self.program[class].name()),
                name => self.values.exact(name).map(|name| name.to_string()),
            };
            let names = self.values.alternatives(target).into_iter().filter_map(name);
            return names.filter_map(|name| Some(app.component(&name)?.class().to_owned())).collect();
        }
        self.spend(app.manifest.activities.len());
        let part =
            |slot| self.heap.get(intent, slot).map(|part| self.values.pattern(part).unwrap_or(HOLE.to_string().into()));
        let (data, mime, package) = (part(Slot::Data), part(Slot::Mime), part(Slot::Package));
        if package.as_deref().is_some_and(|package| package != app.manifest.package) {
            return Vec::new();
        }
        let receiver = |action: &std::rc::Rc<str>| {
            let intent =
                Implicit { action, data: data.as_deref(), mime: mime.as_deref(), is_internal: package.is_some() };
            Some(app.receiver_of(&intent)?.class().to_owned())
        };
        self.values.texts(self.heap.get(intent, Slot::Action).into()).iter().filter_map(receiver).collect()
    }
}
