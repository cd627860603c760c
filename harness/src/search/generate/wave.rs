//! The course of values along an array, in terms that hold at any length.

use super::level::{Level, between};
use crate::input::{Random, Span};

#[derive(Clone, Copy)]
pub(super) struct Wave {
    curve: Curve,
    /// It falls if `to` is the lower.
    from: Level,
    to: Level,
}

#[derive(Clone, Copy)]
enum Curve {
    Flat,
    Noise,
    Ramp,
    /// Up to the middle, and back.
    Tent,
    /// Ramps of this length, or of the square root of the whole.
    Saw(Option<usize>),
    /// Up to this far above the value before it, as in the edges of a graph that is long and narrow.
    Near(usize),
}

/// Where a value stands.
pub(super) struct Spot {
    pub(super) index: usize,
    pub(super) len: usize,
    pub(super) span: Span,
    pub(super) previous: i64,
}

impl Wave {
    /// It stays at the span's least value.
    pub(super) const LOW: Self = Self::flat(Level::LEAST);
    /// It stays at the greatest.
    pub(super) const HIGH: Self = Self::flat(Level::GREATEST);

    /// It stays as near to 0 as it may.
    pub(super) const ZERO: Self = Self::flat(Level::Value(0));

    const fn flat(level: Level) -> Self {
        Self { curve: Curve::Flat, from: level, to: level }
    }

    /// Those that anyone would try first. Each span has equally many.
    pub(super) fn classics(span: Span, random: &mut Random) -> Vec<Self> {
        let rising = |curve| Self { curve, from: Level::LEAST, to: Level::GREATEST };
        let falling = Self { curve: Curve::Ramp, from: Level::GREATEST, to: Level::LEAST };
        let mut waves = vec![rising(Curve::Noise), rising(Curve::Ramp), falling, Self::LOW];
        waves.extend(Level::of_each_kind(span, random).map(Self::flat));
        waves
    }

    /// One that stays at some level of the span.
    pub(super) fn random_flat(span: Span, random: &mut Random) -> Self {
        const LOW_PERCENT: usize = 25;
        if random.percent(LOW_PERCENT) { Self::LOW } else { Self::flat(Level::random(span, random)) }
    }

    /// `follows_index` tells whether it is for the second end of an edge or an interval.
    pub(super) fn random(span: Span, follows_index: bool, random: &mut Random) -> Self {
        const RISING_PERCENT: usize = 60;
        const NEAR_PERCENT: usize = 3;
        const NEAR_PERCENT_AFTER_INDEX: usize = 35;
        const REACHES: [usize; 5] = [1, 2, 3, 4, 8];
        const SAW_PERIODS: [Option<usize>; 4] = [Some(2), Some(3), None, None];
        let near_percent = if follows_index { NEAR_PERCENT_AFTER_INDEX } else { NEAR_PERCENT };
        let near = Curve::Near(random.pick(&REACHES));
        let saw = Curve::Saw(random.pick(&SAW_PERIODS));
        let weights = [(Curve::Flat, 4), (Curve::Noise, 2), (Curve::Ramp, 5), (Curve::Tent, 2), (saw, 1)];
        let curve = if random.percent(near_percent) { near } else { random.weighted(&weights) };
        let top = Level::random(span, random);
        match curve {
            Curve::Flat => Self::random_flat(span, random),
            _ if random.percent(RISING_PERCENT) => Self { curve, from: Level::LEAST, to: top },
            _ => Self { curve, from: top, to: Level::LEAST },
        }
    }

    pub(super) fn is_flat(self) -> bool {
        matches!(self.curve, Curve::Flat)
    }

    /// The same curve, somewhat higher or lower.
    pub(super) fn nudged(self, random: &mut Random) -> Self {
        Self { from: self.from.nudged(random), to: self.to.nudged(random), ..self }
    }

    pub(super) fn value(self, Spot { index, len, span, previous }: Spot, noise: &mut Random) -> i64 {
        const GRAIN: usize = 1 << 30;
        // From 0 at the first index to 1 at the last.
        let along = |index: usize, len: usize| index as f64 / (len.max(2) - 1) as f64;
        let swept = match self.curve {
            Curve::Flat => 0.0,
            Curve::Noise => along(noise.below(GRAIN), GRAIN),
            Curve::Ramp => along(index, len),
            Curve::Tent => 1.0 - (1.0 - 2.0 * along(index, len)).abs(),
            Curve::Saw(period) => {
                let period = period.unwrap_or(len.isqrt()).max(1);
                along(index % period, period)
            }
            Curve::Near(reach) => return previous.saturating_add(noise.between(1, reach) as i64),
        };
        span.clamp(between(self.from.within(span), self.to.within(span), swept))
    }
}
