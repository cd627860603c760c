//! The parts of an input that a program may hash: strings, arrays and rows.

use std::collections::HashMap;

use super::polynomial::TextHash;
use crate::input::expr::VarId;
use crate::input::value::Value;
use crate::input::{Alphabet, Input, Schema, Span};

/// With more different values, collisions get hardly shorter.
const MOST_REACH: i64 = 99;

/// A variable whose values form strings, arrays or rows that can be any text.
#[derive(Clone, Copy)]
pub(super) struct Carrier {
    pub(super) var: VarId,
    /// The size that is the length of such a text, unless that is fixed.
    pub(super) size: Option<VarId>,
    /// The values to use. Their codes lie as far apart as they do.
    pub(super) values: Span,
}

pub(super) fn carriers(schema: &Schema) -> Vec<Carrier> {
    let mut carriers = Vec::new();
    for var in schema.ids() {
        let variable = &schema[var];
        let is_in_array = variable.as_grid().is_some() || schema.is_element(var);
        let is_free = variable.limits.is_empty() && variable.role.is_none() && variable.decimals.is_none();
        let values = consecutive_values(&variable.alphabet);
        if is_in_array && is_free && values.len() > 1 {
            let size = schema[schema.holder(var)].lengths().last().and_then(|len| len.as_variable());
            carriers.push(Carrier { var, size, values });
        }
    }
    carriers
}

/// Any two symbols will do, since a hash is linear.
fn consecutive_values(alphabet: &Alphabet) -> Span {
    match alphabet {
        Alphabet::Numbers(span) => {
            let min = span.clamp(span.max.saturating_sub(MOST_REACH).min(1));
            Span { min, max: span.clamp(min.saturating_add(MOST_REACH)) }
        }
        Alphabet::Tiles(tiles) => {
            let codes: Vec<_> =
                tiles.iter().map(|tile| tile.symbol.chars().next().map_or(0, u32::from)).collect();
            let steps = codes.windows(2).take_while(|pair| pair[0] + 1 == pair[1]).count();
            Span { min: 0, max: alphabet.span().clamp(steps.max(1) as i64) }
        }
    }
}

/// Whether the input has two different stretches with one hash. Either may be read backward.
pub(crate) fn has_collision(schema: &Schema, input: &Input, hash: &TextHash) -> bool {
    /// In a longer input, only whole texts and their halves are compared.
    const MOST_SEARCHED: usize = 200;
    let mut texts = texts_of(schema, input);
    let reversed: Vec<Vec<_>> = texts.iter().map(|text| text.iter().rev().copied().collect()).collect();
    texts.extend(reversed);
    let is_short = input.elements() <= MOST_SEARCHED;
    let mut seen = HashMap::new();
    for text in &texts {
        let mut stretches = vec![&text[..]];
        if is_short {
            stretches.extend((1..text.len()).flat_map(|len| text.windows(len)));
        } else {
            stretches.extend(text.chunks(text.len().div_ceil(2).max(1)));
        }
        // Zeros in front never change a hash.
        stretches.retain(|stretch| stretch.first() != Some(&0) || stretch.len() == text.len());
        for stretch in stretches {
            if *seen.entry(hash.of(stretch.iter().copied())).or_insert(stretch) != stretch {
                return true;
            }
        }
    }
    false
}

/// Symbols count from 1, as in most hashes.
fn texts_of(schema: &Schema, input: &Input) -> Vec<Vec<i64>> {
    let mut texts = Vec::new();
    for Carrier { var, .. } in carriers(schema) {
        let code = |value: i64| value + i64::from(schema[var].has_symbols());
        for (_, array) in schema.places(input, schema.holder(var)) {
            if let Value::Grid(grid) = array {
                for row in grid.cells.chunks(grid.cols.max(1)) {
                    texts.push(row.iter().copied().map(code).collect());
                }
            } else {
                let values = array.records().filter_map(|record| record[schema[var].slot].as_scalar());
                texts.push(values.map(code).collect());
            }
        }
    }
    texts
}
