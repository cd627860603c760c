//! The entries of `layout`, and the order that they must keep.

use serde_spanned::Spanned;

use super::keys::{GridKeys, GridLine, Range};
use crate::problem::puzzle_file::error::{Checked, error_at, require};

/// A number on a line of numbers, by the key that it belongs to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Field<'k> {
    Layers,
    /// `rows`, or the `side` of a square.
    Rows,
    Cols,
    PointCount,
    Param(&'k str),
    Coordinate(&'k str, GridLine),
    ListLength(&'k str),
}

/// How the records of a list are written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Records {
    Lines,
    Words,
    Letters,
}

#[derive(Clone, PartialEq)]
pub(super) enum Entry<'k> {
    Fields(Vec<Field<'k>>),
    Grid,
    Points { is_col_first: bool, base: usize },
    List(&'k str, Records),
}

/// The entries, each with its place in the file.
pub(super) struct LayoutEntries<'k> {
    keys: &'k GridKeys,
    /// Every field that the keys have, by its word.
    fields: Vec<(String, Field<'k>)>,
    pub(super) entries: Vec<(Entry<'k>, &'k Spanned<String>)>,
}

impl<'k> LayoutEntries<'k> {
    pub(super) fn of(keys: &'k GridKeys) -> Checked<Self> {
        let mut layout = Self { keys, fields: fields(keys), entries: vec![] };
        for line in keys.layout.get_ref() {
            let entry = layout.entry(line)?;
            layout.entries.push((entry, line));
        }
        layout.check_whole()?;
        Ok(layout)
    }

    pub(super) fn states(&self, field: Field) -> bool {
        self.has(|entry| matches!(entry, Entry::Fields(fields) if fields.contains(&field)))
    }

    pub(super) fn has_points(&self) -> bool {
        self.has(|entry| matches!(entry, Entry::Points { .. }))
    }

    fn has_cells(&self) -> bool {
        self.has_points() || self.has(|entry| *entry == Entry::Grid)
    }

    fn has_list(&self, name: &str) -> bool {
        self.has(|entry| matches!(entry, Entry::List(list, _) if *list == name))
    }

    fn has(&self, is_wanted: impl Fn(&Entry) -> bool) -> bool {
        self.entries.iter().any(|(entry, _)| is_wanted(entry))
    }

    fn entry(&self, line: &Spanned<String>) -> Checked<Entry<'k>> {
        let words: Vec<_> = line.get_ref().split_whitespace().collect();
        require(!words.is_empty(), line, "this line of the layout is empty")?;
        let Some(body) = self.body(&words) else { return Ok(Entry::Fields(self.numbers(&words, line)?)) };
        let what = if let Entry::List(name, _) = body {
            require(!self.has_list(name), line, "this list comes twice")?;
            "the list"
        } else {
            require(!self.has_cells(), line, "the cells come twice")?;
            "the cells"
        };
        for (word, field) in &self.fields {
            if self.needs(&body, *field) {
                require(self.states(*field), line, format!("`{word}` must come before {what}"))?;
            }
        }
        Ok(body)
    }

    /// The entry, unless it is a line of numbers.
    fn body(&self, words: &[&str]) -> Option<Entry<'k>> {
        match *words {
            ["grid"] => Some(Entry::Grid),
            ["cells", "at", first, second, "from", base] => {
                let is_col_first = match [first, second] {
                    ["row", "col"] => false,
                    ["col", "row"] => true,
                    _ => return None,
                };
                let base = match base {
                    "0" => 0,
                    "1" => 1,
                    _ => return None,
                };
                Some(Entry::Points { is_col_first, base })
            }
            [form, "of", ref name @ ..] => {
                let records = match form {
                    "lines" => Records::Lines,
                    "words" => Records::Words,
                    "letters" => Records::Letters,
                    _ => return None,
                };
                let (name, _) = self.keys.lists.get_key_value(&name.join(" "))?;
                Some(Entry::List(name, records))
            }
            _ => None,
        }
    }

    /// Whether a reader must be told this number before it can read the entry.
    fn needs(&self, body: &Entry, field: Field) -> bool {
        let keys = self.keys;
        let needs_size = match body {
            Entry::List(name, _) => keys.lists[*name].get_ref().has_coordinates(),
            _ => true,
        };
        match (field, body) {
            (Field::Layers, Entry::Grid | Entry::Points { .. }) => varies(keys.layers.as_ref()),
            (Field::Rows, _) => needs_size && varies(keys.side.as_ref().or(keys.rows.as_ref())),
            (Field::Cols, _) => needs_size && varies(keys.cols.as_ref()),
            (Field::PointCount, Entry::Points { .. }) => true,
            (Field::ListLength(name), &Entry::List(list, records)) if name == list => {
                let length = &keys.lists[name].get_ref().length;
                let may_be_empty = matches!(length.get_ref(), Range::Between(0, _));
                varies(Some(length)) && (records == Records::Lines || may_be_empty)
            }
            _ => false,
        }
    }

    fn numbers(&self, words: &[&str], line: &Spanned<String>) -> Checked<Vec<Field<'k>>> {
        let mut fields = Vec::new();
        for word in words {
            let Some(&(_, field)) = self.fields.iter().find(|(known, _)| known == word) else {
                let choices: Vec<_> = self.fields.iter().map(|(known, _)| &**known).collect();
                let kinds = "a line is `grid`, `lines of LIST`, or words from";
                return Err(error_at(
                    line,
                    format!("`{word}` is not known; {kinds}: {}", choices.join(", ")),
                ));
            };
            let is_repeated = self.states(field) || fields.contains(&field);
            require(!is_repeated, line, format!("`{word}` comes twice"))?;
            match field {
                Field::Param(_) | Field::Coordinate(..) => {}
                Field::ListLength(name) => {
                    require(!self.has_list(name), line, format!("`{word}` must come before the list"))?;
                }
                _ => require(!self.has_cells(), line, format!("`{word}` must come before the cells"))?,
            }
            fields.push(field);
        }
        Ok(fields)
    }

    fn check_whole(&self) -> Checked<()> {
        let layout = &self.keys.layout;
        require(self.has_cells(), layout, "the layout has no \"grid\"")?;
        if self.states(Field::PointCount) {
            require(self.has_points(), layout, "`points` needs `cells at`")?;
        }
        for (word, field) in &self.fields {
            match *field {
                Field::ListLength(name) => {
                    require(self.has_list(name), layout, format!("the layout lacks `lines of {word}`"))?;
                }
                Field::Param(_) | Field::Coordinate(..) => {
                    require(
                        self.states(*field),
                        layout,
                        format!("the layout lacks `{word}`, or that name is taken"),
                    )?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn varies(range: Option<&Spanned<Range>>) -> bool {
    matches!(range.map(Spanned::get_ref), Some(Range::Between(min, max)) if min != max)
}

fn fields(keys: &GridKeys) -> Vec<(String, Field<'_>)> {
    let mut fields = Vec::new();
    if keys.side.is_some() {
        fields.push(("side".into(), Field::Rows));
    } else {
        fields.extend([("rows".into(), Field::Rows), ("cols".into(), Field::Cols)]);
    }
    if keys.has_layers() {
        fields.push(("layers".into(), Field::Layers));
    }
    fields.push(("points".into(), Field::PointCount));
    for name in keys.params.keys() {
        fields.push((name.clone(), Field::Param(name)));
    }
    for name in keys.positions.keys() {
        fields.push((format!("{name}.row"), Field::Coordinate(name, GridLine::Row)));
        fields.push((format!("{name}.col"), Field::Coordinate(name, GridLine::Col)));
    }
    for name in keys.lists.keys() {
        fields.push((name.clone(), Field::ListLength(name)));
    }
    fields
}
