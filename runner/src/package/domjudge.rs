//! DOMjudge imports the `legacy` format, but shows only a statement in PDF, HTML or plain text.

use std::path::Path;

use anyhow::ensure;

use super::contents::Contents;
use super::file::File;
use super::html::{escape, from_latex};
use super::kattis::{self, Version};
use super::statement::Statement;
use crate::files::read_text_file;
use gridiff_reader::{Block, MOST_STATEMENT_BYTES, Markup, PublicStatement};

pub(super) fn files(contents: &Contents, notes: &mut Vec<String>) -> anyhow::Result<Vec<File>> {
    let statement = match &contents.own.statement {
        Some(path) => published(contents, path, notes)?,
        None => File::new("problem.html", page(contents)),
    };
    // Older releases read the time limit only from here.
    let ini =
        File::new("domjudge-problem.ini", format!("timelimit = {}\n", contents.limits().time.as_secs_f64()));
    let mut files = kattis::files(contents, Version::Legacy)?;
    for file in &files {
        let in_checker = file.path.strip_prefix("output_validators/checker/").unwrap_or_default();
        ensure!(
            !in_checker.contains('/'),
            "DOMjudge puts all files of a checker into one folder, so move {in_checker} beside the checker"
        );
    }
    files.extend([statement, ini]);
    Ok(files)
}

/// The text of the user's statement alone. Nothing of the file's own markup is copied.
fn published(contents: &Contents, path: &Path, notes: &mut Vec<String>) -> anyhow::Result<File> {
    let markup = Markup::of(path).unwrap_or(Markup::None);
    let PublicStatement { blocks, dropped } =
        PublicStatement::of(&read_text_file(path, MOST_STATEMENT_BYTES)?, markup)?;
    let mut note = format!(
        "Contestants see only the text of the statement in {}. Its comments, scripts, pictures, headers and side boxes are left out",
        path.display()
    );
    if !dropped.is_empty() {
        note += &format!(", and so are these sections: {}", dropped.join(", "));
    }
    notes.push(note + ".");

    let mut text = String::new();
    if markup == Markup::Html {
        text = format!(
            "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>{}</title>\n",
            escape(contents.title())
        );
    }
    for block in &blocks {
        text += &match (block, markup) {
            (Block::Heading(heading), Markup::Html) => format!("<h2>{}</h2>\n", escape(heading)),
            (Block::Paragraph(paragraph), Markup::Html) => format!("<p>{}</p>\n", escape(paragraph)),
            (Block::Verbatim(lines), Markup::Html) => format!("<pre>\n{}</pre>\n", escape(lines)),
            (Block::Heading(line) | Block::Paragraph(line), _) => format!("{line}\n\n"),
            (Block::Verbatim(lines), _) => format!("{lines}\n"),
        };
    }
    Ok(File::new(if markup == Markup::Html { "problem.html" } else { "problem.txt" }, text))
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
