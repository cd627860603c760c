//! How large a random input is to be, and the sizes that follow from that.

use crate::input::complete::Gap;
use crate::input::expr::Interval;
use crate::input::variable::Role;
use crate::input::{Input, Random, Schema};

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
    /// About how many cells the first grid has, or elements an array.
    pub(crate) fn elements(self) -> usize {
        match self {
            Self::UpTo(side) | Self::Many { side, .. } => side,
            Self::Grid(rows, cols) => rows.saturating_mul(cols),
            Self::Long(len) => len,
        }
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
        let (least, most) = Interval::from(gap.span).lengths().into_inner();
        let mut sizer = Sizer { scale: self, schema: gap.scope.schema, gap, least, most, random };
        let count = match role {
            Role::Rows | Role::Cols => sizer.side(role),
            _ if least == most => least,
            Role::Layers => sizer.layers(),
            Role::Cases => sizer.cases(),
            Role::OuterLength | Role::Length | Role::Vertices => sizer.length(role),
        };
        count.try_into().unwrap_or(i64::MAX)
    }
}

/// At the scale `Long(len)`, an input has at most this many times `len` values.
const LONG_ARRAYS: usize = 4;

/// How long an array is at the scale `Long(len)`.
#[derive(Clone, Copy)]
enum Fullness {
    Short,
    AtLeastHalf,
    Full,
}

const FULLNESS_WEIGHTS: [(Fullness, usize); 3] =
    [(Fullness::Short, 1), (Fullness::AtLeastHalf, 3), (Fullness::Full, 6)];

/// Draws one size.
struct Sizer<'a> {
    scale: Scale,
    schema: &'a Schema,
    gap: &'a Gap<'a>,
    least: usize,
    most: usize,
    random: &'a mut Random,
}

impl Sizer<'_> {
    fn side(&mut self, role: Role) -> usize {
        /// How often a further grid has the first one's side.
        const SAME_SIDE_PERCENT: usize = 30;
        match self.scale {
            Scale::UpTo(side) | Scale::Many { side, .. } => self.up_to(side),
            Scale::Long(len) => len.isqrt(),
            Scale::Grid(rows, cols) => {
                let side = if role == Role::Rows { rows } else { cols };
                if self.is_of_first_grid() || self.random.percent(SAME_SIDE_PERCENT) {
                    side
                } else {
                    self.random.between(1, side.max(1))
                }
            }
        }
    }

    fn layers(&mut self) -> usize {
        if self.is_largest() && self.random.percent(50) {
            return self.most;
        }
        let most = self.most.min(self.least + self.area().isqrt());
        self.random.between(self.least, most)
    }

    fn cases(&mut self) -> usize {
        /// Larger cases come at most in pairs, for the judge's time limit.
        const LARGE_AREA: usize = 2500;
        /// How many cases there may be beyond the least: of grids up to that area, and of short arrays.
        const FURTHER_GRIDS: usize = 3;
        const FURTHER_ARRAYS: usize = 2;
        if let Scale::Many { cases, .. } = self.scale {
            return cases;
        }
        let area = self.area();
        if let Some(shape) = self.schema.grid_shape() {
            let fitting = Input::MOST_VALUES / area.saturating_mul(*shape.layers.end()).max(1);
            let further = if area > LARGE_AREA { 1 } else { FURTHER_GRIDS };
            return self.random.between(self.least, fitting.clamp(self.least, self.least + further));
        }
        match self.scale {
            Scale::Long(len) => self.arrays_of_long(len),
            _ => self.random.between(self.least, self.least + (area / 2).max(FURTHER_ARRAYS)),
        }
    }

    fn length(&mut self, role: Role) -> usize {
        /// Now and then an array is longer than the scale says.
        const STRETCHES: [usize; 4] = [1, 1, 1, 2];
        match self.scale {
            Scale::Long(len) if role == Role::OuterLength => self.arrays_of_long(len),
            Scale::Long(len) => self.near(len),
            _ if self.schema.grid_shape().is_some() => self.beside_grid(role),
            _ => {
                let stretch = self.random.pick(&STRETCHES);
                self.up_to(self.area() * stretch)
            }
        }
    }

    /// Into how many arrays about `len` elements are divided.
    fn arrays_of_long(&mut self, len: usize) -> usize {
        self.random.pick(&[1, 1, 2, len.isqrt(), len]).min(self.room(LONG_ARRAYS * len))
    }

    /// Mostly `len`, and now and then a short length beside the long ones.
    fn near(&mut self, len: usize) -> usize {
        const SHORT: usize = 8;
        let wanted = match self.random.weighted(&FULLNESS_WEIGHTS) {
            Fullness::Short => self.up_to(SHORT),
            Fullness::AtLeastHalf => self.random.between(len / 2, len),
            Fullness::Full => len,
        };
        wanted.min(self.room(LONG_ARRAYS * len).max(1))
    }

    /// The length of a list in an input whose size is that of its grid.
    fn beside_grid(&mut self, role: Role) -> usize {
        /// Such a list gets one part in so many of the values that are left.
        const SHARES: usize = 16;
        const TINY: usize = 2;
        const SHORT: usize = 6;
        const MOST_PER_CELL: usize = 2;
        let longest = self.room(Input::MOST_VALUES) / SHARES;
        if role == Role::Length && self.is_largest() && self.random.percent(50) {
            return longest;
        }
        let most = self.random.pick(&[TINY, SHORT, MOST_PER_CELL * self.area()]);
        self.random.between(0, most).min(longest)
    }

    /// One of the first `count` values, the higher ones more often.
    fn up_to(&mut self, count: usize) -> usize {
        let one = self.random.between(1, count);
        let other = self.random.between(1, count);
        self.least + one.max(other) - 1
    }

    /// This size's share of what is left, if the input is to have `total` values.
    fn room(&self, total: usize) -> usize {
        total.saturating_sub(self.gap.used) / self.gap.scope.occurrences_left(self.gap.var)
    }

    /// About how many cells a layer has, or elements an array.
    fn area(&self) -> usize {
        match self.scale {
            Scale::UpTo(side) | Scale::Many { side, .. } if self.schema.grid_shape().is_some() => side * side,
            scale => scale.elements(),
        }
    }

    /// Whether the scale asks for the largest grid there is.
    fn is_largest(&self) -> bool {
        matches!(self.scale, Scale::Grid(..))
            && self.schema.largest_grid(usize::MAX).is_some_and(|(rows, cols)| self.area() >= rows * cols)
    }

    fn is_of_first_grid(&self) -> bool {
        let Some(grid) = self.schema.first_grid() else { return false };
        self.schema[grid].lengths().iter().any(|len| len.variables().any(|var| var == self.gap.var))
    }
}
