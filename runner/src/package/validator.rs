//! A strict validator for a shape and a format, as C++ that needs nothing but its standard library.

use gridiff_harness::{Alphabet, Batch, Field, Format, Item, List, Place, Records, Section, Shape};

const HELPERS: &str = include_str!("../../shims/validator.cpp");

/// Octal escapes keep any text a plain string, whatever follows them.
fn literal(text: &str) -> String {
    let escape = |byte: u8| match byte.is_ascii_graphic() && !b"\"\\?".contains(&byte) || byte == b' ' {
        true => char::from(byte).to_string(),
        false => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}

/// The least `long long` has no literal.
fn span(least: i64, most: i64) -> String {
    format!("{}LL, {most}LL", least.max(i64::MIN + 1))
}

fn lengths(range: &std::ops::RangeInclusive<usize>) -> String {
    format!("{}, {}", range.start(), range.end())
}

pub(super) fn source(shape: &Shape, format: &Format) -> String {
    let mut lines = vec![
        format!(
            "Number layers = {}, rows = {}, cols = {};",
            shape.layers.start(),
            shape.rows.start(),
            shape.cols.start()
        ),
        "Grid grid;".into(),
    ];
    lines.extend(format.sections.iter().flat_map(|section| read_section(shape, format, section)));
    lines.extend(rules(shape));
    let grids = match &format.batch {
        Batch::Single => "read_grid();".into(),
        Batch::Counted => format!(
            "Number grids = number({});\n    newline();\n    while (grids--) read_grid();",
            lengths(&shape.grids)
        ),
        Batch::Until(last) => format!(
            "Number grids = 0;\n    for (; !skip({}); grids++) read_grid();\n    require({} <= grids && grids <= {}, \"too few or too many grids\");",
            literal(&format!("{last}\n")),
            shape.grids.start(),
            shape.grids.end()
        ),
    };
    format!(
        "{HELPERS}\nvoid read_grid() {{\n    {}\n}}\n\nvoid read_input() {{\n    {grids}\n}}\n",
        lines.join("\n    ")
    )
}

fn read_section(shape: &Shape, format: &Format, section: &Section) -> Vec<String> {
    let allocate = "grid.assign(layers * rows, std::vector<Number>(cols));".to_string();
    match *section {
        Section::Fields(ref fields) => {
            let ends =
                (1..=fields.len()).map(|count| if count == fields.len() { "newline" } else { "space" });
            fields
                .iter()
                .zip(ends)
                .map(|(&field, end)| format!("{}; {end}();", read_field(shape, field)))
                .collect()
        }
        Section::Rows => {
            let cell = read_value(&shape.alphabet, format.spaced);
            let between = if format.spaced { "if (col > 0) space(); " } else { "" };
            let gap = if format.gap { " if ((row + 1) % rows == 0) newline();" } else { "" };
            vec![
                allocate,
                "for (Number row = 0; row < layers * rows; row++) {".into(),
                format!(
                    "    for (Number col = 0; col < cols; col++) {{ {between}grid[row][col] = {cell}; }}"
                ),
                format!("    newline();{gap}"),
                "}".into(),
            ]
        }
        Section::List(index, records) => read_list(shape, format, index, records),
        Section::Points { col_first, base } => {
            let [first, second] = if col_first { ["col", "row"] } else { ["row", "col"] };
            let read =
                |name| format!("    const Number {name} = number({base}, {name}s - 1 + {base}) - {base};");
            let mark = "    require(!grid[row][col]++, \"a point is listed twice\");";
            vec![
                allocate,
                "while (points--) {".into(),
                read(first) + " space();",
                read(second) + " newline();",
                mark.into(),
                "}".into(),
            ]
        }
    }
}

fn read_value(alphabet: &Alphabet, is_spaced: bool) -> String {
    match alphabet {
        Alphabet::Tiles(tiles) => {
            let symbols: Vec<_> = tiles.iter().map(|tile| literal(&tile.symbol)).collect();
            format!("tile({{{}}}, {is_spaced})", symbols.join(", "))
        }
        Alphabet::Numbers(range) => {
            format!("{}({})", if is_spaced { "number" } else { "digit" }, span(range.min, range.max))
        }
    }
}

fn read_list(shape: &Shape, format: &Format, index: usize, records: Records) -> Vec<String> {
    let List { lens, items, base, .. } = &shape.lists[index];
    let read = |item: &Item| match item {
        Item::Value(alphabet) => read_value(alphabet, records != Records::Letters),
        Item::Row => format!("number({base}, rows - 1 + {base})"),
        Item::Col => format!("number({base}, cols - 1 + {base})"),
    };
    let record = items.iter().map(read).collect::<Vec<_>>().join("; space(); ");
    let counts = if format.states(Field::ListLen(index)) {
        format!("length{index}, length{index}")
    } else {
        lengths(lens)
    };
    vec![match records {
        Records::Lines if lens.start() == lens.end() => {
            format!("lines({}, [&] {{ {record}; }});", lens.start())
        }
        Records::Lines => format!("lines(length{index}, [&] {{ {record}; }});"),
        Records::Words => format!("line({counts}, true, [&] {{ {record}; }});"),
        Records::Letters => format!("line({counts}, false, [&] {{ {record}; }});"),
    }]
}

fn read_field(shape: &Shape, field: Field) -> String {
    let coordinate = |name, index: usize, most: &usize| {
        let base = shape.spots[index].base;
        format!("const Number {name}{index} = number({base}, {}) - {base}", most - 1 + base)
    };
    match field {
        Field::Layers => format!("layers = number({})", lengths(&shape.layers)),
        Field::Rows => format!("rows = number({})", lengths(&shape.rows)),
        Field::Cols => format!("cols = number({})", lengths(&shape.cols)),
        Field::Side => format!("rows = cols = number({})", lengths(&shape.rows)),
        Field::Param(index) => {
            format!("number({})", span(shape.params[index].span.min, shape.params[index].span.max))
        }
        Field::SpotRow(index) => coordinate("row", index, shape.rows.end()),
        Field::SpotCol(index) => coordinate("col", index, shape.cols.end()),
        Field::PointCount => format!("Number points = number(0, {})", shape.max_cells()),
        Field::ListLen(index) => {
            format!("const Number length{index} = number({})", lengths(&shape.lists[index].lens))
        }
    }
}

fn rules(shape: &Shape) -> Vec<String> {
    let require = |holds: String, rule: String| format!("require({holds}, {});", literal(&rule));
    let mut lines = Vec::new();
    for quota in &shape.quotas {
        let (cell, max) = (quota.cell, quota.max.min(shape.max_cells()));
        let holds = format!("{} <= count(grid, {cell}) && count(grid, {cell}) <= {max}", quota.min);
        lines.push(require(holds, format!("too few or too many of {}", shape.alphabet.symbol(cell))));
    }
    if !shape.fixed.is_empty() {
        lines
            .push("for (Number row = 0; row < rows; row++) for (Number col = 0; col < cols; col++) {".into());
        lines.push("    const bool top = row == 0, bottom = row == rows - 1, left = col == 0, right = col == cols - 1;".into());
        for (index, &(place, cell)) in shape.fixed.iter().enumerate() {
            let is_there = if place == Place::Border {
                "top || bottom || left || right".into()
            } else {
                place.name().replace('-', " && ")
            };
            let rule = require(format!("grid[row][col] == {cell}"), format!("wrong {} tile", place.name()));
            lines.push(format!("    {}if ({is_there}) {rule}", if index == 0 { "" } else { "else " }));
        }
        lines.push("}".into());
    }
    for (index, spot) in shape.spots.iter().enumerate() {
        lines.push(require(
            format!("row{index} < rows && col{index} < cols"),
            format!("{} is off the grid", spot.name),
        ));
        let allowed: Vec<_> =
            spot.on.iter().map(|cell| format!("grid[row{index}][col{index}] == {cell}")).collect();
        lines.extend(
            (!allowed.is_empty())
                .then(|| require(allowed.join(" || "), format!("{} lies on a wrong tile", spot.name))),
        );
    }
    lines
}
