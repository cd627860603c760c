//! Cases for a puzzle of which no mistake is known.
//!
//! Bugs hide where something is unusual: a rare kind of answer, a value at its limit, an input that one small edit
//! gives another answer. So each of many candidates is described by such traits, and the next case is always the
//! one whose traits the pack has least of.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use super::selection::{MOST_TESTS, Selection, usable};
use crate::check::cutoff::until;
use crate::check::{Case, RunMode, Unusable};
use crate::input::expr::VarId;
use crate::input::{Input, Schema};
use crate::search::mutate::{drift, variation};

const CANDIDATES: usize = 1200;
const SUPPLIED_CANDIDATES: u64 = 200;
const SIDES: [usize; 8] = [2, 3, 4, 6, 9, 14, 30, 60];

/// What a slow reference gets for one candidate, and for all of them.
const RUN_TIME: Duration = Duration::from_secs(2);
const TOTAL_TIME: Duration = Duration::from_secs(20);

struct Candidate {
    case: Case,
    answer: String,
    /// An edit away, there is an input with another answer.
    is_on_edge: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Trait {
    Answer(AnswerKind),
    AnswerAtSize(AnswerKind, u32),
    AnswerOnEdge(AnswerKind, u32),
    AnswerWithMagnitude(AnswerKind, u32),
    Values(VarId, Values),
}

/// The first words of an answer: a number by its sign and its order of magnitude, any other word by its start.
type AnswerKind = Vec<String>;

/// Something about all values of one variable.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Values {
    HaveLeast,
    HaveMost,
    Repeat,
    AreAllEqual,
    HaveMagnitude(u32),
}

fn answer_kind(answer: &str) -> AnswerKind {
    let kind = |word: &str| match word.parse::<f64>() {
        Ok(number) if number.abs() <= 2.0 => number.round().to_string(),
        Ok(number) => format!("{}e{}", number.signum(), magnitude(number.abs() as u64)),
        Err(_) => word.chars().take(2).collect(),
    };
    answer.split_whitespace().take(2).map(kind).collect()
}

/// Classes that widen as numbers grow: below 2, 4, 16, 256, 2^16, 2^32, and the rest.
fn magnitude(number: u64) -> u32 {
    number.checked_ilog2().and_then(u32::checked_ilog2).map_or(0, |log| log + 1)
}

fn traits(schema: &Schema, Candidate { case, answer, is_on_edge }: &Candidate) -> Vec<Trait> {
    let kind = answer_kind(answer);
    let size = case.input.as_ref().map_or(case.text.len(), Input::elements).max(1).ilog2().min(7);
    let mut traits = vec![Trait::Answer(kind.clone()), Trait::AnswerAtSize(kind.clone(), size)];
    traits.extend(is_on_edge.then(|| Trait::AnswerOnEdge(kind.clone(), size / 2)));
    let Some(input) = &case.input else { return traits };
    let mut largest = 0;
    for var in schema.ids().filter(|&var| schema[var].is_scalar()) {
        let values: Vec<_> = schema.places(input, var).filter_map(|(_, value)| value.as_scalar()).collect();
        let (span, distinct) = (schema[var].alphabet.span(), values.iter().collect::<HashSet<_>>().len());
        let own = values.iter().map(|value| magnitude(value.unsigned_abs())).max().unwrap_or(0);
        let facts = [
            (values.contains(&span.min), Values::HaveLeast),
            (values.contains(&span.max), Values::HaveMost),
            (distinct < values.len(), Values::Repeat),
            (distinct == 1 && values.len() > 1, Values::AreAllEqual),
            (true, Values::HaveMagnitude(own)),
        ];
        traits.extend(facts.into_iter().filter(|fact| fact.0).map(|fact| Trait::Values(var, fact.1)));
        largest = largest.max(own);
    }
    traits.push(Trait::AnswerWithMagnitude(kind, largest));
    traits
}

impl Selection<'_> {
    pub(super) fn fill_by_variety(&mut self) -> Result<(), Unusable> {
        let schema = &self.puzzle.schema;
        let mut candidates: Vec<_> =
            self.candidates()?.into_iter().map(|candidate| (traits(schema, &candidate), candidate)).collect();
        let mut times_chosen = HashMap::<Trait, u32>::new();
        while self.tests.len() < MOST_TESTS {
            let novelty = |traits: &[Trait]| -> u32 {
                traits.iter().map(|each| 10_000 / (1 + times_chosen.get(each).unwrap_or(&0)).pow(2)).sum()
            };
            let Some(best) = (0..candidates.len()).max_by_key(|&index| novelty(&candidates[index].0)) else {
                break;
            };
            let (traits, candidate) = candidates.swap_remove(best);
            traits.into_iter().for_each(|each| *times_chosen.entry(each).or_default() += 1);
            self.add("random", candidate.case)?;
        }
        Ok(())
    }

    fn candidates(&mut self) -> Result<Vec<Candidate>, Unusable> {
        let (puzzle, supply, started) = (self.puzzle, self.supply, Instant::now());
        let samples = self.tests.iter().filter(|test| test.is_sample());
        let samples: Vec<_> = samples.filter_map(|test| test.case.input.clone()).collect();
        let mut seen: HashSet<_> = self.tests.iter().map(|test| test.case.text.clone()).collect();
        let (mut candidates, mut most_elements) = (Vec::<Candidate>::new(), usize::MAX);
        for turn in (0..CANDIDATES).take_while(|_| started.elapsed() < TOTAL_TIME) {
            let (schema, random) = (&puzzle.schema, &mut self.random);
            let parent = (supply.is_none() && turn % 3 == 2 && !candidates.is_empty())
                .then(|| random.below(candidates.len()));
            let case = if let Some(supply) = supply {
                let supplied = supply.case(turn as u64);
                if supplied.is_exhausted() || turn as u64 >= SUPPLIED_CANDIDATES {
                    break;
                }
                supplied.into_case()
            } else {
                let input = match parent.and_then(|parent| candidates[parent].case.input.as_ref()) {
                    Some(parent) => drift(schema, parent, random),
                    None if turn % 6 == 1 && !samples.is_empty() => {
                        variation(schema, &samples[random.below(samples.len())], random)
                    }
                    None => puzzle.generate_up_to(random.pick(&SIDES), random),
                };
                input.filter(|input| input.elements() <= most_elements).map(|input| puzzle.case(input))
            };
            let Some(case) = case.filter(|case| seen.insert(case.text.clone())) else { continue };
            self.ensure_not_interrupted()?;
            let run_started = Instant::now();
            let is_late = || run_started.elapsed() > RUN_TIME;
            let answer = until(is_late, || puzzle.expected(&case.text, RunMode::Quick));
            if is_late() || matches!(&answer, Err(Unusable::Trouble(fault)) if fault.is_overload()) {
                let elements = case.input.as_ref().map_or(0, Input::elements);
                most_elements = (elements / 2).max(schema.least_elements() + 8);
                continue;
            }
            // A quick run may fail where a fresh one does not, and only a fresh one may be blamed.
            let answer = answer.or_else(|unusable| match unusable {
                Unusable::Trouble(_) => self.answer(&case.text),
                excluded => Err(excluded),
            });
            let Some(answer) = usable(answer)? else { continue };
            let changed =
                parent.map(|parent| &mut candidates[parent]).filter(|parent| parent.answer != answer);
            let is_on_edge = changed.map(|parent| parent.is_on_edge = true).is_some();
            candidates.push(Candidate { case, answer, is_on_edge });
        }
        Ok(candidates)
    }
}
