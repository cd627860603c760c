//! The passes that drop and move whole elements and parts.

use std::ops::Range;

use super::shrinker::Shrinker;
use crate::search::halving_bands;
use crate::values::record::Kind;

/// `Arbitrary` seldom takes more bytes for one element.
const WIDEST_RAW_ELEMENT: usize = 24;

impl Shrinker<'_> {
    /// The choices of those elements of that list, as far as it has them.
    fn elements(&self, list: usize, band: Range<usize>) -> Option<Range<usize>> {
        let list = self.best.lists.get(list)?;
        (band.start < list.len()).then(|| list.choices(band.start..band.end.min(list.len())))
    }

    /// Those of every element of every list.
    fn all_elements(&self) -> Vec<Range<usize>> {
        let lists = self.best.lists.iter();
        lists.flat_map(|list| list.starts.windows(2).map(|ends| ends[0]..ends[1])).collect()
    }

    pub(super) fn drop_elements(&mut self) {
        if self.best.is_raw() {
            return self.drop_bytes();
        }
        let mut list = 0;
        while list < self.best.lists.len() && !self.is_late() {
            for band in halving_bands(self.best.lists[list].len()) {
                while !self.is_late()
                    && let Some(range) = self.elements(list, band.clone())
                    && self.offer(&self.best.spliced(range, &[]))
                {}
            }
            list += 1;
        }
    }

    /// Nothing tells where the elements among raw bytes are, so each short run is tried.
    fn drop_bytes(&mut self) {
        let len = self.best.choices.len();
        let halves = halving_bands(len).filter(|band| band.len() > WIDEST_RAW_ELEMENT);
        let runs =
            (1..=WIDEST_RAW_ELEMENT).rev().flat_map(|width| (0..len).map(move |start| start..start + width));
        for band in halves.chain(runs) {
            while !self.is_late()
                && band.end <= self.best.choices.len()
                && self.offer(&self.best.spliced(band.clone(), &[]))
            {}
        }
    }

    /// Replaces a value by one of its own type within it, as a tree by a branch.
    pub(super) fn hoist_parts(&mut self) {
        let mut outer = 0;
        while let Some(part) = self.best.parts.get(outer).cloned() {
            let within =
                self.best.parts[outer + 1..].iter().take_while(|it| it.choices.start < part.choices.end);
            let alike: Vec<_> =
                within.filter(|it| it.type_name == part.type_name).map(|it| it.choices.clone()).collect();
            let is_hoisted = alike.into_iter().any(|inner| {
                !self.is_late()
                    && self.offer(&self.best.spliced(part.choices.clone(), &self.best.choices[inner]))
            });
            if !is_hoisted {
                outer += 1;
            }
        }
    }

    /// Drops the end of one inner list and the start of the next.
    pub(super) fn join_lists(&mut self) {
        let mut index = 0;
        while index + 1 < self.best.kinds.len() {
            let is_seam =
                self.best.kinds[index..index + 2] == [Kind::More; 2] && self.best.choices[index] == 0;
            if !(is_seam && self.offer(&self.best.spliced(index..index + 2, &[]))) {
                index += 1;
            }
        }
    }

    /// Drops an element and changes what depends on it: a length, the indices behind it, or a term of a sum.
    pub(super) fn drop_and_mend(&mut self) {
        for element in self.all_elements() {
            let mut rest = self.best.clone();
            rest.choices.drain(element.clone());
            rest.kinds.drain(element.clone());
            let lost: Vec<_> = element
                .filter_map(|index| Some((self.best.kinds[index], self.best.number(index)?)))
                .collect();
            let numbers: Vec<_> =
                (0..rest.kinds.len()).filter(|&index| rest.number(index).is_some()).collect();
            let positive: Vec<_> =
                numbers.iter().copied().filter(|&index| rest.number(index) > Some(0)).collect();
            let mut edits = vec![rest.with_added(&positive, -1)];
            edits.extend(positive.iter().map(|&index| rest.with_added(&[index], -1)));
            for &index in &numbers {
                if let Some(&(_, term)) = lost.iter().rfind(|(kind, _)| *kind == rest.kinds[index]) {
                    edits.push(rest.with_added(&[index], term));
                }
            }
            if edits.iter().any(|edit| self.offer(edit)) {
                return;
            }
        }
    }

    /// As an opening and a closing bracket, or a letter that two texts share.
    pub(super) fn drop_pairs(&mut self) {
        const MOST_ELEMENTS: usize = 32;
        let elements = self.all_elements();
        if elements.len() > MOST_ELEMENTS {
            return;
        }
        for one in &elements {
            for other in elements.iter().filter(|other| other.start >= one.end) {
                let mut choices = self.best.spliced(other.clone(), &[]);
                choices.drain(one.clone());
                if self.offer(&choices) {
                    return;
                }
            }
        }
    }

    /// Swaps neighbours of one type, so that the simpler comes first.
    pub(super) fn sort_elements(&mut self) {
        let mut pairs = Vec::new();
        for list in &self.best.lists {
            pairs.extend(list.starts.windows(3).map(|ends| (ends[0]..ends[1], ends[1]..ends[2])));
        }
        for (index, part) in self.best.parts.iter().enumerate() {
            let mut later = self.best.parts[index + 1..].iter();
            if let Some(next) =
                later.find(|it| it.choices.start == part.choices.end && it.type_name == part.type_name)
            {
                pairs.push((part.choices.clone(), next.choices.clone()));
            }
        }
        for (first, second) in pairs {
            let mut choices = self.best.choices.clone();
            choices[first.start..second.end].rotate_left(first.len());
            if self.offer(&choices) {
                return;
            }
        }
    }
}
