//! What the blocks and the constraints of a schema hold.

use gridiff_harness::input::spec::{self, Block, Constraint, Content, Stated, Word};

/// The blocks and all within them, in the order of the input.
pub(super) fn all_blocks(blocks: &[Stated<Block>]) -> Vec<&Block> {
    let mut all = Vec::new();
    for block in blocks {
        all.push(&block.item);
        if let Block::Repeat(repeat) = &block.item {
            all.extend(all_blocks(&repeat.body));
        }
    }
    all
}

/// Those of a line, or of all its kinds. A grid has none.
pub(super) fn words_in(content: &Content) -> Vec<&Word> {
    match content {
        Content::Words(words) => words.iter().collect(),
        Content::Kinds(kinds) => kinds.iter().flat_map(|kind| &kind.words).collect(),
        Content::Grid(_) => vec![],
    }
}

/// Those of a grid, or of the arrays on a line.
pub(super) fn lengths_in(content: &Content) -> Vec<&spec::Expr> {
    if let Content::Grid(grid) = content {
        return grid.lengths.iter().collect();
    }
    let lengths = words_in(content).into_iter().filter_map(|word| match word {
        Word::Array { length, .. } => length.as_ref(),
        Word::Strings { count, .. } => Some(count),
        Word::Value(_) | Word::Fixed(_) | Word::Joined(_) => None,
    });
    lengths.collect()
}

/// From left to right.
pub(crate) fn names_in(constraint: &Constraint) -> Vec<&str> {
    match constraint {
        Constraint::Symbols { names, .. } | Constraint::Property { subjects: names, .. } => {
            names.iter().map(String::as_str).collect()
        }
        Constraint::Chain(chain) => chain.sides.iter().flatten().flat_map(spec::Expr::names).collect(),
        Constraint::Element { name, indices, .. } => {
            let mut names = vec![name.as_str()];
            names.extend(indices.iter().flat_map(spec::Expr::names));
            names
        }
    }
}
