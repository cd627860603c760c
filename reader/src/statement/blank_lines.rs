//! The blank lines of the samples. A solution that reads by lines fails on an input without them.

use gridiff_harness::input::Sizes;
use gridiff_harness::input::spec::{Block, Content, GridForm, Origin, Repeat, Spec, Stated, Times};

use super::page::Sample;
use crate::blocks::indented_repeat;

type Blocks = Vec<Stated<Block>>;

/// For each line, whether it is blank.
fn blanks_of(text: &str) -> Vec<bool> {
    text.trim_end().lines().map(|line| line.trim().is_empty()).collect()
}

pub(super) fn without_blank_lines(text: &str) -> String {
    text.lines().filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
}

/// The schema, or the same with one more blank line, that writes the samples' blank lines where they have them.
pub(super) fn with_blank_lines_of(samples: &[Sample], spec: &Spec) -> Option<Spec> {
    let has_none = samples.iter().all(|sample| !blanks_of(&sample.input).contains(&true));
    if has_none || writes_them(spec, samples) {
        return Some(spec.clone());
    }
    let mut specs = variants(&spec.layout).into_iter().map(|layout| Spec { layout, ..spec.clone() });
    specs.find(|variant| writes_them(variant, samples))
}

fn writes_them(spec: &Spec, samples: &[Sample]) -> bool {
    let Ok(schema) = spec.compile() else { return false };
    samples.iter().all(|sample| {
        let input = schema.read(sample.input.as_bytes(), Sizes::Judge);
        input.is_ok_and(|input| blanks_of(&schema.write(&input)) == blanks_of(&sample.input))
    })
}

fn blank_line() -> Stated<Block> {
    Stated::new(Block::blank_line(), Origin::Guess("the samples have this blank line".into()))
}

/// With a blank line before or after one of the lines, or after each layer of a grid. In the order of the input.
fn variants(blocks: &[Stated<Block>]) -> Vec<Blocks> {
    let mut variants = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        let mut replacements = vec![vec![blank_line(), block.clone()]];
        if !matches!(block.item, Block::Repeat(Repeat { is_inline: false, .. })) {
            replacements.push(vec![block.clone(), blank_line()]);
        }
        for changed in with_blank_line_inside(&block.item) {
            replacements.push(vec![Stated::new(changed, block.origin.clone())]);
        }
        for replacement in replacements {
            variants.push([&blocks[..index], &replacement, &blocks[index + 1..]].concat());
        }
    }
    variants
}

fn with_blank_line_inside(block: &Block) -> Vec<Block> {
    match block {
        Block::Repeat(Repeat { times, body, is_inline })
            if !is_inline || matches!(times, Times::Counted(_)) =>
        {
            variants(body).into_iter().map(|body| indented_repeat(times.clone(), body)).collect()
        }
        Block::Line(line)
            if let Content::Grid(grid) = &line.content
                && grid.form == GridForm::Rows =>
        {
            vec![Block::grid(&grid.name, grid.lengths.clone(), GridForm::RowsWithGaps)]
        }
        _ => vec![],
    }
}
