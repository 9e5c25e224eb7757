//! Preference screens. A preference is a widget of its page, known by its title.

use seedwalk_apk::{Element, PREFERENCE, ResId};

use super::dialogs::{NEGATIVE, POSITIVE};
use super::{Effect, Hook};
use crate::machine::{Call, Machine, ObjectId, Slot, Value};
use crate::program::{ClassId, Traits, is_renamed};

/// The preferences that open a dialog.
const WITH_DIALOGS: [&str; 4] =
    ["ListPreference", "MultiSelectListPreference", "EditTextPreference", "DialogPreference"];

impl Machine<'_> {
    pub(super) fn preference(&mut self, call: &Call) -> Option<Value> {
        let first = call.argument(0);
        let finds = call.name == "findPreference"
            || (is_renamed(call.name) && self.program[call.prototype.returns].is(Traits::PREFERENCE));
        if finds && let Some(key) = call.arguments.iter().find(|key| matches!(key, Value::Text(_))) {
            let tree = self.tree(self.ui.host?);
            return Some(
                tree.into_iter().find(|&preference| self.heap.get(preference, Slot::Tag) == Some(*key)).into(),
            );
        }
        if call.is_on(Traits::PREFERENCE) {
            return self.preference_method(call, call.object()?, first);
        }
        let loads = call.name.ends_with("FromResource") || call.name == "getXml" || is_renamed(call.name);
        let resource = *loads.then(|| self.resources_in(call, "xml"))?.first()?;
        self.load_preferences(resource, self.ui.host?)
    }

    fn preference_method(&mut self, call: &Call, preference: ObjectId, first: Value) -> Option<Value> {
        match call.name {
            "getKey" => return self.heap.get(preference, Slot::Tag),
            "setKey" => self.heap.set(preference, Slot::Tag, first),
            "setOnPreferenceClickListener" => self.write(preference, Slot::Listener, first),
            "setIntent" => self.write(preference, Slot::Intent, first),
            "setTitle" => {
                let title = self.label(first);
                self.values.exact(title)?;
                self.heap.set(preference, Slot::Text, title);
            }
            "addPreference" => {
                let added = first.object().filter(|&added| !self.heap.has(added, Slot::Parent))?;
                self.attach(self.ui.host?, first);
                self.bind(added, Hook::Preference, Value::Unknown);
            }
            _ => return None,
        }
        self.ui.changes += 1;
        Some(Value::Unknown)
    }

    fn load_preferences(&mut self, resource: ResId, host: ObjectId) -> Option<Value> {
        let root = self.app.xml(resource)?;
        (root.name.ends_with("PreferenceScreen") || &*root.name == "preference-headers").then(|| {
            self.add_preferences(&root, host);
            Value::Unknown
        })
    }

    fn add_preferences(&mut self, group: &Element, parent: ObjectId) {
        let app = self.app;
        for element in group.children.iter().filter(|element| !matches!(&*element.name, "intent" | "extra")) {
            if self.is_exhausted() {
                return;
            }
            let class = self.program.class(&element.name).filter(|&class| self.program[class].is(Traits::PREFERENCE));
            let preference = self.heap.allocate(class.unwrap_or(ClassId::PREFERENCE));
            let texts = [
                (Slot::Name, Some(element.name.to_string())),
                (Slot::Text, app.text(element, "title")),
                (Slot::Tag, app.text(element, "key")),
                (Slot::Target, app.class_in(element, "fragment")),
            ];
            self.set_texts(preference, texts);
            if let Some(intent) = element.all("intent").next() {
                let intent = self.intent_from(intent);
                self.heap.set(preference, Slot::Intent, intent);
            }
            self.attach(parent, preference.into());
            self.spend(16);
            if !element.name.ends_with("PreferenceCategory") {
                self.bind(preference, Hook::Preference, Value::Unknown);
            }
            // The platform shows a nested screen as a dialog.
            let is_screen = element.name.ends_with("PreferenceScreen")
                && element.children.iter().any(|child| &*child.name != "intent");
            let screen = is_screen.then(|| self.heap.allocate(ClassId::OBJECT));
            if let Some(screen) = screen {
                self.heap.set(preference, Slot::Inner, screen);
                self.heap.set(screen, Slot::Root, true);
            }
            self.add_preferences(element, screen.unwrap_or(parent));
        }
    }

    fn set_texts<const N: usize>(&mut self, object: ObjectId, texts: [(Slot, Option<String>); N]) {
        for (slot, text) in texts {
            let text = text.map(|text| self.values.text(&text));
            text.into_iter().for_each(|text| self.heap.set(object, slot, text));
        }
    }

    fn intent_from(&mut self, element: &Element) -> ObjectId {
        let (app, intent) = (self.app, self.heap.allocate(ClassId::INTENT));
        let parts =
            [(Slot::Target, "targetClass"), (Slot::Action, "action"), (Slot::Data, "data"), (Slot::Mime, "mimeType")];
        self.set_texts(intent, parts.map(|(slot, attribute)| (slot, app.text(element, attribute))));
        intent
    }

    /// Does what the library does for a tap on a preference that no listener took.
    pub fn open_preference(&mut self, preference: ObjectId) {
        let tag = self.values.exact(self.heap.get(preference, Slot::Name).into()).unwrap_or_default();
        let classes = self.program.ancestry(self.heap.class(preference)).map(|class| self.program[class].simple_name());
        let kind =
            tag.rsplit('.').take(1).chain(classes).find_map(|name| WITH_DIALOGS.into_iter().find(|kind| *kind == name));
        let is_platform_s = self.ui.host.is_some_and(|host| self.has_platform_preferences(host));
        let origin = self.preference_origin(preference);
        if let Some(intent) = self.heap.get(preference, Slot::Intent) {
            self.start(intent);
        } else if let Some(fragment) = self.heap.get(preference, Slot::Target) {
            let fragments = self.new_fragments(fragment);
            self.for_each_object(fragments, |this, fragment| _ = this.record(Effect::Fragment(fragment)));
        } else if let Some(screen) = self.heap.object(preference, Slot::Inner).filter(|_| is_platform_s) {
            self.record(Effect::Dialog(screen, origin));
        } else if let Some(kind) = kind {
            let offered = [(Traits::PREFERENCE, preference.into())];
            self.ui.host.and_then(|host| self.call_back(host, "onDisplayPreferenceDialog", &offered));
            if self.ui.effects.is_empty() {
                return self.show_preference_dialog(kind, origin);
            }
            // The app's own fragment for a preference goes by that preference too.
            let origin = self.values.text(&origin);
            for outcome in &self.ui.effects {
                if let Effect::Fragment(fragment) = outcome.effect
                    && self.is(fragment, Traits::DIALOG_LISTENER)
                {
                    self.heap.set(fragment, Slot::Name, origin);
                }
            }
        }
    }

    fn show_preference_dialog(&mut self, kind: &str, origin: String) {
        let dialog = self.heap.allocate(ClassId::OBJECT);
        self.add_button(dialog, NEGATIVE, Value::Unknown, Value::Unknown);
        match kind {
            "ListPreference" => self.add_choices(dialog, Value::Unknown, Value::Unknown, true),
            _ => _ = self.add_button(dialog, POSITIVE, Value::Unknown, Value::Unknown),
        }
        self.record(Effect::Dialog(dialog, origin));
    }

    /// A preference's dialog goes by the preference.
    fn preference_origin(&self, preference: ObjectId) -> String {
        let name =
            [Slot::Tag, Slot::Text].into_iter().find_map(|slot| self.values.exact(self.heap.get(preference, slot)?));
        format!("{PREFERENCE}{}", name.unwrap_or_default())
    }

    /// Whether a page shows the platform's preferences, rather than a support library's.
    fn has_platform_preferences(&self, host: ObjectId) -> bool {
        let mut classes = self.program.ancestry(self.heap.class(host));
        classes.any(|class| self.program[class].descriptor.starts_with("Landroid/preference/"))
    }
}
