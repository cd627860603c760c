//! The library's headers with which a source starts, precompiled. They take most of the time of a build, and a
//! contestant's sources all start alike.

use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use crate::language::common::cache;
use crate::language::common::tokens::Syntax;
use crate::language::common::tool::Tool;

const HEADER: &str = "start.h";
/// The compiler takes this in place of the header beside it.
const COMPILED: &str = "start.h.gch";
/// Each takes over 100 MB.
const MOST_KEPT: usize = 6;

/// The lines such as `#include <map>` that nothing but comments comes before.
pub(super) fn leading_includes(text: &str) -> Vec<String> {
    let tokens = Syntax::BRACES.tokens(text);
    let mut includes = Vec::new();
    let mut rest = &tokens[..];
    while let ["#", "include", "<", after @ ..] = rest
        && let Some(end) = after.iter().position(|&token| token == ">")
    {
        includes.push(format!("#include <{}>\n", after[..end].concat()));
        rest = &after[end + 1..];
    }
    includes
}

/// A header to include before the source, which has all of these lines or else the first, and is precompiled.
/// `contents` stands for what the headers hold that are not the compiler's own.
///
/// Making one takes twice as long as a build without it, so that waits until a later hunt wants it again. `None` also if
/// it cannot be made: the build does not need it, and tells of any error that they share.
pub(super) fn header_for(includes: &[String], contents: &str, compiler: &Tool) -> Option<PathBuf> {
    /// The solution and its reference are built at once, and may want the same one.
    static MAKING: Mutex<()> = Mutex::new(());
    let _turn = MAKING.lock().unwrap_or_else(PoisonError::into_inner);
    let identity = compiler.identity();
    let mut wanted = vec![includes.concat(), includes.first()?.clone()];
    wanted.retain(|text| cache::was_wanted_earlier(&[&identity, text]).unwrap_or(false));
    let text = wanted.first()?;
    let made = cache::get_or_make(&[&identity, text, contents], |folder| {
        cache::keep_newest_with(COMPILED, MOST_KEPT - 1);
        fs::write(folder.join(HEADER), text)?;
        compiler.run(folder, ["-x", "c++-header", HEADER, "-o", COMPILED])
    });
    Some(made.ok()?.join(HEADER))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_includes_that_nothing_can_change_are_precompiled() {
        let text =
            "// #include <set>\n#include<bits/stdc++.h>\n# include <map>\n#define N 5\n#include <list>";
        assert_eq!(leading_includes(text), ["#include <bits/stdc++.h>\n", "#include <map>\n"]);
        assert!(leading_includes("#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>\n").is_empty());
    }
}
