//! A place in a sentence. It is copied to try a reading, and kept if that works.

use super::lexer::Lexicon;
use super::token::Token;

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub(crate) rest: &'a [Token],
    pub(crate) lexicon: &'a Lexicon,
    /// How many brackets are open.
    pub(super) depth: usize,
    /// The sign that closes the innermost of them.
    pub(super) closer: &'static str,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(tokens: &'a [Token], lexicon: &'a Lexicon) -> Self {
        Self { rest: tokens, lexicon, depth: 0, closer: "" }
    }

    pub(crate) fn peek(&self) -> Option<&'a Token> {
        self.rest.first()
    }

    pub(crate) fn take(&mut self) -> Option<&'a Token> {
        self.rest.split_off_first()
    }

    /// Moves past the sign or the word, if it is next.
    pub(crate) fn skip(&mut self, wanted: &str) -> bool {
        self.peek().is_some_and(|token| token.is(wanted)) && self.take().is_some()
    }

    /// Moves past one of the words, which stand apart by spaces.
    pub(crate) fn skip_any<'w>(&mut self, words: &'w str) -> Option<&'w str> {
        words.split(' ').find(|word| self.skip(word))
    }

    pub(crate) fn expect(&mut self, wanted: &str) -> Option<()> {
        self.skip(wanted).then_some(())
    }

    /// Stays where it is, unless `read` succeeds.
    pub(crate) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    /// Takes a pair of round brackets, and gives what stands between them.
    pub(crate) fn bracket(&mut self) -> Option<&'a [Token]> {
        self.expect("(")?;
        let mut depth = 1;
        let end = self.rest.iter().position(|token| {
            depth += i32::from(*token == Token::Sign("(")) - i32::from(*token == Token::Sign(")"));
            depth == 0
        })?;
        let inner = &self.rest[..end];
        self.rest = &self.rest[end + 1..];
        Some(inner)
    }

    /// One item or more, with commas between them.
    pub(crate) fn list<T>(&mut self, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = vec![self.attempt(&item)?];
        items.extend(std::iter::from_fn(|| {
            self.attempt(|ahead| ahead.expect(",").and_then(|()| item(ahead)))
        }));
        Some(items)
    }
}
