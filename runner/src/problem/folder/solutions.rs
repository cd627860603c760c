//! Builds a folder's accepted solutions: the reference, and those that give second opinions.

use std::path::{Path, PathBuf};

use crate::problem::headline::headline;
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

/// What a solution is built for.
#[derive(Clone, Copy, PartialEq)]
enum Duty {
    Reference,
    /// It is asked only about small inputs, and so is not optimized.
    SecondOpinion,
}

impl Duty {
    fn after(solutions: usize) -> Self {
        if solutions == 0 { Self::Reference } else { Self::SecondOpinion }
    }
}

impl AcceptedSolutions {
    /// The first `count` that build, of at least one. If none does, the first one's error.
    pub(super) fn build(
        paths: &[PathBuf],
        count: usize,
        options: &(dyn Fn(&Path) -> Options + Sync),
    ) -> anyhow::Result<Self> {
        let build = |path: &Path, duty: Duty| {
            let mut options = options(path);
            options.build.is_unoptimized = duty == Duty::SecondOpinion;
            testlib::reference(path, options)
        };
        let mut untried = paths;
        let mut built = Vec::new();
        let mut errors = Vec::new();
        while built.len() < count && !untried.is_empty() {
            // As many at once as are still wanted, in the hope that all of them build.
            let duties = (built.len()..count).map(Duty::after);
            let round: Vec<_> = untried.iter().zip(duties).collect();
            untried = &untried[round.len()..];
            let programs = each(&round, &|&(path, duty)| build(path, duty));
            for ((path, hoped_duty), program) in round.into_iter().zip(programs) {
                let duty = Duty::after(built.len());
                match program {
                    Ok(program) if duty == hoped_duty => built.push((path, program)),
                    Ok(_) => built.push((path, build(path, duty)?)),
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
