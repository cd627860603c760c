//! The last inputs of a hunt: keys that collide in the subject's hash tables. Few judges' tests have such keys, so
//! they must hide no other fault.

use super::hunter::Hunter;
use super::plan::{DoubtWeight, Hunt};
use super::report::Report;
use super::search::LaneSearch;
use crate::check::{Check, RunMode, Verdict};
use crate::search::hack::{Aim, HashTable};

impl Hunter<'_> {
    /// Ends at the first fault.
    pub(super) fn try_hash_tables(&self, search: &mut LaneSearch, report: &mut Report) {
        if self.hunt.supply.is_some_and(|supply| supply.stands_alone()) {
            return;
        }
        for &table in &self.hunt.clues.tables {
            if self.end.has_passed() {
                return;
            }
            let Some(Check::Fault(fault)) = self.attack(table, Aim::Hit) else { continue };
            let is_to_blame = fault.failure.verdict == Verdict::Timeout
                && matches!(self.attack(table, Aim::Miss), Some(Check::Pass));
            let is_certain = self.doubt_about(&fault) == DoubtWeight::NONE;
            self.follow_up(fault, RunMode::Confirmed, search, report);
            if is_to_blame && !is_certain {
                self.remark(format!("A full-size input was too slow. {}", table.hint()));
            }
            if let [finding] = &mut report.findings[..]
                && is_to_blame
                && finding.fault.failure.verdict == Verdict::Timeout
            {
                finding.hint = Some(table.hint());
            }
            return;
        }
    }

    fn attack(&self, table: HashTable, aim: Aim) -> Option<Check> {
        let Hunt { puzzle, subject, max_size, seed, .. } = *self.hunt;
        let case = puzzle.case(table.attack(puzzle, max_size, aim, seed)?);
        let tester = self.impatient(self.tester(subject)).not_needing_answers().confirming();
        Some(self.unhurried(|| tester.check(case)))
    }
}
