//! A sample's text, from the lines under its headings.

use super::line::{LineStyle, PageLine};
use crate::statement::patterns::regex;

/// An input that the judge gives as an example.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sample {
    pub input: String,
    pub output: Option<String>,
}

/// The sample that two blocks of code make under a heading of their own, where no label says which is the input.
pub(super) fn unlabelled(lines: &[PageLine]) -> Option<Sample> {
    let ends_block = |line: &PageLine| line.style == LineStyle::BlockEnd;
    let mut blocks = lines.split_inclusive(ends_block).filter(|block| block.last().is_some_and(ends_block));
    let input = input_text(blocks.next()?);
    let output = blocks.next().map(|block| output_text(block, ""));
    if blocks.next().is_some() || input.starts_with("Input") { None } else { Some(Sample { input, output }) }
}

/// With the blank lines within it. A copy may have one after every line, and then none counts. In a block of code
/// each one does.
pub(super) fn input_text(lines: &[PageLine]) -> String {
    let mut lines: Vec<_> = first_block(lines, LineStyle::Heading).collect();
    let is_code = lines.iter().any(|line| line.style == LineStyle::Verbatim);
    let is_double_spaced = lines.windows(2).all(|pair| pair[0].text.is_empty() || pair[1].text.is_empty());
    if is_double_spaced && !is_code {
        lines.retain(|line| !line.text.is_empty());
    }
    text_of(lines.iter().map(|line| line.text.clone()))
}

/// `statement` is all the text above it.
pub(super) fn output_text(lines: &[PageLine], statement: &str) -> String {
    let mut shown = Vec::new();
    for line in first_block(lines, LineStyle::Blank) {
        let is_first = shown.is_empty();
        if is_explanation(line, is_first) || !is_first && is_footer(line, statement) {
            break;
        }
        shown.push(line);
    }
    indented(&shown)
}

/// Without markup, it ends at a line of the given style.
fn first_block(lines: &[PageLine], end: LineStyle) -> impl Iterator<Item = &PageLine> {
    let has_block = lines.iter().any(|line| matches!(line.style, LineStyle::Verbatim | LineStyle::BlockEnd));
    let is_before = move |line: &&PageLine| {
        if has_block { line.style == LineStyle::Prose } else { ["", "Copy", "복사"].contains(&&*line.text) }
    };
    let end = if has_block { LineStyle::BlockEnd } else { end };
    lines.iter().skip_while(is_before).take_while(move |line| line.style != end)
}

/// Without a block of code, nothing else parts a sample's output from the sentences below it. The first line is
/// seldom one, since few outputs are empty.
fn is_explanation(line: &PageLine, is_first: bool) -> bool {
    let sentence = if is_first {
        regex!(r"(\b[a-z]{2,}\b.*){5}\.$")
    } else {
        regex!(r"[A-Za-z]{2} .*\b[a-z]{2,}\b.* |[ =].*[\w)}][.:]$|[_^]\{|[\u{3040}-\u{d7af}]")
    };
    line.style != LineStyle::Verbatim && sentence.is_match(&line.text)
}

/// A word of an output stands in the statement too, and a word of the page's footer seldom does.
fn is_footer(line: &PageLine, statement: &str) -> bool {
    line.style == LineStyle::Unknown
        && regex!("[A-Z][a-z]{3,}").find(&line.text).is_some_and(|word| !statement.contains(word.as_str()))
}

/// With the blanks at the start of each line, except those that all lines of a copied text have.
fn indented(lines: &[&PageLine]) -> String {
    let filled = lines.iter().filter(|line| !line.text.is_empty());
    let margin =
        filled.map(|line| if line.style == LineStyle::Verbatim { 0 } else { line.indent }).min().unwrap_or(0);
    text_of(lines.iter().map(|line| " ".repeat(line.indent.saturating_sub(margin)) + &line.text))
}

/// Without blank lines at its end.
fn text_of(lines: impl Iterator<Item = String>) -> String {
    let text: String = lines.map(|line| line + "\n").collect();
    text.trim_end().lines().flat_map(|line| [line, "\n"]).collect()
}
