//! All that a puzzle file says, whether or not it has ever been text.

use gridiff_harness::input::spec::Spec;

use super::keys::{PuzzleKeys, Setting};

/// Two are equal if they say the same, whatever the origins of their parts.
#[derive(Debug, PartialEq)]
pub(super) struct PuzzleFile {
    pub(super) spec: Setting<Spec>,
    pub(super) keys: PuzzleKeys,
    pub(super) samples: Vec<StatedSample>,
}

#[derive(Debug, PartialEq)]
pub(super) struct StatedSample {
    pub(super) input: Setting<String>,
    pub(super) output: Option<String>,
}
