//! The test and the proof.

use std::borrow::Cow;
use std::io::Write;
use std::time::Duration;

use super::cases::{self, StoredCase};
use super::description::{Diff, REFERENCE};
use super::watchdog::Call;
use super::{output, report};
use crate::check::{Case, Check, Deadline, Fault, RunMode, Subject, Tester, Verdict};
use crate::input::{Random, Schema, Sizes};
use crate::search::{Effort, Enumeration, Hunt, Minimal, Shrunk};

/// The runs of the search for smaller inputs, and the time that shrinking may take in all.
const SHRINK_RUNS: u64 = 25_000;
const SHRINK_TIME: Duration = Duration::from_secs(60);

impl Diff<'_> {
    /// Replays the stored cases and checks their snapshots, and then runs seeded inputs through every solver.
    ///
    /// # Panics
    /// On a fault, which is first shrunk and stored; and if the reference fails, or valid inputs are too rare.
    #[track_caller]
    pub fn test(&self) {
        let stored = self.watched(|| self.replay());
        #[cfg(feature = "insta")]
        stored.iter().for_each(|(stored, answer)| assert_snapshot(stored, answer));
        drop(stored);
        self.watched(|| self.run_seeded());
    }

    /// Replays the stored cases, and then runs every input of up to that many cells and elements. Where an
    /// input is only a few numbers, its size is the sum of their absolute values. Returns how many ran.
    ///
    /// # Panics
    /// As [`test`](Self::test) does, and if a range is too wide to go through.
    #[track_caller]
    pub fn prove(&self, size: usize) -> u64 {
        self.watched(|| self.prove_over(&self.puzzle.schema, size))
    }

    /// Like [`prove`](Self::prove), for the inputs that also obey these constraints, such as `0 <= A <= 3`.
    #[track_caller]
    pub fn prove_within(&self, size: usize, constraints: &str) -> u64 {
        self.watched(|| {
            let notation = self.notation.as_ref().ok_or("a built-in puzzle takes no further constraints")?;
            let narrow = format!("{notation}\n{constraints}").parse();
            self.prove_over(&narrow.map_err(|error| format!("with these constraints, {error}"))?, size)
        })
    }

    #[track_caller]
    fn watched<T: Send>(&self, work: impl FnOnce() -> Result<T, String> + Send) -> T {
        match self.watchdog.watch(self.time_limit, |call| self.give_up(call), work) {
            Ok(result) => result,
            Err(told) => panic!("{}: {}", self.puzzle.name, told.trim_end()),
        }
    }

    fn give_up(&self, Call { closure, text, .. }: Call) {
        let is_solver = self.solvers.iter().any(|solver| solver.name == closure) && closure != REFERENCE;
        let advice = match is_solver.then(|| self.puzzle.expected(&text, RunMode::Confirmed)) {
            Some(Ok(answer)) => self.store(Verdict::Timeout, &text, &answer),
            _ => "`.max_size(..)` makes the inputs smaller.".into(),
        };
        let (name, limit, input) = (&self.puzzle.name, self.time_limit, report::quote(&text));
        // The test harness shows what `eprintln!` has printed only when a test returns.
        _ = writeln!(
            std::io::stderr(),
            "\n{name}: {closure} has not returned after {limit:?}, on:\n{input}{advice}"
        );
        std::process::exit(101)
    }

    /// Holds the reference and every solver to the stored cases, and returns these with their answers.
    pub(super) fn replay(&self) -> Result<Vec<(StoredCase, String)>, String> {
        if self.solvers.is_empty() {
            return Err("there is nothing to test; `.solver(name, ..)` adds a solver".into());
        }
        let stored_cases = cases::load(&self.folder, &self.puzzle)?;
        if !stored_cases.is_empty() {
            self.call_on_smallest();
        }
        let mut replayed = Vec::new();
        for stored in stored_cases {
            let (path, text) = (stored.path.display(), &stored.case.text);
            let answer = self.puzzle.expected(text, RunMode::Confirmed).map_err(|unusable| {
                report::unusable(unusable).err().unwrap_or_else(|| format!("{path} breaks the assumption"))
            })?;
            if let Some(old) = stored.answer.as_ref().filter(|old| !self.puzzle.is_same_answer(old, &answer))
            {
                let [old, new] = [old, &answer].map(|answer| report::quote(output::text(answer)));
                return Err(format!(
                    "{path} is stored with the answer\n{old}but the reference now says\n{new}\
                     If the reference was wrong before, delete the `.ans` file."
                ));
            }
            if let Some((solver, fault)) = self.first_fault(&stored.case, &answer)? {
                return Err(format!(
                    "{}The case is {path}.",
                    report::fault(&self.solvers[solver].name, &fault, None)
                ));
            }
            replayed.push((stored, output::text(&answer).into()));
        }
        Ok(replayed)
    }

    /// Gets each solver's answers to the smallest inputs while no larger one can have left anything behind. Such
    /// state makes nearly any input fail, so shrinking ends on one of these.
    pub(super) fn call_on_smallest(&self) {
        const INPUTS: usize = 16;
        const SIZES: usize = 4;
        let schema = &self.puzzle.schema;
        let sizes = schema.enumerable_sizes().take(SIZES);
        for input in sizes.flat_map(|size| schema.inputs_of_size(size)).take(INPUTS) {
            let text = schema.write(&input);
            if self.puzzle.expected(&text, RunMode::Quick).is_ok() {
                for solver in &self.solvers {
                    solver.run(&text);
                }
            }
        }
    }

    fn tester(&self, solver: usize) -> Tester<'_> {
        Tester::new(&self.puzzle, &self.solvers[solver])
    }

    /// The index of the first solver that fails on the case, and how it does.
    fn first_fault(&self, case: &Case, answer: &str) -> Result<Option<(usize, Fault)>, String> {
        for solver in 0..self.solvers.len() {
            match self.tester(solver).check_against(case.clone(), answer.into()) {
                Check::Pass => {}
                Check::Fault(fault) => return Ok(Some((solver, fault))),
                Check::Unusable(unusable) => report::unusable(unusable)?,
            }
        }
        Ok(None)
    }

    /// Runs every solver on the case, and shrinks and stores a fault. `Ok(false)` if it breaks a promise.
    pub(super) fn check_case(&self, case: Case) -> Result<bool, String> {
        let answer = match self.puzzle.expected(&case.text, RunMode::Quick) {
            Ok(answer) => answer,
            Err(unusable) => return report::unusable(unusable).map(|()| false),
        };
        self.check_answered(case, &answer).map(|()| true)
    }

    fn check_answered(&self, case: Case, answer: &str) -> Result<(), String> {
        let Some((solver, fault)) = self.first_fault(&case, answer)? else { return Ok(()) };
        let deadline = Deadline::default().within(Some(SHRINK_TIME));
        let effort = Effort { seed: self.seed, deadline, ..Effort::of_runs(SHRINK_RUNS) };
        let shrunk = self.tester(solver).shrink(case, effort);
        Err(self.tell(solver, &shrunk.unwrap_or(Shrunk { fault, minimal: Minimal::Unfinished })))
    }

    fn run_seeded(&self) -> Result<(), String> {
        self.call_on_smallest();
        let hunt_all = |max_size| (0..self.solvers.len()).try_for_each(|solver| self.hunt(solver, max_size));
        if let Some(max_size) = self.max_size {
            return hunt_all(max_size);
        }
        let (mut climb, mut random) = (self.start_climb(), Random::new(self.seed));
        let mut answered = Vec::new();
        while climb.is_among_usual_sizes() {
            answered.extend(self.climb(&mut climb, &mut random)?);
        }
        hunt_all(climb.usual_size)?;
        loop {
            for (case, answer) in answered {
                self.check_answered(case, &answer)?;
            }
            if climb.next_length().is_none() {
                break;
            }
            answered = self.climb(&mut climb, &mut random)?;
        }
        if climb.reached < climb.top {
            eprintln!(
                "{}: the reference is slow at size {}, so sizes up to {} were not tried.",
                self.puzzle.name, climb.reached, climb.top
            );
        }
        Ok(())
    }

    fn hunt(&self, solver: usize, max_size: usize) -> Result<(), String> {
        let hunt = Hunt::new(&self.puzzle, &self.solvers[solver], self.cases);
        let mut report = Hunt { seed: self.seed, max_size, ..hunt }.run();
        let has_all =
            report.is_exhaustive || !self.puzzle.schema.is_flat() && report.cleared_below > max_size;
        match (report.findings.pop(), &report.blame) {
            (Some(finding), _) => {
                let hint = finding
                    .diagnosis
                    .map(|mistake| format!("\nA known mistake predicts its answers. {}", mistake.sentence));
                Err(self.tell(solver, &Shrunk { fault: finding.fault, minimal: finding.minimal })
                    + &hint.unwrap_or_default())
            }
            (None, Some(blame)) => Err(report::helper_fault(blame)),
            (None, None) if report.covered.is_empty() => {
                Err("no input within `max_size` obeys the schema and the assumption".into())
            }
            (None, None) if report.judged() < self.cases && !has_all => Err(format!(
                "only {} of {} inputs were run, since so few obey the schema and the assumption; \
                 narrow the schema, or ask for fewer with `.cases(..)`",
                report.judged(),
                self.cases
            )),
            (None, None) => Ok(()),
        }
    }

    fn prove_over(&self, schema: &Schema, most: usize) -> Result<u64, String> {
        self.replay()?;
        let ((least, largest), mut count) = (schema.sizes().into_inner(), 0);
        for size in least..=most.min(largest) {
            let mut inputs = Enumeration::new(Cow::Borrowed(schema), size, u64::MAX);
            while let Some(input) = inputs.next().filter(|_| !inputs.has_gaps()) {
                // Through its text, since a narrower schema numbers its symbols in its own way.
                let text = schema.write(&input);
                let input =
                    self.puzzle.read(text.as_bytes(), Sizes::Judge).map_err(|error| error.to_string())?;
                count += u64::from(self.check_case(Case { text, input: Some(input) })?);
            }
            if !inputs.is_exhaustive() {
                return Err(format!(
                    "the inputs of size {size} cannot all be run; `prove_within` narrows their ranges"
                ));
            }
        }
        Some(count)
            .filter(|&count| count > 0)
            .ok_or_else(|| format!("no valid input has a size of up to {most}"))
    }

    fn tell(&self, solver: usize, Shrunk { fault, minimal }: &Shrunk) -> String {
        let solver = &self.solvers[solver];
        if fault.failure.verdict != Verdict::Flaky
            && solver.has_changed(&fault.case.text, &fault.expected, &fault.failure.printed)
        {
            return report::fault(&solver.name, fault, Some(Minimal::Unfinished))
                + "It was right on this input before, so it keeps something from one call to the next. \
                   The input is not stored, since it passes alone.";
        }
        let stored = self.store(fault.failure.verdict, &fault.case.text, &fault.expected);
        report::fault(&solver.name, fault, Some(*minimal)) + &stored
    }

    /// Saves a case, and says how that went.
    fn store(&self, verdict: Verdict, text: &str, answer: &str) -> String {
        match cases::save(&self.folder, verdict, text, output::text(answer)) {
            Ok(path) => format!("It is stored as {}, and runs first from now on.", path.display()),
            Err(error) => format!("It cannot be stored in {}: {error}", self.folder.display()),
        }
    }
}

/// The answers have been checked by now, so no snapshot can bless a wrong one.
#[cfg(feature = "insta")]
fn assert_snapshot(stored: &StoredCase, answer: &str) {
    let path = std::path::absolute(&stored.path)
        .unwrap_or_else(|error| panic!("{}: {error}", stored.path.display()));
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    insta::with_settings!({
        snapshot_path => path.parent().unwrap_or(&path),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        insta::assert_snapshot!(name, cases::snapshot(&stored.case.text, answer));
    });
}
