//! The course of values along an array, in terms that hold at any length.

use crate::input::{Random, Span};

#[derive(Clone, Copy)]
pub(super) struct Wave {
    form: Form,
    /// The part of the span that it sweeps, as shares of that span. It falls if `to` is the lower.
    from: f64,
    to: f64,
}

#[derive(Clone, Copy)]
enum Form {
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
    /// `follows_index` tells whether it is for the second end of an edge or an interval.
    pub(super) fn random(follows_index: bool, random: &mut Random) -> Self {
        let near = Form::Near(random.pick(&[1, 2, 3, 4, 8]));
        let saw = Form::Saw(random.pick(&[Some(2), Some(3), None, None]));
        let forms = [(Form::Flat, 4), (Form::Noise, 2), (Form::Ramp, 5), (Form::Tent, 2), (saw, 1)];
        let form =
            if random.percent(if follows_index { 35 } else { 3 }) { near } else { random.weighted(&forms) };
        let top = random.pick(&[1.0, 1.0, 1.0, 0.5, 0.25, 0.01]);
        let (from, to) = if random.percent(60) { (0.0, top) } else { (top, 0.0) };
        Self { form, from, to }
    }

    /// A wave that stays at one end of the span.
    pub(super) fn extreme(is_high: bool) -> Self {
        Self { form: Form::Flat, from: f64::from(is_high), to: 0.0 }
    }

    pub(super) fn value(self, Spot { index, len, span, previous }: Spot, noise: &mut Random) -> i64 {
        const GRAIN: usize = 1 << 30;
        let along = |index: usize, len: usize| index as f64 / (len.max(2) - 1) as f64;
        let swept = match self.form {
            Form::Flat => 0.0,
            Form::Noise => along(noise.below(GRAIN), GRAIN),
            Form::Ramp => along(index, len),
            Form::Tent => 1.0 - (1.0 - 2.0 * along(index, len)).abs(),
            Form::Saw(period) => {
                let period = period.unwrap_or(len.isqrt()).max(1);
                along(index % period, period)
            }
            Form::Near(reach) => return previous.saturating_add(noise.between(1, reach) as i64),
        };
        let share = self.from + swept * (self.to - self.from);
        span.clamp(span.min.saturating_add_unsigned((share * span.len() as f64) as u64))
    }
}
