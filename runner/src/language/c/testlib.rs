//! Has testlib's `rnd` tell its draws, and take ours.

use crate::files::file_name;
use crate::language::common::companions::Companion;

pub(super) const NAME: &str = "testlib.h";

const DRAWS: &str = include_str!("../../../shims/draws/draws.hpp");

/// The methods on which all others of `rnd` rest, each with what takes its place. The old body follows that.
const HOOKS: [(&str, &str); 3] = [
    (
        "int next(int n) {",
        "int next(int n) { return int(gridiff_draws::below(n, own(n))); } int own(int n) {",
    ),
    (
        "long long next(long long n) {",
        "long long next(long long n) { return gridiff_draws::below(n, own(n)); } long long own(long long n) {",
    ),
    ("double next() {", "double next() { return gridiff_draws::fraction(own()); } double own() {"),
];

/// The text for the testlib among a generator's headers. `None` without one, or if it is not as we know it.
pub(super) fn telling_draws(headers: &[Companion]) -> Option<String> {
    let mut text = headers.iter().find(|header| file_name(&header.path) == NAME)?.text.clone();
    for (method, hooked) in HOOKS {
        if text.matches(method).count() != 1 {
            return None;
        }
        text = text.replace(method, hooked);
    }
    Some(format!("{DRAWS}#line 1\n{text}"))
}
