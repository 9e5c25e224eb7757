//! Dialogs, their builders and popup windows. A builder and the dialog that it makes are one object here.

use super::{Effect, Hook};
use crate::machine::{Call, Machine, ObjectId, Site, Slot, Value};
use crate::program::{ClassId, MethodId, Traits, is_renamed};

/// `DialogInterface.BUTTON_POSITIVE`. The negative and neutral ones count down from it.
pub(super) const POSITIVE: i32 = -1;
pub(super) const NEGATIVE: i32 = -2;
const NEUTRAL: i32 = -3;
/// `android.R.id.button1`. The other two follow it.
const BUTTON1: i32 = 0x0102_0019;

impl Machine<'_> {
    pub(super) fn dialog(&mut self, call: &Call) -> Option<Value> {
        let is_dialog = call.is_on(Traits::DIALOG | Traits::DIALOG_BUILDER);
        let closes = matches!(call.name, "dismiss" | "cancel");
        if closes && (is_dialog || call.is_on(Traits::POPUP_WINDOW | Traits::DIALOG_INTERFACE)) {
            return Some(self.record(Effect::Dismiss(call.object())));
        }
        match call.name {
            _ if is_dialog => self.dialog_method(call, call.object()?),
            "showAsDropDown" | "showAtLocation" | "show" if call.is_on(Traits::POPUP_WINDOW) => {
                Some(self.record(Effect::Popup(call.object()?)))
            }
            "<init>" if call.is_on(Traits::POPUP_WINDOW) => {
                let content = *self.arguments_of(call, Traits::VIEW).first()?;
                Some(self.attach(call.object()?, content))
            }
            "showDialog" if call.is_on(Traits::ACTIVITY) => {
                let dialogs =
                    self.call_back(call.object()?, "onCreateDialog", &[(Traits::empty(), call.argument(0))])?;
                self.for_each_object(dialogs, |this, dialog| this.show(dialog));
                Some(Value::Unknown)
            }
            "dismissDialog" | "removeDialog" if call.is_on(Traits::ACTIVITY) => {
                Some(self.record(Effect::Dismiss(None)))
            }
            // Where R8 has renamed a builder, its dialog gets a button through one of these two.
            name if is_renamed(name)
                && call.arguments.len() == 3
                && call.argument(0).int().is_some_and(|which| which < 0) =>
            {
                let (text, listener) = (
                    self.argument_of(call, "Ljava/lang/CharSequence;")?,
                    self.arguments_of(call, Traits::DIALOG_LISTENER).pop()?,
                );
                // The builder's fields for the buttons that were never set are not known to be null.
                let is_set = (text, listener) != (Value::Unknown, Value::Unknown);
                is_set
                    .then(|| self.add_button(self.ui.newest_dialog?, call.argument(0).int()?, text, listener))
                    .flatten()
            }
            "obtainMessage" => {
                let listener = call.argument(1);
                self.objects_that_are(listener, Traits::DIALOG_LISTENER).first()?;
                self.add_button(self.ui.newest_dialog?, call.argument(0).int()?, Value::Unknown, listener)
            }
            _ => None,
        }
    }

    fn dialog_method(&mut self, call: &Call, dialog: ObjectId) -> Option<Value> {
        let (first, listener) = (call.argument(0), self.arguments_of(call, Traits::DIALOG_LISTENER).pop().into());
        match call.name {
            "<init>" => {
                self.ui.newest_dialog = Some(dialog);
                if call.target.is_none() && call.class.simple_name().ends_with("PickerDialog") {
                    self.add_button(dialog, POSITIVE, Value::Unknown, Value::Unknown);
                    self.add_button(dialog, NEGATIVE, Value::Unknown, Value::Unknown);
                }
                return None;
            }
            "create" => {}
            "show" => self.show(dialog),
            "setPositiveButton" => _ = self.add_button(dialog, POSITIVE, first, listener),
            "setNegativeButton" | "setButton2" => _ = self.add_button(dialog, NEGATIVE, first, listener),
            "setNeutralButton" | "setButton3" => _ = self.add_button(dialog, NEUTRAL, first, listener),
            "setButton" if call.arguments.len() == 2 => _ = self.add_button(dialog, POSITIVE, first, listener),
            "setButton" => _ = self.add_button(dialog, first.int()?, call.argument(1), listener),
            "getButton" => return Some(self.button(dialog, first.int()?)?.into()),
            "setItems" | "setAdapter" | "setCursor" => self.add_choices(dialog, first, listener, true),
            "setSingleChoiceItems" => self.add_choices(dialog, first, listener, false),
            "setView" | "setCustomTitle" => _ = self.set_content(dialog, first),
            _ => return None,
        }
        Some(dialog.into())
    }

    fn button(&mut self, dialog: ObjectId, which: i32) -> Option<ObjectId> {
        let id = (NEUTRAL..=POSITIVE).contains(&which).then(|| BUTTON1 + POSITIVE - which)?;
        Some(self.find_in(dialog, id).unwrap_or_else(|| self.new_view(Some(dialog), "android.widget.Button", Some(id))))
    }

    pub(super) fn add_button(&mut self, dialog: ObjectId, which: i32, text: Value, listener: Value) -> Option<Value> {
        let (button, text) = (self.button(dialog, which)?, self.label(text));
        self.write(button, Slot::Text, text);
        self.bind(button, Hook::Choice(Some(which), true), listener);
        Some(Value::Unknown)
    }

    /// Each item whose text is known is a widget of its own. Otherwise the list's rows are one.
    pub(super) fn add_choices(&mut self, dialog: ObjectId, items: Value, listener: Value, closes: bool) {
        let items = items.int().map(|id| self.string_array(id)).or(items.object());
        let texts = items.map(|items| self.heap.items(items)).unwrap_or_default();
        let is_listed = items.and_then(|items| self.heap.length(items)) == Some(texts.len() as u32);
        if !is_listed || texts.is_empty() || texts.iter().any(|&text| self.values.exact(text).is_none()) {
            let list = self.new_view(Some(dialog), "android.widget.ListView", None);
            let id = self.values.text("android:id/select_dialog_listview");
            self.heap.set(list, Slot::Id, id);
            return self.bind(list, Hook::Choice(None, closes), listener);
        }
        for (index, text) in texts.into_iter().enumerate() {
            let item = self.new_view(Some(dialog), "android.widget.TextView", None);
            self.heap.set(item, Slot::Text, text);
            self.bind(item, Hook::Choice(Some(index as i32), closes), listener);
        }
    }

    /// Records a dialog as shown from the innermost call in the app's own code, which is how devices name it.
    fn show(&mut self, dialog: ObjectId) {
        let class = self.heap.class(dialog);
        let site = self.stack.iter().rev().find(|site| self.can_name_dialog(site, class)).copied();
        let origin = site.map(|site| self.place_of(site)).unwrap_or_default();
        self.record(Effect::Dialog(dialog, origin));
    }

    /// A call as a stack trace has it.
    pub(super) fn place_of(&mut self, site: Site) -> String {
        let dex = self.program.units[self.program[site.method].unit].dex;
        self.spend(self.program[site.method].size / 64);
        let line = self.body(site.method).map(|body| dex.lines(&body.code)[site.index]).filter(|&line| line > 0);
        self.program.full_name(site.method) + &line.map(|line| format!(":{line}")).unwrap_or_default()
    }

    fn can_name_dialog(&self, site: &Site, dialog: ClassId) -> bool {
        let program = self.program;
        let (class, prototype) = (program[site.method].class, program.prototype(site.method));
        let is_own_show = program.name(site.method) == "show" && program.is_subtype(dialog, class);
        // R8 renames a builder's `show`, and may drop its result. Its `create` still gives a dialog.
        let creates = |&method: &MethodId| {
            let prototype = program.prototype(method);
            prototype.parameters.is_empty() && program[prototype.returns].is(Traits::DIALOG)
        };
        let is_builders_show = prototype.parameters.is_empty()
            && program[class].methods.iter().any(creates)
            && !program[class].is(Traits::ACTIVITY | Traits::FRAGMENT);
        program[class].is_own && !is_own_show && !is_builders_show
    }
}
