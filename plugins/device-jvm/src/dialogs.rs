//! Gives dialogs the names that the seed gives them. The host only says which line showed each.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use seedwalk_apk::dex::Dex;
use seedwalk_apk::{Apk, Mapping, Places, Source};
use seedwalk_sdk::{Capture, Text};

pub(crate) struct DialogNames {
    apk: Apk,
    known: Mutex<Known>,
}

#[derive(Default)]
struct Known {
    /// The app's code, which is read when the first dialog shows.
    files: Option<Vec<Dex>>,
    places: Places,
    names: HashMap<Text, Text>,
}

impl DialogNames {
    pub fn new(apk: Apk) -> Self {
        Self { apk, known: Mutex::default() }
    }

    pub fn rename(&self, capture: &mut Capture, mapping: Option<&Mapping>) {
        for window in capture.windows.iter_mut().filter(|window| !window.origin.is_empty()) {
            let Known { files, places, names } = &mut *self.known.lock().unwrap_or_else(PoisonError::into_inner);
            let name = names.entry(window.origin.clone()).or_insert_with(|| {
                let read = || self.apk.dex_entries().iter().filter_map(|entry| self.apk.dex(entry).ok()).collect();
                let units: Vec<_> = files.get_or_insert_with(read).iter().flat_map(Dex::units).collect();
                places.name(Source { units: &units, own: &self.apk.own_code(), mapping }, &window.origin).into()
            });
            window.origin = name.clone();
        }
    }
}
