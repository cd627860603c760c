//! Fills each outline in every way.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::fillings::Fillings;
use super::odometer::Odometer;
use super::outline::outline;
use crate::check::is_cut_off;
use crate::input::complete::{Gap, ValueSource};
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

/// The valid inputs of one size, simplest first.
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
        const MOST_ELEMENTS: usize = 1024;
        /// A flat input's size is that of its numbers, and each size has few inputs.
        const MOST_FLAT_SIZES: usize = 1 << 20;
        let (least, most) = self.sizes().into_inner();
        let reach = if self.is_flat() { least.saturating_add(MOST_FLAT_SIZES) } else { MOST_ELEMENTS };
        least..=most.min(reach)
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
        let filled = match &self.outline {
            Some(outline) => filler.fill(outline.clone()),
            None => None,
        };
        self.has_used_stand_ins |= filler.has_used_stand_ins;
        let has_next_filling = self.fillings.turn();
        if !has_next_filling {
            self.outline = None;
            let has_next_outline = self.outlines.turn();
            self.is_over = !has_next_outline;
        }
        filled
    }
}

impl Iterator for Enumeration<'_> {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        /// Reading the clock takes longer than a step on a small input, so it is read after about this many elements.
        const ELEMENTS_BETWEEN_CHECKS: usize = 1024;
        /// A step takes at least as long as this many elements do.
        const LEAST_STEP: usize = 16;
        let steps_between_checks = (ELEMENTS_BETWEEN_CHECKS / self.size.max(LEAST_STEP)).max(1);
        for steps in 1..=MOST_DEAD_ENDS {
            if steps > 1 && steps % steps_between_checks == 0 && is_cut_off() {
                break;
            }
            if self.is_over {
                // If the stand-in values gave no input (say, four must be distinct), larger sizes give none either.
                self.is_abandoned |= self.has_used_stand_ins && !self.has_given_any;
                return None;
            }
            if let Some(input) = self.step() {
                self.has_given_any = true;
                return Some(input);
            }
        }
        self.is_abandoned = !self.is_over;
        self.is_over = true;
        None
    }
}

impl Filler<'_> {
    /// The input of the odometer's present reading, if it is valid.
    fn fill(&mut self, outline: Input) -> Option<Input> {
        let schema = self.schema;
        let input = schema.complete(outline, self)?;
        // Completing has seen to all but the properties.
        if !schema.rules.is_empty()
            && let Some(violation) = schema.violation(&input)
        {
            self.skip_past(&violation);
            return None;
        }
        Some(input)
    }

    fn values(&mut self, span: Span) -> impl Iterator<Item = i64> + use<> {
        let is_wide = span.len() > self.widest;
        self.has_used_stand_ins |= is_wide;
        span.values().take(if is_wide { STAND_INS } else { usize::MAX })
    }

    /// No choice after the record that breaks a property can mend it, so these are not gone through.
    fn skip_past(&mut self, violation: &Violation) {
        let schema = self.schema;
        let var = violation.var;
        // A position's grid is chosen after it.
        for rule in &schema.rules {
            if rule.grid.is_some_and(|grid| grid == var || rule.members.contains(&var)) {
                return;
            }
        }
        let wheels = &mut self.odometer.wheels;
        let mut own = (0..wheels.len()).filter(|&at| wheels[at].var == var);
        let Some(at) = own.nth(violation.occurrence) else { return };
        let is_beside = |other: VarId| other != var && schema.is_within(other, schema[var].parent);
        let rest_of_record = wheels[at + 1..].iter().take_while(|wheel| is_beside(wheel.var)).count();
        wheels.truncate(at + 1 + rest_of_record);
    }
}

impl ValueSource for Filler<'_> {
    fn scalar(&mut self, gap: Gap) -> Option<i64> {
        let values = self.values(gap.span);
        self.odometer.choose(gap.var, || Box::new(values.map(Value::Scalar)))?.as_scalar()
    }

    fn grid(&mut self, var: VarId, shape: &GridShape, extent: [usize; 3]) -> Option<Grid> {
        let schema = self.schema;
        let values = self.values(shape.alphabet.span());
        let chosen = self.odometer.choose(var, || {
            let cells = with_position_tiles(schema, var, values.collect());
            Box::new(Fillings::new(shape, extent, cells).map(|grid| Value::Grid(Box::new(grid))))
        })?;
        if let Value::Grid(grid) = chosen { Some(*grid) } else { None }
    }

    fn is_strict(&self) -> bool {
        true
    }
}

/// Adds the tiles on which a position in the grid must stand, which stand-ins may lack.
fn with_position_tiles(schema: &Schema, grid: VarId, mut cells: Vec<i64>) -> Vec<i64> {
    for rule in &schema.rules {
        if rule.main_variable() == grid
            && let Some(position) = rule.property_as::<Position>()
        {
            let lacking: Vec<_> = position.tiles.iter().filter(|tile| !cells.contains(tile)).collect();
            cells.extend(lacking);
        }
    }
    cells
}
