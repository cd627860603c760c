//! Several references. Where they disagree, nobody knows the answer.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use gridiff_harness::check::{Outcome, Subject, is_cut_off, same_words};

use super::question::{Question, Remedy};
use super::stated::excerpt;
use crate::files::file_name;

/// Up to this size, each input goes to all references. A larger one does only if the solution fails on it.
const SMALL_BYTES: usize = 4096;
/// Other outputs may yet be right answers, which only the problem's checker knows. So several are kept.
const MOST_KEPT: usize = 64;

/// An input to which another reference gives another output than the first.
#[derive(Clone)]
pub(super) struct Dispute {
    pub(super) text: String,
    pub(super) expected: String,
    path: PathBuf,
    pub(super) printed: String,
}

impl Dispute {
    pub(super) fn question(&self) -> Question {
        let text = format!(
            "The references disagree on `{}`: the first prints `{}`, and {} prints `{}`. Which is right?",
            excerpt(&self.text),
            excerpt(&self.expected),
            file_name(&self.path),
            excerpt(&self.printed)
        );
        Question::new(text, Remedy::Mend(self.path.clone()))
    }
}

struct FurtherReference {
    path: PathBuf,
    program: Box<dyn Subject>,
    has_answered: AtomicBool,
    first_crash: OnceLock<String>,
}

/// All references but the first.
pub(crate) struct FurtherReferences {
    programs: Vec<FurtherReference>,
    /// The length of the shortest input that was too much for one of them.
    too_much: AtomicUsize,
    /// On the shortest inputs, the shortest first.
    disputes: Mutex<Vec<Dispute>>,
}

impl FurtherReferences {
    pub(super) fn new(programs: Vec<(PathBuf, Box<dyn Subject>)>) -> Self {
        let untried = |(path, program)| FurtherReference {
            path,
            program,
            has_answered: AtomicBool::new(false),
            first_crash: OnceLock::new(),
        };
        let programs = programs.into_iter().map(untried).collect();
        Self { programs, too_much: AtomicUsize::new(SMALL_BYTES), disputes: Mutex::default() }
    }

    /// Fails if one has crashed, and answered nothing. One that only refuses some inputs is of use on the others.
    pub(super) fn ensure_each_works(&self) -> anyhow::Result<()> {
        for further in self.programs.iter().filter(|further| !further.has_answered.load(Ordering::Relaxed)) {
            if let Some(crash) = further.first_crash.get() {
                anyhow::bail!("the reference {} has answered no input: {crash}", further.path.display());
            }
        }
        Ok(())
    }

    pub(super) fn kept(&self) -> MutexGuard<'_, Vec<Dispute>> {
        self.disputes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// One that does not answer disputes nothing.
    pub(super) fn ask(&self, text: &str, expected: &str) -> Vec<Dispute> {
        let mut disputes = Vec::new();
        for FurtherReference { path, program, has_answered, first_crash } in &self.programs {
            match program.run(text) {
                Outcome::Printed(printed) => {
                    has_answered.store(true, Ordering::Relaxed);
                    if !same_words(expected, &printed) {
                        let text = text.into();
                        let expected = expected.into();
                        disputes.push(Dispute { text, expected, path: path.clone(), printed });
                    }
                }
                Outcome::Failed(failure) if !failure.verdict.is_at_a_limit() => {
                    first_crash.get_or_init(|| failure.detail);
                }
                Outcome::Failed(_) | Outcome::Aborted(_) => {
                    _ = self.too_much.fetch_min(text.len(), Ordering::Relaxed)
                }
            }
        }
        disputes
    }

    fn compare(&self, text: &str, outcome: &Outcome) {
        let Outcome::Printed(expected) = outcome else { return };
        if text.len() >= self.too_much.load(Ordering::Relaxed) || is_cut_off() {
            return;
        }
        for dispute in self.ask(text, expected) {
            let mut kept = self.kept();
            if kept.iter().all(|known| known.text != text) {
                let place = kept.partition_point(|known| known.text.len() <= text.len());
                kept.insert(place, dispute);
                kept.truncate(MOST_KEPT);
            }
        }
    }
}

/// The first reference, whose answers are held against the others'.
pub(super) struct Compared {
    pub(super) first: Box<dyn Subject>,
    pub(super) further: Arc<FurtherReferences>,
}

impl Subject for Compared {
    fn run(&self, text: &str) -> Outcome {
        let outcome = self.first.run(text);
        self.further.compare(text, &outcome);
        outcome
    }

    fn confirm(&self, text: &str) -> Outcome {
        self.first.confirm(text)
    }

    fn give_up_shortcuts(&self) -> bool {
        self.first.give_up_shortcuts()
    }
}
