//! Stored cases: `<puzzle>/{samples,regressions,coverage}/NAME.{in,ans}`, embedded at build time.
//!
//! ```
//! let sample = gridiff_corpus::cases("dream").find(|case| case.name == "sample").unwrap();
//! assert_eq!(sample.answer, "10\n");
//! ```

#![forbid(unsafe_code)]

/// A grid and its right answer, both as the judge writes them.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Case {
    /// The puzzle's name.
    pub puzzle: &'static str,
    /// `samples` (from the judge), `regressions` (broke a solution once) or `coverage` (from fuzzing).
    pub group: &'static str,
    /// The file name without its extension.
    pub name: &'static str,
    /// The `.in` file.
    pub input: &'static str,
    /// The `.ans` file.
    pub answer: &'static str,
}

static CASES: &[Case] = include!(concat!(env!("OUT_DIR"), "/cases.rs"));

/// The cases of one puzzle: samples, then regressions, then coverage, each by name.
pub fn cases(puzzle: &str) -> impl Iterator<Item = &'static Case> {
    CASES.iter().filter(move |case| case.puzzle == puzzle)
}
