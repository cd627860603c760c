//! Whether the real judge would count a fault, or a guess of ours could overturn it.

use gridiff_harness::check::{Fault, Signature, Verdict};
use gridiff_harness::input::Column;
use gridiff_harness::search::DoubtWeight;
use gridiff_reader::Evidence;

use super::answer_promise::AnswerPromise;
use super::illegality::IllegalitySigns;
use super::loaded::Problem;
use super::near_miss::NearMiss;
use super::question::{Question, Remedy};
use super::references::Dispute;
use super::sources::Description;
use crate::program::Options;

/// Something that stands between a fault and a verdict.
enum Reservation<'a> {
    /// The input may break this sentence of the statement.
    Unread(&'a str),
    /// The input may be illegal if this sentence of ours is false.
    Assumed(&'a str),
    /// Another reference gives another answer.
    Disputed(Dispute),
    AnotherAnswer,
    /// The checker raised an error on the output, and there is no right one to try it on.
    Unparsed,
    NearMiss(NearMiss),
    /// The reference prints nothing, and no sample shows that this is an answer.
    NoOutput,
    /// A faster machine, or a higher limit than the guessed one, would let the run pass.
    MarginalTime,
}

/// Weighs the faults of one hunt.
pub struct Scrutiny<'a> {
    problem: &'a Problem,
    /// The inputs that are legal whatever we read: the samples, and the user's own.
    vouched: Vec<&'a str>,
    /// Whether the user has set the time limit, and so for this machine.
    has_own_time_limit: bool,
    signs: IllegalitySigns<'a>,
    answer_promise: AnswerPromise<'a>,
}

struct FaultEvidence<'a> {
    fault: &'a Fault,
    columns: &'a [Column<'a>],
    answer_promise: &'a AnswerPromise<'a>,
}

impl Evidence for FaultEvidence<'_> {
    fn columns(&self) -> &[Column<'_>] {
        self.columns
    }

    fn answer(&self) -> Option<&str> {
        self.fault.expected.as_deref()
    }

    fn has_answer(&self) -> bool {
        self.answer_promise.has_answer()
    }

    fn has_one_answer(&self) -> bool {
        self.fault.case.input.as_ref().is_some_and(|input| self.answer_promise.has_one_answer(input))
    }
}

/// It names each sentence that the input may break, so that a "yes" settles them all.
fn question_on_unread(reservations: &[Reservation]) -> String {
    const MOST_QUOTED: usize = 3;
    let mut sentences = Vec::new();
    for reservation in reservations {
        if let Reservation::Unread(sentence) = reservation {
            sentences.push(format!("\"{}\"", sentence.trim_end_matches('.')));
        }
    }
    if sentences.len() > MOST_QUOTED {
        sentences.truncate(MOST_QUOTED - 1);
        sentences.push("its other sentences that were not understood".into());
    }
    format!("Does this input keep the statement's {}?", sentences.join(", and "))
}

impl<'a> Scrutiny<'a> {
    /// For a solution that runs with these options. `own_input` is a test that the user vouches for.
    pub fn new(problem: &'a Problem, options: &Options, own_input: Option<&'a str>) -> Self {
        Self {
            problem,
            vouched: problem.samples.iter().map(|sample| &*sample.text).chain(own_input).collect(),
            has_own_time_limit: options.time_limit.is_some(),
            signs: IllegalitySigns::new(problem),
            answer_promise: AnswerPromise::new(problem),
        }
    }

    /// [`NONE`](DoubtWeight::NONE) if the fault is certain. Of the others, the least is likeliest to be real.
    pub fn weigh(&self, fault: &Fault) -> DoubtWeight {
        /// More than all signs of an illegal input together.
        const RESERVATION: u32 = 1 << 16;
        let columns = self.columns_of(fault);
        let reservations = self.reservations(fault, &columns).len() as u32;
        if reservations == 0 {
            return DoubtWeight::NONE;
        }
        let is_beyond_suspicion = columns.is_empty() || self.is_vouched(fault);
        let signs = if is_beyond_suspicion { 0 } else { self.signs.weigh(fault, &columns) };
        DoubtWeight(RESERVATION * reservations + signs)
    }

    /// What would settle the fault, unless it is certain.
    pub fn question(&self, fault: &Fault) -> Option<Question> {
        let edit = |text: String, advice: &str| Question::new(text, Remedy::Edit(advice.into()));
        let reservations = self.reservations(fault, &self.columns_of(fault));
        Some(match reservations.first()? {
            Reservation::Disputed(dispute) => dispute.question(),
            Reservation::Unparsed => Question::new(
                "The checker fails as it reads this output. Is the output malformed, or the checker wrong?",
                Remedy::Mend(self.problem.sources.checker.clone().unwrap_or_default()),
            ),
            Reservation::Unread(_) => {
                Question::new(question_on_unread(&reservations), Remedy::WriteValidator)
            }
            Reservation::Assumed(sentence) => edit(
                format!("{sentence} Is that right, and this input legal?"),
                "Correct the schema if need be, and remove the sentence from `assumed`.",
            ),
            Reservation::AnotherAnswer if self.problem.tests.is_some() => {
                Question::new("Is this another right answer?", Remedy::AddChecker)
            }
            Reservation::AnotherAnswer => {
                Question::new("Is this another right answer?", Remedy::WriteChecker)
            }
            // A generator has no file to hold a key.
            Reservation::NearMiss(miss) if self.problem.description() == Some(Description::Generator) => {
                let remedy =
                    if *miss == NearMiss::Decimals { Remedy::GiveTolerance } else { Remedy::WriteChecker };
                Question::new(miss.question(), remedy)
            }
            Reservation::NearMiss(miss) => {
                edit(miss.question().into(), &format!("Write {} if need be.", miss.key()))
            }
            Reservation::NoOutput => edit(
                "The reference prints nothing here. Is that the answer?".into(),
                "If so, add a sample with an empty output. Otherwise rule the input out, or mend the reference.",
            ),
            Reservation::MarginalTime if self.problem.options.is_time_guessed => {
                Question::new("No time limit was read. What is the judge's?", Remedy::GiveTimeLimit)
            }
            Reservation::MarginalTime => Question::new(
                "The run is not far beyond the limit. Does the judge allow no more, and is it no faster than this machine?",
                Remedy::GiveTimeLimit,
            ),
        })
    }

    /// None unless a doubt needs them.
    fn columns_of(&self, fault: &Fault) -> Vec<Column<'a>> {
        match &fault.case.input {
            Some(input) if self.problem.first_doubt().is_some() => self.problem.puzzle.schema.columns(input),
            _ => vec![],
        }
    }

    fn is_vouched(&self, fault: &Fault) -> bool {
        let text = &*fault.case.text;
        self.problem.puzzle.validator.is_some()
            || self.vouched.contains(&text)
            || self.problem.generator.as_ref().is_some_and(|generator| generator.vouches_for(text))
    }

    fn reservations(&self, fault: &Fault, columns: &[Column]) -> Vec<Reservation<'a>> {
        let mut reservations = Vec::new();
        if let Some(expected) = &fault.expected
            && let Some(dispute) = self.problem.dispute_on(&fault.case.text, expected)
        {
            reservations.push(Reservation::Disputed(dispute));
        }
        if let Some(reservation) = self.about_outcome(fault) {
            reservations.push(reservation);
        }
        if self.is_vouched(fault) {
            return reservations;
        }
        let guesses = &self.problem.guesses;
        let evidence = FaultEvidence { fault, columns, answer_promise: &self.answer_promise };
        for doubt in &guesses.unread {
            if !doubt.is_kept(&evidence) {
                reservations.push(Reservation::Unread(&doubt.sentence));
            }
        }
        for doubt in &guesses.assumed {
            if !doubt.is_kept(&evidence) {
                reservations.push(Reservation::Assumed(&doubt.sentence));
            }
        }
        let may_be_silent = self.problem.stated.iter().any(|stated| stated.output.trim().is_empty());
        if fault.expected.as_deref() == Some("") && self.problem.has_open_rules() && !may_be_silent {
            reservations.push(Reservation::NoOutput);
        }
        reservations
    }

    /// What would let the judge pass the run, on a legal input.
    fn about_outcome(&self, Fault { expected, failure, .. }: &Fault) -> Option<Reservation<'a>> {
        let problem = self.problem;
        let got = &failure.printed;
        match failure.verdict {
            Verdict::Timeout if failure.is_marginal() && !self.has_own_time_limit => {
                Some(Reservation::MarginalTime)
            }
            Verdict::BadOutput if failure.signature == Signature::Unparsed => Some(Reservation::Unparsed),
            // Without a statement, nothing says that only one answer is right.
            Verdict::Flaky if problem.answers.is_none() && !problem.puzzle.judges_every_output() => {
                Some(Reservation::AnotherAnswer)
            }
            // It has contradicted itself in what all right answers share.
            Verdict::Flaky if problem.puzzle.lacks_answers && expected.is_none() => None,
            Verdict::Flaky if problem.lacks_checker() => Some(Reservation::AnotherAnswer),
            Verdict::WrongAnswer if problem.lacks_checker() => {
                if problem.essentials.agree(expected.as_ref()?, got) {
                    Some(Reservation::AnotherAnswer)
                } else {
                    None
                }
            }
            Verdict::WrongAnswer => self.about_near_miss(expected.as_ref()?, got),
            _ => None,
        }
    }

    fn about_near_miss(&self, expected: &str, got: &str) -> Option<Reservation<'a>> {
        let miss = self.problem.near_miss(expected, got)?;
        // Where the samples show decimals and the reference none, it has printed a real number as a whole one.
        let is_real = miss == NearMiss::WholeNumbers
            && !expected.contains('.')
            && self.problem.stated.iter().any(|stated| stated.output.contains('.'));
        if is_real || self.problem.guesses.may_excuse(miss) {
            Some(Reservation::NearMiss(miss))
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_question_leaves_out_no_sentence_that_the_input_may_break() {
        let question = |sentences: &[&str]| {
            question_on_unread(
                &sentences.iter().map(|sentence| Reservation::Unread(sentence)).collect::<Vec<_>>(),
            )
        };
        assert_eq!(question(&["A.", "B."]), r#"Does this input keep the statement's "A", and "B"?"#);
        assert!(
            question(&["A", "B", "C", "D"])
                .ends_with(r#""B", and its other sentences that were not understood?"#)
        );
    }
}
