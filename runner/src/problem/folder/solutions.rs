//! Builds a folder's accepted solutions: the reference, and those that give second opinions.

use std::path::{Path, PathBuf};

use super::supply::headline;
use crate::problem::side_by_side::each;
use crate::problem::testlib;
use crate::program::{Options, Program};

pub(super) struct AcceptedSolutions {
    pub(super) reference_path: PathBuf,
    pub(super) reference: Program,
    pub(super) alternates: Vec<Program>,
    /// Sentences on those that did not build.
    pub(super) notes: Vec<String>,
}

impl AcceptedSolutions {
    /// The first `count` that build, of at least one. If none does, the first one's error.
    pub(super) fn build(
        paths: &[PathBuf],
        count: usize,
        options: &(dyn Fn(&Path) -> Options + Sync),
    ) -> anyhow::Result<Self> {
        let build_at_rank = |&(rank, path): &(usize, &PathBuf)| {
            let mut options = options(path);
            // A second opinion is asked only about small inputs.
            options.build.is_unoptimized = rank > 0;
            testlib::reference(path, options)
        };
        let mut untried = paths.iter();
        let mut built = Vec::new();
        let mut errors = Vec::new();
        while built.len() < count && untried.len() > 0 {
            let round: Vec<_> = (built.len()..count).zip(&mut untried).collect();
            let programs = each(&round, &build_at_rank);
            for ((rank, path), program) in round.into_iter().zip(programs) {
                match program {
                    // The one before it has failed, and so it becomes the reference.
                    Ok(_) if built.is_empty() && rank > 0 => built.push((path, build_at_rank(&(0, path))?)),
                    Ok(program) => built.push((path, program)),
                    Err(error) => errors.push(error),
                }
            }
        }

        let mut built = built.into_iter();
        let Some((path, reference)) = built.next() else { return Err(errors.swap_remove(0)) };
        let note = |error| format!("An accepted solution is left out: {}", headline(error));
        Ok(Self {
            reference_path: path.clone(),
            reference,
            alternates: built.map(|(_, program)| program).collect(),
            notes: errors.iter().map(note).collect(),
        })
    }
}
