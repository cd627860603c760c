//! Differential testing: holds fast solvers against a naive reference, and shrinks each input on which they differ.
//!
//! A [`Diff`] is a kind of input, a reference and any number of solvers. The same value runs as a seeded
//! [test](Diff::test), and as a cargo-fuzz target, by [`fuzz_target!`]. A fault is shrunk, stored with a snapshot, and
//! run first from then on.
//!
//! The inputs are Rust values, [of a type](Diff::of) or [from a generator](Diff::drawn):
//!
//! ```
//! use gridiff_harness::Diff;
//!
//! Diff::of::<Vec<u8>>("ones")
//!     .reference(|bytes| bytes.iter().map(|byte| format!("{byte:b}").matches('1').count()).sum::<usize>())
//!     .solver("count_ones", |bytes| bytes.iter().map(|byte| byte.count_ones() as usize).sum())
//!     .max_size(30)
//!     .test();
//! ```
//!
//! Or they are those of a [schema](Diff::new), which also allows a [proof](Diff::prove) up to a size:
//!
//! ```
//! use gridiff_harness::Diff;
//!
//! let diff = Diff::new("range", "N \n A[N] \n 1 <= N <= 1000 \n -10^9 <= A <= 10^9")
//!     .reference(|_: usize, a: Vec<i64>| a.iter().flat_map(|x| a.iter().map(move |y| x - y)).max())
//!     .solver("linear", |_: usize, a: Vec<i64>| Some(a.iter().max()? - a.iter().min()?))
//!     .max_size(30);
//! diff.test();
//! assert_eq!(diff.prove_within(3, "-1 <= A <= 1"), 3 + 9 + 27);
//! ```
//!
//! # The notation
//!
//! A [`Schema`] reads like a statement's input section, followed by its constraints.
//!
//! | Line | Means |
//! |---|---|
//! | `N M` | Two values on a line |
//! | `A[N]`, `S[]` | `N` values on a line; or values whose number `\|S\|` is not stated |
//! | `G[H][W]` | A grid |
//! | `M times: u v w` | `M` lines. After `T times:` alone, the indented lines are repeated |
//! | `Q times: 1 x \| 2 l r` | Lines of several kinds |
//! | `1 <= l < r <= N`, `sum(N) <= 2e5` | Bounds, which every number needs |
//! | `S in ".#a-z"`, `G in {0, -1, 1}` | Characters or words, simplest first |
//! | `count(S, "x") >= 2`, `S[1][1] = "."` | How often a value occurs, and what stands in a corner |
//! | `distinct(A)`, `sorted(A)`, `permutation(P)`, `tree(u, v)` | Some of the properties |
//!
//! The repository's `docs/schemas.md` has all of it, and `docs/library.md` is the manual of this crate.

// These are for gridiff's own crates, and may change in any release.
#[doc(hidden)]
pub mod check;
#[doc(hidden)]
pub mod diff;
#[doc(hidden)]
pub mod draw;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod history;
#[doc(hidden)]
pub mod input;
#[doc(hidden)]
pub mod search;
#[doc(hidden)]
pub mod values;
#[doc(hidden)]
pub mod worker;

#[cfg(feature = "derive")]
pub use gridiff_derive::Generate;

#[doc(inline)]
pub use self::diff::{Answer, Argument, Closures, Comparison, Diff, Holds, Solve, Steps, Values};
#[doc(inline)]
pub use self::input::{Schema, SchemaError};
#[doc(inline)]
pub use self::values::{Draw, Generate, Integer};
