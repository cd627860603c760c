//! Lists of the edits that may make the arrays and numbers of an input simpler.

use std::collections::BTreeMap;
use std::iter::successors;

use super::steps::{SMALL, halving_bands, simpler, spare_bands};
use crate::input::expr::VarId;
use crate::input::place::Place;
use crate::input::span::rank;
use crate::input::value::Value;
use crate::input::variable::{ROOT, Role};
use crate::input::{Alphabet, Input, Schema};
use crate::search::edit::{Edit, Mapping, Survivors};

pub(super) type Edits<'a> = Box<dyn Iterator<Item = Edit> + Send + 'a>;

/// A coarse pass tries no more edits on one array.
const MOST_COARSE_EDITS: usize = 64;

/// Each size that counts no lines of a grid, with its value and its least value.
fn sizes<'a>(schema: &'a Schema, input: &'a Input) -> impl Iterator<Item = (Place, usize, usize)> + Send {
    schema.element_counts().flat_map(|var| schema.places(input, var)).filter_map(|(place, value)| {
        let (count, least) =
            (usize::try_from(value.as_scalar()?).ok()?, schema[place.var].alphabet.span().min);
        // Of very many things that no array lists, nearly all are never named.
        (count <= Input::MOST_VALUES / 16 || schema[place.var].is_length()).then_some((
            place,
            count,
            least.max(0) as usize,
        ))
    })
}

/// Values that the size bounds are tried as indices first, and then as mere amounts.
fn keep(schema: &Schema, size: Place, survivors: Survivors) -> impl Iterator<Item = Edit> + use<> {
    let ways = if schema.has_indices(size.var) { &[true, false][..] } else { &[true] };
    ways.iter().map(move |&renumbers| Edit::Keep {
        size: size.clone(),
        survivors: survivors.clone(),
        renumbers,
    })
}

/// Only the things that are named; one or two elements alone; and ever longer starts and ends.
pub(super) fn windows<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    /// Among more elements than this, halving is quicker than trying each alone.
    const MOST_ALONE: usize = 16;
    let indexed = schema
        .element_counts()
        .filter(|&var| schema.has_indices(var))
        .flat_map(|var| schema.places(input, var));
    let compacted =
        indexed.map(|(size, _)| Edit::Keep { size, survivors: Survivors::Named, renumbers: true });
    Box::new(compacted.chain(sizes(schema, input).flat_map(move |(size, count, least)| {
        let widths = (least.max(1)..count.min(least.max(1) + 2)).filter(move |width| 2 * width < count + 2);
        let alone =
            widths.flat_map(move |width| (0..=count - width).take(MOST_ALONE).map(move |at| at..at + width));
        let widths = successors(Some(least.max(2) * 2), |width| Some(2 * width))
            .take_while(move |width| 4 * width <= count);
        let ends = widths.flat_map(move |width| [0..width, count - width..count]);
        alone.chain(ends).flat_map(move |band| keep(schema, size.clone(), Survivors::Only(band)))
    })))
}

fn drops<'a>(schema: &'a Schema, input: &'a Input, most: usize) -> Edits<'a> {
    Box::new(sizes(schema, input).flat_map(move |(size, count, least)| {
        spare_bands(count, least)
            .take(most)
            .flat_map(move |band| keep(schema, size.clone(), Survivors::AllBut(band)))
    }))
}

/// Drops all elements, then each half, each quarter and so on.
pub(super) fn bands<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    drops(schema, input, usize::MAX)
}

pub(super) fn wide_bands<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    drops(schema, input, MOST_COARSE_EDITS)
}

/// Drops test cases, after which every other edit is cheaper.
pub(super) fn cases<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    let is_of_cases =
        |edit: &Edit| matches!(edit, Edit::Keep { size, .. } if schema[size.var].role == Some(Role::Cases));
    Box::new(wide_bands(schema, input).take_while(is_of_cases))
}

pub(super) fn single_elements<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    Box::new(sizes(schema, input).filter(|(_, count, least)| count > least).flat_map(|(size, count, _)| {
        let without = move |at| Edit::Keep {
            size: size.clone(),
            survivors: Survivors::AllBut(at..at + 1),
            renumbers: true,
        };
        (0..count.min(SMALL)).map(without)
    }))
}

/// The scalars on which no length depends.
fn free_scalars(schema: &Schema) -> impl Iterator<Item = VarId> + Clone + Send {
    schema.ids().filter(|&var| schema[var].is_scalar() && !schema[var].is_length())
}

fn values<'a>(schema: &'a Schema, input: &'a Input) -> impl Iterator<Item = (Place, i64)> + Send {
    let places = free_scalars(schema).flat_map(|var| schema.places(input, var));
    places.filter_map(|(place, value)| Some((place, value.as_scalar()?)))
}

fn is_number(schema: &Schema, var: VarId) -> bool {
    matches!(schema[var].alphabet, Alphabet::Numbers(_))
}

/// Changes all numbers at once, and then all values of each variable, in ways that keep their order.
pub(super) fn columns<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    let numbers = free_scalars(schema).filter(|&var| is_number(schema, var));
    let amounts: Vec<_> = numbers.clone().filter(|&var| schema[var].indexes.is_none()).collect();
    let repeated = numbers.filter(|&var| schema[var].parent != ROOT).map(|var| vec![var]);
    let lists = schema.ids().map(|list| {
        free_scalars(schema).filter(|&var| schema[var].parent == list && is_number(schema, var)).collect()
    });
    let groups = [amounts].into_iter().chain(lists.filter(|group: &Vec<_>| group.len() > 1)).chain(repeated);
    Box::new(groups.flat_map(|group| {
        let own = group
            .iter()
            .flat_map(|&var| schema.places(input, var))
            .filter_map(|(_, value)| value.as_scalar());
        let mut own: Vec<_> = own.collect();
        own.sort_unstable();
        let least = own.iter().map(|value| value.saturating_abs()).min().unwrap_or(0);
        let widest_gap = own.windows(2).map(|pair| pair[1].saturating_sub(pair[0])).max().unwrap_or(0);
        let halves =
            |whole: i64| successors(Some(whole / 2), |step| Some(step / 2)).take_while(|&step| step > 0);
        let steps =
            halves(least).map(Mapping::Lower).chain(halves(widest_gap).take(3).map(Mapping::CloseGaps));
        let divisions = [1 << 32, 1 << 16, 1000, 10, 2].map(Mapping::Divide);
        let mappings = [Mapping::Rank, Mapping::ToOrigin].into_iter().chain(divisions).chain(steps);
        mappings.map(move |mapping| Edit::Map(group.clone(), mapping))
    }))
}

fn fills_of<'a>(schema: &'a Schema, input: &'a Input, most: usize) -> Edits<'a> {
    Box::new(free_scalars(schema).filter(|&field| schema[field].parent != ROOT).flat_map(move |field| {
        let (slot, plain) = (schema[field].slot, schema[field].alphabet.plain());
        schema.places(input, schema[field].parent).flat_map(move |(list, value)| {
            let is_plain =
                move |record: &[Value]| record[slot].as_scalar().is_none_or(|value| value == plain);
            let bands = halving_bands(value.records().len())
                .take(most)
                .take_while(|band| band.len() > 1 || band.start > 0);
            let bands =
                bands.filter(move |band| !value.records().skip(band.start).take(band.len()).all(is_plain));
            bands.map(move |band| Edit::Fill { list: list.clone(), field, band })
        })
    }))
}

/// Gives a field its simplest value in all records, then in each half, each quarter and so on.
pub(super) fn fills<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    fills_of(schema, input, usize::MAX)
}

pub(super) fn wide_fills<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    fills_of(schema, input, MOST_COARSE_EDITS)
}

/// Lowers equal values together, for a fault that needs them to be equal.
pub(super) fn ties<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    let mut holders = BTreeMap::<_, Vec<VarId>>::new();
    for (place, value) in values(schema, input) {
        holders.entry((is_number(schema, place.var), value)).or_default().push(place.var);
    }
    Box::new(holders.into_iter().rev().filter(|(_, vars)| vars.len() > 1).flat_map(
        |((_, from), mut vars)| {
            vars.dedup();
            simpler(schema[vars[0]].alphabet.span(), from)
                .map(move |to| Edit::Map(vars.clone(), Mapping::Replace { from, to }))
        },
    ))
}

pub(super) fn scalars<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    Box::new(values(schema, input).flat_map(|(place, value)| {
        // Steps of two keep the parity.
        let near = [value.saturating_neg(), value.saturating_sub(2 * value.signum())];
        let near = near.into_iter().filter(move |&near| rank(near) < rank(value));
        simpler(schema[place.var].alphabet.span(), value)
            .chain(near)
            .map(move |to| Edit::Set(place.clone(), to))
    }))
}

/// Each number, one lower and one higher.
pub(super) fn nudges<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    Box::new(values(schema, input).filter(|(place, _)| is_number(schema, place.var)).flat_map(
        |(place, value)| {
            [value.saturating_sub(1), value.saturating_add(1)].map(|to| Edit::Set(place.clone(), to))
        },
    ))
}

/// Swaps neighbouring records, which leaves them sorted where their order does not matter.
pub(super) fn swaps<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    let lists = schema.ids().filter(|_| input.elements() <= SMALL).flat_map(|var| schema.places(input, var));
    Box::new(lists.flat_map(|(list, value)| {
        (1..value.records().len()).map(move |at| Edit::Swap(list.clone(), at - 1, at))
    }))
}

/// Lowers a number while a later one rises or falls by as much, for a fault that needs their sum or their difference.
pub(super) fn transfers<'a>(schema: &'a Schema, input: &'a Input) -> Edits<'a> {
    const MOST_NUMBERS: usize = 12;
    const MOST_EDITS: usize = 1500;
    let numbers =
        move || values(schema, input).filter(|(place, _)| is_number(schema, place.var)).take(MOST_NUMBERS);
    Box::new(
        numbers()
            .enumerate()
            .flat_map(move |(index, (place, value))| {
                let targets = simpler(schema[place.var].alphabet.span(), value);
                targets.flat_map(move |to| {
                    let (lower, step) = (Edit::Set(place.clone(), to), value.saturating_sub(to));
                    let others = numbers().skip(index + 1).flat_map(move |(other, value)| {
                        [value.saturating_add(step), value.saturating_sub(step)]
                            .map(|to| Edit::Set(other.clone(), to))
                    });
                    others.map(move |other| Edit::Both(Box::new((lower.clone(), other))))
                })
            })
            .take(MOST_EDITS),
    )
}
