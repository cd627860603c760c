//! The seeded part of a test: a hunt among the usual sizes for each solver, and then the climb to the limits.

use super::callee::Callee;
use super::description::Diff;
use super::growth::Answered;
use super::report;
use crate::input::Random;
use crate::search::Hunt;

impl Diff<'_> {
    pub(super) fn run_seeded(&self) -> Result<(), String> {
        if let Some(max_size) = self.max_size {
            return self.hunt_all(max_size);
        }
        let mut climb = self.start_climb();
        let mut random = Random::new(self.seed);
        // The first steps tell how large the hunts' inputs may be. Their cases wait until after the hunts.
        let mut first_steps = Vec::new();
        while climb.is_among_usual_sizes() {
            first_steps.append(&mut self.climb(&mut climb, &mut random)?);
        }
        self.hunt_all(climb.usual_size)?;
        self.check_all(first_steps)?;
        while climb.next_length().is_some() {
            self.check_all(self.climb(&mut climb, &mut random)?)?;
        }
        if climb.reached < climb.top {
            eprintln!(
                "{}: the reference is slow at size {}, so sizes up to {} were not tried.",
                self.puzzle.name, climb.reached, climb.top
            );
        }
        Ok(())
    }

    fn check_all(&self, cases: Vec<Answered>) -> Result<(), String> {
        for Answered { case, answer } in cases {
            self.check_solvers(case, &answer)?;
        }
        Ok(())
    }

    fn hunt_all(&self, max_size: usize) -> Result<(), String> {
        for solver in &self.solvers {
            self.hunt(solver, max_size)?;
        }
        Ok(())
    }

    fn hunt(&self, solver: &Callee, max_size: usize) -> Result<(), String> {
        let hunt = Hunt { seed: self.seed, max_size, ..Hunt::new(&self.puzzle, solver, self.cases) };
        let report = hunt.run();
        if let Some(finding) = report.findings.last() {
            let told = self.store_and_tell(solver, &finding.fault, finding.minimal);
            return Err(match finding.diagnosis {
                Some(mistake) => {
                    format!("{told}\nA known mistake predicts its answers. {}", mistake.sentence)
                }
                None => told,
            });
        }
        if let Some(blame) = &report.blame {
            return Err(report::helper_fault(blame));
        }
        if report.covered.is_empty() {
            return Err("no input within `max_size` obeys the schema and the assumption".into());
        }
        let has_all =
            report.is_exhaustive || (!self.puzzle.schema.is_flat() && report.cleared_below > max_size);
        if report.judged() < self.cases && !has_all {
            return Err(format!(
                "only {} of {} inputs were run, since so few obey the schema and the assumption; \
                 narrow the schema, or ask for fewer with `.cases(..)`",
                report.judged(),
                self.cases
            ));
        }
        Ok(())
    }
}
