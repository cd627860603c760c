//! DOMjudge imports the `legacy` format, but shows only a statement in PDF, HTML or plain text.

use super::contents::Contents;
use super::file::File;
use super::html::{escape, from_latex};
use super::kattis::{self, Version};
use super::statement::Statement;
use crate::files::read_text_file;
use crate::statement::{MOST_STATEMENT_BYTES, Markup};

pub(super) fn files(contents: &Contents) -> anyhow::Result<Vec<File>> {
    let statement = match &contents.own.statement {
        Some(path) => {
            let extension = if matches!(Markup::of(path), Some(Markup::Html)) { "html" } else { "txt" };
            File::new(format!("problem.{extension}"), read_text_file(path, MOST_STATEMENT_BYTES)?)
        }
        None => File::new("problem.html", page(contents)),
    };
    // Older releases read the time limit only from here.
    let ini =
        File::new("domjudge-problem.ini", format!("timelimit = {}\n", contents.limits().time.as_secs_f64()));
    Ok(kattis::files(contents, Version::Legacy)?.into_iter().chain([statement, ini]).collect())
}

fn page(contents: &Contents) -> String {
    let (title, limits) = (escape(contents.title()), contents.limits());
    let sample = |(number, test): (usize, &gridiff_harness::search::Test)| {
        let (input, output) = (escape(&test.case.text), escape(&test.answer));
        format!(
            "<h2>Sample input {number}</h2>\n<pre>\n{input}</pre>\n<h2>Sample output {number}</h2>\n<pre>\n{output}\n</pre>\n"
        )
    };
    let samples = contents.tests.iter().map(|named| named.test).filter(|test| test.is_sample());
    format!(
        "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<h1>{title}</h1>\n\
         <p>Time limit: {} s. Memory limit: {} MB.\n<p>{}{}",
        limits.time.as_secs_f64(),
        limits.memory_mb,
        from_latex(&Statement::of(contents).body()),
        (1..).zip(samples).map(sample).collect::<String>()
    )
}
