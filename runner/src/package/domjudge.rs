//! DOMjudge imports the `legacy` format, but shows only a statement in PDF, HTML or plain text.

use std::path::Path;

use anyhow::ensure;
use gridiff_reader::{MOST_STATEMENT_BYTES, Markup, Passage, PublicStatement};

use super::contents::Contents;
use super::file::PackageFile;
use super::html::{escape, from_latex};
use super::kattis::{self, Version};
use super::statement::LatexStatement;
use crate::files::read_text_file;

pub(super) fn files(contents: &Contents, notes: &mut Vec<String>) -> anyhow::Result<Vec<PackageFile>> {
    let statement = match &contents.own.statement {
        Some(path) => published(contents, path, notes)?,
        None => PackageFile::new("problem.html", page(contents)),
    };
    // Older releases read the time limit only from here.
    let ini = PackageFile::new(
        "domjudge-problem.ini",
        format!("timelimit = {}\n", contents.limits().time.as_secs_f64()),
    );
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
fn published(contents: &Contents, path: &Path, notes: &mut Vec<String>) -> anyhow::Result<PackageFile> {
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

    if markup == Markup::Html {
        Ok(PackageFile::new("problem.html", as_html(contents.title(), &blocks)))
    } else {
        Ok(PackageFile::new("problem.txt", as_text(&blocks)))
    }
}

fn html_head(title: &str) -> String {
    format!("<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>{}</title>\n", escape(title))
}

fn as_html(title: &str, blocks: &[Passage]) -> String {
    let mut html = html_head(title);
    for block in blocks {
        html += &match block {
            Passage::Heading(heading) => format!("<h2>{}</h2>\n", escape(heading)),
            Passage::Paragraph(paragraph) => format!("<p>{}</p>\n", escape(paragraph)),
            Passage::Verbatim(lines) => format!("<pre>\n{}</pre>\n", escape(lines)),
        };
    }
    html
}

fn as_text(blocks: &[Passage]) -> String {
    let mut text = String::new();
    for block in blocks {
        text += &match block {
            Passage::Heading(line) | Passage::Paragraph(line) => format!("{line}\n\n"),
            Passage::Verbatim(lines) => format!("{lines}\n"),
        };
    }
    text
}

/// Our own statement, with the samples.
fn page(contents: &Contents) -> String {
    let limits = contents.limits();
    let mut html = html_head(contents.title());
    html += &format!(
        "<h1>{}</h1>\n<p>Time limit: {} s. Memory limit: {} MB.\n<p>",
        escape(contents.title()),
        limits.time.as_secs_f64(),
        limits.memory_mb
    );
    html += &from_latex(&LatexStatement::of(contents).body());
    let samples = contents.tests.iter().map(|named| named.test).filter(|test| test.is_sample());
    for (number, sample) in (1..).zip(samples) {
        html += &format!("<h2>Sample input {number}</h2>\n<pre>\n{}</pre>\n", escape(&sample.case.text));
        html += &format!("<h2>Sample output {number}</h2>\n<pre>\n{}\n</pre>\n", escape(&sample.answer));
    }
    html
}
