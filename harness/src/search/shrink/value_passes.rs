//! Lists of the edits that may make the arrays and numbers of an input simpler.
//!
//! A list that grows with the input is lazy, since most of it may never be asked for.

use std::collections::HashMap;
use std::ops::Range;

use super::steps::{SMALL, doublings, halves, halving_bands, simpler, spare_bands};
use crate::input::expr::VarId;
use crate::input::place::Place;
use crate::input::sorting::sort_by_number;
use crate::input::span::rank;
use crate::input::value::Value;
use crate::input::variable::{ROOT, Role};
use crate::input::{Input, Schema};
use crate::search::edit::{Edit, Mapping, Survivors};

pub(super) type Edits<'a> = Box<dyn Iterator<Item = Edit> + Send + 'a>;

/// A coarse pass tries no more edits on one array.
const MOST_COARSE_EDITS: usize = 64;

/// A size that counts no lines of a grid.
struct ElementCount {
    place: Place,
    count: usize,
    least: usize,
}

fn element_counts<'a>(schema: &'a Schema, input: &'a Input) -> impl Iterator<Item = ElementCount> + Send {
    /// Of more things than this that no array lists, nearly all are never named.
    const MOST_UNLISTED: usize = Input::MOST_VALUES / 16;
    schema.element_counts().flat_map(|var| schema.places(input, var)).filter_map(|(place, value)| {
        let variable = &schema[place.var];
        let count = usize::try_from(value.as_scalar()?).ok()?;
        if count > MOST_UNLISTED && !variable.is_length() {
            return None;
        }
        Some(ElementCount { place, count, least: variable.alphabet.span().min.max(0) as usize })
    })
}

/// Values that the size bounds are tried as indices first, and then as mere amounts.
fn keep(schema: &Schema, size: &Place, survivors: Survivors) -> Vec<Edit> {
    let edit = |renumbers| Edit::Keep { size: size.clone(), survivors: survivors.clone(), renumbers };
    if schema.has_indices(size.var) { vec![edit(true), edit(false)] } else { vec![edit(true)] }
}

/// Only the things that are named; one or two elements alone; and ever longer starts and ends.
pub(super) fn windows<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    let indexed = schema.element_counts().filter(|&var| schema.has_indices(var));
    let compacted = indexed.flat_map(|var| schema.places(input, var)).map(|(size, _)| Edit::Keep {
        size,
        survivors: Survivors::Named,
        renumbers: true,
    });
    let cropped = element_counts(schema, input).flat_map(move |size| {
        let bands = short_bands(size.count, size.least);
        bands.into_iter().flat_map(move |band| keep(schema, &size.place, Survivors::Only(band)))
    });
    Box::new(compacted.chain(cropped))
}

fn short_bands(count: usize, least: usize) -> Vec<Range<usize>> {
    /// Among more elements than this, halving is quicker than trying each alone.
    const MOST_ALONE: usize = 16;
    /// A start or an end is at least this many times shorter than the whole.
    const LEAST_GAIN: usize = 4;
    let mut bands = Vec::new();
    let shortest = least.max(1);
    for width in [shortest, shortest + 1] {
        if width < count && width <= count.div_ceil(2) {
            for start in (0..=count - width).take(MOST_ALONE) {
                bands.push(start..start + width);
            }
        }
    }
    let first_width = 2 * least.max(2);
    for width in doublings(first_width).take_while(|width| LEAST_GAIN * width <= count) {
        bands.push(0..width);
        bands.push(count - width..count);
    }
    bands
}

fn drops<'a>(schema: &'a Schema, input: &'a Input, most: usize) -> Edits<'a> {
    Box::new(element_counts(schema, input).flat_map(move |size| {
        let bands = spare_bands(size.count, size.least).take(most);
        bands.flat_map(move |band| keep(schema, &size.place, Survivors::AllBut(band)))
    }))
}

/// Drops all elements, then each half, each quarter and so on.
pub(super) fn bands<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    drops(schema, input, usize::MAX)
}

pub(super) fn wide_bands<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    drops(schema, input, MOST_COARSE_EDITS)
}

/// Drops stretches of an even length that start anywhere, the longest first.
pub(super) fn shifted_bands<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    /// Of a longer stretch, only so many starts are tried.
    const MOST_STARTS: usize = 64;
    Box::new(element_counts(schema, input).flat_map(move |ElementCount { place, count, least }| {
        let spare = count.saturating_sub(least);
        let mut widths: Vec<_> = doublings(2).take_while(|&width| width <= spare).collect();
        widths.reverse();
        let bands = widths.into_iter().flat_map(move |width| {
            let starts = 0..=count - width;
            let step = if width == 2 { 1 } else { ((count - width) / MOST_STARTS) | 1 };
            starts.step_by(step).map(move |start| start..start + width)
        });
        bands.flat_map(move |band| keep(schema, &place, Survivors::AllBut(band)))
    }))
}

/// Drops any two elements of a short array.
pub(super) fn pairs<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    const LONGEST: usize = 40;
    let short = element_counts(schema, input).filter(|size| (size.least + 2..=LONGEST).contains(&size.count));
    Box::new(short.flat_map(move |ElementCount { place, count, .. }| {
        let pairs = (0..count).flat_map(move |one| (one + 2..count).map(move |other| (one, other)));
        pairs.flat_map(move |(one, other)| keep(schema, &place, Survivors::AllButTwo(one, other)))
    }))
}

/// Drops test cases, after which every other edit is cheaper.
pub(super) fn cases<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    let is_of_cases =
        |edit: &Edit| matches!(edit, Edit::Keep { size, .. } if schema[size.var].role == Some(Role::Cases));
    Box::new(wide_bands(schema, input).take_while(is_of_cases))
}

pub(super) fn single_elements<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    let spare = element_counts(schema, input).filter(|size| size.count > size.least);
    Box::new(spare.flat_map(|size| {
        (0..size.count.min(SMALL)).map(move |at| Edit::Keep {
            size: size.place.clone(),
            survivors: Survivors::AllBut(at..at + 1),
            renumbers: true,
        })
    }))
}

/// The scalars on which no length depends.
fn free_scalars(schema: &Schema) -> Vec<VarId> {
    schema.ids().filter(|&var| schema[var].is_scalar() && !schema[var].is_length()).collect()
}

/// Those of them that are no symbols.
fn free_numbers(schema: &Schema) -> Vec<VarId> {
    let mut vars = free_scalars(schema);
    vars.retain(|&var| !schema[var].has_symbols());
    vars
}

fn values<'a>(
    schema: &'a Schema,
    input: &'a Input,
    vars: Vec<VarId>,
) -> impl Iterator<Item = (Place, i64)> + Send {
    let places = vars.into_iter().flat_map(|var| schema.places(input, var));
    places.filter_map(|(place, value)| Some((place, value.as_scalar()?)))
}

/// Changes all numbers at once, and then all values of each variable, in ways that keep their order.
pub(super) fn columns<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    Box::new(groups_of_numbers(schema).into_iter().flat_map(|group| {
        let own = values(schema, input, group.clone()).map(|(_, value)| value).collect();
        mappings_for(own).into_iter().map(move |mapping| Edit::Map(group.clone(), mapping))
    }))
}

/// All that are no indices; those of each list that has several; and each one within a list alone.
fn groups_of_numbers(schema: &Schema) -> Vec<Vec<VarId>> {
    let numbers = free_numbers(schema);
    let mut amounts = numbers.clone();
    amounts.retain(|&var| schema[var].indexes.is_none());
    let mut groups = vec![amounts];
    for list in schema.ids() {
        let mut fields = numbers.clone();
        fields.retain(|&var| schema[var].parent == list);
        if fields.len() > 1 {
            groups.push(fields);
        }
    }
    for var in numbers {
        if schema[var].parent != ROOT {
            groups.push(vec![var]);
        }
    }
    groups
}

fn mappings_for(mut values: Vec<i64>) -> Vec<Mapping> {
    const DIVISORS: [i64; 5] = [1 << 32, 1 << 16, 1000, 10, 2];
    const GAP_STEPS: usize = 3;
    values.sort_unstable();
    let least = values.iter().map(|value| value.saturating_abs()).min().unwrap_or(0);
    let widest_gap = values.windows(2).map(|pair| pair[1].saturating_sub(pair[0])).max().unwrap_or(0);
    let mut mappings = vec![Mapping::Rank, Mapping::ToOrigin];
    for divisor in DIVISORS {
        mappings.push(Mapping::Divide(divisor));
    }
    for step in halves(least) {
        mappings.push(Mapping::Lower(step));
    }
    for step in halves(widest_gap).take(GAP_STEPS) {
        mappings.push(Mapping::CloseGaps(step));
    }
    mappings
}

fn fills_up_to<'a>(schema: &'a Schema, input: &'a Input, most: usize) -> Edits<'a> {
    let fields = free_scalars(schema).into_iter().filter(|&field| schema[field].parent != ROOT);
    Box::new(fields.flat_map(move |field| {
        let lists = schema.places(input, schema[field].parent);
        lists.flat_map(move |(place, list)| fills_in(schema, place, list, field, most))
    }))
}

/// Those that change something, for one field of one list.
fn fills_in<'a>(schema: &Schema, place: Place, list: &'a Value, field: VarId, most: usize) -> Edits<'a> {
    let slot = schema[field].slot;
    let plain = schema[field].alphabet.plain();
    let would_change = move |record: &[Value]| record[slot].as_scalar().is_some_and(|value| value != plain);
    // The bands of single records, of which the first is 0..1, are left to the pass for scalars.
    let bands = halving_bands(list.records().len()).take(most).take_while(|band| *band != (0..1));
    let changing =
        bands.filter(move |band| list.records().skip(band.start).take(band.len()).any(would_change));
    Box::new(changing.map(move |band| Edit::Fill { list: place.clone(), field, band }))
}

/// Gives a field its simplest value in all records, then in each half, each quarter and so on.
pub(super) fn fills<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    fills_up_to(schema, input, usize::MAX)
}

pub(super) fn wide_fills<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    fills_up_to(schema, input, MOST_COARSE_EDITS)
}

/// Lowers equal values together, for a fault that needs them to be equal.
pub(super) fn ties<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    let mut holders = HashMap::<_, Vec<VarId>>::new();
    for (place, value) in values(schema, input, free_scalars(schema)) {
        let has_symbols = schema[place.var].has_symbols();
        holders.entry((has_symbols, value)).or_default().push(place.var);
    }
    let mut tied: Vec<_> = holders.into_iter().filter(|(_, vars)| vars.len() > 1).collect();
    // Numbers come before symbols, and of each the greatest first. `!` reverses the order, and cannot overflow.
    sort_by_number(&mut tied, &|((_, value), _)| !value);
    sort_by_number(&mut tied, &|&((has_symbols, _), _)| has_symbols.into());
    Box::new(tied.into_iter().flat_map(|((_, from), mut vars)| {
        vars.dedup();
        let targets = simpler(schema[vars[0]].alphabet.span(), from);
        targets.map(move |to| Edit::Map(vars.clone(), Mapping::Replace { from, to }))
    }))
}

pub(super) fn scalars<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    Box::new(values(schema, input, free_scalars(schema)).flat_map(|(place, value)| {
        // Steps of two keep the parity.
        let near = [value.saturating_neg(), value.saturating_sub(2 * value.signum())];
        let near = near.into_iter().filter(move |&near| rank(near) < rank(value));
        let targets = simpler(schema[place.var].alphabet.span(), value).chain(near);
        targets.map(move |to| Edit::Set(place.clone(), to))
    }))
}

/// Each number, one lower and one higher.
pub(super) fn nudges<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    Box::new(values(schema, input, free_numbers(schema)).flat_map(|(place, value)| {
        [Edit::Set(place.clone(), value.saturating_sub(1)), Edit::Set(place, value.saturating_add(1))]
    }))
}

/// Swaps neighbouring records, which leaves them sorted where their order does not matter.
pub(super) fn swaps<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    let mut edits = Vec::new();
    if input.elements() <= SMALL {
        for var in schema.ids() {
            for (list, value) in schema.places(input, var) {
                for at in 1..value.records().len() {
                    edits.push(Edit::Swap(list.clone(), at - 1, at));
                }
            }
        }
    }
    Box::new(edits.into_iter())
}

/// Lowers a number while a later one rises or falls by as much, for a fault that needs their sum or their difference.
pub(super) fn transfers<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    const MOST_NUMBERS: usize = 12;
    const MOST_EDITS: usize = 1500;
    let numbers: Vec<_> = values(schema, input, free_numbers(schema)).take(MOST_NUMBERS).collect();
    let mut edits = Vec::new();
    for (index, (place, value)) in numbers.iter().enumerate() {
        if edits.len() >= MOST_EDITS {
            break;
        }
        for to in simpler(schema[place.var].alphabet.span(), *value) {
            let step = value.saturating_sub(to);
            for (later_place, later) in &numbers[index + 1..] {
                for moved in [later.saturating_add(step), later.saturating_sub(step)] {
                    edits.push(Edit::both(
                        Edit::Set(place.clone(), to),
                        Edit::Set(later_place.clone(), moved),
                    ));
                }
            }
        }
    }
    edits.truncate(MOST_EDITS);
    Box::new(edits.into_iter())
}
