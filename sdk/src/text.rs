//! Strings that plugins built with different compilers can share without copying.

use std::{fmt, ops::Deref};

use abi_stable::{
    StableAbi,
    std_types::{RString, RVec},
};
use serde::{Deserialize, Serialize};

/// An owned string inside a [`Screen`](crate::Screen). It dereferences to `str`.
#[repr(transparent)]
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, StableAbi, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Text(RString);

impl Text {
    /// The text as a string slice.
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    /// Whether there is no text.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self(text.into())
    }
}

impl PartialEq<&str> for Text {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

/// Named facts beyond the typed ones, so that a device can report more without breaking older plugins.
#[repr(transparent)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, StableAbi, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Extras(RVec<[Text; 2]>);

impl Extras {
    /// The value of the fact `name`, if the device reported it.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|[key, _]| *key == name).map(|[_, value]| value.as_str())
    }

    /// Sets the fact `name`.
    pub fn set(&mut self, name: &str, value: &str) {
        self.0.retain(|[key, _]| *key != name);
        self.0.push([name.into(), value.into()]);
    }

    /// Whether there are no facts.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
