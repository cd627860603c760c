//! One of several independent jobs.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Job `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub(crate) index: u32,
    pub(crate) count: u32,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };

    /// What it adds to the seed that all shards are given. Each slice takes the next seed, so they start far apart.
    pub(crate) fn seed_offset(self) -> u32 {
        (self.index - 1).wrapping_mul(1_000_003)
    }

    /// The name of its result, so that the results of all shards can lie in one folder.
    pub(crate) fn file_name(shard: Option<Self>, job: &str) -> String {
        shard.map_or(format!("{job}.json"), |Self { index, count }| format!("{job}-{index}-of-{count}.json"))
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text
            .split_once('/')
            .and_then(|(index, count)| Some(Self { index: index.parse().ok()?, count: count.parse().ok()? }));
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("expected I/N with I from 1 to N")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
