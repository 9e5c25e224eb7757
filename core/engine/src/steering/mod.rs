//! What a profile says about the app itself.

use crate::{Profile, Result};

#[derive(Clone, Debug, Default)]
pub struct Steering {}

impl Steering {
    pub fn load(_profile: &Profile) -> Result<Self> {
        Ok(Self {})
    }
}
