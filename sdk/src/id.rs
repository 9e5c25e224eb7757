//! Identifiers, and the hash that derives them.

use std::{
    fmt,
    hash::{Hash, Hasher},
};

use abi_stable::StableAbi;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use xxhash_rust::xxh3::xxh3_64;

/// A 64-bit hash that is the same in every process, unlike the standard library's.
pub fn stable_hash(value: impl Hash) -> u64 {
    struct Bytes(Vec<u8>);
    impl Hasher for Bytes {
        fn write(&mut self, bytes: &[u8]) {
            self.0.extend_from_slice(bytes);
        }
        fn finish(&self) -> u64 {
            xxh3_64(&self.0)
        }
    }
    let mut bytes = Bytes(Vec::with_capacity(128));
    value.hash(&mut bytes);
    bytes.finish()
}

/// Hashes are written in hexadecimal, because JavaScript's numbers cannot hold 64 bits.
macro_rules! hash_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[repr(transparent)]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, StableAbi)]
        pub struct $name(pub u64);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{:016x}", self.0)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                u64::from_str_radix(&String::deserialize(deserializer)?, 16).map(Self).map_err(D::Error::custom)
            }
        }
    };
}

hash_id! {
    /// The hash of everything on a screen but its screenshot.
    ScreenId
}
hash_id! {
    /// A hash that names a widget, or a kind of widget. It leaves out texts and positions.
    WidgetKey
}
hash_id! {
    /// Names an action within a state: its event and its widget, but not the text typed.
    ActionKey
}

/// A state's number. States count from 0 in the order of discovery, so a number means nothing outside its run.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, StableAbi, Serialize, Deserialize)]
pub struct StateId(pub u32);

impl StateId {
    /// The number as an index.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for StateId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Findings' ids and stored widgets depend on how the standard library feeds values to a hasher.
    #[test]
    fn the_hash_sees_the_same_bytes_with_every_compiler() {
        assert_eq!(stable_hash(("ab", 1u8, WidgetKey(2), 3u32)), xxh3_64(b"ab\xff\x01\x02\0\0\0\0\0\0\0\x03\0\0\0"));
    }
}
