//! Greedy descent: take every edit that keeps the fault, until none does.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::edit::{CHEAP_PASSES, COARSE_PASSES, COSTLY_PASSES, LARGE, Pass};
use super::{Shrinker, input_of};
use crate::check::{Deadline, Fault};
use crate::grid::Input;
use crate::puzzle::Case;

impl Shrinker<'_> {
    /// Shrinks the best fault. Returns whether it ended before the deadline.
    pub(super) fn descend(&mut self, deadline: Deadline) -> bool {
        if self.cells() > LARGE {
            self.settle_best(&COARSE_PASSES, deadline);
        }
        loop {
            self.settle_best(&CHEAP_PASSES, deadline);
            let mut fault = self.take_best();
            let has_changed =
                COSTLY_PASSES.into_iter().any(|pass| self.on_each_grid(&mut fault, pass, deadline));
            self.best = fault;
            if !has_changed {
                return !deadline.has_passed();
            }
        }
    }

    /// Takes the best fault for editing in place: a copy of a large one would cost much memory.
    fn take_best(&mut self) -> Fault {
        let nothing = Fault {
            case: Case { text: String::new(), input: None },
            expected: String::new(),
            failure: self.kind.clone(),
        };
        std::mem::replace(&mut self.best, nothing)
    }

    pub(super) fn settle_best(&mut self, passes: &[Pass], deadline: Deadline) {
        let mut fault = self.take_best();
        self.settle(&mut fault, passes, deadline);
        self.best = fault;
    }

    /// Repeats the passes until none helps.
    pub(super) fn settle(&mut self, fault: &mut Fault, passes: &[Pass], deadline: Deadline) {
        let mut has_changed = true;
        while has_changed {
            has_changed = self.drop_grids(fault, deadline);
            for &pass in passes {
                has_changed |= self.on_each_grid(fault, pass, deadline);
            }
        }
    }

    fn drop_grids(&mut self, fault: &mut Fault, deadline: Deadline) -> bool {
        /// Among more grids than this, halving is quicker than trying each alone.
        const MOST_WINDOWS: usize = 16;
        let least = *self.checker.puzzle.shape.grids.start();
        let before = input_of(fault).grids.len();
        loop {
            let grids = &input_of(fault).grids;
            let len = grids.len();
            let windows = (least..len.min(least + 2))
                .flat_map(|count| grids.windows(count).take(MOST_WINDOWS).map(<[_]>::to_vec));
            let widths =
                std::iter::successors(Some(len / 2), |width| Some(width / 2)).take_while(|&width| width > 0);
            let bands = widths
                .flat_map(|width| (0..len).step_by(width).map(move |start| (start, len.min(start + width))));
            let spare = bands.filter(|(start, end)| len - (end - start) >= least);
            let remains = spare.map(|(start, end)| [&grids[..start], &grids[end..]].concat());
            match self.first_failing(windows.chain(remains).map(|grids| (0, Input { grids })), deadline) {
                Some((_, smaller)) => *fault = smaller,
                None => return len < before,
            }
        }
    }

    fn on_each_grid(&mut self, fault: &mut Fault, pass: Pass, deadline: Deadline) -> bool {
        let (puzzle, count) = (self.checker.puzzle, input_of(fault).grids.len());
        // A hint repairs what an edit breaks; without it, the validator alone decides.
        let shapes = puzzle.hint.iter().chain([&puzzle.shape]);
        let mut has_changed = false;
        for (shape, index) in shapes.flat_map(|shape| (0..count).map(move |index| (shape, index))) {
            // After a success the pass goes on from the same place: the edits before it have just failed.
            let mut cursor = 0;
            while !deadline.has_passed() {
                let input = input_of(fault);
                let grid = &input.grids[index];
                let edits = pass(shape, grid).enumerate().skip(cursor).take_while(|_| !deadline.has_passed());
                let edited = edits.filter_map(|(place, edit)| {
                    Some((place, input.with_grid(index, edit.apply(shape, grid)?)))
                });
                let simpler = edited.filter(|(_, edited)| edited.cmp_complexity(input).is_lt());
                match self.first_failing(simpler, deadline) {
                    Some((place, smaller)) => (cursor, has_changed, *fault) = (place, true, smaller),
                    None => break,
                }
            }
        }
        has_changed
    }

    /// The label and the fault of the first labelled input that fails.
    fn first_failing(
        &mut self,
        inputs: impl Iterator<Item = (usize, Input)> + Send,
        deadline: Deadline,
    ) -> Option<(usize, Fault)> {
        let passed = std::mem::take(&mut self.passed);
        let mut tried = Vec::new();
        let new = inputs.filter_map(|(label, input)| {
            let mut hasher = DefaultHasher::new();
            input.hash(&mut hasher);
            let hash = hasher.finish();
            (!passed.contains(&hash)).then(|| {
                tried.push((label, hash));
                input
            })
        });
        let sweep = self.sweep(new, deadline);
        self.passed = passed;
        if !deadline.has_passed() {
            self.passed.extend(tried.iter().take(sweep.position.unwrap_or(usize::MAX)).map(|tried| tried.1));
        }
        Some((tried[sweep.position?].0, sweep.fault?))
    }
}
