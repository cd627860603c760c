//! A history together with the puzzle whose solvers it is for.

use anyhow::bail;
use gridiff_puzzles::Builtin;
use gridiff_puzzles::histories::{History, HistoryFault};

use crate::replay::{Build, Care, Replayer};
use crate::store::Store;

/// A history for one puzzle's solvers.
#[derive(Clone)]
pub(crate) struct Specimen {
    pub(crate) builtin: &'static Builtin,
    pub(crate) history: History,
    /// Whether it is known to fail only under the sanitizer.
    pub(crate) needs_sanitizer: bool,
}

impl Specimen {
    pub(crate) fn new(builtin: &'static Builtin, history: History) -> Self {
        Self { builtin, history, needs_sanitizer: false }
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        (&self.history, self.needs_sanitizer) == (&other.history, other.needs_sanitizer)
    }

    /// Fails unless every solver is right, under the sanitizer too if that is needed.
    pub(crate) fn verify(&self, store: &Store) -> anyhow::Result<()> {
        for build in [Build::Plain].into_iter().chain(self.needs_sanitizer.then_some(Build::Sanitized)) {
            let replayer = Replayer::new(store, self.builtin, build)?;
            if let Some(failing) = self.examine(&replayer)? {
                let failing = replayer.isolate(failing)?;
                bail!("{}, on:\n{}", failing.failure.detail, replayer.set.describe(&failing.history));
            }
        }
        Ok(())
    }

    /// All that is asked of a stored case: the reference's judgement, and for a grid its embeddings too.
    pub(crate) fn examine(&self, replayer: &Replayer) -> anyhow::Result<Option<HistoryFault>> {
        match (replayer.failing(&self.history, Care::Confirming)?, replayer.set.as_grid(&self.history)) {
            (None, Some(grid)) => replayer.failing(&replayer.set.across_edges(&grid), Care::Quick),
            (failing, _) => Ok(failing),
        }
    }
}
