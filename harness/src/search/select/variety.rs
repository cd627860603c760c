//! Cases for a puzzle of which no mistake is known.
//!
//! Bugs hide where something is unusual: a rare kind of answer, a value at its limit, an input that one small edit
//! gives another answer. So each of many candidates is described by such features, and the next case is always the
//! one whose features the pack has least of.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use super::features::{CaseFeature, features};
use super::selection::{FULL_PACK, Selection, usable};
use crate::check::cutoff::until;
use crate::check::{Case, RunMode, Unusable};
use crate::input::Input;
use crate::search::mutate::{drift, variation};

const CANDIDATES: usize = 1200;
const SUPPLIED_CANDIDATES: u64 = 200;
const SIDES: [usize; 8] = [2, 3, 4, 6, 9, 14, 30, 60];

/// How candidates are made, round after round. Where there is nothing to start from, one is generated.
const ROTA: [Provenance; 6] = [
    Provenance::Generated,
    Provenance::VariedSample,
    Provenance::EditedCandidate,
    Provenance::Generated,
    Provenance::Generated,
    Provenance::EditedCandidate,
];

/// What a feature is worth before it is divided by how often it has been chosen.
const FULL_WEIGHT: u32 = 10_000;

/// However slow the reference is, a candidate may have this many elements more than the smallest input.
const SPARE_ELEMENTS: usize = 8;

/// What a slow reference gets for one candidate, and for all of them.
const RUN_TIME: Duration = Duration::from_secs(2);
const TOTAL_TIME: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, PartialEq)]
enum Provenance {
    Generated,
    VariedSample,
    EditedCandidate,
}

struct Candidate {
    case: Case,
    answer: String,
    /// An edit away, there is an input with another answer.
    is_on_edge: bool,
}

/// What the reference makes of a candidate.
enum QuickAnswer {
    Given(String),
    /// It breaks a promise, or only a fresh run found it too hard.
    LeftOut,
    TooHard,
}

fn novelty(features: &[CaseFeature], times_chosen: &HashMap<CaseFeature, u32>) -> u32 {
    let mut novelty = 0;
    for feature in features {
        let times = times_chosen.get(feature).unwrap_or(&0);
        novelty += FULL_WEIGHT / (1 + times).pow(2);
    }
    novelty
}

impl Selection<'_> {
    pub(super) fn fill_by_variety(&mut self) -> Result<(), Unusable> {
        let mut pool = Vec::new();
        for Candidate { case, answer, is_on_edge } in self.candidates()? {
            pool.push((features(&self.puzzle.schema, &case, &answer, is_on_edge), case));
        }
        let mut times_chosen = HashMap::new();
        while self.tests.len() < FULL_PACK {
            let best =
                pool.iter().enumerate().max_by_key(|(_, (features, _))| novelty(features, &times_chosen));
            let Some((index, _)) = best else { break };
            let (features, case) = pool.swap_remove(index);
            for feature in features {
                *times_chosen.entry(feature).or_default() += 1;
            }
            self.add("random", case)?;
        }
        Ok(())
    }

    fn candidates(&mut self) -> Result<Vec<Candidate>, Unusable> {
        let Self { puzzle, supply, .. } = *self;
        let started = Instant::now();
        let samples = self.tests.iter().filter(|test| test.is_sample());
        let samples: Vec<_> = samples.filter_map(|test| test.case.input.clone()).collect();
        let mut seen: HashSet<_> = self.tests.iter().map(|test| test.case.text.clone()).collect();
        let mut candidates = Vec::<Candidate>::new();
        let mut most_elements = usize::MAX;
        for turn in (0..CANDIDATES).take_while(|_| started.elapsed() < TOTAL_TIME) {
            let mut parent = None;
            let case = if let Some(supply) = supply {
                let supplied = supply.case(turn as u64);
                if supplied.is_exhausted() || turn as u64 >= SUPPLIED_CANDIDATES {
                    break;
                }
                supplied.into_case()
            } else {
                let provenance = ROTA[turn % ROTA.len()];
                if provenance == Provenance::EditedCandidate && !candidates.is_empty() {
                    parent = Some(self.random.below(candidates.len()));
                }
                let parent = parent.and_then(|parent| candidates[parent].case.input.as_ref());
                let input = self.make_candidate(provenance, parent, &samples);
                input.filter(|input| input.elements() <= most_elements).map(|input| puzzle.case(input))
            };
            let Some(case) = case else { continue };
            let is_new = seen.insert(case.text.clone());
            if !is_new {
                continue;
            }
            match self.ask_quickly(&case.text)? {
                QuickAnswer::Given(answer) => {
                    let mut is_on_edge = false;
                    if let Some(parent) = parent
                        && candidates[parent].answer != answer
                    {
                        candidates[parent].is_on_edge = true;
                        is_on_edge = true;
                    }
                    candidates.push(Candidate { case, answer, is_on_edge });
                }
                QuickAnswer::LeftOut => {}
                QuickAnswer::TooHard => {
                    let elements = case.input.as_ref().map_or(0, Input::elements);
                    most_elements = (elements / 2).max(puzzle.schema.least_elements() + SPARE_ELEMENTS);
                }
            }
        }
        Ok(candidates)
    }

    fn make_candidate(
        &mut self,
        provenance: Provenance,
        parent: Option<&Input>,
        samples: &[Input],
    ) -> Option<Input> {
        let schema = &self.puzzle.schema;
        let random = &mut self.random;
        if let Some(parent) = parent {
            drift(schema, parent, random)
        } else if provenance == Provenance::VariedSample && !samples.is_empty() {
            variation(schema, &samples[random.below(samples.len())], random)
        } else {
            self.puzzle.generate_up_to(random.pick(&SIDES), random)
        }
    }

    fn ask_quickly(&self, text: &str) -> Result<QuickAnswer, Unusable> {
        self.ensure_not_interrupted()?;
        let started = Instant::now();
        let is_late = || started.elapsed() > RUN_TIME;
        let answer = until(is_late, || self.puzzle.expected(text, RunMode::Quick));
        if is_late() {
            return Ok(QuickAnswer::TooHard);
        }
        let answer = match answer {
            Err(Unusable::Trouble(fault)) if fault.is_overload() => return Ok(QuickAnswer::TooHard),
            // A quick run may fail where a fresh one does not, and only a fresh one may be blamed.
            Err(Unusable::Trouble(_)) => self.answer(text),
            answer => answer,
        };
        Ok(usable(answer)?.map_or(QuickAnswer::LeftOut, QuickAnswer::Given))
    }
}
