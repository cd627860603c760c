//! Builds a problem's own programs side by side, and puts them into it.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, ensure};
use gridiff_harness::check::Subject;
use gridiff_harness::input::Schema;

use super::generator::Generator;
use super::given::Given;
use super::loaded::Problem;
use super::references::{Compared, FurtherReferences};
use super::side_by_side::{both, each};
use super::sources::Sources;
use super::stated::Prompted;
use super::testlib::{self, Helpers};
use crate::program::{Options, Program};

/// Those that a problem has.
#[derive(Default)]
pub(super) struct Programs {
    pub(super) reference: Option<Arc<dyn Subject>>,
    further_references: Vec<(PathBuf, Box<dyn Subject>)>,
    helpers: Helpers,
    generator: Option<Generator>,
}

impl Programs {
    /// `options` are those of a solution. Also returns the first reference as a program.
    pub(super) fn build(
        sources: &Sources,
        schema: &Schema,
        options: &Options,
    ) -> anyhow::Result<(Self, Option<Arc<Program>>)> {
        let build_references =
            || each(&sources.references, &|path| testlib::reference(path, options.clone()));
        let build_generator =
            || sources.generator.as_ref().map(|path| Generator::build(path, &sources.includes));
        let ((helpers, generator), references) =
            both(|| both(|| sources.build_helpers(schema), build_generator), build_references);
        let mut programs = Self { helpers: helpers?, generator: generator.transpose()?, ..Self::default() };
        let mut first = None;
        for (path, reference) in sources.references.iter().zip(references) {
            let reference = reference.context("the reference")?;
            if first.is_none() {
                first = Some(Arc::new(reference));
            } else {
                programs.further_references.push((path.clone(), Box::new(reference)));
            }
        }
        programs.reference = first.clone().map(|program| program as _);
        Ok((programs, first))
    }
}

impl Problem {
    /// Each takes the place of the problem's own.
    pub(super) fn install(&mut self, programs: Programs) -> anyhow::Result<()> {
        let Programs { reference, further_references, helpers, generator } = programs;
        if let Some(reference) = reference {
            self.puzzle.reference = Box::new(reference);
            self.puzzle.lacks_answers = false;
        }
        if !further_references.is_empty() {
            let further = Arc::new(FurtherReferences::new(further_references));
            self.further_references = Some(further.clone());
            self.wrap_reference(|first| Compared { first, further });
        }
        if helpers.validator.is_some() {
            self.puzzle.validator = helpers.validator;
        }
        if helpers.checker.is_some() {
            self.puzzle.checker = helpers.checker;
        }
        if let Some(generator) = generator {
            self.set_generator(generator)?;
        }
        Ok(())
    }

    pub(super) fn set_generator(&mut self, generator: Generator) -> anyhow::Result<()> {
        let stands_alone =
            self.first_doubt().is_some() || self.tests.as_ref().is_some_and(|tests| tests.stands_alone);
        self.generator = Some(generator.for_schema(self.puzzle.schema.clone(), stands_alone)?);
        Ok(())
    }

    pub(super) fn wrap_reference<S: Subject + 'static>(&mut self, wrap: impl FnOnce(Box<dyn Subject>) -> S) {
        let inner = std::mem::replace(&mut self.puzzle.reference, Box::new(Prompted::knowing_nothing()));
        self.puzzle.reference = Box::new(wrap(inner));
    }

    /// The same problem with the user's own parts, for one that has no keys for them.
    pub fn with_given(mut self, given: &Given) -> anyhow::Result<Self> {
        ensure!(
            given.answers.is_none() && given.tolerance.is_none(),
            "this problem says itself which answers are right; --checker replaces that"
        );
        if let Some(judge) = given.judge {
            self.options.set_judge(judge);
        }
        let mut sources = Sources { includes: self.sources.includes.clone(), ..Sources::default() };
        sources.comparison = self.sources.comparison;
        sources.replace_with(given);
        let (programs, _) = Programs::build(&sources, &self.puzzle.schema, &self.options)?;
        self.sources.replace_with(given);
        self.install(programs)?;
        Ok(self)
    }
}
