//! The grammar of layouts: which lines an input has, and what counts them. It knows no names and no bounds.

/// A variable or a repeat, numbered in the order of the input.
pub(crate) type Id = usize;

/// A number of lines, words or characters. Within a repeat, that repeat's id stands for the number of the
/// repetition, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Length {
    Fixed(i64),
    /// `factor * of + offset`.
    Linear {
        of: Id,
        factor: i64,
        offset: i64,
    },
    Product(Id, Id),
    Sum(Id, Id),
    /// `2^of + offset`.
    PowerOfTwo {
        of: Id,
        offset: i64,
    },
}

impl Length {
    pub(crate) fn of(id: Id) -> Self {
        Self::Linear { of: id, factor: 1, offset: 0 }
    }

    /// The variable that it is, if it is no more than that.
    pub(crate) fn as_variable(self) -> Option<Id> {
        match self {
            Self::Linear { of, factor: 1, offset: 0 } => Some(of),
            _ => None,
        }
    }

    /// Whether it is `N` or `N - 1`, as nearly all lengths are.
    pub(super) fn is_usual(self) -> bool {
        matches!(self, Self::Linear { factor: 1, offset: 0 | -1, .. })
    }

    pub(super) fn variables(self) -> impl Iterator<Item = Id> {
        let both = match self {
            Self::Fixed(_) => [None, None],
            Self::Linear { of, .. } | Self::PowerOfTwo { of, .. } => [Some(of), None],
            Self::Product(one, other) | Self::Sum(one, other) => [Some(one), Some(other)],
        };
        both.into_iter().flatten()
    }

    /// `None` if one of its variables is no number or negative.
    pub(super) fn value(self, variable: impl Fn(Id) -> Option<i64>) -> Option<i64> {
        let size = |id| variable(id).filter(|&size| size >= 0);
        match self {
            Self::Fixed(value) => Some(value),
            Self::Linear { of, factor, offset } => size(of)?.checked_mul(factor)?.checked_add(offset),
            Self::Product(one, other) => size(one)?.checked_mul(size(other)?),
            Self::Sum(one, other) => size(one)?.checked_add(size(other)?),
            Self::PowerOfTwo { of, offset } => {
                2_i64.checked_pow(size(of)?.try_into().ok()?)?.checked_add(offset)
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// A number, a symbol or a string.
    Word,
    /// One word of that many characters.
    Characters(Length),
    Words(Length),
    /// Twice that many numbers, which belong to two variables in turn.
    Pairs(Length),
    /// The words up to the end of the line.
    Rest,
}

/// A variable's share of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub(crate) id: Id,
    pub(crate) form: Form,
}

impl Part {
    pub(crate) fn length(self) -> Option<Length> {
        match self.form {
            Form::Characters(length) | Form::Words(length) | Form::Pairs(length) => Some(length),
            Form::Word | Form::Rest => None,
        }
    }

    pub(super) fn ids(self) -> std::ops::Range<Id> {
        let variables = if matches!(self.form, Form::Pairs(_)) { 2 } else { 1 };
        self.id..self.id + variables
    }
}

/// Parts of these forms, with ids from `id` on.
pub(super) fn numbered(forms: impl IntoIterator<Item = Form>, mut id: Id) -> Vec<Part> {
    let mut parts = Vec::new();
    for form in forms {
        let part = Part { id, form };
        id = part.ids().end;
        parts.push(part);
    }
    parts
}

/// How often a repeat's body comes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RepeatCount {
    Stated(Length),
    /// Until a line of these words.
    Until(Vec<String>),
    UntilEnd,
}

impl RepeatCount {
    pub(crate) fn stated(&self) -> Option<Length> {
        match *self {
            Self::Stated(length) => Some(length),
            Self::Until(_) | Self::UntilEnd => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RepeatItem {
    pub(crate) id: Id,
    pub(crate) count: RepeatCount,
    pub(crate) body: Vec<Item>,
}

/// One of several kinds of line, which its first word tells apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LineKind {
    pub(crate) tag: String,
    pub(crate) parts: Vec<Part>,
}

/// A grid that is given as `count` lines of coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Points {
    pub(crate) id: Id,
    pub(crate) rows: Id,
    pub(crate) cols: Id,
    pub(crate) count: Id,
    pub(crate) col_first: bool,
    pub(crate) base: i64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Line(Vec<Part>),
    Kinds(Vec<LineKind>),
    Repeat(RepeatItem),
    Points(Points),
    Blank,
}

impl Item {
    /// The parts of its own line, or of its kinds of line.
    pub(super) fn parts(&self) -> Vec<Part> {
        match self {
            Self::Line(parts) => parts.clone(),
            Self::Kinds(kinds) => kinds.iter().flat_map(|kind| kind.parts.clone()).collect(),
            Self::Repeat(_) | Self::Points(_) | Self::Blank => vec![],
        }
    }

    /// The lengths that it states itself, without those in a body.
    pub(super) fn lengths(&self) -> Vec<Length> {
        match self {
            Self::Repeat(RepeatItem { count: RepeatCount::Stated(length), .. }) => vec![*length],
            Self::Points(points) => [points.rows, points.cols, points.count].map(Length::of).into(),
            _ => self.parts().into_iter().filter_map(Part::length).collect(),
        }
    }

    /// One more than the greatest id in it.
    pub(super) fn ids_end(&self) -> Id {
        match self {
            Self::Repeat(repeat) => repeat.body.iter().map(Self::ids_end).fold(repeat.id + 1, Id::max),
            Self::Points(points) => points.id + 1,
            _ => self.parts().last().map_or(0, |part| part.ids().end),
        }
    }
}

/// The items and all that they hold, in the order of the input.
pub(crate) fn flattened(items: &[Item]) -> Vec<&Item> {
    let mut all = Vec::new();
    for item in items {
        all.push(item);
        if let Item::Repeat(repeat) = item {
            all.extend(flattened(&repeat.body));
        }
    }
    all
}

/// The variables on which their lengths depend.
pub(super) fn sizes(items: &[Item]) -> Vec<Id> {
    flattened(items).into_iter().flat_map(Item::lengths).flat_map(Length::variables).collect()
}

/// Repeated lines that hold one array each, seen as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GridView {
    pub cells: Id,
    /// The repeat whose runs are whole grids.
    pub(crate) repeat: Id,
    pub layers: Option<Length>,
    pub rows: Length,
    pub cols: Length,
    pub(crate) is_spaced: bool,
    pub(crate) has_gaps: bool,
}

impl GridView {
    pub(crate) fn sides(&self) -> impl Iterator<Item = Length> + use<> {
        self.layers.into_iter().chain([self.rows, self.cols])
    }
}

impl RepeatItem {
    pub(crate) fn as_grid(&self) -> Option<GridView> {
        let count = self.count.stated()?;
        match &self.body[..] {
            [Item::Line(parts)] => {
                let [Part { id, form }] = parts[..] else { return None };
                let (Form::Words(cols) | Form::Characters(cols)) = form else { return None };
                // Rows that grow with each repetition are a triangle.
                if cols == Length::of(self.id) {
                    return None;
                }
                let is_spaced = matches!(form, Form::Words(_));
                Some(GridView {
                    cells: id,
                    repeat: self.id,
                    layers: None,
                    rows: count,
                    cols,
                    is_spaced,
                    has_gaps: false,
                })
            }
            [Item::Repeat(layer), gap @ ..] if matches!(gap, [] | [Item::Blank]) => {
                // Several grids of a fixed size are test cases rather than layers.
                let is_layer =
                    |grid: &GridView| grid.layers.is_none() && !matches!(grid.rows, Length::Fixed(_));
                let grid = layer.as_grid().filter(is_layer)?;
                Some(GridView { repeat: self.id, layers: Some(count), has_gaps: !gap.is_empty(), ..grid })
            }
            _ => None,
        }
    }

    /// Whether each repetition is one line, a record.
    pub(crate) fn is_list(&self) -> bool {
        matches!(self.body[..], [Item::Line(_) | Item::Kinds(_)])
    }
}
