//! How large a random input is to be, and the sizes that follow from that.

use crate::input::complete::Gap;
use crate::input::variable::Role;
use crate::input::{Input, Random};

#[derive(Clone, Copy)]
pub(crate) enum Scale {
    /// Random sides and lengths, up to about this far above their least.
    UpTo(usize),
    /// The same, in exactly this many test cases.
    Many { cases: usize, side: usize },
    /// The first grid has these rows and columns, as far as the constraints allow.
    Grid(usize, usize),
    /// Arrays have about this length.
    Long(usize),
}

impl Scale {
    /// About how many cells a layer has, or elements an array.
    fn area(self, has_grid: bool) -> usize {
        match self {
            Self::UpTo(side) | Self::Many { side, .. } => side * if has_grid { side } else { 1 },
            Self::Grid(rows, cols) => rows.saturating_mul(cols),
            Self::Long(len) => len,
        }
    }

    /// About how many cells the first grid has, or elements an array.
    pub(crate) fn elements(self) -> usize {
        self.area(false)
    }

    /// The same proportions, with about that many times fewer elements.
    pub(crate) fn divided(self, by: usize) -> Self {
        let side = |side: usize| (side as f64 / (by as f64).sqrt()).ceil() as usize;
        match self {
            Self::Grid(rows, cols) => Self::Grid(side(rows), side(cols)),
            _ => Self::Long(self.elements() / by),
        }
    }

    /// A value for a size. The caller moves it into the span.
    pub(super) fn size(self, gap: &Gap, role: Role, random: &mut Random) -> i64 {
        self.count(gap, role, random).try_into().unwrap_or(i64::MAX)
    }

    fn count(self, gap: &Gap, role: Role, random: &mut Random) -> usize {
        let (schema, (least, most)) =
            (gap.scope.schema, (gap.span.min.max(0) as usize, gap.span.max.max(0) as usize));
        let shape = schema.grid_shape();
        let (area, layers) = (self.area(shape.is_some()), shape.map_or(1, |shape| *shape.layers.end()));
        let is_largest = matches!(self, Self::Grid(..))
            && schema.largest_grid(usize::MAX).is_some_and(|(rows, cols)| area >= rows * cols);
        let room = |total: usize| total.saturating_sub(gap.used) / gap.scope.occurrences_left(gap.var);
        let up_to = |side: usize, random: &mut Random| {
            least + random.between(1, side).max(random.between(1, side)) - 1
        };
        match (role, self) {
            (Role::Rows | Role::Cols, Self::UpTo(side) | Self::Many { side, .. }) => up_to(side, random),
            (Role::Rows | Role::Cols, Self::Long(len)) => len.isqrt(),
            (Role::Rows | Role::Cols, Self::Grid(rows, cols)) => {
                let side = if role == Role::Rows { rows } else { cols };
                let first = schema.first_grid().map_or(&[][..], |grid| schema[grid].lengths());
                let is_of_first = first.iter().any(|len| len.variables().any(|var| var == gap.var));
                if is_of_first || random.percent(30) { side } else { random.between(1, side.max(1)) }
            }
            _ if least == most => least,
            (Role::Layers, _) if is_largest && random.percent(50) => most,
            (Role::Layers, _) => random.between(least, most.min(least + area.isqrt())),
            (Role::Cases, Self::Many { cases, .. }) => cases,
            // Large cases come at most in pairs, for the judge's time limit.
            (Role::Cases, _) if shape.is_some() => {
                let fitting = Input::MOST_VALUES / area.saturating_mul(layers).max(1);
                random.between(least, fitting.min(least + if area > 2500 { 1 } else { 3 }).max(least))
            }
            (Role::Cases | Role::OuterLength, Self::Long(len)) => {
                random.pick(&[1, 1, 2, len.isqrt(), len]).min(room(4 * len))
            }
            (_, Self::Long(len)) => match random.below(10) {
                0 => up_to(8, random),
                1..=3 => random.between(len / 2, len),
                _ => len,
            }
            .min(room(4 * len).max(1)),
            (Role::Length, _) if is_largest && random.percent(50) => room(Input::MOST_VALUES) / 16,
            _ if shape.is_some() => {
                let most = random.pick(&[2, 6, 2 * area]);
                random.between(0, most).min(room(Input::MOST_VALUES) / 16)
            }
            (Role::Cases, _) => random.between(least, least + (area / 2).max(2)),
            _ => up_to(area * random.pick(&[1, 1, 1, 2]), random),
        }
    }
}
