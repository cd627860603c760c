//! `gridiff hunt`.

mod args;
mod conclusion;
mod json;
mod next;
mod sanitized;
mod saved;
mod search;
mod structures;
mod summary;
mod text;

use std::fs::File;
use std::path::Path;
use std::sync::atomic::Ordering;

use anyhow::{Context, ensure};
use gridiff_harness::check::Case;
use gridiff_runner::problem::{Description, OwnTests, Problem, Scrutiny, is_kept_statement};
use gridiff_runner::{Options, Program};

pub(crate) use self::args::HuntCommand;
use self::conclusion::{Conclusion, Grounds};
use self::sanitized::Sanitized;
use self::saved::SavedCases;
use self::search::{Searched, Searcher};
use self::summary::{Summary, shown};
use crate::progress::Progress;
use crate::{Status, blame};

/// With fewer cases than this, the user will want to know what took the time.
const SLOW_HUNT_CASES: u64 = 100;

impl HuntCommand {
    pub(crate) fn run(mut self) -> anyhow::Result<Status> {
        self.puzzle = crate::locate::with_piped_statement(self.puzzle)?;
        let interrupted = crate::signals::catch()?;
        let progress = Progress::start();
        let seed = self.seed.unwrap_or_else(super::fresh_seed);

        progress.announce("building");
        let problem = self.load_problem()?.seeded(seed);
        problem.ensure_reference_answers()?;
        if self.given.checker.is_some() {
            problem.ensure_checker_rejects()?;
        }
        ensure!(!interrupted.load(Ordering::Relaxed), "interrupted");
        if self.json {
            // The text report has these at its end.
            for note in &problem.notes {
                progress.note(&blame::printable(note));
            }
        }
        let from = self.from.as_deref().map(|path| read_own_test(&problem, path)).transpose()?;
        let saved = match &self.out {
            Some(folder) if !OwnTests::is_cph_file(folder) => SavedCases::load(&problem, folder)?,
            _ => SavedCases::default(),
        };

        let options = self.with_flags(problem.options());
        let sanitized = match &self.solution {
            Some(path) if !self.no_sanitizers => Sanitized::start(path, &options),
            _ => Sanitized::none(),
        };
        let program = self.build_solution(&options)?;
        let scrutiny = Scrutiny::new(&problem, &options, from.as_ref().map(|case| &*case.text));
        let searcher = Searcher {
            command: &self,
            problem: &problem,
            program: &program,
            sanitized: &sanitized,
            scrutiny: &scrutiny,
            progress: &progress,
            interrupted,
            seed,
        };
        let searched = searcher.search(saved.cases, from.clone())?;
        if searched.report.findings.is_empty() {
            problem.ensure_references_have_worked()?;
        }
        let notes = [saved.notes, notes_on(&searcher, &searched)].concat();
        progress.finish();
        self.report(&searcher, &searched, notes)
    }

    /// Loads the problem with the tests that lie beside it. The solution is built into the cache meanwhile.
    fn load_problem(&self) -> anyhow::Result<Problem> {
        let build_solution = |options| {
            if let Some(path) = &self.solution {
                // An error shows when the build is asked for again.
                drop(Program::from_file(path, &self.with_flags(options)));
            }
        };
        let mut problem = crate::locate::problem(&self.puzzle, &self.given, &build_solution)?;
        if problem.description() == Some(Description::Statement) {
            let statement = Path::new(&self.puzzle);
            let folder = if is_kept_statement(statement) { None } else { statement.parent() };
            for place in OwnTests::places_beside(folder.unwrap_or(Path::new("")), self.solution.as_deref()) {
                problem.add_tests_beside(&place);
            }
        }
        Ok(problem)
    }

    fn build_solution(&self, options: &Options) -> anyhow::Result<Program> {
        match &self.solution {
            Some(path) => Program::from_file(path, options),
            None => Program::from_command(self.cmd.as_deref().unwrap_or_default(), options),
        }
    }

    /// Concludes, saves the faults and prints the report.
    fn report(&self, searcher: &Searcher, searched: &Searched, notes: Vec<String>) -> anyhow::Result<Status> {
        let &Searcher { problem, program, scrutiny, seed, .. } = searcher;
        let &Searched { ref report, cases, seconds, was_interrupted } = searched;
        let conclusion = Grounds { command: self, problem, scrutiny, report, was_interrupted }.conclude()?;
        if let Some(fault) = &report.blame {
            let cause = blame::printable(&blame::helper_fault(fault).to_string());
            eprintln!("note: the search for further faults ended early: {cause}");
        }
        let saving = match &self.out {
            // A test counts as legal from then on, so an input in doubt does not become one.
            Some(place) if OwnTests::are_at(place) => saved::save_as_tests(&report.findings, place),
            Some(folder) => saved::save(&problem.puzzle, shown(report), folder),
            None => Ok(vec![]),
        };
        let next = match &conclusion {
            Conclusion::Undecided(question) => Some(self.next_command(&question.remedy, problem, program)),
            Conclusion::Fault | Conclusion::NoneFound => None,
        };
        let question = report.suspect.as_ref().and_then(|suspect| scrutiny.question(&suspect.fault));
        let summary = Summary {
            puzzle: &problem.puzzle,
            program,
            report,
            conclusion,
            next,
            doubt: question.map(|question| question.text),
            notes,
            unread: problem.unread(),
            cases,
            seconds,
            seed,
            has_generator: problem.generator.is_some(),
            is_all: self.all,
            from: self.from.as_deref(),
            was_interrupted,
            saved: saving.as_deref().unwrap_or_default(),
        };
        let rendered = if self.json { json::render(&summary)? } else { text::render(&summary)? };
        crate::print(&rendered)?;
        let status = summary.conclusion.status();
        // Only now, since a fault that could not be saved is still worth its report.
        saving?;
        Ok(status)
    }
}

/// Sentences on what weakens the result, or helps to understand it.
fn notes_on(searcher: &Searcher, searched: &Searched) -> Vec<String> {
    let &Searcher { command, problem, program, sanitized, .. } = searcher;
    let report = &searched.report;
    let mut notes = Vec::new();
    if let Some(finding) = report.findings.first()
        && let Some(advice) = problem.advice_on(&finding.fault)
    {
        notes.push(advice);
    }
    notes.extend(program.notes());
    notes.extend(report.notes());
    notes.extend(sanitized.notes());
    notes.extend(problem.notes_so_far());
    let was_slow = command.cases.is_none() && searched.cases < SLOW_HUNT_CASES;
    if report.findings.is_empty() && was_slow && !program.is_on_fast_path() {
        notes.push("Each input needed a new process, since this program cannot be kept warm.".into());
    }
    notes
}

fn read_own_test(problem: &Problem, path: &Path) -> anyhow::Result<Case> {
    let context = || path.display().to_string();
    let file = File::open(path).with_context(context)?;
    problem.read_own_test(file).with_context(context)
}
