//! An app of any size that costs almost nothing to run, for measuring the engine.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use seedwalk_sdk::{Effects, Screen, stable_hash, testing::screen};

use super::{Reaction, Toy};

const DOORS: u64 = 8;
const ROOMS_PER_ACTIVITY: u64 = 10;

/// Rooms with doors that lead to other rooms at random.
pub struct Maze {
    rooms: Arc<[Screen]>,
    room: usize,
}

impl Maze {
    /// Devices share the rooms, so that the memory of many is the engine's and not theirs.
    pub fn new(rooms: u64) -> Self {
        static BUILT: Mutex<BTreeMap<u64, Arc<[Screen]>>> = Mutex::new(BTreeMap::new());
        let mut built = BUILT.lock().expect("building rooms does not panic");
        Self { rooms: built.entry(rooms).or_insert_with(|| Self::build(rooms)).clone(), room: 0 }
    }

    fn build(rooms: u64) -> Arc<[Screen]> {
        let rooms = (0..rooms).map(|room| {
            let doors = (0..DOORS).map(|door| {
                format!("\n Row\n  Text \"Door\"\n  Button #to{} clickable", stable_hash((room, door)) % rooms)
            });
            let decoration = "\n Image".repeat((room % ROOMS_PER_ACTIVITY) as usize);
            screen(
                &format!("toy.Wing{}", room / ROOMS_PER_ACTIVITY),
                &format!("Frame{}{decoration}", doors.collect::<String>()),
            )
        });
        rooms.collect()
    }
}

impl Toy for Maze {
    fn start(&mut self, _: bool) -> Reaction {
        self.click("to0")
    }

    fn screen(&self) -> Screen {
        self.rooms[self.room].clone()
    }

    fn click(&mut self, id: &str) -> Reaction {
        self.room = id.trim_start_matches("to").parse().unwrap_or(self.room);
        Reaction::Shows
    }

    /// Each room has a method.
    fn methods(&self) -> Option<u32> {
        Some(self.rooms.len() as u32)
    }

    fn effects(&mut self) -> Effects {
        Effects { methods: vec![self.room as u32], ..Effects::default() }
    }
}
