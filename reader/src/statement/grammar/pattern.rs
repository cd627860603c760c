//! Matches a phrase of the table against a sentence.
//!
//! A pattern is words with spaces between them. `a|b` is either word, `a?` is optional, `a*` is any number of
//! it, and a word in angle brackets is a slot. Articles are never written.

use crate::statement::math::{Cursor, Expr, Token};

const CARDINALS: &str = "zero one two three four five";
const ORDINALS: &str = "zeroth first second third fourth fifth";

/// How one travels, where that limits nothing.
const MEANS: &str =
    "by using traversing with via along some number of zero or more edges roads passages railroads bridges";

/// What fills a pattern's slots.
#[derive(Default)]
pub(super) struct Slots {
    pub(super) exprs: Vec<Expr>,
    pub(super) symbols: Vec<String>,
}

impl Cursor<'_> {
    /// Moves past a phrase without slots, if it is next.
    pub(crate) fn skip_phrase(&mut self, pattern: &str) -> bool {
        self.phrase(pattern).is_some()
    }

    pub(super) fn phrase(&mut self, pattern: &str) -> Option<Slots> {
        self.attempt(|ahead| {
            let mut slots = Slots::default();
            for part in pattern.split(' ') {
                let mut step = |words: &str| ahead.attempt(|ahead| ahead.fill(words, &mut slots));
                match (part.strip_suffix('?'), part.strip_suffix('*')) {
                    (Some(optional), _) => _ = step(optional),
                    (_, Some(repeated)) => while step(repeated).is_some() {},
                    _ => step(part)?,
                }
            }
            Some(slots)
        })
    }

    fn fill(&mut self, part: &str, slots: &mut Slots) -> Option<()> {
        match part {
            "<expr>" => slots.exprs.push(self.amount()?),
            // A power or a product would take the symbol after it for a factor.
            "<count>" => slots.exprs.push(self.amount_before_symbol()?),
            "<ordinal>" => slots.exprs.push(self.number_word(ORDINALS)?),
            "<symbol>" => slots.symbols.push(self.symbol()?),
            "<symbols>" => slots.symbols.extend(self.symbols()?),
            // A class of characters, which no count can be meant of alone.
            "<letters>" => slots.symbols.extend(self.symbols().filter(|symbols| symbols.len() >= 10)?),
            "<most>" => {
                let wordings = ["at most", "no|not more than", "up to"];
                wordings.iter().find_map(|wording| self.phrase(wording)).map(drop)?
            }
            "<indices>" => self.formula().filter(Vec::is_empty).map(drop)?,
            "<anything>" => self.exprs().map(drop)?,
            "<lengths>" => {
                self.exprs()?.iter().all(|expr| matches!(expr, Expr::Bars(_))).then_some(())?;
                self.attempt(|ahead| ahead.expect("and").and_then(|()| ahead.expr()));
            }
            "<term>" => self.term().map(drop)?,
            "<word>" => matches!(self.take()?, Token::Word(_)).then_some(())?,
            "<means>" => while self.skip_any(MEANS).is_some() {},
            "<rest>" => self.rest = &[],
            words => words.split('|').any(|word| self.skip(word)).then_some(())?,
        }
        Some(())
    }

    fn number_word(&mut self, words: &str) -> Option<Expr> {
        words.split(' ').position(|word| self.skip(word)).map(|number| Expr::Number(number as i128))
    }

    fn amount(&mut self) -> Option<Expr> {
        let is_amount =
            |expr: &Expr| !matches!(expr, Expr::Symbol(_) | Expr::Dots | Expr::Tuple(_) | Expr::Set(_));
        self.number_word(CARDINALS).or_else(|| self.expr().filter(is_amount))
    }

    fn amount_before_symbol(&mut self) -> Option<Expr> {
        if let [Token::Number(number), Token::Word(_), ..] = *self.rest {
            return self.take().map(|_| Expr::Number(number));
        }
        self.amount()
    }
}
