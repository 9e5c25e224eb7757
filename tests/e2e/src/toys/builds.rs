//! Apps with several builds.

use super::Toy;

pub fn named(_name: &str, _build: &str) -> Option<Box<dyn Toy>> {
    None
}
