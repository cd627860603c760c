//! The characters that a statement sets in quotes or as code, and what it says that they stand for.

use regex_lite::Captures;

use crate::statement::grammar::tokens_of;
use crate::statement::math::{Lexicon, Token};
use crate::statement::patterns::regex;

pub(crate) struct QuotedSymbols {
    pub(crate) in_input: Vec<String>,
    pub(crate) in_story: Vec<String>,
}

/// Each once.
pub(super) fn symbols_in(sentences: &[impl AsRef<str>]) -> Vec<String> {
    let mut symbols = Vec::new();
    for token in sentences.iter().flat_map(|sentence| tokens_of(sentence.as_ref(), &Lexicon::default())) {
        if let Token::Literal(symbol) = token
            && matches!(symbol.as_bytes(), [only] if only.is_ascii_graphic() && !b"\"'`$".contains(only))
            && !symbols.contains(&symbol)
        {
            symbols.push(symbol);
        }
    }
    symbols
}

/// Writes "exactly one `S`" for "exactly one start", where the sentences say that just this symbol stands for that.
pub(super) fn with_symbols_for_nouns(promise: &str, sentences: &[&String]) -> String {
    let counted = regex!(
        r"\b((?:at least|at most|exactly|only) (?:one|two)) ([a-z]{3,}?)s?( cells?| squares?)?( (?:on|in) (?:the|a) \w+|[.;]?$| and\b)"
    );
    let reword = |found: &Captures| match symbol_for(&found[2], sentences) {
        Some(symbol) => format!("{} `{symbol}`{}", &found[1], &found[4]),
        None => found[0].to_string(),
    };
    counted.replace_all(promise, reword).into_owned()
}

fn symbol_for(noun: &str, sentences: &[&String]) -> Option<String> {
    let mut meant = Vec::new();
    for clause in sentences.iter().flat_map(|sentence| regex!(r"[,;] | and(/or)? | or ").split(sentence)) {
        let mut words = clause.split(|letter: char| !letter.is_alphabetic());
        let is_denied = regex!(r"(?i)\b(no|not|without)\b|n't").is_match(clause);
        if !is_denied
            && words.any(|word| word.strip_prefix(noun).is_some_and(|end| ["", "s", "es"].contains(&end)))
        {
            meant.extend(symbols_in(&[clause]));
        }
    }
    meant.dedup();
    if meant.len() == 1 { meant.pop() } else { None }
}
