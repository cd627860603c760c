//! The test and the proof.

use std::borrow::Cow;
use std::io::Write;

#[cfg(feature = "insta")]
use super::cases::{self, StoredCase};
use super::description::Diff;
use super::report;
use super::role::ClosureRole;
use super::watchdog::OpenCall;
use crate::check::{Case, RunMode, Verdict};
use crate::input::{Schema, Sizes};
use crate::search::Enumeration;

/// The exit status of a test that has failed.
const RED_TEST: i32 = 101;

impl Diff<'_> {
    /// Replays the stored cases and checks their snapshots, and then runs seeded inputs through every solver.
    ///
    /// # Panics
    /// On a fault, which is first shrunk and stored; and if the reference fails, or valid inputs are too rare.
    #[track_caller]
    pub fn test(&self) {
        let replayed = self.watched(|| {
            let stored = self.load_cases()?;
            self.call_on_smallest();
            let answers = self.replay(&stored)?;
            Ok(stored.into_iter().zip(answers))
        });
        #[cfg(feature = "insta")]
        for (stored, answer) in replayed {
            assert_snapshot(&stored, &answer);
        }
        #[cfg(not(feature = "insta"))]
        drop(replayed);
        self.watched(|| self.run_seeded());
    }

    /// Replays the stored cases, and then runs every input of up to that many cells and elements. Where an
    /// input is only a few numbers, its size is the sum of their absolute values. Returns how many ran.
    ///
    /// # Panics
    /// As [`test`](Self::test) does, and if a range is too wide to go through.
    #[track_caller]
    pub fn prove(&self, size: usize) -> u64 {
        self.watched(|| self.prove_over(&self.puzzle.schema, size))
    }

    /// Like [`prove`](Self::prove), for the inputs that also obey these constraints, such as `0 <= A <= 3`.
    #[track_caller]
    pub fn prove_within(&self, size: usize, constraints: &str) -> u64 {
        self.watched(|| {
            let notation = self.notation.as_ref().ok_or("a built-in puzzle takes no further constraints")?;
            match format!("{notation}\n{constraints}").parse() {
                Ok(narrow) => self.prove_over(&narrow, size),
                Err(error) => Err(format!("with these constraints, {error}")),
            }
        })
    }

    #[track_caller]
    fn watched<T: Send>(&self, work: impl FnOnce() -> Result<T, String> + Send) -> T {
        match self.watchdog.watch(self.time_limit, &|call| self.give_up(call), work) {
            Ok(result) => result,
            Err(told) => panic!("{}: {}", self.puzzle.name, told.trim_end()),
        }
    }

    fn give_up(&self, OpenCall { role, text, .. }: OpenCall) {
        let advice = if let ClosureRole::Solver(_) = role
            && let Ok(answer) = self.puzzle.expected(&text, RunMode::Confirmed)
        {
            self.store(Verdict::Timeout, &text, &answer)
        } else {
            "`.max_size(..)` makes the inputs smaller.".into()
        };
        let told = format!(
            "\n{}: {role} has not returned after {:?}, on:\n{}{advice}\n",
            self.puzzle.name,
            self.time_limit,
            report::quote(&text)
        );
        // The test harness shows what `eprintln!` has printed only when a test returns. If stderr is closed, the
        // exit status is all that is left to tell with.
        std::io::stderr().write_all(told.as_bytes()).ok();
        std::process::exit(RED_TEST)
    }

    fn prove_over(&self, schema: &Schema, most: usize) -> Result<u64, String> {
        let stored = self.load_cases()?;
        // Without stored cases, the proof itself starts with the smallest inputs.
        if !stored.is_empty() {
            self.call_on_smallest();
        }
        self.replay(&stored)?;
        let (least, largest) = schema.sizes().into_inner();
        let mut count = 0;
        for size in least..=most.min(largest) {
            count += self.prove_size(schema, size)?;
        }
        if count == 0 {
            return Err(format!("no valid input has a size of up to {most}"));
        }
        Ok(count)
    }

    /// Runs every input of that size, and returns how many of them obey the assumption.
    fn prove_size(&self, schema: &Schema, size: usize) -> Result<u64, String> {
        let mut inputs = Enumeration::new(Cow::Borrowed(schema), size, u64::MAX);
        let mut count = 0;
        while let Some(input) = inputs.next()
            && !inputs.has_gaps()
        {
            // Through its text, since a narrower schema numbers its symbols in its own way.
            let text = schema.write(&input);
            let input = self.puzzle.read(text.as_bytes(), Sizes::Judge).map_err(|error| error.to_string())?;
            if let Some(answer) = self.answer(&text, RunMode::Quick)? {
                self.check_solvers(Case { text, input: Some(input) }, &answer)?;
                count += 1;
            }
        }
        if !inputs.is_exhaustive() {
            return Err(format!(
                "the inputs of size {size} cannot all be run; `prove_within` narrows their ranges"
            ));
        }
        Ok(count)
    }
}

/// The answers have been checked by now, so no snapshot can bless a wrong one.
#[cfg(feature = "insta")]
fn assert_snapshot(stored: &StoredCase, answer: &str) {
    let path = std::path::absolute(&stored.path)
        .unwrap_or_else(|error| panic!("{}: {error}", stored.path.display()));
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    insta::with_settings!({
        snapshot_path => path.parent().unwrap_or(&path),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        insta::assert_snapshot!(name, cases::snapshot(&stored.case.text, answer));
    });
}
