//! Fills each outline in every way.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::fillings::Fillings;
use super::odometer::Odometer;
use super::outline::outline;
use crate::check::is_cut_off;
use crate::input::complete::{Gap, Source};
use crate::input::expr::VarId;
use crate::input::property::position::Position;
use crate::input::validate::Violation;
use crate::input::value::Value;
use crate::input::{Grid, GridShape, Input, Schema, Span};

/// A range of more values than this would hold a search at the smallest size for ever.
pub(crate) const NARROW: u64 = 64;

/// How many of the simplest values stand in for a range that is too wide.
const STAND_INS: usize = 3;

/// After this many readings in a row that are no valid input, the enumeration is abandoned.
const MOST_DEAD_ENDS: usize = 30_000;

/// The valid inputs of one [size](Input::size), simplest first.
pub struct Enumeration<'a> {
    schema: Cow<'a, Schema>,
    size: usize,
    outlines: Odometer,
    /// The outline that is being filled.
    outline: Option<Input>,
    fillings: Odometer,
    /// The most values in a range that is gone through.
    widest: u64,
    has_used_stand_ins: bool,
    has_given_any: bool,
    is_over: bool,
    is_abandoned: bool,
}

struct Filler<'a> {
    schema: &'a Schema,
    odometer: &'a mut Odometer,
    widest: u64,
    has_used_stand_ins: bool,
}

impl Schema {
    /// The valid inputs of that size. Three values stand in for each range of more than 64.
    pub fn inputs_of_size(&self, size: usize) -> Enumeration<'_> {
        Enumeration::new(Cow::Borrowed(self), size, NARROW)
    }

    /// No enumeration gets through a larger size.
    pub fn enumerable_sizes(&self) -> RangeInclusive<usize> {
        let (least, most) = self.sizes().into_inner();
        least..=most.min(if self.is_flat() { least.saturating_add(1 << 20) } else { 1024 })
    }
}

impl<'a> Enumeration<'a> {
    /// Goes through each range of up to `widest` values.
    pub(crate) fn new(schema: Cow<'a, Schema>, size: usize, widest: u64) -> Self {
        /// A grid's choices are held in memory.
        const WIDEST: u64 = 1 << 17;
        Self {
            schema,
            size,
            outlines: Odometer::default(),
            outline: None,
            fillings: Odometer::default(),
            widest: widest.min(WIDEST),
            has_used_stand_ins: false,
            has_given_any: false,
            is_over: false,
            is_abandoned: false,
        }
    }

    /// Whether it has given every valid input of its size, so that it proves something.
    pub fn is_exhaustive(&self) -> bool {
        self.is_over && !self.has_gaps()
    }

    /// Whether it is known to leave some out.
    pub(crate) fn has_gaps(&self) -> bool {
        self.is_abandoned || self.has_used_stand_ins
    }

    /// Whether valid inputs were too rare to go on.
    pub(crate) fn is_abandoned(&self) -> bool {
        self.is_abandoned
    }

    /// The input of the present readings, if it is valid. The odometers then move on.
    fn step(&mut self) -> Option<Input> {
        if self.outline.is_none() {
            self.outline = outline(&self.schema, self.size, &mut self.outlines);
        }
        let mut filler = Filler {
            schema: &self.schema,
            odometer: &mut self.fillings,
            widest: self.widest,
            has_used_stand_ins: false,
        };
        let filled = self.outline.clone().and_then(|outline| self.schema.complete(outline, &mut filler));
        let violation = filled
            .as_ref()
            .filter(|_| !self.schema.rules.is_empty())
            .and_then(|input| self.schema.violation(input));
        violation.iter().for_each(|violation| filler.skip_past(violation));
        self.has_used_stand_ins |= filler.has_used_stand_ins;
        if !self.fillings.turn() {
            self.outline = None;
            self.is_over = !self.outlines.turn();
        }
        filled.filter(|_| violation.is_none())
    }
}

impl Iterator for Enumeration<'_> {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        // Reading the clock takes longer than a step on a small input.
        let steps_between_checks = (1024 / self.size.max(16)).max(1);
        for steps in 1..=MOST_DEAD_ENDS {
            if steps > 1 && steps % steps_between_checks == 0 && is_cut_off() {
                break;
            }
            if self.is_over {
                // If the stand-in values gave no input (say, four must be distinct), larger sizes give none either.
                self.is_abandoned |= self.has_used_stand_ins && !self.has_given_any;
                return None;
            } else if let Some(input) = self.step() {
                self.has_given_any = true;
                return Some(input);
            }
        }
        (self.is_abandoned, self.is_over) = (!self.is_over, true);
        None
    }
}

impl Filler<'_> {
    fn values(&mut self, span: Span) -> impl Iterator<Item = i64> + use<> {
        let is_wide = span.len() > self.widest;
        self.has_used_stand_ins |= is_wide;
        span.values().take(if is_wide { STAND_INS } else { usize::MAX })
    }

    /// No choice after the record that breaks a property can mend it, so these are not gone through.
    fn skip_past(&mut self, violation: &Violation) {
        let (schema, wheels) = (self.schema, &mut self.odometer.wheels);
        // A position's grid is chosen after it.
        if schema.rules.iter().any(|rule| {
            rule.grid.is_some_and(|grid| grid == violation.var || rule.members.contains(&violation.var))
        }) {
            return;
        }
        let Some(at) =
            (0..wheels.len()).filter(|&at| wheels[at].var == violation.var).nth(violation.occurrence)
        else {
            return;
        };
        let is_beside =
            |var: VarId| var != violation.var && schema.is_within(var, schema[violation.var].parent);
        wheels.truncate(at + 1 + wheels[at + 1..].iter().take_while(|wheel| is_beside(wheel.var)).count());
    }
}

impl Source for Filler<'_> {
    fn scalar(&mut self, gap: Gap) -> Option<i64> {
        let values = self.values(gap.span);
        self.odometer.choose(gap.var, || Box::new(values.map(Value::Scalar)))?.as_scalar()
    }

    fn grid(&mut self, var: VarId, shape: &GridShape, extent: [usize; 3]) -> Option<Grid> {
        let (values, rules) = (self.values(shape.alphabet.span()), &self.schema.rules);
        let chosen = self.odometer.choose(var, || {
            let mut cells: Vec<_> = values.collect();
            for rule in rules.iter().filter(|rule| rule.subject() == var) {
                if let Some(position) = rule.property_as::<Position>() {
                    let lacking: Vec<_> =
                        position.tiles.iter().filter(|tile| !cells.contains(tile)).collect();
                    cells.extend(lacking);
                }
            }
            Box::new(Fillings::new(shape, extent, cells).map(|grid| Value::Grid(Box::new(grid))))
        })?;
        if let Value::Grid(grid) = chosen { Some(*grid) } else { None }
    }

    fn is_strict(&self) -> bool {
        true
    }
}
