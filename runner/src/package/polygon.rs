//! Polygon's problems are put together on its site, so this is a folder of files to upload there. A problem's
//! own validator and checker follow testlib's conventions already, and go in as they are.

use super::contents::Contents;
use super::file::PackageFile;
use super::statement::LatexStatement;
use super::wrap::PackedSource;
use crate::problem::compare::Comparison;

pub(super) fn files(contents: &Contents) -> anyhow::Result<Vec<PackageFile>> {
    let own = contents.own;
    let LatexStatement { task, input, output, .. } = LatexStatement::of(contents);
    let mut files = Vec::new();
    for (name, text) in [("name", contents.title()), ("legend", task), ("input", &input), ("output", output)]
    {
        files.push(PackageFile::new(format!("statement-sections/english/{name}.tex"), format!("{text}\n")));
    }
    for (number, named) in (1..).zip(contents.tests) {
        files.extend(named.files(format!("tests/{number:02}"), format!("answers/{number:02}.a")));
    }
    if contents.has_stated_schema() {
        files.push(PackageFile::new("files/validator.cpp", contents.puzzle.schema.testlib_validator()));
    }
    if let Some(path) = &own.validator {
        files.extend(PackedSource::read(path, &own.includes)?.in_folder("files/promises"));
    }
    match &own.checker {
        Some(path) => files.extend(PackedSource::read(path, &own.includes)?.in_folder("files/checker")),
        None => files.push(PackageFile::new("files/check.cpp", checker(own.comparison))),
    }
    files.extend(contents.solutions("solutions")?);
    Ok(files)
}

/// Polygon has no keys for the tolerance and the letters' case.
fn checker(Comparison { tolerance, is_absolute, ignores_case, .. }: Comparison) -> String {
    /// No difference is within it.
    const NO_TOLERANCE: f64 = -1.0;
    format!(
        "const double TOLERANCE = {:e};\nconst bool IS_ABSOLUTE = {is_absolute}, IGNORES_CASE = {ignores_case};\n\n{}",
        tolerance.unwrap_or(NO_TOLERANCE),
        include_str!("../../shims/check.cpp")
    )
}
