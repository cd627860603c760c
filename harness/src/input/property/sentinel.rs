//! No record starts with the line that ends its list.

use super::tuples::{Breach, Tuples};

pub(super) fn breach(tuples: &Tuples, sentinel: &[i64]) -> Option<Breach> {
    Breach::at(tuples.iter().position(|tuple| tuple == sentinel), "this line would end the input")
}

pub(super) fn repair(tuples: &Tuples, sentinel: &[i64]) -> Option<Vec<i64>> {
    let other = tuples.candidates().find(|tuple| tuple != sentinel)?;
    Some(tuples.iter().flat_map(|tuple| if tuple == sentinel { &other } else { tuple }).copied().collect())
}
