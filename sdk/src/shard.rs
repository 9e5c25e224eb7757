//! Splitting a run among machines that never talk to each other.

use std::{fmt, hash::Hash, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::stable_hash;

/// One of several runs that are to be merged. The default is the whole: 1 of 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// Its number, from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// How many there are.
    pub fn count(self) -> u32 {
        self.count
    }

    /// Whether a piece of work falls to this shard. It falls to exactly one, if all name it alike: by a page's id or an
    /// action's key, never by a state's number.
    pub fn owns(self, work: impl Hash) -> bool {
        stable_hash(work) % u64::from(self.count) + 1 == u64::from(self.number)
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { number: 1, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parsed = text.split_once('/').and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()));
        match parsed {
            Some((number, count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            Some(_) => Err("shards count from 1, so those of four are 1/4 to 4/4".to_owned()),
            None => Err("write it as I/N, such as 2/4".to_owned()),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::Shard;

    #[test]
    fn all_work_falls_to_exactly_one_shard_and_evenly() {
        let shards: Vec<Shard> = ["1/3", "2/3", "3/3"].iter().map(|text| text.parse().unwrap()).collect();
        assert!((0..3000).all(|work| shards.iter().filter(|shard| shard.owns(work)).count() == 1));
        assert!(shards.iter().all(|shard| (0..3000).filter(|work| shard.owns(work)).count() > 900));
    }

    #[test]
    fn shards_count_from_one() {
        for text in ["0/4", "5/4", "1/0", "2", "a/b"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
