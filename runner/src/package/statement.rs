//! A statement in LaTeX. Its input section is written from the shape, so the two cannot disagree.

use gridiff_harness::{Alphabet, Batch, Field, Item, List, Puzzle, Records, Section, Shape};

fn escape(text: &str) -> String {
    text.chars()
        .map(|letter| {
            if "\\{}$&#^_%~".contains(letter) {
                format!("\\symbol{{{}}}", letter as u32)
            } else {
                letter.into()
            }
        })
        .collect()
}

fn between(least: impl std::fmt::Display, name: &str, most: impl std::fmt::Display) -> String {
    format!("{name} (from ${least}$ to ${most}$)")
}

fn field(shape: &Shape, field: Field) -> String {
    let spot = |line, index: usize| {
        format!(
            "the {line} of {}, counted from ${}$",
            escape(&shape.spots[index].name),
            shape.spots[index].base
        )
    };
    match field {
        Field::Layers => between(shape.layers.start(), "the number of layers", shape.layers.end()),
        Field::Rows => between(shape.rows.start(), "the number of rows", shape.rows.end()),
        Field::Cols => between(shape.cols.start(), "the number of columns", shape.cols.end()),
        Field::Side => between(shape.rows.start(), "the side of the square grid", shape.rows.end()),
        Field::Param(index) => between(
            shape.params[index].span.min,
            &escape(&shape.params[index].name),
            shape.params[index].span.max,
        ),
        Field::SpotRow(index) => spot("row", index),
        Field::SpotCol(index) => spot("column", index),
        Field::PointCount => "the number of marked cells".into(),
        Field::ListLen(index) => format!("the number of {}", escape(&shape.lists[index].name)),
    }
}

fn typed(symbol: &str) -> String {
    format!("\\texttt{{{}}}", escape(symbol))
}

fn value(alphabet: &Alphabet) -> String {
    match alphabet {
        Alphabet::Numbers(span) => between(span.min, "a number", span.max),
        Alphabet::Tiles(tiles) => {
            format!("one of {}", tiles.iter().map(|tile| typed(&tile.symbol)).collect::<Vec<_>>().join(", "))
        }
    }
}

fn list(List { name, lens, items, base }: &List, records: Records) -> String {
    let item = |item: &Item| match item {
        Item::Value(alphabet) => value(alphabet),
        Item::Row => format!("a row, counted from ${base}$"),
        Item::Col => format!("a column, counted from ${base}$"),
    };
    let form = match records {
        Records::Lines => "each on a line",
        Records::Words => "on one line, with spaces between them",
        Records::Letters => "on one line, without spaces",
    };
    let (name, record) =
        (between(lens.start(), &escape(name), lens.end()), items.iter().map(item).collect::<Vec<_>>());
    format!("The {name} follow, {form}. Each is {}.", record.join("; then "))
}

fn input(Puzzle { shape, format, .. }: &Puzzle) -> Vec<String> {
    let symbol = |cell| typed(&shape.alphabet.symbol(cell));
    let mut sentences = match &format.batch {
        Batch::Single => vec![],
        Batch::Counted => vec![format!(
            "The first line has {}. Each is as follows.",
            between(shape.grids.start(), "the number of grids", shape.grids.end())
        )],
        Batch::Until(last) => vec![format!(
            "At most ${}$ grids come before the last line, \\texttt{{{}}}. Each is as follows.",
            shape.grids.end(),
            escape(last)
        )],
    };
    let cell = value(&shape.alphabet);
    let layers = if shape.layers == (1..=1) {
        String::new()
    } else if format.states(Field::Layers) {
        " of each layer".into()
    } else {
        format!(" of each of ${}$ layers", shape.layers.end())
    };
    let gap = if format.gap { " A blank line follows each block of rows." } else { "" };
    sentences.extend(format.sections.iter().map(|section| match section {
        Section::Fields(fields) => format!(
            "One line has {}.",
            fields.iter().map(|&name| field(shape, name)).collect::<Vec<_>>().join(" and ")
        ),
        Section::Rows => format!(
            "A line for each row{layers} follows, {} spaces between its cells. Each cell is {cell}.{gap}",
            if format.spaced { "with" } else { "without" }
        ),
        &Section::List(index, records) => list(&shape.lists[index], records),
        Section::Points { col_first, base } => {
            format!(
                "A line for each marked cell has its {}, counted from ${base}$.",
                if *col_first { "column and row" } else { "row and column" }
            )
        }
    }));
    sentences.extend(
        shape.fixed.iter().map(|&(place, cell)| format!("The {} is {}.", place.name(), symbol(cell))),
    );
    sentences.extend(shape.quotas.iter().map(|quota| match (quota.min, quota.max) {
        (min, usize::MAX) => format!("The grid has at least ${min}$ of {}.", symbol(quota.cell)),
        (min, max) if min == max => format!("The grid has exactly ${min}$ of {}.", symbol(quota.cell)),
        (min, max) => format!("The grid has ${min}$ to ${max}$ of {}.", symbol(quota.cell)),
    }));
    sentences
}

pub(super) fn latex(puzzle: &Puzzle, title: &str) -> String {
    let (task, output) = match puzzle.builtin {
        Some(builtin) => (builtin.statement, "Print the answer, one integer."),
        None => ("The setter has yet to describe the task.\n", "See the sample."),
    };
    // An inferred shape's limits are not the problem's.
    let input = if puzzle.hint.is_none() { input(puzzle).join("\n") } else { "See the sample.".into() };
    format!(
        "\\problemname{{{}}}\n\n{task}\n\\section*{{Input}}\n\n{input}\n\n\\section*{{Output}}\n\n{output}\n",
        escape(title)
    )
}
