//! Texts, numbers, classes and enums.

use crate::machine::{Call, HOLE, Machine, ObjectId, Slot, Value};
use crate::program::{ClassId, FieldId, Traits};

/// The Android version that code is taken to run on.
const SDK_LEVEL: i32 = 35;
const PERMISSION_GRANTED: i32 = 0;
/// Constants kept for one field.
const CONSTANTS: usize = 32;

impl Machine<'_> {
    pub(super) fn java(&mut self, call: &Call) -> Option<Value> {
        let (this, first) = (call.receiver(), call.argument(0));
        if call.is_on(Traits::ENUM) && call.target.is_none() {
            match (call.name, call.object()) {
                ("<init>", Some(constant)) => {
                    self.heap.set(constant, Slot::Text, first);
                    self.heap.set(constant, Slot::Position, call.argument(1));
                }
                ("ordinal", _) => return Some(self.read(this, Slot::Position)),
                ("name" | "toString", _) => return Some(self.read(this, Slot::Text)),
                _ => {}
            }
        }
        match (call.class.descriptor, call.name, call.this) {
            ("Ljava/lang/StringBuilder;" | "Ljava/lang/StringBuffer;", ..) => self.string_builder(call, call.object()?),
            (_, _, Some(Value::Typed(field))) => self.typed_text(call, field),
            (_, _, Some(Value::Text(_))) => self.string(call),
            ("Ljava/lang/Class;", ..) => self.class_method(call),
            ("Ljava/lang/String;", "valueOf", None) | ("Ljava/lang/Integer;", "toString", None) => {
                Some(self.concatenate(&[first]))
            }
            ("Ljava/lang/Integer;" | "Ljava/lang/Boolean;", "valueOf" | "parseInt", None) => {
                // A boxed zero would pass for null.
                Some(if matches!(first, Value::Int(1..) | Value::Typed(_)) { first } else { Value::Unknown })
            }
            (_, "intValue" | "booleanValue", Some(number @ Value::Int(_))) => Some(number),
            (_, "equals", Some(Value::Int(_))) => Some(first.int().map(|_| this == first).into()),
            ("Landroid/text/TextUtils;" | "Ljava/util/Objects;", "equals", None) => {
                Some(self.texts_equal(first, call.argument(1)))
            }
            ("Ljava/util/Objects;", "requireNonNull", None) | ("Landroid/net/Uri;", "parse", None) => Some(first),
            (_, "getClass", _) => Some(call.object().map(|object| Value::Class(self.heap.class(object))).into()),
            (array, "clone", _) if array.starts_with('[') => Some(this),
            (_, "getString" | "getText", _)
                if call.arguments.len() == 1 && (first.int()? >> 24 == 1 || self.app.is(first.int()?, "string")) =>
            {
                Some(self.label(first))
            }
            (_, "getStringArray" | "getTextArray", _) => Some(self.string_array(first.int()?).into()),
            // Devices grant what the app asks for.
            (_, "checkSelfPermission" | "checkPermission" | "checkCallingOrSelfPermission", _)
                if self.is_foreign(call) =>
            {
                Some(Value::Int(PERMISSION_GRANTED))
            }
            (_, "getPackageName", _) if call.arguments.is_empty() => Some(self.values.text(&self.app.manifest.package)),
            _ => None,
        }
    }

    pub(super) fn string_array(&mut self, id: i32) -> ObjectId {
        let app = self.app;
        let texts = app.apk.resources().array(id as u32).take(crate::machine::ITEMS as usize);
        let items: Vec<Value> =
            texts.map(|item| app.text_of(&item).map(|text| self.values.text(&text)).into()).collect();
        self.spend(items.len() * 4);
        self.new_list(items)
    }

    /// Joins values as text, with a hole for each that is not known.
    fn concatenate(&mut self, parts: &[Value]) -> Value {
        let mut whole = String::new();
        for &part in parts {
            match (part, self.values.pattern(part)) {
                (_, Some(text)) => whole.push_str(&text),
                (Value::Int(number), _) => whole.push_str(&number.to_string()),
                _ if whole.ends_with(HOLE) => {}
                _ => whole.push(HOLE),
            }
        }
        self.values.text(&whole)
    }

    fn string_builder(&mut self, call: &Call, builder: ObjectId) -> Option<Value> {
        let before = self.heap.get(builder, Slot::Text).unwrap_or_else(|| self.values.text(""));
        let part = match (self.argument_of(call, "C"), self.argument_of(call, "I"), call.name) {
            (Some(Value::Int(code)), ..) => self.values.text(&char::from_u32(code as u32)?.to_string()),
            (_, Some(_), "<init>") => self.values.text(""),
            _ if self.argument_of(call, "Z").is_some() => Value::Unknown,
            _ => call.argument(0),
        };
        let after = match call.name {
            "toString" => return Some(before),
            "<init>" if call.arguments.is_empty() => before,
            "<init>" | "append" => self.concatenate(&[before, part]),
            _ => self.concatenate(&[Value::Unknown]),
        };
        self.heap.set(builder, Slot::Text, after);
        (call.name == "append").then_some(builder.into())
    }

    fn string(&mut self, call: &Call) -> Option<Value> {
        let (this, other) = (call.receiver(), call.argument(0));
        Some(match call.name {
            "toString" | "intern" => this,
            "concat" => self.concatenate(&[this, other]),
            "equals" | "contentEquals" => self.texts_equal(this, other),
            "equalsIgnoreCase" => {
                self.note_comparison(this, other);
                self.values.exact(this)?.eq_ignore_ascii_case(&self.values.exact(other)?).into()
            }
            "hashCode" => {
                let hash = |hash: i32, unit: u16| hash.wrapping_mul(31).wrapping_add(unit.into());
                Value::Int(self.values.exact(this)?.encode_utf16().fold(0, hash))
            }
            "length" => Value::Int(self.values.exact(this)?.encode_utf16().count() as i32),
            "isEmpty" => self.values.exact(this)?.is_empty().into(),
            _ => return None,
        })
    }

    fn texts_equal(&mut self, left: Value, right: Value) -> Value {
        self.note_comparison(left, right);
        self.values.exact(left).zip(self.values.exact(right)).map(|(left, right)| left == right).into()
    }

    fn typed_text(&mut self, call: &Call, field: ObjectId) -> Option<Value> {
        match call.name {
            "toString" | "trim" | "strip" | "toLowerCase" | "toUpperCase" | "intValue" | "booleanValue" => {
                Some(Value::Typed(field))
            }
            "equals" | "equalsIgnoreCase" | "contentEquals" | "compareTo" | "startsWith" | "endsWith" | "contains" => {
                self.note_comparison(Value::Typed(field), call.argument(0));
                Some(Value::Unknown)
            }
            _ => Some(Value::Unknown),
        }
    }

    /// Remembers a constant that what the user typed is compared with.
    pub fn note_comparison(&mut self, left: Value, right: Value) {
        let ((Value::Typed(field), other) | (other, Value::Typed(field))) = (left, right) else { return };
        let numbers = self.values.ints(other).filter(|&number| number != 0).map(|number| number.to_string());
        let texts = self.values.texts(other).into_iter().filter(|text| !text.is_empty()).map(|text| text.to_string());
        let known = self.ui.constants.entry(field).or_default();
        known.extend(numbers.chain(texts).take(CONSTANTS.saturating_sub(known.len())));
    }

    fn class_method(&mut self, call: &Call) -> Option<Value> {
        Some(match (call.name, call.this) {
            ("cast", _) => call.argument(0),
            ("forName", None) => Value::Class(self.program.class(&self.values.exact(call.argument(0))?)?),
            ("getName" | "getCanonicalName", Some(Value::Class(class))) => {
                self.values.text(&self.program[class].name())
            }
            ("newInstance", Some(Value::Class(class))) => self.construct(class, &[]).into(),
            _ => return None,
        })
    }

    /// The classes that `value` may be or name.
    pub(super) fn classes(&self, value: Value) -> Vec<ClassId> {
        let class = |value| match value {
            Value::Class(class) => Some(class),
            name => self.program.class(&self.values.exact(name)?),
        };
        self.values.alternatives(value).into_iter().filter_map(class).collect()
    }

    /// A static field of the platform's.
    pub fn platform_constant(&self, id: FieldId) -> Value {
        match (self.program[self.program[id].class].descriptor, self.program[id].name) {
            ("Landroid/os/Build$VERSION;", "SDK_INT") => Value::Int(SDK_LEVEL),
            ("Ljava/lang/Boolean;", "TRUE") => true.into(),
            _ => Value::Unknown,
        }
    }

    /// A field that no followed code wrote. A message's are written by its model.
    pub fn platform_field(&self, object: ObjectId, id: FieldId) -> Value {
        match self.program[id].name {
            "what" => self.heap.get(object, Slot::Id).into(),
            _ => Value::Unknown,
        }
    }
}
