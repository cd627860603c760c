//! A user's `Diff` as a fuzz target. Its bytes are those of one input.

use std::path::Path;
use std::sync::Mutex;

use super::growth::Growth;
use super::target::{Checked, Fuzz, FuzzLimits};
use crate::diff::climb::Climb;
use crate::diff::comparison::{Checking, Comparison, Found};
use crate::diff::description::Diff;
use crate::diff::serve::{Library, Parent};
use crate::diff::suite::tell;
use crate::history::{Actor, History, HistoryFault, Judgement, Suite, Watch};
use crate::input::Random;
use crate::values::NativeMutation;
use crate::worker::{Care, Launch};

/// What a fuzzer keeps from one mutation to the next.
struct Mutator {
    growth: Growth,
    /// The stored cases, the examples and the smallest inputs.
    known: Vec<Vec<u8>>,
}

struct Target<C: 'static> {
    diff: Diff<'static, C>,
    mutator: Mutex<Option<Mutator>>,
}

/// What [`fuzz_target!`](crate::fuzz_target) takes.
pub trait IntoFuzz {
    fn into_fuzz(self) -> Box<dyn Fuzz>;
}

impl<C: Comparison + 'static> IntoFuzz for Diff<'static, C> {
    fn into_fuzz(self) -> Box<dyn Fuzz> {
        Box::new(Target { diff: self, mutator: Mutex::default() })
    }
}

impl<F: Fuzz + 'static> IntoFuzz for Box<F> {
    fn into_fuzz(self) -> Box<dyn Fuzz> {
        self
    }
}

impl<C: Comparison> Fuzz for Target<C> {
    fn limits(&self) -> FuzzLimits {
        /// What the process needs for itself, with a sanitizer and a corpus.
        const OWN_MEGABYTES: usize = 1024;
        let allowance = self.diff.settings.allowance;
        let seconds = allowance.time.as_secs().saturating_add(2).min(i32::MAX as u64);
        let megabytes = allowance.megabytes.saturating_add(OWN_MEGABYTES).min(i32::MAX as usize);
        FuzzLimits { seconds, megabytes, bytes: 64 << 20 }
    }

    fn serve(&self, parent: &'static Parent) -> ! {
        self.diff.library().serve(parent)
    }

    fn prepare(&self, _: Option<&Path>) -> Result<(), String> {
        self.diff.library().replay_for_fuzzer()
    }

    fn check(&self, bytes: &[u8]) -> Checked<'_> {
        self.diff.library().check_bytes(bytes)
    }

    fn encode(&self, history: &History) -> Option<Vec<u8>> {
        Some(history.feeds.last()?.text().into())
    }

    fn report(&self, _: &dyn Suite, fault: &HistoryFault, is_new: bool) -> String {
        self.diff.library().report(fault, is_new)
    }

    fn mutate(&self, bytes: &[u8], native: NativeMutation, random: &mut Random) -> Option<Vec<u8>> {
        let library = self.diff.library();
        let mut mutator = self.mutator.lock().expect("no panic while locked");
        Some(library.mutant(mutator.get_or_insert_with(|| library.mutator()), bytes, native, random))
    }

    fn cross(&self, one: &[u8], other: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        self.diff.suite.inputs().cross(one, other, random)
    }
}

fn this_program() -> Result<Launch, String> {
    let program = std::env::current_exe().map_err(|error| format!("cannot find this program: {error}"))?;
    Ok(Launch::of_fuzz_target(program))
}

impl<'a> Library<'a> {
    fn replay_for_fuzzer(self) -> Result<(), String> {
        let replayer = self.replayer(this_program()?);
        match self.replay_stored(&|case| replayer.judge(&case.history, Care::CONFIRMING)) {
            Ok(_) => Ok(()),
            Err(told) => {
                Err(format!("{}: {told}\n`cargo gridiff fuzz` goes on past a red case.", self.settings.name))
            }
        }
    }

    fn check_bytes(self, bytes: &[u8]) -> Checked<'a> {
        let watch = Watch::OFF;
        let max_size = self.settings.max_size.unwrap_or(usize::MAX);
        match self.comparison.check(bytes, &Checking { max_size, ..Checking::under(&watch) }) {
            Judgement::Passed => Checked::Passed,
            Judgement::Excluded(_) => Checked::Excluded,
            Judgement::Misused(cause) => Checked::Misused(format!("{}: {cause}", self.settings.name)),
            Judgement::Failed(_, failure) => {
                Checked::Failed(self.suite, Box::new(HistoryFault::new(History::of_one(bytes), failure)))
            }
        }
    }

    fn report(self, fault: &HistoryFault, is_new: bool) -> String {
        let told = if is_new {
            let found = Found { fault: fault.clone(), actor: Actor::Solver(0), remark: String::new() };
            let stored =
                this_program().and_then(|workers| self.shrink_anew(&self.replayer(workers), found, None));
            stored
                .unwrap_or_else(|cause| format!("{}It could not be shrunk: {cause}", self.suite.tell(fault)))
        } else {
            tell(self.comparison, fault, " on this input")
        };
        format!("{}: {told}", self.settings.name)
    }

    fn mutator(self) -> Mutator {
        let inputs = self.comparison.inputs();
        let mut known = inputs.firsts();
        // A case that cannot be read is reported where it is replayed.
        for path in self.cases().list().unwrap_or_default() {
            if let Ok(case) = self.cases().read(&path) {
                known.extend(case.history.feeds.iter().map(|feed| feed.text().to_vec()));
            }
        }
        Mutator { growth: Growth::new(Climb::up_to(inputs.top(), self.settings.max_size)), known }
    }

    /// Always gives one: libFuzzer's own mutations would make no valid text, and clear 64 MB each.
    fn mutant(
        self,
        mutator: &mut Mutator,
        bytes: &[u8],
        native: NativeMutation,
        random: &mut Random,
    ) -> Vec<u8> {
        const TRIES: usize = 8;
        const KNOWN_ONE_IN: usize = 500;
        const FRESH_PERCENT: usize = 12;
        let inputs = self.comparison.inputs();
        if let Some(larger) = mutator.growth.larger(inputs, random) {
            return larger;
        }
        if !mutator.known.is_empty() && random.below(KNOWN_ONE_IN) == 0 {
            return mutator.known[random.below(mutator.known.len())].clone();
        }
        let usual_size = mutator.growth.usual_size();
        for _ in 0..TRIES {
            let mutant = if random.percent(FRESH_PERCENT) {
                inputs
                    .of_length(random.of_any_magnitude(usual_size).max(1), random)
                    .map(|sample| sample.bytes)
            } else {
                inputs.mutate(bytes, usual_size, native, random)
            };
            if let Some(mutant) = mutant {
                return mutant;
            }
        }
        inputs.of_length(1, random).map_or_else(|| bytes.into(), |sample| sample.bytes)
    }
}
