//! Sorts a page's lines by the headings above them.

use std::path::Path;

use anyhow::ensure;

use super::line::{Line, Style};
use super::{copied, html, markdown};
use crate::statement::patterns::regex;

/// Without its markup.
const MOST_BYTES: usize = 256 << 10;

/// How a statement is saved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Markup {
    Markdown,
    Html,
    None,
}

impl Markup {
    /// `None` if a file of this name is no statement.
    pub fn of(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_string_lossy().to_lowercase() {
            "md" | "markdown" => Some(Self::Markdown),
            "html" | "htm" => Some(Self::Html),
            "txt" => Some(Self::None),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sample {
    pub input: String,
    pub output: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Section {
    Story,
    /// Explanations and all else that may follow the story.
    Notes,
    /// Limits that only some tests keep.
    Subtasks,
    Constraints,
    Input,
    Output,
    /// Under this heading, and after a sample, "Input" and "Output" start samples.
    Examples,
    SampleInput,
    SampleOutput,
    /// What follows is no part of the statement.
    End,
}

pub(super) fn section_of(heading: &str) -> Option<Section> {
    let sections = [
        (regex!("^(problem( statement)?|description|statement|task|問題文|문제( 설명)?)$"), Section::Story),
        (
            regex!("^(notes?|hints?|힌트|follow.?up.*|seen this question.*|discover more|accepted)$"),
            Section::Notes,
        ),
        (regex!("^(partial scores?|subscores|subtasks|scoring|서브태스크)$"), Section::Subtasks),
        (regex!("^(constraints?|limits|制約|제한( ?사항)?)$"), Section::Constraints),
        (regex!("^(input( format| specification)?( \\(.*\\))?|入力|입력)$"), Section::Input),
        (regex!("^(output( format| specification)?( \\(.*\\))?|出力|출력)$"), Section::Output),
        (regex!(r"^(examples?|samples?|explanation|サンプル) ?\d*$"), Section::Examples),
        (regex!(r"^((sample|example) input|入力例|예제 입력|input #?\d)[ #\d]*$"), Section::SampleInput),
        (regex!(r"^((sample|example) output|出力例|예제 출력|output #?\d)[ #\d]*$"), Section::SampleOutput),
        (regex!("^(solutions?|editorial|discussion.*|출처)$"), Section::End),
    ];
    let heading = heading.to_lowercase().replace(['$', '`', '*'], "");
    let heading = heading.trim_end_matches("copy").trim_end_matches("복사").trim_matches([' ', ':', '#']);
    sections.iter().find(|(pattern, _)| pattern.is_match(heading)).map(|section| section.1)
}

/// A statement, by sections.
#[derive(Default)]
pub(crate) struct Page {
    /// Every line of the file, as it stands there.
    pub(super) lines: Vec<Line>,
    /// Every line of the statement, in order.
    all: Vec<Line>,
    /// What stands above the input section, the constraints and the samples.
    pub(crate) story: Vec<Line>,
    pub(crate) notes: Vec<Line>,
    pub(crate) constraints: Vec<Line>,
    pub(crate) input: Vec<Line>,
    pub(crate) output: Vec<Line>,
    /// Those that stand under headings of their own.
    pub(crate) samples: Vec<Sample>,
}

impl Page {
    pub(crate) fn new(text: &str, markup: Markup) -> anyhow::Result<Self> {
        let too_long = "its text is longer than 256 KB; keep the statement alone";
        ensure!(markup == Markup::Html || text.len() <= MOST_BYTES, too_long);
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace("$$$", "$");
        let text = if markup == Markup::Html {
            text
        } else {
            regex!(r"(?s)<!--.*?-->|%% .*? %%|(?m:^%%\n.*?^%%$)").replace_all(&text, "").into()
        };
        // People paste plain text into a file of any name, and Markdown would take its `*` and `#` for markup.
        let has_markup = regex!(r"(?m)^#+ \w\w|^```|^\*\*\w|<(p|pre|li|div)\b").is_match(&text);
        let lines = match markup {
            _ if !has_markup && text.len() <= MOST_BYTES => copied::lines(&text),
            Markup::Html => html::lines(&text),
            Markup::Markdown | Markup::None => html::lines(&markdown::to_html(&text)),
        };
        ensure!(lines.iter().map(|line| line.text.len()).sum::<usize>() <= MOST_BYTES, too_long);
        let lines = without_stream_names(lines);
        let mut page = Self::default();
        let (mut section, mut has_examples, mut rest) = (Section::Story, false, &lines[..]);
        while section != Section::End {
            let end =
                rest.iter().position(|line| next_section(line, section).is_some()).unwrap_or(rest.len());
            page.add(section, &rest[..end]);
            let Some(heading) = rest.get(end) else { break };
            page.all.push(heading.clone());
            section = match next_section(heading, section).unwrap_or(section) {
                Section::Input if has_examples => Section::SampleInput,
                Section::Output if has_examples => Section::SampleOutput,
                // Above the statement it is a link.
                Section::End if !has_examples && page.samples.is_empty() => Section::Story,
                Section::Story if has_examples || !page.samples.is_empty() || !page.output.is_empty() => {
                    Section::Notes
                }
                next => next,
            };
            has_examples |= section == Section::Examples;
            rest = &rest[end + 1..];
        }
        Ok(Self { lines, ..page })
    }

    fn add(&mut self, section: Section, lines: &[Line]) {
        let plain = || lines.iter().map(Line::in_plain_letters);
        match section {
            Section::Story => self.story.extend(plain()),
            Section::Notes => self.notes.extend(plain()),
            Section::Constraints => self.constraints.extend(plain()),
            Section::Input => self.input.extend(plain()),
            Section::Output => self.output.extend(plain()),
            Section::SampleInput => self.samples.push(Sample { input: input_text(lines), output: None }),
            Section::SampleOutput => self.add_output(lines),
            Section::Subtasks | Section::Examples | Section::End => {}
        }
        self.all.extend(plain());
    }

    fn add_output(&mut self, mut lines: &[Line]) {
        let known = self.text();
        let Some(sample) = self.samples.last_mut() else { return };
        // In a table, both headings come before both blocks.
        if let Some(end) =
            lines.iter().position(|line| line.style == Style::BlockEnd).filter(|_| sample.input.is_empty())
        {
            (sample.input, lines) = (input_text(lines), &lines[end + 1..]);
        }
        // A word of an output stands in the statement too, and a word of the page's footer seldom does.
        let is_foreign = |line: &Line| {
            line.style == Style::Unknown
                && regex!("[A-Z][a-z]{3,}")
                    .find(&line.text)
                    .is_some_and(|word| !known.contains(word.as_str()))
        };
        let is_output = |&(index, line): &(usize, &Line)| {
            !is_explanation(line, index == 0) && (index == 0 || !is_foreign(line))
        };
        let shown = sample_lines(lines, Style::Blank).enumerate().take_while(is_output);
        sample.output.get_or_insert(indented(&shown.map(|line| line.1).collect::<Vec<_>>()));
    }

    /// All its text, in lines.
    pub(crate) fn text(&self) -> String {
        self.all.iter().filter(|line| !line.text.is_empty()).flat_map(|line| [&line.text, "\n"]).collect()
    }
}

/// Above its story, Codeforces names the input's and the output's streams under what look like headings.
fn without_stream_names(lines: Vec<Line>) -> Vec<Line> {
    let mut kept: Vec<Line> = Vec::new();
    for line in lines {
        let is_stream =
            regex!(r"^(standard (in|out)put|std(in|out)|\w+\.(txt|in|out))$").is_match(&line.text);
        match kept.last_mut() {
            Some(label) if is_stream && ["input", "output"].contains(&&*label.text) => {
                label.text = format!("{}: {}", label.text, line.text);
            }
            _ => kept.push(line),
        }
    }
    kept
}

/// The section that the line starts, if it is a heading.
fn next_section(line: &Line, present: Section) -> Option<Section> {
    match line.style {
        Style::Verbatim | Style::BlockEnd | Style::Blank => None,
        // In a table of subtasks, it heads a column.
        Style::Prose
            if present == Section::Subtasks && section_of(&line.text) == Some(Section::Constraints) =>
        {
            None
        }
        // A heading within the input section, such as "Queries", only divides it.
        Style::Heading if present != Section::Input => Some(section_of(&line.text).unwrap_or(Section::Story)),
        _ => section_of(&line.text),
    }
}

/// The first block under a sample's heading. Without markup, it ends at a line of the given style.
fn sample_lines(lines: &[Line], end: Style) -> impl Iterator<Item = &Line> {
    let has_block = lines.iter().any(|line| matches!(line.style, Style::Verbatim | Style::BlockEnd));
    let is_before = move |line: &&Line| match has_block {
        true => line.style == Style::Prose,
        false => ["", "Copy", "복사"].contains(&&*line.text),
    };
    let end = if has_block { Style::BlockEnd } else { end };
    lines.iter().skip_while(is_before).take_while(move |line| line.style != end)
}

/// Without a block of code, nothing else parts a sample's output from the sentences below it. The first line is
/// seldom one, since few outputs are empty.
fn is_explanation(line: &Line, is_first: bool) -> bool {
    let sentence = match is_first {
        true => regex!(r"(\b[a-z]{2,}\b.*){5}\.$"),
        false => regex!(r"[A-Za-z]{2} .*\b[a-z]{2,}\b.* |[ =].*[\w)}][.:]$|[_^]\{|[\u{3040}-\u{d7af}]"),
    };
    line.style != Style::Verbatim && sentence.is_match(&line.text)
}

/// With the blanks at the start of each line, except those that all lines of a copied text have.
fn indented(lines: &[&Line]) -> String {
    let filled = lines.iter().filter(|line| !line.text.is_empty());
    let margin =
        filled.map(|line| if line.style == Style::Verbatim { 0 } else { line.indent }).min().unwrap_or(0);
    text_of(lines.iter().map(|line| " ".repeat(line.indent.saturating_sub(margin)) + &line.text))
}

/// A sample's input, with the blank lines within it. A copy may have one after every line, and then none counts.
fn input_text(lines: &[Line]) -> String {
    let lines: Vec<_> = sample_lines(lines, Style::Heading).collect();
    let is_double_spaced = lines.windows(2).all(|pair| pair[0].text.is_empty() || pair[1].text.is_empty());
    let kept = lines.iter().filter(|line| !is_double_spaced || !line.text.is_empty());
    text_of(kept.map(|line| line.text.clone()))
}

/// Without blank lines at its end.
fn text_of(lines: impl Iterator<Item = String>) -> String {
    let text: String = lines.map(|line| line + "\n").collect();
    text.trim_end().lines().flat_map(|line| [line, "\n"]).collect()
}
