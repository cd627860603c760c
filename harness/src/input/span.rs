//! Ranges of whole numbers, and which numbers are simple.

/// The whole numbers from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// The least.
    pub min: i64,
    /// The greatest.
    pub max: i64,
}

impl Span {
    pub(crate) const ALL: Self = Self { min: i64::MIN, max: i64::MAX };

    /// Whether the value lies in the span.
    pub(crate) fn contains(self, value: i64) -> bool {
        (self.min..=self.max).contains(&value)
    }

    pub(crate) fn clamp(self, value: i64) -> i64 {
        value.clamp(self.min, self.max)
    }

    /// The least span that has both.
    pub(crate) fn hull(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The value nearest to 0.
    pub(crate) fn simplest(self) -> i64 {
        0.clamp(self.min, self.max)
    }

    pub(crate) fn len(self) -> u64 {
        self.max.abs_diff(self.min).saturating_add(1)
    }

    /// Every value, simplest first.
    pub(crate) fn values(self) -> impl Iterator<Item = i64> + Clone + Send {
        let origin = self.simplest();
        let reach = self.max.abs_diff(origin).max(self.min.abs_diff(origin));
        let around = (1..=reach)
            .flat_map(move |by| [origin.checked_add_unsigned(by), origin.checked_sub_unsigned(by)]);
        std::iter::once(origin).chain(around.flatten().filter(move |&value| self.contains(value)))
    }
}

/// A number's place in 0, 1, -1, 2, -2, ...
pub(crate) fn rank(value: i64) -> u64 {
    let twice = value.unsigned_abs().saturating_mul(2);
    if value > 0 { twice - 1 } else { twice }
}
