//! Lists and maps. Code that was not followed may add to any of them, so an empty one is never taken to be empty.

use crate::machine::{Call, Machine, ObjectId, Slot, Value};

impl Machine<'_> {
    pub(super) fn collection(&mut self, call: &Call) -> Option<Value> {
        let is_sparse = call.class.descriptor.starts_with("Landroid/util/Sparse");
        let is_java =
            call.class.descriptor.starts_with("Ljava/util/") || call.class.descriptor == "Ljava/lang/Iterable;";
        if call.target.is_none() && call.class.descriptor.starts_with("Landroid/widget/") {
            return self.list_adapter(call);
        }
        if call.target.is_some() || !(is_java || is_sparse) {
            return None;
        }
        let first = call.argument(0);
        let Some(this) = call.this else {
            return match call.name {
                "asList" | "copyOf" | "unmodifiableList" | "unmodifiableMap" => Some(first),
                "singletonList" => Some(self.new_list([first]).into()),
                "of" if call.class.simple_name() == "List" => {
                    Some(self.new_list(call.arguments.iter().copied()).into())
                }
                _ => None,
            };
        };
        let list = this.object()?;
        let is_map = is_sparse || call.class.simple_name().ends_with("Map");
        Some(match call.name {
            "put" | "append" if is_map => self.put_entry(list, first, call.argument(1)),
            "get" | "getOrDefault" if is_map => self.entry(list, first),
            "values" => this,
            "entrySet" => self.heap.get(list, Slot::Inner)?,
            "getKey" => self.heap.get(list, Slot::Id)?,
            "getValue" => self.heap.get(list, Slot::Item(0))?,
            "add" | "addLast" | "offer" => {
                self.heap.push(list, call.last_argument());
                Value::Unknown
            }
            "<init>" | "addAll" => {
                for source in self.values.objects(call.last_argument()) {
                    self.heap.items(source).into_iter().for_each(|item| self.heap.push(list, item));
                    self.spend(self.heap.cells(source).len());
                }
                Value::Unknown
            }
            "get" => {
                let item = first.int().and_then(|index| self.heap.get(list, Slot::Item(index as u32)));
                item.unwrap_or_else(|| self.array_item(this, Value::Unknown))
            }
            "size" => {
                self.heap
                    .cell(list, Slot::Length)
                    .filter(|cell| cell.run == self.heap.run && cell.value != Value::NULL)?
                    .value
            }
            "toArray" => this,
            "iterator" => {
                let iterator = self.heap.allocate(self.heap.class(list));
                self.heap.set(iterator, Slot::Inner, list);
                iterator.into()
            }
            "hasNext" | "next" => self.iterate(list, call.name == "next")?,
            _ => return None,
        })
    }

    /// The platform's adapters over an array or a list, whose rows are any of its items.
    fn list_adapter(&mut self, call: &Call) -> Option<Value> {
        let this = call.object()?;
        match call.name {
            "<init>" if call.class.simple_name().ends_with("Adapter") => {
                let items =
                    self.argument_of(call, "Ljava/util/List;").or(self.argument_of(call, "[Ljava/lang/Object;"))?;
                self.heap.set(this, Slot::Inner, items);
                Some(Value::Unknown)
            }
            "getAdapter" => self.heap.get(this, Slot::Inner),
            "getItem" | "getItemAtPosition" => {
                let adapter = if call.name == "getItem" { this.into() } else { self.heap.get(this, Slot::Inner)? };
                let items = self.read(adapter, Slot::Inner);
                Some(self.array_item(items, Value::Unknown))
            }
            _ => None,
        }
    }

    pub(super) fn put_entry(&mut self, map: ObjectId, key: Value, value: Value) -> Value {
        if !matches!(key, Value::Unknown | Value::Either(_)) {
            self.write(map, Slot::Key(key), value);
        }
        let (entries, entry) =
            (self.heap.object(map, Slot::Inner).unwrap_or_else(|| self.new_list([])), self.new_list([value]));
        self.heap.set(entry, Slot::Id, key);
        self.heap.push(entries, entry);
        self.heap.set(map, Slot::Inner, entries);
        self.heap.push(map, value);
        Value::Unknown
    }

    fn entry(&mut self, map: ObjectId, key: Value) -> Value {
        match key {
            Value::Unknown | Value::Either(_) => self.array_item(map.into(), Value::Unknown),
            key => self.heap.get(map, Slot::Key(key)).into(),
        }
    }

    fn iterate(&mut self, iterator: ObjectId, advances: bool) -> Option<Value> {
        let list = self.heap.object(iterator, Slot::Inner)?;
        let length = self.heap.length(list).filter(|&length| length > 0)?;
        let position = self.heap.get(iterator, Slot::Position).and_then(Value::int).unwrap_or(0);
        if !advances {
            return Some(((position as u32) < length).into());
        }
        self.heap.set(iterator, Slot::Position, Value::Int(position + 1));
        self.heap.get(list, Slot::Item(position as u32))
    }
}
