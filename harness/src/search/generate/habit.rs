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
pub(super) struct Occurrence<'a> {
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

/// Where a lone number comes from.
#[derive(Clone, Copy)]
enum Haunt {
    NearTop,
    AnyMagnitude,
    NearPower,
    Notable,
}

/// Picking from a table is quicker than drawing by weight, and this is done for each value.
const HAUNTS: [Haunt; 16] = {
    use Haunt::*;
    [
        NearTop,
        AnyMagnitude,
        AnyMagnitude,
        NearPower,
        Notable,
        Notable,
        Notable,
        Notable,
        Notable,
        Notable,
        Notable,
        Notable,
        Notable,
        Notable,
        Notable,
        Notable,
    ]
};

/// A lone number: often a bound or next to one, small, or next to a power of two or ten.
pub(crate) fn any_value(span: Span, random: &mut Random) -> i64 {
    const TOP_VALUES: usize = 4;
    const POWER_OFFSETS: [i64; 4] = [-1, 0, 0, 1];
    let wanted = match random.pick(&HAUNTS) {
        Haunt::NearTop => span.max.saturating_sub(random.below(TOP_VALUES) as i64),
        Haunt::AnyMagnitude => {
            let reach = 1 << any_magnitude(span, random);
            random.within(around(span, reach))
        }
        Haunt::NearPower => any_power(span, random).saturating_add(random.pick(&POWER_OFFSETS)),
        Haunt::Notable => random.notable(span),
    };
    if span.contains(wanted) { wanted } else { random.within(span) }
}

/// A number of bits, up to what the span's length has.
fn any_magnitude(span: Span, random: &mut Random) -> u32 {
    random.below(1 + span.len().ilog2() as usize) as u32
}

/// A power of two or of ten, up to about the span's length.
fn any_power(span: Span, random: &mut Random) -> i64 {
    const BINARY_PERCENT: usize = 70;
    if random.percent(BINARY_PERCENT) {
        2i64.saturating_pow(any_magnitude(span, random))
    } else {
        // Ten bits make three digits.
        10i64.pow(any_magnitude(span, random) * 3 / 10)
    }
}

fn a_few_values(span: Span, random: &mut Random) -> Vec<i64> {
    const MOST_VALUES: usize = 4;
    /// In a span of no more values than this, none is special.
    const SHORT_SPAN: u64 = 30;
    let mut values = Vec::new();
    for _ in 0..random.between(1, MOST_VALUES) {
        values.push(if span.len() <= SHORT_SPAN { random.within(span) } else { any_value(span, random) });
    }
    values
}

/// A step such that `steps` of them are expected to lead from one value to the other.
fn any_step(from: i64, to: i64, steps: usize, random: &mut Random) -> i64 {
    let mean = from.abs_diff(to) / steps as u64;
    random.within(Span { min: 0, max: mean.saturating_mul(2).clamp(1, i64::MAX as u64) as i64 })
}

/// The part of the span within that distance of its simplest value.
fn around(span: Span, reach: u64) -> Span {
    let origin = span.simplest();
    Span {
        min: span.clamp(origin.saturating_sub_unsigned(reach)),
        max: span.clamp(origin.saturating_add_unsigned(reach)),
    }
}

/// A habit without its particulars.
#[derive(Clone, Copy)]
enum HabitKind {
    Even,
    Varied,
    Small,
    Top,
    Extremes,
    Few,
    Periodic,
    Monotone,
    Echo,
}

const HABIT_WEIGHTS: [(HabitKind, usize); 9] = [
    (HabitKind::Even, 5),
    (HabitKind::Varied, 2),
    (HabitKind::Small, 4),
    (HabitKind::Top, 1),
    (HabitKind::Extremes, 1),
    (HabitKind::Few, 3),
    (HabitKind::Periodic, 1),
    (HabitKind::Monotone, 1),
    (HabitKind::Echo, 2),
];

impl Habit {
    /// `span` has all values that the variable can have, and `count` about how many there will be.
    pub(super) fn random(span: Span, count: usize, random: &mut Random) -> Self {
        const MOST_WEIGHT: usize = 8;
        let count = count as u64;
        let small_reaches = [1, 2, 4, 9, count, count.saturating_mul(2), 100];
        let top_reaches = [0, 1, 3, count];
        match random.weighted(&HABIT_WEIGHTS) {
            HabitKind::Even => Self::Even,
            HabitKind::Varied => Self::Varied,
            HabitKind::Small => Self::Small(random.pick(&small_reaches)),
            HabitKind::Top => Self::Top(random.pick(&top_reaches)),
            HabitKind::Extremes => Self::Extremes,
            HabitKind::Few => {
                let values = a_few_values(span, random);
                Self::Few(values.into_iter().map(|value| (value, random.between(1, MOST_WEIGHT))).collect())
            }
            HabitKind::Periodic => Self::Periodic(a_few_values(span, random)),
            HabitKind::Monotone => {
                if random.percent(50) {
                    Self::Rising
                } else {
                    Self::Falling
                }
            }
            HabitKind::Echo => Self::Echo,
        }
    }

    pub(super) fn draw(&self, occurrence: Occurrence, random: &mut Random) -> i64 {
        const ECHO_PERCENT: usize = 70;
        const ECHO_OFFSETS: [i64; 6] = [0, 0, 0, 0, -1, 1];
        let Occurrence { span, index, left, previous, seen } = occurrence;
        // Each list starts its rise or fall anew.
        let previous = if index > 0 { previous } else { None };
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
                let from = previous.unwrap_or(span.min);
                span.clamp(from.saturating_add(any_step(from, span.max, left, random)))
            }
            Self::Falling => {
                let from = previous.unwrap_or(span.max);
                span.clamp(from.saturating_sub(any_step(from, span.min, left, random)))
            }
            Self::Echo => {
                if !seen.is_empty() && random.percent(ECHO_PERCENT) {
                    random.pick(seen).saturating_add(random.pick(&ECHO_OFFSETS))
                } else {
                    any_value(span, random)
                }
            }
        };
        if span.contains(wanted) { wanted } else { random.within(span) }
    }
}
