//! What a campaign runs: targets, each in one build or both, and their shares of the time.

use std::fmt;

use gridiff_puzzles::histories::{Bytes, Target};

use crate::args::Sanitizer;

/// One target in one build.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    pub(super) target: Target,
    pub(super) sanitizer: Sanitizer,
    /// Whether the target also has a lane without the sanitizer.
    pub(super) is_extra: bool,
}

impl Lane {
    /// The lanes for what the command line names: a puzzle, one other target, or with `None` everything.
    pub(super) fn all(named: Option<Target>, sanitizer: Option<Sanitizer>) -> Vec<Self> {
        let is_wanted = |target: &Target| match named {
            Some(Target { bytes: Bytes::Grid, builtin: Some(puzzle), .. }) => {
                target.builtin.is_none_or(|its| its.name == puzzle.name)
            }
            Some(named) => named.to_string() == target.to_string(),
            None => true,
        };
        let targets: Vec<_> = Target::all().filter(is_wanted).collect();
        let first =
            |&target| Self { target, sanitizer: sanitizer.unwrap_or(Sanitizer::None), is_extra: false };
        // Between them, these two reach every size and every way to cut a text.
        let has_extra = |target: &&Target| {
            sanitizer.is_none()
                && (targets.len() == 1 || matches!(target.bytes, Bytes::Recipe | Bytes::History))
        };
        let extra = |&target| Self { target, sanitizer: Sanitizer::Address, is_extra: true };
        targets.iter().map(first).chain(targets.iter().filter(has_extra).map(extra)).collect()
    }

    /// Its share of the time, against the other lanes' weights.
    pub(super) fn weight(self) -> f64 {
        match self.target.bytes {
            _ if self.is_extra => 1.5,
            Bytes::Recipe => 5.0,
            Bytes::Text => 1.0,
            _ => 3.0,
        }
    }
}

/// Its name in reports.
impl fmt::Display for Lane {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.target, if self.is_extra { "+address" } else { "" })
    }
}
