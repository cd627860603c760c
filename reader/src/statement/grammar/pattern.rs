//! Matches a phrase of the table against a sentence.
//!
//! A pattern is words with spaces between them. `a|b` is either word, `a?` is optional, `a*` is any number of
//! it, and a word in angle brackets is a slot. Articles are never written.

use crate::statement::math::{Cursor, Expr, MathTerm, Token};

pub(crate) const CARDINALS: &str = "zero one two three four five six seven eight nine ten";
pub(crate) const ORDINALS: &str = "zeroth first second third fourth fifth";

/// How one travels, where that limits nothing.
const MEANS: &str =
    "by using traversing with via along some number of zero or more edges roads passages railroads bridges";

/// Fewer symbols than this are a list, and no class of characters.
const LEAST_CLASS_SYMBOLS: usize = 10;

/// What fills a pattern's slots.
#[derive(Default)]
pub(super) struct SlotValues {
    pub(super) exprs: Vec<Expr>,
    pub(super) symbols: Vec<String>,
    /// What the phrase is about, if it says so itself.
    pub(super) subject: Option<MathTerm>,
}

impl Cursor<'_> {
    /// Moves past a phrase without slots, if it is next.
    pub(crate) fn skip_phrase(&mut self, pattern: &str) -> bool {
        self.phrase(pattern).is_some()
    }

    pub(super) fn phrase(&mut self, pattern: &str) -> Option<SlotValues> {
        self.attempt(|ahead| {
            let mut slots = SlotValues::default();
            for part in pattern.split(' ') {
                if let Some(optional) = part.strip_suffix('?') {
                    ahead.attempt(|ahead| ahead.fill(optional, &mut slots));
                } else if let Some(repeated) = part.strip_suffix('*') {
                    while ahead.attempt(|ahead| ahead.fill(repeated, &mut slots)).is_some() {}
                } else {
                    ahead.fill(part, &mut slots)?;
                }
            }
            Some(slots)
        })
    }

    fn fill(&mut self, part: &str, slots: &mut SlotValues) -> Option<()> {
        match part {
            "<expr>" => slots.exprs.push(self.amount()?),
            // A power or a product would take the symbol after it for a factor.
            "<count>" => slots.exprs.push(self.amount_before_symbol()?),
            "<ordinal>" => slots.exprs.push(self.number_word(ORDINALS)?),
            "<ordinals>" => {
                let mut ordinals = vec![self.number_word(ORDINALS)?];
                while let Some(next) =
                    self.attempt(|ahead| ahead.skip_any(", and or").and_then(|_| ahead.number_word(ORDINALS)))
                {
                    ordinals.push(next);
                }
                slots.symbols.extend(ordinals.iter().map(Expr::to_string));
            }
            "<subject>" => slots.subject = Some(self.term()?),
            "<array>" => {
                let is_known =
                    |expr: &Expr| expr.as_term().is_some_and(|term| self.lexicon.knows(&term.name));
                let mut ahead = *self;
                slots
                    .exprs
                    .extend(ahead.exprs().filter(|exprs| matches!(&exprs[..], [only] if is_known(only)))?);
                *self = ahead;
            }
            "<methods>" => loop {
                let Token::Word(method) = self.take()? else { return None };
                slots.symbols.push(method.clone());
                if !self.skip_phrase(",? and") && !self.skip(",") {
                    break;
                }
            },
            "<symbol>" => slots.symbols.push(self.symbol()?),
            "<symbols>" => slots.symbols.extend(self.symbols()?),
            // A class of characters, which no count can be meant of alone.
            "<letters>" => {
                slots.symbols.extend(self.symbols().filter(|symbols| symbols.len() >= LEAST_CLASS_SYMBOLS)?)
            }
            _ => {
                if !self.skip_part(part) {
                    return None;
                }
            }
        }
        Some(())
    }

    /// Moves past a part that fills no slot. If it does not match, the cursor may be left anywhere.
    fn skip_part(&mut self, part: &str) -> bool {
        match part {
            "<most>" => {
                ["at most", "no|not more than", "up to"].iter().any(|wording| self.skip_phrase(wording))
            }
            "<indices>" => self.formula().is_some_and(|facts| facts.is_empty()),
            "<anything>" => self.exprs().is_some(),
            "<lengths>" => {
                let Some(exprs) = self.exprs() else { return false };
                self.after("and", Self::expr);
                exprs.iter().all(|expr| matches!(expr, Expr::Bars(_)))
            }
            "<two>" => self.amount() == Some(Expr::Number(2)),
            "<term>" => self.term().is_some(),
            "<with>" => self
                .skip_any("consist consists consisting contain contains containing has have of with")
                .is_some(),
            "<line>" => {
                self.skip_any("query queries event events operation operations request requests").is_some()
            }
            "<word>" => matches!(self.take(), Some(Token::Word(_))),
            "<means>" => {
                while self.skip_any(MEANS).is_some() {}
                true
            }
            "<clause>" => {
                while !self.rest.is_empty() && !self.skip_phrase(", and") {
                    self.take();
                }
                true
            }
            "<rest>" => {
                self.rest = &[];
                true
            }
            words => words.split('|').any(|word| self.skip(word)),
        }
    }

    /// `words` are those for the numbers from 0 on, apart by spaces.
    pub(crate) fn number_word(&mut self, words: &str) -> Option<Expr> {
        words.split(' ').position(|word| self.skip(word)).map(|number| Expr::Number(number as i128))
    }

    fn amount(&mut self) -> Option<Expr> {
        let is_amount =
            |expr: &Expr| !matches!(expr, Expr::Symbol(_) | Expr::Dots | Expr::Tuple(_) | Expr::Set(_));
        let worded = self.number_word(CARDINALS).or_else(|| self.attempt(Self::length_in_words));
        worded.or_else(|| self.expr().filter(is_amount))
    }

    /// As in "the length of the string s".
    fn length_in_words(&mut self) -> Option<Expr> {
        if !self.skip_phrase("length|size of string|array|sequence?") {
            return None;
        }
        let term = self.term()?;
        if self.lexicon.knows(&term.name) { Some(Expr::Length(term)) } else { None }
    }

    fn amount_before_symbol(&mut self) -> Option<Expr> {
        if let [Token::Number(number), Token::Word(ref word), ..] = *self.rest
            && !(word.starts_with(char::is_lowercase) && self.lexicon.knows(word))
        {
            self.take();
            return Some(Expr::Number(number));
        }
        self.amount()
    }
}
