//! Polygon's problems are put together on its site, so this is a folder of files to upload there. A problem's
//! own validator and checker follow testlib's conventions already, and go in as they are.

use super::contents::{Contents, Rejection};
use super::file::File;
use super::statement::Statement;
use super::wrap;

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
    files.extend(contents.accepted("solutions/accepted")?);
    // Polygon's tags. It has none for a crash.
    files.extend(contents.rejected(|solution| match solution.only_rejection() {
        Some(Rejection::WrongAnswer) => "solutions/wrong-answer".into(),
        Some(Rejection::TimeLimitExceeded) => "solutions/time-limit-exceeded".into(),
        Some(Rejection::RunTimeError) | None => "solutions/rejected".into(),
    })?);
    Ok(files)
}
