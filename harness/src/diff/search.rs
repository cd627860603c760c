//! The search of a test or a proof, in whichever process runs the closures.

use std::borrow::Cow;
use std::time::{Duration, Instant};

use super::climb::{Climb, MOST_TIME, USUAL_TIME};
use super::comparison::{Checking, Comparison, Found, HuntPlan, Hunted};
use crate::check::Deadline;
use crate::history::{Actor, History, HistoryFault, Judgement, Watch};
use crate::input::Random;
use crate::search::{Effort, Enumeration};
use crate::worker::wire::wired;

/// The runs of the search for smaller inputs, and the time that shrinking may take in all.
const SHRINK_RUNS: u64 = 25_000;
const SHRINK_TIME: Duration = Duration::from_secs(60);

/// Most bugs show on lists of up to this length, and those cost little.
const SHORT: usize = 32;

/// The search gives up after this many excluded inputs for each that is wanted.
const MOST_EXCLUDED: u64 = 100;

#[derive(Clone)]
pub struct Job {
    pub(super) seed: u64,
    pub(super) cases: u64,
    pub(super) max_size: Option<usize>,
    /// A size and further constraints, if every input up to that size is to run.
    pub(super) proof: Option<(usize, Option<String>)>,
}

pub enum Searched {
    /// With the number of inputs, and what weakens the result.
    Passed(u64, Option<String>),
    /// With the inputs that came before.
    Found(Found, History),
}

wired! { struct Job { seed, cases, max_size, proof } }
wired! { struct Found { fault, actor, remark } }
wired! { enum Searched { Passed(count, note), Found(found, journal) } }

enum Stop {
    Found(Box<Found>, History),
    Trouble(String),
}

struct Searcher<'a> {
    comparison: &'a dyn Comparison,
    job: &'a Job,
    checking: Checking<'a>,
    random: Random,
    judged: u64,
    excluded: u64,
    /// The last random input, of which the next may be a mutant.
    last: Vec<u8>,
}

/// `Err` says why it could not be done.
pub(super) fn search(comparison: &dyn Comparison, job: &Job, watch: &Watch) -> Result<Searched, String> {
    let mut searcher = Searcher {
        comparison,
        job,
        checking: Checking::under(watch),
        random: Random::new(job.seed),
        judged: 0,
        excluded: 0,
        last: Vec::new(),
    };
    let ended = match &job.proof {
        Some((size, constraints)) => searcher.prove(*size, constraints.as_deref()).map(|()| None),
        None => searcher.test(),
    };
    match ended {
        Ok(note) => Ok(Searched::Passed(searcher.judged, note)),
        Err(Stop::Found(found, journal)) => Ok(Searched::Found(*found, journal)),
        Err(Stop::Trouble(cause)) => Err(cause),
    }
}

impl Searcher<'_> {
    /// Returns whether the input was valid.
    fn check(&mut self, bytes: &[u8]) -> Result<bool, Stop> {
        let (actor, failure) = match self.comparison.check(bytes, &self.checking) {
            Judgement::Passed => {
                self.judged += 1;
                return Ok(true);
            }
            Judgement::Excluded(_) => {
                self.excluded += 1;
                return Ok(false);
            }
            Judgement::Misused(cause) => return Err(Stop::Trouble(cause)),
            Judgement::Failed(actor, failure) => (actor, failure),
        };
        let journal = self.checking.watch.journal();
        let effort = Effort {
            seed: self.job.seed,
            deadline: Deadline::after(SHRINK_TIME),
            ..Effort::of_runs(SHRINK_RUNS)
        };
        let checking = Checking::under(self.checking.watch);
        let comparison = self.comparison;
        let check = |bytes: &[u8]| comparison.check(bytes, &checking).into_failure();
        let (bytes, failure, minimal) = comparison.inputs().shrink(bytes, failure, &check, effort);
        let remark = match actor {
            Actor::Solver(solver) => comparison.remark(&bytes, solver, checking.watch),
            Actor::Oracle => String::new(),
        };
        let fault = HistoryFault { history: History::of_one(bytes), failure, minimal };
        Err(Stop::Found(Box::new(Found { fault, actor, remark }), journal))
    }

    /// Small inputs first, and ever larger ones among them. Returns what weakens the result.
    fn test(&mut self) -> Result<Option<String>, Stop> {
        const BETWEEN_STEPS: u64 = 48;
        let inputs = self.comparison.inputs();
        for bytes in inputs.firsts() {
            self.check(&bytes)?;
        }
        self.checking.max_size = self.job.max_size.unwrap_or(usize::MAX);
        let mut climb = Climb::up_to(inputs.top(), self.job.max_size);
        while climb.is_among_usual_sizes() {
            self.climb(&mut climb)?;
            let between = if climb.usual_size < SHORT { 0 } else { BETWEEN_STEPS };
            for _ in 0..between.min(self.job.cases.saturating_sub(self.judged)) {
                self.check_random(climb.usual_size)?;
            }
        }
        self.run_bulk(climb.usual_size)?;
        while climb.next_length().is_some() {
            self.climb(&mut climb)?;
        }
        let Climb { reached, top, .. } = climb;
        let is_cut_short = reached < top && inputs.top().is_some();
        Ok(is_cut_short.then(|| {
            format!("the reference is slow at size {reached}, so sizes up to {top} were not tried.")
        }))
    }

    fn run_bulk(&mut self, usual_size: usize) -> Result<(), Stop> {
        let Job { seed, cases, max_size, .. } = *self.job;
        let watch = self.checking.watch;
        match self.comparison.hunt(&HuntPlan { seed, cases, max_size: max_size.unwrap_or(usual_size), watch })
        {
            Some(Hunted::Passed) => return Ok(()),
            Some(Hunted::Found(found)) => return Err(Stop::Found(found, watch.journal())),
            Some(Hunted::Trouble(cause)) => return Err(Stop::Trouble(cause)),
            Some(Hunted::Starved(judged)) => self.judged = judged,
            None => {
                while self.judged < cases && self.excluded / MOST_EXCLUDED < cases {
                    self.check_random(usual_size)?;
                }
            }
        }
        match self.judged {
            judged if judged >= cases => Ok(()),
            0 => Err(Stop::Trouble("no input within `max_size` obeys the schema and the assumption".into())),
            judged => Err(Stop::Trouble(format!(
                "only {judged} of {cases} inputs were run, since so few obey the schema and the assumption; \
                 narrow the schema or the generator, or ask for fewer with `.cases(..)`"
            ))),
        }
    }

    fn check_random(&mut self, usual_size: usize) -> Result<(), Stop> {
        const LONG_PERCENT: usize = 12;
        const MUTANT_PERCENT: usize = 25;
        let inputs = self.comparison.inputs();
        let random = &mut self.random;
        let bytes = if random.percent(MUTANT_PERCENT) {
            inputs.mutate(&self.last, usual_size, &|_, _| {}, random)
        } else {
            let length = match random.percent(LONG_PERCENT) {
                true => random.of_any_magnitude(usual_size),
                false => random.between(1, usual_size.min(SHORT)),
            };
            inputs.of_length(length, random).map(|sample| sample.bytes)
        };
        let Some(bytes) = bytes else {
            self.excluded += 1;
            return Ok(());
        };
        self.check(&bytes)?;
        self.last = bytes;
        Ok(())
    }

    /// Takes one step.
    fn climb(&mut self, climb: &mut Climb) -> Result<(), Stop> {
        /// A step has inputs of about this many values in all.
        const VALUES: usize = 200_000;
        const FEWEST_INPUTS: usize = 3;
        const MOST_INPUTS: usize = 8;
        let Some(length) = climb.next_length() else { return Ok(()) };
        let mut size = length;
        let mut slowest = Duration::ZERO;
        let count =
            if length < SHORT { FEWEST_INPUTS } else { (VALUES / length).clamp(FEWEST_INPUTS, MOST_INPUTS) };
        for _ in 0..count {
            let Some(sample) = self.comparison.inputs().of_length(length, &mut self.random) else { continue };
            let Some(mut time) = self.timed_check(&sample.bytes)? else { continue };
            // The machine may have been busy, so the first slow answer is timed again.
            if time > USUAL_TIME && slowest <= USUAL_TIME {
                time = time.min(self.timed_check(&sample.bytes)?.unwrap_or(time));
            }
            size = size.max(sample.size);
            slowest = slowest.max(time);
            if slowest > MOST_TIME {
                break;
            }
        }
        climb.leave(length, size, slowest);
        Ok(())
    }

    /// `None` if the input is not valid. Under `max_size` no time counts, so that every machine runs the same inputs.
    fn timed_check(&mut self, bytes: &[u8]) -> Result<Option<Duration>, Stop> {
        let started = Instant::now();
        if !self.check(bytes)? {
            return Ok(None);
        }
        Ok(Some(match self.job.max_size {
            Some(_) => Duration::ZERO,
            None if self.comparison.has_reference() => self.checking.watch.oracle_time(),
            None => started.elapsed(),
        }))
    }

    fn prove(&mut self, most: usize, constraints: Option<&str>) -> Result<(), Stop> {
        let inputs = self.comparison.inputs();
        let schema = inputs.schema_within(constraints).map_err(Stop::Trouble)?;
        let (least, largest) = schema.sizes().into_inner();
        for size in least..=most.min(largest) {
            let mut all = Enumeration::new(Cow::Borrowed(&schema), size, u64::MAX);
            while let Some(input) = all.next()
                && !all.has_gaps()
            {
                // Through its text, since a narrower schema numbers its symbols in its own way.
                self.check(&inputs.of_file(schema.write(&input).as_bytes()).map_err(Stop::Trouble)?)?;
            }
            if !all.is_exhaustive() {
                let cause = format!(
                    "the inputs of size {size} cannot all be run; `prove_within` narrows their ranges"
                );
                return Err(Stop::Trouble(cause));
            }
        }
        if self.judged == 0 {
            return Err(Stop::Trouble(format!("no valid input has a size of up to {most}")));
        }
        Ok(())
    }
}
