//! Polygon's problems are put together on its site, so this is a folder of files to upload there. A problem's
//! own validator and checker follow testlib's conventions already, and go in as they are.

use super::contents::Contents;
use super::file::File;
use super::statement::Statement;
use super::wrap;
use crate::problem::compare::Comparison;

pub(super) fn files(contents: &Contents) -> anyhow::Result<Vec<File>> {
    let (Statement { task, input, output, .. }, own) = (Statement::of(contents), contents.own);
    let sections = [("name", contents.title()), ("legend", task), ("input", &input), ("output", output)];
    let section =
        |(name, text)| File::new(format!("statement-sections/english/{name}.tex"), format!("{text}\n"));
    let mut files = Vec::from(sections.map(section));
    for (number, named) in (1..).zip(contents.tests) {
        files.extend(named.files(format!("tests/{number:02}"), format!("answers/{number:02}.a")));
    }
    if contents.has_stated_schema() {
        files.push(File::new("files/validator.cpp", contents.puzzle.schema.testlib_validator()));
    }
    for (path, folder) in [(&own.validator, "files/promises"), (&own.checker, "files/checker")] {
        if let Some(path) = path {
            files.extend(wrap::sources(path, &own.includes, folder)?);
        }
    }
    if own.checker.is_none() {
        files.push(File::new("files/check.cpp", checker(own.comparison)));
    }
    files.extend(contents.accepted("solutions")?);
    files.extend(contents.rejected("solutions")?);
    Ok(files)
}

/// Polygon has no keys for the tolerance and the letters' case.
fn checker(Comparison { tolerance, is_absolute, ignores_case, .. }: Comparison) -> String {
    format!(
        "const double TOLERANCE = {:e};\nconst bool IS_ABSOLUTE = {is_absolute}, IGNORES_CASE = {ignores_case};\n\n{}",
        tolerance.unwrap_or(-1.0),
        include_str!("../../shims/check.cpp")
    )
}
