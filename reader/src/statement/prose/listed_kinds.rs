//! The kinds of query that sentences list by their form, as in "`1 l r`: print the sum" or "either "+ x" or "- x"".

use crate::statement::grammar::{split_brackets, tokens_of};
use crate::statement::layout::{Node, kind_of_line};
use crate::statement::math::{Cursor, Lexicon, Token};

/// The words after which a form may stand without quotes.
const BEFORE_FORM: &str = "format form as either or : type";

/// Those of all the sentences, each once. None unless they are several, and some have values.
pub(super) fn listed_kinds(sentences: &[String], lexicon: &Lexicon) -> Vec<Node> {
    let mut kinds: Vec<Node> = Vec::new();
    for kind in sentences.iter().flat_map(|sentence| kinds_in(sentence, lexicon)) {
        match kinds.iter_mut().find(|known| known.first_word() == kind.first_word()) {
            Some(known) if known.terms().is_empty() => *known = kind,
            Some(_) => {}
            None => kinds.push(kind),
        }
    }
    let number_of = |kind: &Node| kind.first_word().and_then(|first| first.parse::<i64>().ok());
    let with_values: Vec<_> = kinds.iter().filter(|kind| !kind.terms().is_empty()).map(number_of).collect();
    let count = kinds.len() as u64;
    // A lone word is a kind only among its like.
    kinds.retain(|kind| {
        with_values.iter().any(|other| match (number_of(kind), other) {
            (Some(own), Some(other)) => own.abs_diff(*other) < count,
            (own, other) => own == *other,
        })
    });
    if kinds.len() > 1 { kinds } else { vec![] }
}

pub(super) fn kinds_in(sentence: &str, lexicon: &Lexicon) -> Vec<Node> {
    let (_, tokens) = split_brackets(&tokens_of(sentence, lexicon), lexicon);
    let mut kinds = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let is_announced = at == 0 || tokens[at - 1].is_one_of(BEFORE_FORM);
        let form = match token {
            Token::Literal(quoted) if quoted.trim().contains([' ', '~']) => {
                whole_form(&lexicon.formula_tokens(quoted), lexicon)
            }
            Token::Literal(_) | Token::Number(_) if is_announced => {
                leading_form(&tokens[at..], at == 0, lexicon)
            }
            Token::Sign("+" | "-") if is_announced && at > 0 => leading_form(&tokens[at..], false, lexicon),
            _ => None,
        };
        kinds.extend(form);
    }
    kinds
}

fn first_word(token: &Token) -> Option<String> {
    match token {
        Token::Number(number @ 0..=9) => Some(number.to_string()),
        Token::Literal(word) | Token::Word(word) if !word.is_empty() && !word.contains([' ', '"', '—']) => {
            Some(word.clone())
        }
        Token::Sign(sign @ ("+" | "-" | "*" | "=" | "<" | ">")) => Some(sign.to_string()),
        _ => None,
    }
}

/// How many of the tokens are names, and runs of them.
fn values_at_start(tokens: &[Token], lexicon: &Lexicon) -> usize {
    let mut cursor = Cursor::new(tokens, lexicon);
    while cursor.attempt(Cursor::term).is_some() || cursor.skip("…") {}
    tokens.len() - cursor.rest.len()
}

fn whole_form(tokens: &[Token], lexicon: &Lexicon) -> Option<Node> {
    let (first, values) = tokens.split_first()?;
    let is_name =
        matches!(first, Token::Word(word) if word.len() == 1 && word.starts_with(char::is_lowercase));
    if is_name || values_at_start(values, lexicon) < values.len() {
        return None;
    }
    kind_of_line(&first_word(first)?, values)
}

/// Only at the start of an item may a form have no values.
fn leading_form(tokens: &[Token], starts_item: bool, lexicon: &Lexicon) -> Option<Node> {
    let (first, rest) = tokens.split_first()?;
    let (values, after) = rest.split_at(values_at_start(rest, lexicon));
    let ends_form = |next: &Token| {
        next.is_dash() || next.is_one_of(if values.is_empty() { ": -" } else { ": - ; , . or and (" })
    };
    if values.is_empty() && !starts_item || !after.first().is_none_or(ends_form) {
        return None;
    }
    kind_of_line(&first_word(first)?, values)
}
