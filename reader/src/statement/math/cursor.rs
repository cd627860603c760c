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
    pub(super) closer: Option<&'static str>,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(tokens: &'a [Token], lexicon: &'a Lexicon) -> Self {
        Self { rest: tokens, lexicon, depth: 0, closer: None }
    }

    pub(crate) fn peek(&self) -> Option<&'a Token> {
        self.rest.first()
    }

    pub(crate) fn take(&mut self) -> Option<&'a Token> {
        self.rest.split_off_first()
    }

    /// Moves past the sign or the word, if it is next.
    pub(crate) fn skip(&mut self, wanted: &str) -> bool {
        let is_next = self.peek().is_some_and(|token| token.is(wanted));
        if is_next {
            self.take();
        }
        is_next
    }

    /// Moves past one of the words, which stand apart by spaces.
    pub(crate) fn skip_any<'w>(&mut self, words: &'w str) -> Option<&'w str> {
        words.split(' ').find(|word| self.skip(word))
    }

    /// Whether one of the words is next.
    pub(crate) fn is_at_any(&self, words: &str) -> bool {
        self.peek().is_some_and(|token| token.is_one_of(words))
    }

    /// Like [`skip`](Self::skip), for a reading that fails without it.
    pub(crate) fn expect(&mut self, wanted: &str) -> Option<()> {
        if self.skip(wanted) { Some(()) } else { None }
    }

    /// Moves past a round or a curly bracket, and gives the sign that closes it.
    pub(crate) fn open_bracket(&mut self) -> Option<&'static str> {
        match self.skip_any("( {")? {
            "(" => Some(")"),
            _ => Some("}"),
        }
    }

    /// The tokens between an earlier place and this one.
    pub(crate) fn taken_since(&self, earlier: Self) -> &'a [Token] {
        &earlier.rest[..earlier.rest.len() - self.rest.len()]
    }

    /// Stays where it is, unless `read` succeeds.
    pub(crate) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = read(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    /// Reads the sign or the word and what follows it, or else stays where it is.
    pub(crate) fn after<T>(&mut self, wanted: &str, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.attempt(|ahead| {
            ahead.expect(wanted)?;
            read(ahead)
        })
    }

    /// Takes a pair of round brackets, and gives what stands between them.
    pub(crate) fn bracket(&mut self) -> Option<&'a [Token]> {
        self.expect("(")?;
        let tokens = self.rest;
        let mut depth = 1;
        for (index, token) in tokens.iter().enumerate() {
            match token {
                Token::Sign("(") => depth += 1,
                Token::Sign(")") => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                self.rest = &tokens[index + 1..];
                return Some(&tokens[..index]);
            }
        }
        None
    }

    /// One item or more, with commas between them.
    pub(crate) fn list<T>(&mut self, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = vec![self.attempt(&item)?];
        while let Some(next) = self.after(",", &item) {
            items.push(next);
        }
        Some(items)
    }
}
