//! The words that announce and name the values of a line: a count, adjectives, a noun, and names.

use crate::statement::grammar::CARDINALS;
use crate::statement::math::{Cursor, Expr, Lexicon, MathTerm, Token};

pub(super) const VERBS: &str = "contains contain containing consists consist consisting has have is are gives give holds \
    includes include describes describe follow follows given starts begins characterized described written present will be \
start begin followed";
pub(super) const LETTERS: &str = "characters letters digits symbols chars bits";
/// One symbol, which is no string.
const LETTER: &str = "character letter digit symbol char";
pub(super) const COLLECTIONS: &str = "array sequence permutation list";
const NUMBERS: &str = "integer integers number numbers value values elements reals prime primes";
const STRINGS: &str = "string strings word words pattern";
/// No more words stand between a count and its noun.
const MOST_ADJECTIVES: usize = 4;

/// A count, adjectives and a noun.
pub(super) struct NounPhrase {
    pub(super) count: Option<Expr>,
    /// All but the count.
    pub(super) words: Vec<Token>,
    pub(super) is_string: bool,
    pub(super) is_letters: bool,
}

/// Names with commas and "and" between them.
#[derive(Default)]
pub(super) struct NameList {
    pub(super) terms: Vec<MathTerm>,
    /// The length of the last run such as `a_1, …, a_n` among them.
    pub(super) run_length: Option<Expr>,
}

impl Cursor<'_> {
    /// A number in words or digits, or an expression of the names that are declared.
    pub(super) fn count(&mut self, declared: &[String]) -> Option<Expr> {
        if let Some(number) = self.number_word(CARDINALS) {
            return Some(number);
        }
        let is_count = |expr: &Expr| {
            !matches!(expr, Expr::Symbol(_) | Expr::Dots | Expr::Tuple(_))
                && expr.constant().is_none_or(|count| count > 0)
                && expr
                    .terms()
                    .all(|term| declared.contains(&term.name) || declared.contains(&term.flattened()))
        };
        self.attempt(|ahead| ahead.expr().filter(is_count))
    }

    /// If there is none, the cursor may be left anywhere.
    pub(super) fn noun_phrase(&mut self, declared: &[String]) -> Option<NounPhrase> {
        self.skip_any("exactly only just");
        let count =
            if self.skip_phrase("pair|pairs of") { Some(Expr::Number(2)) } else { self.count(declared) };
        let start = *self;
        for _ in 0..=MOST_ADJECTIVES {
            let is_string = self.skip_any(STRINGS).is_some();
            let is_letters = self.skip_any(LETTERS).is_some();
            if is_letters && count.is_none() {
                return None;
            }
            if is_string || is_letters || self.skip_any(NUMBERS).is_some() || self.skip_any(LETTER).is_some()
            {
                self.skip_any("number numbers integer integers");
                let words = self.taken_since(start).to_vec();
                return Some(NounPhrase { count, words, is_string, is_letters });
            }
            if !is_adjective(self.take()?) {
                return None;
            }
        }
        None
    }

    /// Moves past adjectives and one of the nouns, and gives them all.
    pub(super) fn noun_among(&mut self, nouns: &str) -> Option<Vec<Token>> {
        let start = *self;
        for _ in 0..=MOST_ADJECTIVES {
            let word = self.take()?;
            if word.is_one_of(nouns) {
                return Some(self.taken_since(start).to_vec());
            }
            if !is_adjective(word) {
                return None;
            }
        }
        None
    }

    pub(super) fn names(&mut self) -> NameList {
        let start = *self;
        let mut terms = Vec::new();
        loop {
            let mut ahead = *self;
            if !terms.is_empty() {
                ahead.skip(",");
                ahead.skip("and");
            }
            let Some(term) = ahead.run_or_term() else { break };
            let is_ordinal = ahead.rest.starts_with(&[Token::Sign("-"), Token::Word("th".into())]);
            if is_ordinal {
                break;
            }
            *self = ahead;
            terms.push(term);
        }
        NameList { terms, run_length: length_of_run(self.taken_since(start), self.lexicon) }
    }

    /// The names between the bounds in `1 ≤ l ≤ r ≤ n`, from the first of them on.
    pub(super) fn bounded_names(&mut self) -> NameList {
        let mut names = self.names();
        while self.skip_any("< <=").is_some() {
            let more = self.names().terms;
            if self.is_at_any("< <=") {
                names.terms.extend(more);
            }
        }
        names
    }

    pub(super) fn run_or_term(&mut self) -> Option<MathTerm> {
        self.attempt(Self::run).or_else(|| self.term())
    }

    /// Such as `a_1, a_2, …, a_n`, with or without commas.
    fn run(&mut self) -> Option<MathTerm> {
        let first = self.term().filter(|term| !term.indices.is_empty())?;
        loop {
            self.skip_any(", < <=");
            if self.skip("…") {
                self.skip_any(", < <=");
                return first.through(&self.term()?);
            }
            if self.term()?.name != first.name {
                return None;
            }
        }
    }
}

fn is_adjective(token: &Token) -> bool {
    let grammar = [VERBS, CARDINALS, "of and or in on with by to then line lines each"];
    matches!(token, Token::Word(word) if word.len() > 2)
        && !grammar.iter().any(|words| token.is_one_of(words))
}

/// The length of the last run among the tokens.
pub(super) fn length_of_run(tokens: &[Token], lexicon: &Lexicon) -> Option<Expr> {
    let dots = tokens.iter().rposition(|token| *token == Token::Sign("…"))?;
    let mut after = Cursor::new(&tokens[dots + 1..], lexicon);
    after.skip_any(", < <=");
    let last = after.term()?;
    let start = tokens.iter().position(|token| *token == Token::Word(last.name.clone()))?;
    let first = Cursor::new(&tokens[start..], lexicon).term()?;
    let (from, to) = first.indices.iter().zip(&last.indices).find(|(from, to)| from != to)?;
    Some(to.plus(1 - from.constant()?))
}
