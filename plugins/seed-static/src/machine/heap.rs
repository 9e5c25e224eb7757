//! The objects made on the paths followed so far. Writes can be undone, so that each handler starts from its page as
//! it was set up, whatever other handlers would do.

use super::Value;
use crate::program::{ClassId, FieldId};

/// The most items followed in one array or collection.
pub const ITEMS: u32 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub(super) u32);

/// A place in an object: a field of the app's, or something that a model keeps about an object of the platform's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Field(FieldId),
    /// An item of an array or collection, a view's child, or an entry of a menu.
    Item(u32),
    Length,
    /// Items written at unknown indices.
    AnyItem,
    /// A map's or bundle's value.
    Key(Value),
    /// An iterator's position, or an enum's ordinal.
    Position,
    /// What an iterator, thread, task, or other wrapper is around.
    Inner,
    Id,
    Text,
    /// A view's class as its layout spells it, or the origin of a preference's dialog fragment.
    Name,
    Tag,
    Parent,
    /// Set on a page's root, and on the root of a list's row.
    Root,
    Row,
    /// Set on a fragment that is put in a view, where a dialog fragment shows no dialog.
    Contained,
    /// The class that an intent, a tab or a preference opens.
    Target,
    Action,
    Data,
    Mime,
    Package,
    Intent,
    /// Set on the intent that started an activity, and on its extras.
    Incoming,
    Menu,
    /// A menu item's `showAsAction`.
    Placement,
    Listener,
    /// The interface through which the listener is called.
    ListenerType,
    /// The layout that a page's constructor names, or that a stub inflates.
    Layout,
}

#[derive(Clone, Copy)]
pub struct Cell {
    pub value: Value,
    /// The run that wrote it.
    pub run: u32,
}

struct Object {
    class: ClassId,
    /// Whether all of its constructor was followed, so that a field which nothing wrote is zero.
    is_complete: bool,
    cells: Vec<(Slot, Cell)>,
}

#[derive(Default)]
pub struct Heap {
    objects: Vec<Object>,
    journal: Vec<(ObjectId, Slot, Option<Cell>)>,
    /// Counts the callbacks run. Between two of them, code that was not followed may have run.
    pub run: u32,
}

/// A moment to which the heap can return.
#[derive(Clone, Copy)]
pub struct Checkpoint(usize);

impl Heap {
    pub fn allocate(&mut self, class: ClassId) -> ObjectId {
        self.objects.push(Object { class, is_complete: false, cells: Vec::new() });
        ObjectId(self.objects.len() as u32 - 1)
    }

    /// The id that the next object gets. Later objects have higher ones.
    pub fn next_id(&self) -> ObjectId {
        ObjectId(self.objects.len() as u32)
    }

    pub fn len(&self) -> usize {
        self.objects.len()
    }

    pub fn class(&self, object: ObjectId) -> ClassId {
        self.objects[object.0 as usize].class
    }

    pub fn is_complete(&self, object: ObjectId) -> bool {
        self.objects[object.0 as usize].is_complete
    }

    pub fn set_complete(&mut self, object: ObjectId, is_complete: bool) {
        self.objects[object.0 as usize].is_complete = is_complete;
    }

    pub fn cells(&self, object: ObjectId) -> &[(Slot, Cell)] {
        &self.objects[object.0 as usize].cells
    }

    pub fn cell(&self, object: ObjectId, slot: Slot) -> Option<Cell> {
        self.cells(object).iter().find(|(at, _)| *at == slot).map(|(_, cell)| *cell)
    }

    pub fn get(&self, object: ObjectId, slot: Slot) -> Option<Value> {
        self.cell(object, slot).map(|cell| cell.value)
    }

    /// The one object in a slot.
    pub fn object(&self, object: ObjectId, slot: Slot) -> Option<ObjectId> {
        self.get(object, slot)?.object()
    }

    pub fn has(&self, object: ObjectId, slot: Slot) -> bool {
        self.cell(object, slot).is_some()
    }

    /// Replaces what is in a slot.
    pub fn set(&mut self, object: ObjectId, slot: Slot, value: impl Into<Value>) {
        let before = self.put(object, slot, Some(Cell { value: value.into(), run: self.run }));
        self.journal.push((object, slot, before));
    }

    fn put(&mut self, object: ObjectId, slot: Slot, cell: Option<Cell>) -> Option<Cell> {
        let cells = &mut self.objects[object.0 as usize].cells;
        match (cells.iter().position(|(at, _)| *at == slot), cell) {
            (Some(index), Some(cell)) => Some(std::mem::replace(&mut cells[index].1, cell)),
            (Some(index), None) => Some(cells.remove(index).1),
            (None, cell) => {
                let has_room = cells.len() < 4 * ITEMS as usize;
                cells.extend(cell.filter(|_| has_room).map(|cell| (slot, cell)));
                None
            }
        }
    }

    pub fn length(&self, list: ObjectId) -> Option<u32> {
        self.get(list, Slot::Length)?.int()?.try_into().ok()
    }

    pub fn push(&mut self, list: ObjectId, item: impl Into<Value>) {
        let length = self.length(list).unwrap_or(0);
        if length < ITEMS {
            self.set(list, Slot::Item(length), item);
            self.set(list, Slot::Length, Value::Int(length as i32 + 1));
        }
    }

    /// The items that are known, in the order in which they were first written.
    pub fn items(&self, list: ObjectId) -> Vec<Value> {
        let items = self.cells(list).iter().filter(|(slot, _)| matches!(slot, Slot::Item(_) | Slot::AnyItem));
        items.map(|(_, cell)| cell.value).collect()
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.journal.len())
    }

    pub fn roll_back(&mut self, to: Checkpoint) {
        for (object, slot, cell) in self.journal.split_off(to.0).into_iter().rev() {
            self.put(object, slot, cell);
        }
    }

    /// Makes the writes since a checkpoint outlast any later roll-back.
    pub fn keep(&mut self, since: Checkpoint) {
        self.journal.truncate(since.0);
    }
}
