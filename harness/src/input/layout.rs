//! How an input stands in judge text. What is valid does not depend on it.

use super::callee::Callee;
use super::expr::VarId;

/// A run of lines. It shows fields of one record: the whole input's, or one of the list that repeats it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Block {
    Line(Vec<Word>),
    /// One of several lines, each of which starts with its value of the tag.
    Kinds {
        tag: VarId,
        lines: Vec<Vec<Word>>,
    },
    /// A line for each row, layer after layer.
    Rows {
        grid: VarId,
        is_spaced: bool,
        /// Whether a blank line follows each layer.
        has_gaps: bool,
    },
    /// A line of coordinates for each cell that holds the second of two tiles.
    Points {
        grid: VarId,
        is_col_first: bool,
        base: usize,
    },
    /// The body once for each record of the list.
    Repeat {
        list: VarId,
        body: Vec<Block>,
        end: End,
    },
}

/// Which codec writes the blocks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// Lines of words, as a whole program reads them.
    Lines,
    /// JSON, as a judge passes it to a function or a class.
    Json(Callee),
}

/// How a reader knows that a list's last record has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Counted,
    /// This line follows it.
    Line(String),
    Input,
}

/// A part of a line. Spaces stand between the parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Word {
    Value(VarId),
    Text(String),
    /// Values and texts without spaces between them.
    Joined(Vec<Word>),
    /// All values of a list of scalars or of strings, with spaces.
    Words(VarId),
    /// The same without spaces.
    Letters(VarId),
}

impl Block {
    /// The tile whose cells [`Points`](Self::Points) lists.
    pub(crate) const LISTED_TILE: i64 = 1;
}

/// The words of all lines within the blocks.
pub(crate) fn words_in(blocks: &[Block]) -> Vec<&Word> {
    let mut words = Vec::new();
    for block in blocks {
        match block {
            Block::Line(line) => words.extend(line),
            Block::Kinds { lines, .. } => {
                for line in lines {
                    words.extend(line);
                }
            }
            Block::Repeat { body, .. } => words.append(&mut words_in(body)),
            Block::Rows { .. } | Block::Points { .. } => {}
        }
    }
    words
}

/// Whether some line has the scalar as a word, or as a part of one.
pub(crate) fn states(blocks: &[Block], var: VarId) -> bool {
    let wanted = Word::Value(var);
    let has = |word: &Word| *word == wanted || matches!(word, Word::Joined(parts) if parts.contains(&wanted));
    words_in(blocks).into_iter().any(has)
}
