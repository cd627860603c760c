//! What a package needs of its problem, and how its judge treats a submission.

use std::path::Path;

use anyhow::{bail, ensure};
use gridiff_reader::Allowances;

use super::contents::limits_of;
use super::format::PackageFormat;
use crate::problem::Problem;
use crate::problem::compare::{Comparison, CountedBlanks};
use crate::problem::order::ListOrder;
use crate::program::Options;

impl Problem {
    /// Fails unless each generated input is legal, and its answer can be checked.
    pub fn ensure_tests_are_sound(&self) -> anyhow::Result<()> {
        self.ensure_has_reference()?;
        ensure!(
            !self.lacks_checker(),
            "several answers are right, so the tests need a checker; name one in a puzzle file, as in `checker = \"checker.py\"`"
        );
        if let Some(sentence) = self.first_doubt()
            && !self.rests_on_generator()
        {
            bail!(
                "the tests may be illegal, since they are not held to this: {sentence}\nIn a puzzle file, state it in the \
                 schema and remove it from `unread` or `assumed`, or name a `validator`"
            );
        }
        self.ensure_reference_answers()
    }

    /// The same problem, judged as a package of this format is.
    pub fn judged_as(mut self, format: PackageFormat) -> anyhow::Result<Self> {
        ensure!(
            self.puzzle.schema.callee().is_none(),
            "a package's judge runs whole programs, and this problem's solutions are functions; --flat writes its tests alone"
        );
        ensure!(
            self.guessed_limits().is_empty(),
            "the package would state limits that are only guessed: {}\nIn a puzzle file, write the true ones and remove \
             `guessed_limits`",
            self.guessed_limits().join(", ")
        );
        ensure!(
            self.omissions().is_empty(),
            "the package would leave out legal inputs. {}",
            self.omissions().join(" ")
        );
        if let Some(path) = self.sources.helper_function()? {
            bail!(
                "{} is a function, which no package's judge can call; make it a whole program, or give --flat",
                path.display()
            );
        }
        ensure!(
            self.sources.comparison.order == ListOrder::Exact || self.sources.checker.is_some(),
            "an output may be in any order, so the package needs a checker; name one with --checker"
        );
        if self.sources.checker.is_none() {
            self.puzzle.checker = Some(Box::new(Comparison {
                blanks: CountedBlanks::Words,
                tolerates_whole_numbers: format != PackageFormat::Polygon,
                ..self.sources.comparison
            }));
        }
        self.options = Options {
            limits: limits_of(&self.puzzle, &self.sources),
            allowances: Allowances::None,
            is_time_guessed: false,
            ..self.options
        };
        self.options.build.judge = None;
        self.options.build.is_for_package = true;
        Ok(self)
    }

    /// The file that its answers come from, unless it is a built-in puzzle's own reference.
    pub fn reference_path(&self) -> Option<&Path> {
        self.sources.reference()
    }
}
