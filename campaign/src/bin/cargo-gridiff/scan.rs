//! What can be told of Rust source without compiling it.

/// Words and single other characters, without blanks and without comments that run to the end of a line.
fn tokens(source: &str) -> Vec<&str> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut tokens = Vec::new();
    for line in source.lines().filter(|line| !line.trim_start().starts_with("//")) {
        let mut rest = line.trim_start();
        while let Some(first) = rest.chars().next() {
            let len = if is_in_word(first) {
                rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len())
            } else {
                first.len_utf8()
            };
            tokens.push(&rest[..len]);
            rest = rest[len..].trim_start();
        }
    }
    tokens
}

pub(crate) fn has_word(source: &str, word: &str) -> bool {
    tokens(source).contains(&word)
}

pub(crate) fn is_gridiff_target(source: &str) -> bool {
    has_word(source, "gridiff_harness") && has_word(source, "fuzz_target")
}

/// The file and the function that a target fuzzes, if it is written as `init` writes it.
pub(crate) fn called_function(target: &str) -> Option<(&str, &str)> {
    let between = |start, end| Some(target.split_once(start)?.1.split_once(end)?.0);
    let file = between("#[path = \"", "\"]\nmod diff;")?;
    let function = between("fuzz_target!(diff::", "());")?;
    if tokens(function).len() == 1 && !file.contains('\n') { Some((file, function)) } else { None }
}

/// Whether it has a module in another file.
pub(crate) fn has_modules(source: &str) -> bool {
    tokens(source).windows(3).any(|words| words[0] == "mod" && words[2] == ";")
}

/// A function without arguments that returns a `Diff`.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct DiffFunction {
    pub(crate) name: String,
    /// Whether it is `pub`, and in no module or block of its file.
    pub(crate) is_reachable: bool,
}

pub(crate) fn diff_functions(source: &str) -> Vec<DiffFunction> {
    let tokens = tokens(source);
    let mut functions = Vec::new();
    for start in 0..tokens.len() {
        if let ["fn", name, "(", ")", "-", ">", result @ ..] = &tokens[start..]
            && let ["Diff", ..] | ["gridiff_harness", ":", ":", "Diff", ..] = result
        {
            let is_public = matches!(tokens[..start], [.., "pub"] | [.., "pub", "(", _, ")"]);
            let is_indented =
                |line: &str| line.starts_with([' ', '\t']) && line.contains(&format!("fn {name}("));
            let is_reachable = is_public && !source.lines().any(is_indented);
            functions.push(DiffFunction { name: name.to_string(), is_reachable });
        }
    }
    functions
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_functions_that_make_a_diff_from_nothing_are_found() {
        let source = "pub fn a() -> Diff<'static> {}\r\n// pub fn b() -> Diff<'static> {}\npub(crate) fn c(\n)\n  -> \
                      gridiff_harness::Diff<'static, impl Comparison> {}\nfn d() -> Diff<'static> {}\n\
                      pub fn e(n: u8) -> Diff<'static> {}\npub fn f() -> Difference {}\n\
                      mod inner {\n    pub fn g() -> Diff<'static> {}\n}";
        let found: Vec<_> = diff_functions(source).into_iter().map(|it| (it.name, it.is_reachable)).collect();
        assert_eq!(found, [("a".into(), true), ("c".into(), true), ("d".into(), false), ("g".into(), false)]);
    }
}
