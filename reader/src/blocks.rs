//! Builds the blocks of a layout, such that their text parses to the same blocks.

use gridiff_harness::input::spec::{Block, Content, Kind, Literal, Repeat, Stated, Times, Word};

/// What a schema calls the first word of a line that has several kinds.
pub(crate) const KIND: &str = "kind";

/// A word of the input. It is a number only if a schema would write that number just so.
pub(crate) fn literal(word: &str) -> Literal {
    match word.parse::<i64>() {
        Ok(number) if number.to_string() == word => Literal::Number(number.into()),
        _ => Literal::Text(word.into()),
    }
}

/// `1 x | 2 l r`. A single kind is a line that starts with a fixed word.
pub(crate) fn line_of_kinds(mut kinds: Vec<Kind>) -> Block {
    if kinds.len() > 1 {
        return Block::Line(Content::Kinds(kinds).into());
    }
    let Kind { first, mut words } = kinds.remove(0);
    words.insert(0, Word::Fixed(first));
    Block::words(words)
}

/// `M times: u v`.
pub(crate) fn inline_repeat(times: Times, body: Stated<Block>) -> Block {
    Block::Repeat(Repeat { times, body: vec![body], is_inline: true })
}

/// `T times:` above its body.
pub(crate) fn indented_repeat(times: Times, body: Vec<Stated<Block>>) -> Block {
    Block::Repeat(Repeat { times, body, is_inline: false })
}
