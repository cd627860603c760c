//! `<bits/stdc++.h>`, which takes most of the time of a build, and which only GCC has.

use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use super::headers::included_name;
use crate::language::common::cache;
use crate::language::common::text_file::{TextFile, write_all};
use crate::language::common::tokens::{Syntax, offset_in};
use crate::language::common::tool::Tool;

pub(super) const NAME: &str = "bits/stdc++.h";

pub(super) const FALLBACK_FOLDER: &str = "fallback";
/// Stands in for it with a compiler that lacks it.
pub(super) const FALLBACK: TextFile =
    TextFile { name: "fallback/bits/stdc++.h", text: include_str!("../../../shims/stdc++.h") };

pub(super) const LEAN_FOLDER: &str = "lean";
/// Tried first in its place, where that is allowed and no precompiled one can be used.
pub(super) const LEAN: TextFile =
    TextFile { name: "lean/bits/stdc++.h", text: include_str!("../../../shims/lean_stdc++.h") };

/// GCC reads this wherever it finds that the precompiled one beside it does not fit.
const FORWARDER: TextFile = TextFile { name: NAME, text: "#include_next <bits/stdc++.h>\n" };

/// Whether GCC may take a precompiled header for the source's first include.
pub(super) fn comes_first_in(text: &str) -> bool {
    let tokens = Syntax::BRACES.tokens(text);
    let Some(include) = tokens.windows(2).position(|pair| pair == ["#", "include"]) else { return false };
    let line = offset_in(text, tokens[include]).and_then(|start| text[start..].lines().next());
    // These change the library's code.
    let is_spoiler = |token: &&str| ["optimize", "target"].contains(token) || token.starts_with("_GLIBCXX");
    line.and_then(included_name) == Some(NAME) && !tokens[..include].iter().any(is_spoiler)
}

/// The folder in which this compiler, with its flags, finds the header precompiled.
///
/// Making it takes twice as long as a build without it. So that a first hunt does not wait, that is left to the second.
/// `None` also if it cannot be made: the build does not need it, and tells of any error that they share.
pub(super) fn precompiled(compiler: &Tool) -> Option<PathBuf> {
    /// The solution and its reference are built at once, and want the same one.
    static MAKING: Mutex<()> = Mutex::new(());
    let _turn = MAKING.lock().unwrap_or_else(PoisonError::into_inner);
    let identity = compiler.identity();
    if !cache::was_wanted_earlier(&[&identity, NAME]).ok()? {
        return None;
    }
    let made = cache::get_or_make(&[&identity, FORWARDER.text], |folder| {
        write_all(&[FORWARDER], folder)?;
        // Clang takes no precompiled header from a folder.
        fs::write(folder.join("all.h"), format!("#ifdef __clang__\n#error\n#endif\n#include <{NAME}>\n"))?;
        compiler.run(folder, ["-x", "c++-header", "all.h", "-o", &format!("{NAME}.gch")])
    });
    made.ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_first_include_with_the_usual_settings_is_precompiled() {
        assert!(comes_first_in(
            "// #include <map>\n#define N 5\n# include \"bits/stdc++.h\"\n#include <map>"
        ));
        assert!(!comes_first_in("#include <iostream>\n#include <bits/stdc++.h>\n"));
        assert!(!comes_first_in("#pragma GCC optimize(\"O3\")\n#include <bits/stdc++.h>\n"));
        assert!(!comes_first_in("#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>\n"));
    }
}
