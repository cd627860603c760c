//! Sorts a page's lines by the headings above them.

use std::path::Path;

use anyhow::{Context, ensure};

use super::headings::{Section, next_section};
use super::line::{LineStyle, PageLine};
use super::samples::{Sample, input_text, output_text, unlabelled};
use super::{copied, html, markdown, tex};
use crate::statement::patterns::regex;

/// Without its markup.
const MOST_BYTES: usize = 256 << 10;

/// How a statement is saved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Markup {
    Markdown,
    Html,
    Tex,
    None,
}

impl Markup {
    /// `None` if a file of this name is no statement.
    pub fn of(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_string_lossy().to_lowercase() {
            "md" | "markdown" => Some(Self::Markdown),
            "html" | "htm" => Some(Self::Html),
            "tex" => Some(Self::Tex),
            "txt" => Some(Self::None),
            _ => None,
        }
    }
}

/// A statement, by sections.
#[derive(Default)]
pub(crate) struct Page {
    /// Every line of the file, as it stands there.
    pub(super) lines: Vec<PageLine>,
    /// Every line of the statement, in order.
    all: Vec<PageLine>,
    /// What stands above the input section, the constraints and the samples.
    pub(crate) story: Vec<PageLine>,
    pub(crate) notes: Vec<PageLine>,
    pub(crate) constraints: Vec<PageLine>,
    pub(crate) input: Vec<PageLine>,
    pub(crate) output: Vec<PageLine>,
    /// Those that stand under headings of their own.
    pub(crate) samples: Vec<Sample>,
    /// The lines of each sample in which nothing shows where the output starts.
    undivided: Vec<Vec<PageLine>>,
}

impl Page {
    pub(crate) fn new(text: &str, markup: Markup) -> anyhow::Result<Self> {
        let lines = without_stream_names(lines_of(text, markup)?);
        let mut page = Self::default();
        let mut section = Section::Story;
        let mut has_examples = false;
        let mut start = 0;
        for (index, line) in lines.iter().enumerate() {
            let Some(named) = next_section(line, section) else { continue };
            page.add(section, &lines[start..index]);
            page.all.push(line.clone());
            section = page.section_meant_by(named, has_examples);
            if section == Section::End {
                return Ok(Self { lines, ..page });
            }
            has_examples |= matches!(section, Section::Examples | Section::Explanation);
            start = index + 1;
        }
        page.add(section, &lines[start..]);
        Ok(Self { lines, ..page })
    }

    /// What a heading means depends on what stands above it.
    fn section_meant_by(&self, named: Section, has_examples: bool) -> Section {
        let is_past_samples = has_examples || !self.samples.is_empty() || !self.undivided.is_empty();
        match named {
            Section::Input if has_examples => Section::SampleInput,
            Section::Output if has_examples => Section::SampleOutput,
            // Above the statement it is a link.
            Section::End if !is_past_samples => Section::Story,
            Section::Story if is_past_samples || !self.output.is_empty() => Section::Notes,
            _ => named,
        }
    }

    fn add(&mut self, section: Section, lines: &[PageLine]) {
        let plain = || lines.iter().map(PageLine::in_plain_letters);
        match section {
            Section::Story => self.story.extend(plain()),
            Section::Notes => self.notes.extend(plain()),
            Section::Constraints => self.constraints.extend(plain()),
            Section::Input => self.input.extend(plain()),
            Section::Output => self.output.extend(plain()),
            Section::SampleInput => self.samples.push(Sample { input: input_text(lines), output: None }),
            Section::SampleOutput => self.add_output(lines),
            Section::SampleTable => self.undivided.push(lines.to_vec()),
            Section::Examples => self.samples.extend(unlabelled(lines)),
            Section::Subtasks | Section::Explanation | Section::End => {}
        }
        self.all.extend(plain());
    }

    fn add_output(&mut self, mut lines: &[PageLine]) {
        let statement = self.text();
        let Some(sample) = self.samples.last_mut() else { return };
        // In a table, both headings come before both blocks.
        if sample.input.is_empty()
            && let Some(end) = lines.iter().position(|line| line.style == LineStyle::BlockEnd)
        {
            sample.input = input_text(lines);
            lines = &lines[end + 1..];
        }
        if sample.output.is_none() {
            sample.output = Some(output_text(lines, &statement));
        }
    }

    pub(crate) fn has_undivided_samples(&self) -> bool {
        !self.undivided.is_empty()
    }

    /// `input_lines` is given such a sample's lines that are not blank, and tells how many are its input.
    pub(crate) fn divide_samples(
        &mut self,
        input_lines: impl Fn(&[&str]) -> Option<usize>,
    ) -> anyhow::Result<()> {
        let statement = [&self.story[..], &self.input, &self.output].concat();
        let statement: String = statement.iter().flat_map(|line| [&line.text, "\n"]).collect();
        for (number, mut lines) in (1..).zip(std::mem::take(&mut self.undivided)) {
            lines.retain(|line| !["Copy", ""].contains(&&*line.text));
            let texts: Vec<_> = lines.iter().map(|line| &*line.text).collect();
            let count = input_lines(&texts).filter(|&count| count < lines.len()).with_context(|| {
            format!(
                "nothing shows where the output of sample {number} starts; put \"Sample Output {number}\" on a line above it"
            )
        })?;
            let (input, output) = lines.split_at(count);
            self.samples
                .push(Sample { input: input_text(input), output: Some(output_text(output, &statement)) });
        }
        Ok(())
    }

    /// All its text, in lines.
    pub(crate) fn text(&self) -> String {
        self.all.iter().filter(|line| !line.text.is_empty()).flat_map(|line| [&line.text, "\n"]).collect()
    }
}

fn lines_of(text: &str, markup: Markup) -> anyhow::Result<Vec<PageLine>> {
    let too_long = "its text is longer than 256 KB; keep the statement alone";
    ensure!(markup == Markup::Html || text.len() <= MOST_BYTES, too_long);
    let mut text = text.replace("\r\n", "\n").replace('\r', "\n").replace("$$$", "$");
    if matches!(markup, Markup::Markdown | Markup::None) {
        let comment = regex!(r"(?s)<!--.*?-->|%% .*? %%|(?m:^%%\n.*?^%%$)");
        text = comment.replace_all(&text, "").into_owned();
    }
    // People paste plain text into a file of any name, and Markdown would take its `*` and `#` for markup.
    let has_markup = regex!(r"(?m)^#+ \w\w|^```|^\*\*\w|<(p|pre|li|div)\b").is_match(&text);
    let lines = if markup == Markup::Tex {
        html::lines(&tex::to_html(&text))
    } else if !has_markup && text.len() <= MOST_BYTES {
        copied::lines(&text)
    } else if markup == Markup::Html {
        html::lines(&text)
    } else {
        html::lines(&markdown::to_html(&text))
    };
    ensure!(lines.iter().map(|line| line.text.len()).sum::<usize>() <= MOST_BYTES, too_long);
    Ok(lines)
}

/// Above its story, Codeforces names the input's and the output's streams under what look like headings.
fn without_stream_names(lines: Vec<PageLine>) -> Vec<PageLine> {
    let mut kept: Vec<PageLine> = Vec::new();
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
