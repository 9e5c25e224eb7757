//! Apps that give up their pages only to the right entries.

use super::Toy;

pub fn named(_name: &str, _build: &str) -> Option<Box<dyn Toy>> {
    None
}
