//! `<bits/stdc++.h>`, which takes most of the time of a build, and which only GCC has.

use crate::language::common::text_file::TextFile;

pub(super) const NAME: &str = "bits/stdc++.h";

pub(super) const FALLBACK_FOLDER: &str = "fallback";
/// Stands in for it with a compiler that lacks it.
pub(super) const FALLBACK: TextFile =
    TextFile { name: "fallback/bits/stdc++.h", text: include_str!("../../../shims/stdc++.h") };

pub(super) const LEAN_FOLDER: &str = "lean";
/// Tried first in its place, where that is allowed and no precompiled one can be used.
pub(super) const LEAN: TextFile =
    TextFile { name: "lean/bits/stdc++.h", text: include_str!("../../../shims/lean_stdc++.h") };
