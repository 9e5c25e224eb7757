//! Apps that a profile has to steer.

use super::Toy;

pub fn named(_name: &str, _build: &str) -> Option<Box<dyn Toy>> {
    None
}
