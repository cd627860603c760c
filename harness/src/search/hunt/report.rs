//! How a hunt ended, and what weakens that result.

use std::time::Instant;

use super::stage::Stage;
use super::symptom::{Model, Symptom, expected_number, grid_of};
use crate::check::ledger::{Entries, LeftOut};
use crate::check::{Culprit, Fault, HelperFault, Mistake};
use crate::search::shrink::Minimal;

/// Passing fewer different inputs than this says little.
pub(super) const FEW_INPUTS: usize = 100;

/// A confirmed fault.
#[derive(Clone)]
pub struct Finding {
    /// The smallest case found, as a fresh process ran it.
    pub fault: Fault,
    /// How sure it is that none is smaller.
    pub minimal: Minimal,
    /// The known mistake that predicts the program's answers.
    pub diagnosis: Option<&'static Mistake>,
    /// What kind of bug it is, if an experiment on many inputs tells.
    pub hint: Option<String>,
    /// Whether it took the sanitized build to find it.
    pub is_undefined_behaviour: bool,
    /// A known mistake that explains enough of them to tell this fault from others.
    pub(super) likely: Option<Model>,
    /// The fault as the search saw it, whose kind a fresh process may name otherwise.
    pub(super) seen: Symptom,
}

impl Finding {
    /// Whether a fault may be no more than this finding again. A known mistake tells that better than a symptom.
    fn accounts_for(&self, fault: &Fault) -> bool {
        if let Some(model) = self.likely
            && let Some(grid) = grid_of(fault)
        {
            return expected_number(fault) != Some(model.answer(grid));
        }
        let symptom = Symptom::of(fault);
        self.seen.is_one_report_with(&symptom) || Symptom::of(&self.fault).is_one_report_with(&symptom)
    }
}

pub(super) fn is_new(fault: &Fault, findings: &[Finding]) -> bool {
    !findings.iter().any(|known| known.accounts_for(fault))
}

/// How a hunt ended.
#[derive(Default)]
#[non_exhaustive]
pub struct Report {
    /// Distinct faults that are certain, in the order found. Those of the sanitized build come last.
    pub findings: Vec<Finding>,
    /// The least doubtful of the other faults. Beside a finding, it is one on a smaller input.
    pub suspect: Option<Finding>,
    /// Whether a run failed, and the hunt was over before that was confirmed, or no fresh run could be judged.
    pub has_unconfirmed: bool,
    /// Whether every valid input was judged.
    pub is_exhaustive: bool,
    /// Whether so many different inputs were judged that passing them means something.
    pub has_judged_many: bool,
    /// The failure of a program other than the subject that stopped the hunt.
    pub blame: Option<HelperFault>,
    /// How many inputs the subject was judged on, without those that were only about crashes and limits.
    pub judged: u64,
    /// The cases that each stage judged.
    pub covered: Vec<(Stage, u64)>,
    /// Every input of a smaller size than this passed.
    pub cleared_below: usize,
    /// The size of the largest grid that was judged.
    pub largest: (usize, usize),
    /// Whether some cases were too much for the reference.
    pub reference_gave_up: bool,
    /// Why one of the cases broke a promise.
    pub objection: Option<String>,
    pub(super) entries: Entries,
    pub(super) remarks: Vec<String>,
    /// When the hunt must be over, also if it goes on from this report.
    pub(super) end: Option<Instant>,
}

impl Report {
    /// The inputs on which the subject was not judged.
    pub fn left_out(&self) -> LeftOut {
        self.entries.left_out
    }

    /// On how many inputs the reference crashed, and the shortest of them.
    pub fn reference_crashes(&self) -> Option<(u64, &HelperFault)> {
        for known in &self.entries.helper_faults {
            let fault = known.shortest();
            if fault.culprit == Culprit::Reference && !fault.is_overload() {
                return Some((known.count, fault));
            }
        }
        None
    }

    /// Sentences on what weakens the result. They quote inputs and other programs' words as they are.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.remarks.clone();
        for known in &self.entries.helper_faults {
            notes.push(tell_helper_fault(known.shortest(), known.count));
        }
        notes
    }

    /// Says what a search that found nothing has not covered. `stages` has those that judged nothing too.
    pub(super) fn remark_on_coverage(&mut self, stages: &[(Stage, u64)], has_grids: bool) {
        let judged = self.judged;
        let left_out = self.left_out();
        let ruled_out = left_out.by_validator + left_out.by_reference;
        if ruled_out > judged {
            self.remarks.push(format!(
                "Most inputs were ruled out, {ruled_out} against {judged} judged; the last because {}.",
                self.entries.objection.as_deref().unwrap_or_default().trim_end_matches('.')
            ));
        }
        let idle: Vec<_> = stages
            .iter()
            .filter(|(_, judged)| *judged == 0)
            .map(|(stage, _)| stage.name_for(has_grids))
            .collect();
        if !idle.is_empty() && !self.is_exhaustive {
            self.remarks.push(format!("These stages judged no input: {}.", idle.join("; ")));
        }
    }
}

fn inputs_were(count: u64) -> String {
    format!("{count} {}", if count == 1 { "input was" } else { "inputs were" })
}

fn tell_helper_fault(fault: &HelperFault, count: u64) -> String {
    const MOST_QUOTED_BYTES: usize = 400;
    let cause = if fault.culprit == Culprit::Runner {
        "a program could not be run".into()
    } else if fault.is_overload() {
        format!("the {} did not finish", fault.culprit.name())
    } else {
        format!("the {} failed", fault.culprit.name())
    };
    let shortest = match fault.text.len() {
        ..=MOST_QUOTED_BYTES => format!("is:\n{}", fault.text.trim_end()),
        bytes => format!("has {bytes} bytes."),
    };
    let which = if count == 1 { "It" } else { "The shortest" };
    format!("{} left out because {cause} ({}). {which} {shortest}", inputs_were(count), fault.failure.detail)
}
