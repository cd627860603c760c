//! A package's statement. Its input section is written from the schema, so the two cannot disagree.

use gridiff_harness::input::latex_escape;

use super::contents::Contents;

/// Each part is LaTeX.
pub(super) struct LatexStatement {
    pub(super) title: String,
    pub(super) task: &'static str,
    pub(super) input: String,
    pub(super) output: &'static str,
}

impl LatexStatement {
    pub(super) fn of(contents: &Contents) -> Self {
        const UNKNOWN: &str = "See the sample.";
        let (task, output) = match contents.puzzle.expertise.statement {
            Some(statement) => (statement.task.trim_end(), "Print the answer, one integer."),
            None => ("The setter has yet to describe the task.", UNKNOWN),
        };
        let input =
            if contents.has_stated_schema() { contents.puzzle.schema.latex() } else { UNKNOWN.into() };
        Self { title: latex_escape(contents.title()), task, input, output }
    }

    /// All but the title.
    pub(super) fn body(&self) -> String {
        let Self { task, input, output, .. } = self;
        format!("{task}\n\n\\section*{{Input}}\n\n{input}\n\n\\section*{{Output}}\n\n{output}\n")
    }
}
