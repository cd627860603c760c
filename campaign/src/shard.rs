//! One of several independent jobs.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Job `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// What it adds to the seed that all shards are given. Each slice takes the next seed, so they start far apart.
    pub fn seed_offset(self) -> u32 {
        (self.index - 1).wrapping_mul(1_000_003)
    }

    /// The name of its result, so that the results of all shards can lie in one folder.
    pub fn file_name(shard: Option<Self>, job: &str) -> String {
        match shard {
            Some(Self { index, count }) => format!("{job}-{index}-of-{count}.json"),
            None => format!("{job}.json"),
        }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some((index, count)) = text.split_once('/')
            && let (Ok(index), Ok(count)) = (index.parse(), count.parse())
            && (1..=count).contains(&index)
        {
            return Ok(Self { index, count });
        }
        Err("expected I/N with I from 1 to N")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
