//! An input with each of its values changed alone, to tell on which of them an answer hangs.

use std::collections::HashSet;

use super::input::Edit;
use crate::input::{Input, Random, Schema};

impl Schema {
    /// For each number or symbol that is no length, the input with another in its place: if possible, one that the
    /// input has nowhere. It is `None` where no other is allowed.
    pub fn each_value_changed<'a>(&'a self, input: &'a Input) -> impl Iterator<Item = Option<Input>> {
        const TRIES: usize = 8;
        let vars = self.ids().filter(|&var| self[var].is_scalar() && !self[var].is_length());
        let places: Vec<_> = vars.flat_map(|var| self.places(input, var)).collect();
        let used: HashSet<_> = places.iter().filter_map(|(_, value)| value.as_scalar()).collect();
        let mut random = Random::new(0);
        places.into_iter().map(move |(place, old)| {
            let span = self[place.var].alphabet.span();
            let others = [(); TRIES].map(|()| random.within(span));
            let new =
                others.into_iter().min_by_key(|&new| (Some(new) == old.as_scalar(), used.contains(&new)))?;
            Edit::Set(place, new).apply(self, input).filter(|changed| changed != input)
        })
    }
}
