//! A hunt's claims, held against brute force on small random puzzles with subjects that misbehave in every way.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use gridiff_harness::check::{Case, Culprit, Failure, Outcome, Puzzle, Subject, Verdict, is_cut_off};
use gridiff_harness::input::{Random, Sizes};
use gridiff_harness::search::{Hunt, Minimal, Supplied, Supply};

const TILES: [char; 2] = ['.', '#'];
const CASES: u64 = 300;

fn puzzle(rows: usize, cols: usize, reference: impl Subject + 'static) -> Puzzle<'static> {
    let schema = format!("H W\nS[H][W] in \".#\"\n1 <= H <= {rows}\n1 <= W <= {cols}");
    Puzzle::new("zero", schema.parse().unwrap(), Box::new(reference))
}

/// Every input as judge text, made without the harness.
fn all_texts(most_rows: usize, most_cols: usize) -> Vec<String> {
    let mut texts = Vec::new();
    for rows in 1..=most_rows {
        for cols in 1..=most_cols {
            for walls in 0..1 << (rows * cols) {
                texts.push(grid_text(rows, cols, walls));
            }
        }
    }
    texts
}

/// `walls` has a bit for each cell.
fn grid_text(rows: usize, cols: usize, walls: usize) -> String {
    let mut text = format!("{rows} {cols}\n");
    for row in 0..rows {
        for col in 0..cols {
            text.push(TILES[walls >> (row * cols + col) & 1]);
        }
        text.push('\n');
    }
    text
}

fn cells(text: &str) -> usize {
    text.matches(TILES).count()
}

/// Picks inputs by a hash: that percentage of those with at least so many cells.
#[derive(Clone, Copy, Debug, Hash)]
struct Picked {
    salt: usize,
    least_cells: usize,
    percent: u64,
}

impl Picked {
    fn random(random: &mut Random, percents: &[u64]) -> Self {
        let percent = percents[random.below(percents.len())];
        Self { salt: random.below(1 << 30), least_cells: 1 + random.below(6), percent }
    }

    fn has(self, text: &str) -> bool {
        let mut hasher = DefaultHasher::new();
        (self, text).hash(&mut hasher);
        cells(text) >= self.least_cells && hasher.finish() % 100 < self.percent
    }
}

fn right() -> Outcome {
    Outcome::answer(0)
}

fn wrong() -> Outcome {
    Outcome::answer(1)
}

fn failed(verdict: Verdict) -> Outcome {
    Outcome::Failed(Failure::new(verdict, ""))
}

/// Always answers 0, if it ends.
struct Reference {
    hangs: Picked,
}

impl Subject for Reference {
    fn run(&self, text: &str) -> Outcome {
        if self.hangs.has(text) { failed(Verdict::Timeout) } else { right() }
    }
}

#[derive(Debug)]
struct Faulty {
    wrong: Picked,
    crashing: Picked,
    looping: Picked,
    /// A quick run gives up on these.
    slow: Picked,
    /// A quick run crashes on these, until shortcuts are given up.
    spoilt: Picked,
    /// Wrong on every third run.
    flaky: Picked,
    has_shortcuts: AtomicBool,
    runs: Mutex<HashMap<String, usize>>,
}

impl Faulty {
    fn random(random: &mut Random) -> Self {
        Self {
            wrong: Picked::random(random, &[0, 5, 30, 100]),
            crashing: Picked::random(random, &[0, 0, 10, 100]),
            looping: Picked::random(random, &[0, 0, 0, 10]),
            slow: Picked::random(random, &[0, 0, 20, 100]),
            spoilt: Picked::random(random, &[0, 0, 0, 20]),
            flaky: Picked::random(random, &[0, 0, 0, 10]),
            has_shortcuts: AtomicBool::new(true),
            runs: Mutex::default(),
        }
    }

    /// How it is known to fail on the input, after the runs so far.
    fn known_verdict(&self, text: &str) -> Option<Verdict> {
        match self.steady_verdict(text) {
            None if self.has_flaked(text) => Some(Verdict::WrongAnswer),
            steady => steady,
        }
    }

    fn steady_verdict(&self, text: &str) -> Option<Verdict> {
        let faults = [
            (self.looping, Verdict::Timeout),
            (self.crashing, Verdict::Crash),
            (self.wrong, Verdict::WrongAnswer),
        ];
        faults.into_iter().find(|(inputs, _)| inputs.has(text)).map(|(_, verdict)| verdict)
    }

    fn has_flaked(&self, text: &str) -> bool {
        self.flaky.has(text) && self.runs.lock().unwrap().contains_key(text)
    }
}

impl Subject for Faulty {
    fn run(&self, text: &str) -> Outcome {
        if self.slow.has(text) {
            failed(Verdict::Timeout)
        } else if self.spoilt.has(text) && self.has_shortcuts.load(Ordering::Relaxed) {
            failed(Verdict::Crash)
        } else {
            self.confirm(text)
        }
    }

    fn confirm(&self, text: &str) -> Outcome {
        let run = *self.runs.lock().unwrap().entry(text.into()).and_modify(|runs| *runs += 1).or_default();
        match self.steady_verdict(text) {
            Some(Verdict::WrongAnswer) => wrong(),
            Some(verdict) => failed(verdict),
            None if self.flaky.has(text) && run.is_multiple_of(3) => wrong(),
            None => right(),
        }
    }

    fn give_up_shortcuts(&self) -> bool {
        self.has_shortcuts.swap(false, Ordering::Relaxed)
    }
}

#[test]
fn a_proof_holds_against_brute_force() {
    let mut findings = 0;
    let mut proofs = 0;
    for seed in 0..1500 {
        let random = &mut Random::new(seed);
        let rows = 1 + random.below(3);
        let cols = 2 + random.below(2);
        let hangs = Picked::random(random, &[0, 0, 0, 10]);
        let subject = Faulty::random(random);
        let puzzle = puzzle(rows, cols, Reference { hangs });
        let texts = all_texts(rows, cols);
        // Half of the hunts start from the largest failing input, and must then keep to its verdict.
        let fails = |text: &&String| subject.steady_verdict(text).is_some() && !hangs.has(text);
        let from = if seed % 2 == 0 { texts.iter().rfind(fails) } else { None };
        let hunt = Hunt::new(&puzzle, &subject, CASES);
        let report = match from {
            Some(text) => {
                let input = puzzle.read(text.as_bytes(), Sizes::Judge).unwrap();
                hunt.shrink_from(puzzle.case(input)).unwrap()
            }
            None => hunt.run(),
        };
        assert!(from.is_none() || report.findings.len() == 1, "seed {seed}: the user's fault is lost");
        let Some(finding) = report.findings.first() else { continue };
        let input = &finding.fault.case.text;
        let verdict = finding.fault.failure.verdict;
        let is_true = match verdict {
            Verdict::Flaky => subject.flaky.has(input),
            _ => subject.steady_verdict(input) == Some(verdict),
        };
        assert!(is_true, "seed {seed}: {verdict:?} on {input} by {subject:?}");
        findings += 1;
        if finding.minimal == Minimal::Proved {
            proofs += 1;
            let refutes = |text: &&String| {
                let seen = subject.known_verdict(text);
                hangs.has(text) || seen.is_some_and(|seen| from.is_none() || seen == verdict)
            };
            let smaller = texts.iter().filter(|text| cells(text) < cells(input)).find(refutes);
            assert_eq!(smaller, None, "seed {seed}: {verdict:?} on {input} by {subject:?}");
        }
    }
    assert!(findings > 900 && proofs > findings / 2, "{proofs} proofs among {findings} findings");
}

/// A run that waits to be cut off.
fn stall() -> Outcome {
    let started = Instant::now();
    while !is_cut_off() {
        assert!(started.elapsed() < Duration::from_secs(60), "nobody cuts this run off");
        std::thread::sleep(Duration::from_millis(1));
    }
    Outcome::Aborted("cut off".into())
}

/// A function as a subject. A failed assertion in it fails the test.
struct Scripted(fn(&str) -> Outcome);

impl Subject for Scripted {
    fn run(&self, text: &str) -> Outcome {
        self.0(text)
    }
}

fn timed<'a>(puzzle: &'a Puzzle, subject: &'a dyn Subject, millis: u64) -> Hunt<'a> {
    let mut hunt = Hunt::new(puzzle, subject, 0);
    hunt.time = Some(Duration::from_millis(millis));
    hunt.cases = None;
    hunt
}

#[test]
fn an_input_on_which_the_reference_hangs_rules_out_no_other() {
    let puzzle = puzzle(50, 50, Scripted(|text| if text == "1 1\n.\n" { stall() } else { right() }));
    let subject = Scripted(|text| if cells(text) < 6 { right() } else { wrong() });
    let report = timed(&puzzle, &subject, 10_000).run();
    let finding = &report.findings[0];
    assert_eq!((cells(&finding.fault.case.text), finding.minimal), (6, Minimal::Local));
    assert!(
        report
            .notes()
            .iter()
            .any(|note| note.contains("the reference did not finish") && note.ends_with("1 1\n."))
    );
}

#[test]
fn a_reference_that_never_answers_is_cut_off_and_counted() {
    let report = timed(&puzzle(50, 50, Scripted(|_| stall())), &Scripted(|_| right()), 1000).run();
    assert!(report.findings.is_empty() && report.left_out().unanswered > 0 && report.reference_gave_up);
    assert!(report.judged == 0 && !report.has_judged_many && !report.is_exhaustive);
}

/// A quick run never ends; a confirming one meets its limit.
struct Endless;

impl Subject for Endless {
    fn run(&self, _: &str) -> Outcome {
        stall()
    }

    fn confirm(&self, _: &str) -> Outcome {
        failed(Verdict::Timeout)
    }
}

#[test]
fn a_run_that_outlasts_the_search_is_confirmed_and_not_dropped() {
    let report = timed(&puzzle(5, 5, Scripted(|_| right())), &Endless, 500).run();
    assert_eq!(report.findings[0].fault.failure.verdict, Verdict::Timeout);
}

#[test]
fn a_bug_that_needs_one_long_side_is_cut_to_a_strip_before_any_other_large_run() {
    struct Counting(AtomicU64);
    impl Subject for Counting {
        fn run(&self, text: &str) -> Outcome {
            if text.len() > 20_000 {
                self.0.fetch_add(1, Ordering::Relaxed);
            }
            if text.lines().next().unwrap().ends_with(" 300") { wrong() } else { right() }
        }
    }
    let puzzle = puzzle(300, 300, Scripted(|_| right()));
    let subject = Counting(AtomicU64::new(0));
    let input = puzzle.generate(puzzle.styles()[2], (300, 300), &mut Random::new(1)).unwrap();
    let report = Hunt::new(&puzzle, &subject, CASES).shrink_from(puzzle.case(input)).unwrap();
    assert!(report.findings[0].fault.case.text.starts_with("1 300\n"));
    // One run finds the fault, and two tell that it is steady.
    assert_eq!(subject.0.into_inner(), 3);
}

#[test]
fn an_input_that_the_reference_needs_longer_for_is_tried_again() {
    /// Is cut off the first time that it meets the grid.
    struct Slow(AtomicBool);
    impl Subject for Slow {
        fn run(&self, text: &str) -> Outcome {
            let is_first = text == HARD && !self.0.swap(true, Ordering::Relaxed);
            if is_first { stall() } else { right() }
        }
    }
    const HARD: &str = "3 3\n#.#\n.#.\n#.#\n";
    let puzzle = puzzle(3, 3, Slow(AtomicBool::new(false)));
    // With a supply and no guard, nothing but this one input is searched.
    struct One(Case);
    impl Supply for One {
        fn case(&self, index: u64) -> Supplied {
            if index == 0 { Supplied::Case(self.0.clone()) } else { Supplied::Exhausted }
        }

        fn stands_alone(&self) -> bool {
            true
        }
    }
    let supply = One(Case { text: HARD.into(), input: None });
    let subject = Scripted(|text| if text == HARD { wrong() } else { right() });
    let mut hunt = timed(&puzzle, &subject, 5000);
    hunt.supply = Some(&supply);
    let report = hunt.run();
    assert_eq!((report.findings.len(), report.left_out().unanswered), (1, 0));
}

/// Its quick runs and its fresh ones go their own ways.
struct TwoFaced {
    quick: fn(&str) -> Outcome,
    fresh: fn(&str) -> Outcome,
}

impl Subject for TwoFaced {
    fn run(&self, text: &str) -> Outcome {
        (self.quick)(text)
    }

    fn confirm(&self, text: &str) -> Outcome {
        (self.fresh)(text)
    }
}

fn cannot_start(_: &str) -> Outcome {
    Outcome::Aborted("too many processes".into())
}

fn assert_is_left_open(hunt: Hunt) {
    let report = hunt.run();
    assert!(report.findings.is_empty() && report.has_unconfirmed);
    let notes = report.notes();
    assert_eq!(notes.iter().filter(|note| note.starts_with("A run ended as")).count(), 1, "{notes:?}");
}

#[test]
fn a_fault_is_not_gone_because_the_subject_cannot_be_run_afresh() {
    let puzzle = puzzle(3, 3, Scripted(|_| right()));
    let wrong = TwoFaced { quick: |_| wrong(), fresh: cannot_start };
    assert_is_left_open(Hunt::new(&puzzle, &wrong, CASES));
    let slow = TwoFaced { quick: |_| failed(Verdict::Timeout), fresh: cannot_start };
    assert_is_left_open(Hunt::new(&puzzle, &slow, 5));
}

#[test]
fn a_fault_is_not_gone_because_the_reference_fails_afresh() {
    let crashes: fn(&str) -> Outcome = |_| failed(Verdict::Crash);
    for fresh in [crashes, |_| failed(Verdict::Timeout), cannot_start] {
        let puzzle = puzzle(3, 3, TwoFaced { quick: |_| right(), fresh });
        assert_is_left_open(Hunt::new(&puzzle, &Scripted(|_| wrong()), CASES));
    }
}

#[test]
fn a_run_that_outlasts_the_search_and_cannot_be_repeated_is_left_open() {
    let subject = TwoFaced { quick: |_| stall(), fresh: cannot_start };
    assert_is_left_open(timed(&puzzle(5, 5, Scripted(|_| right())), &subject, 500));
}

#[test]
fn a_fault_is_gone_if_a_fresh_reference_rules_its_input_out() {
    let mut puzzle = puzzle(3, 3, TwoFaced { quick: |_| right(), fresh: |_| Outcome::answer(-1) });
    puzzle.never_prints = vec!["-1".into()];
    let report = Hunt::new(&puzzle, &Scripted(|_| wrong()), CASES).run();
    assert!(report.findings.is_empty() && !report.has_unconfirmed);
}

/// Only its first fresh run answers as the quick ones do.
struct Tiring {
    has_run_afresh: AtomicBool,
    later: Outcome,
}

impl Subject for Tiring {
    fn run(&self, _: &str) -> Outcome {
        right()
    }

    fn confirm(&self, _: &str) -> Outcome {
        let is_first = !self.has_run_afresh.swap(true, Ordering::Relaxed);
        if is_first { right() } else { self.later.clone() }
    }
}

#[test]
fn a_reference_that_fails_when_asked_again_is_blamed_unless_it_was_only_slow() {
    for (later, blamed) in [
        (failed(Verdict::Crash), Some((Culprit::Reference, Verdict::Crash))),
        (Outcome::answer(-1), Some((Culprit::Reference, Verdict::Flaky))),
        (Outcome::answer(2), Some((Culprit::Reference, Verdict::Flaky))),
        (failed(Verdict::Timeout), None),
    ] {
        let mut puzzle = puzzle(1, 1, Tiring { has_run_afresh: AtomicBool::new(false), later });
        puzzle.never_prints = vec!["-1".into()];
        let report = Hunt::new(&puzzle, &Scripted(|_| wrong()), CASES).run();
        assert_eq!(report.blame.map(|fault| (fault.culprit, fault.failure.verdict)), blamed);
        assert_eq!(report.findings.is_empty(), blamed.is_some());
    }
}
