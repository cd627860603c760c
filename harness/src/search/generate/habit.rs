//! How the values of one variable are drawn. Each gets a habit for a whole input, since bugs show on arrays that
//! are all equal, all extreme or sorted, and independent draws would never make one.

use crate::input::{Random, Span};

pub(super) enum Habit {
    Even,
    /// Each is drawn as a lone number is.
    Varied,
    /// Within this distance of the simplest value.
    Small(u64),
    /// Within this distance of the greatest.
    Top(u64),
    /// Only the least and the greatest.
    Extremes,
    /// These few, by weight.
    Few(Vec<(i64, usize)>),
    /// These, over and over.
    Periodic(Vec<i64>),
    Rising,
    Falling,
    /// Often a value that the input already has, of any variable.
    Echo,
}

/// Where a value stands among those of its variable.
pub(super) struct Turn<'a> {
    pub(super) span: Span,
    /// Its record's index in its list.
    pub(super) index: usize,
    /// The values still to come, this one among them.
    pub(super) left: usize,
    /// The one before it.
    pub(super) previous: Option<i64>,
    /// Some earlier values of the input.
    pub(super) seen: &'a [i64],
}

/// A lone number: often a bound or next to one, small, or next to a power of two or ten.
pub(crate) fn any_value(span: Span, random: &mut Random) -> i64 {
    let magnitude = |random: &mut Random| random.below(1 + span.len().ilog2() as usize) as u32;
    let wanted = match random.below(16) {
        0 => span.max.saturating_sub(random.below(4) as i64),
        1 | 2 => {
            let reach = 1 << magnitude(random);
            return random.within(around(span, reach));
        }
        3 => {
            let power = if random.percent(70) {
                2i64.saturating_pow(magnitude(random))
            } else {
                10i64.pow(magnitude(random) * 3 / 10)
            };
            power.saturating_add(random.pick(&[-1, 0, 0, 1]))
        }
        _ => random.notable(span),
    };
    if span.contains(wanted) { wanted } else { random.within(span) }
}

/// The part of the span within that distance of its simplest value.
fn around(span: Span, reach: u64) -> Span {
    let origin = span.simplest();
    Span {
        min: span.clamp(origin.saturating_sub_unsigned(reach)),
        max: span.clamp(origin.saturating_add_unsigned(reach)),
    }
}

impl Habit {
    /// `span` has all values that the variable can have, and `count` about how many there will be.
    pub(super) fn random(span: Span, count: usize, random: &mut Random) -> Self {
        const FEW: u64 = 30;
        let some = |random: &mut Random, most| -> Vec<i64> {
            let draw =
                if span.len() <= FEW { |span, random: &mut Random| random.within(span) } else { any_value };
            (0..random.between(1, most)).map(|_| draw(span, random)).collect()
        };
        match random.below(20) {
            0..=4 => Self::Even,
            5 | 6 => Self::Varied,
            7..=10 => Self::Small(random.pick(&[1, 2, 4, 9, count as u64, 2 * count as u64, 100])),
            11 => Self::Top(random.pick(&[0, 1, 3, count as u64])),
            12 => Self::Extremes,
            13..=15 => {
                Self::Few(some(random, 4).into_iter().map(|value| (value, random.between(1, 8))).collect())
            }
            16 => Self::Periodic(some(random, 4)),
            17 if random.percent(50) => Self::Rising,
            17 => Self::Falling,
            _ => Self::Echo,
        }
    }

    pub(super) fn draw(&self, Turn { span, index, left, previous, seen }: Turn, random: &mut Random) -> i64 {
        let step = |from: i64, to: i64, random: &mut Random| {
            random.within(Span {
                min: 0,
                max: (from.abs_diff(to) / left as u64).saturating_mul(2).clamp(1, i64::MAX as u64) as i64,
            })
        };
        let wanted = match self {
            Self::Even => random.within(span),
            Self::Varied => any_value(span, random),
            &Self::Small(reach) => random.within(around(span, reach)),
            &Self::Top(reach) => {
                random.within(Span { min: span.clamp(span.max.saturating_sub_unsigned(reach)), ..span })
            }
            Self::Extremes => random.pick(&[span.min, span.max]),
            Self::Few(weights) => random.weighted(weights),
            Self::Periodic(motif) => motif[index % motif.len()],
            Self::Rising => {
                let from = previous.filter(|_| index > 0).unwrap_or(span.min);
                span.clamp(from.saturating_add(step(from, span.max, random)))
            }
            Self::Falling => {
                let from = previous.filter(|_| index > 0).unwrap_or(span.max);
                span.clamp(from.saturating_sub(step(from, span.min, random)))
            }
            Self::Echo if !seen.is_empty() && random.percent(70) => {
                random.pick(seen).saturating_add(random.pick(&[0, 0, 0, 0, -1, 1]))
            }
            Self::Echo => any_value(span, random),
        };
        if span.contains(wanted) { wanted } else { random.within(span) }
    }
}
