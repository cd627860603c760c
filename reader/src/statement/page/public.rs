//! The part of a page that contestants may see. A saved page also holds its reader's name, tokens and code, and a
//! setter's file may hold the solution.

use super::headings::{Section, section_of};
use super::line::{LineStyle, PageLine};
use super::sections::{Markup, Page};
use crate::statement::patterns::{any_wording, regex};

/// A line of more words is no label such as "Author's note:".
const MOST_LABEL_WORDS: usize = 3;
/// A line of fewer words may be an entry of a site's menu.
const LEAST_SENTENCE_WORDS: usize = 8;

/// A piece of a statement, as plain text.
#[derive(Debug, PartialEq)]
pub enum Passage {
    Heading(String),
    Paragraph(String),
    /// Lines whose breaks and blanks count.
    Verbatim(String),
}

/// A statement without comments, scripts, and all that stands around it.
pub struct PublicStatement {
    pub blocks: Vec<Passage>,
    /// The headings of the sections that are left out.
    pub dropped: Vec<String>,
}

fn is_private(heading: &str) -> bool {
    any_wording![
        r"\b(editorials?|solutions?|tutorials?|analysis|spoilers?|setters?|testers?|authors?|jury)\b",
        r"\b(internal|private|secret|todo|comments?|discussions?|submissions?|approach|idea)\b",
        r"해설|풀이|解説",
    ]
    .is_match(heading)
}

/// The title of the section that the line starts, if it starts one.
fn heading_of(line: &PageLine) -> Option<&str> {
    let label = line.text.split(':').next().unwrap_or_default();
    let is_label = label.split(' ').count() <= MOST_LABEL_WORDS && !label.ends_with('.') && is_private(label);
    match line.style {
        LineStyle::Heading => Some(&line.text),
        LineStyle::Prose | LineStyle::Unknown if section_of(&line.text).is_some() => Some(&line.text),
        LineStyle::Prose | LineStyle::Unknown if is_label => Some(label),
        _ => None,
    }
}

impl PublicStatement {
    pub fn of(text: &str, markup: Markup) -> anyhow::Result<Self> {
        let page = Page::new(text, markup)?;
        let is_copied = page.lines.iter().any(|line| line.style == LineStyle::Unknown);
        let is_own_file = markup != Markup::Html && !is_copied;
        let container = container(&page.lines);
        let lines: Vec<_> = page.lines.iter().filter(|line| line.elements.starts_with(container)).collect();
        let start = if is_own_file { 0 } else { start_of_statement(&lines) };
        let sample_lines = sample_lines(&page);
        // A copy may have a blank line after every line, and then its samples have none.
        let keeps_blank_lines = !is_copied || sample_lines.contains(&"");

        let mut statement = Self { blocks: vec![], dropped: vec![] };
        let mut above = LinesAbove { is_kept: true, ..LinesAbove::default() };
        for (index, line) in lines.iter().enumerate().skip(start) {
            if line.is_aside || line.text.is_empty() {
                continue;
            }
            if let Some(heading) = heading_of(line) {
                let section = section_of(heading);
                let is_title = index == start && line.style == LineStyle::Heading;
                let is_closed = match section {
                    Some(section) => section == Section::End,
                    None => is_private(heading) && !is_title,
                };
                above.pass_heading(line, section, is_closed);
                if above.is_kept {
                    statement.blocks.push(Passage::Heading(heading.into()));
                    continue;
                }
                statement.dropped.push(heading.into());
                // Its own "Input" and "Notes" are no part of the statement.
                if is_closed && above.has_samples {
                    break;
                }
            }
            // In copied text, the notes go on until a line is no sentence.
            above.is_in_notes &= regex!(r"\w\w .*[.:!?)]$").is_match(&line.text);
            if !above.is_kept {
                continue;
            }
            if line.style == LineStyle::Verbatim || above.has_samples && sample_lines.contains(&&*line.text) {
                statement.add_verbatim(line, &lines[..index], keeps_blank_lines);
            } else if is_own_file || !container.is_empty() || above.goes_on_in(line) {
                statement.blocks.push(Passage::Paragraph(line.text.clone()));
            }
        }
        Ok(statement)
    }

    /// Blank lines are added with the line below them, so that no block starts or ends with one.
    fn add_verbatim(&mut self, line: &PageLine, earlier: &[&PageLine], keeps_blank_lines: bool) {
        let text = format!("{}{}\n", " ".repeat(line.indent), line.text);
        let starts_block = earlier.last().is_some_and(|last| last.style == LineStyle::BlockEnd);
        match self.blocks.last_mut() {
            Some(Passage::Verbatim(block)) if !starts_block => {
                if keeps_blank_lines {
                    let blank_lines = earlier.iter().rev().take_while(|line| line.style == LineStyle::Blank);
                    block.push_str(&"\n".repeat(blank_lines.count()));
                }
                block.push_str(&text);
            }
            _ => self.blocks.push(Passage::Verbatim(text)),
        }
    }
}

/// What the lines above a line tell of it.
#[derive(Default)]
struct LinesAbove {
    /// Whether the section is public.
    is_kept: bool,
    is_past_input: bool,
    has_samples: bool,
    is_in_notes: bool,
    /// How many elements stand around the last heading.
    heading_depth: usize,
}

impl LinesAbove {
    /// A closed section is never public. One of an unknown name is, if it only divides the story or the input.
    fn pass_heading(&mut self, heading: &PageLine, section: Option<Section>, is_closed: bool) {
        let starts_samples = matches!(
            section,
            Some(Section::SampleInput | Section::SampleTable | Section::Examples | Section::Explanation)
        );
        self.is_kept = !is_closed && (section.is_some() || self.is_kept && !self.is_past_input);
        self.is_past_input |= starts_samples || section == Some(Section::Output);
        self.has_samples |= starts_samples;
        self.is_in_notes = section == Some(Section::Notes);
        self.heading_depth = heading.elements.len();
    }

    /// Only its markup tells an explanation below the samples from the rest of a site's page.
    fn goes_on_in(&self, line: &PageLine) -> bool {
        let is_beside_heading = line.style != LineStyle::Unknown && line.elements.len() == self.heading_depth;
        !self.has_samples || is_beside_heading || self.is_in_notes
    }
}

fn sample_lines(page: &Page) -> Vec<&str> {
    let mut lines = Vec::new();
    for sample in &page.samples {
        let output = sample.output.as_deref().unwrap_or_default();
        lines.extend(sample.input.lines().chain(output.lines()).map(str::trim));
    }
    lines
}

/// The innermost element around the headings of the input and of the samples, and around the story if that has one.
fn container(lines: &[PageLine]) -> &[usize] {
    let is_core = |line: &&PageLine| {
        let section = heading_of(line).and_then(section_of);
        !line.is_aside && !matches!(section, None | Some(Section::End | Section::Notes | Section::Subtasks))
    };
    let mut headings = lines.iter().filter(is_core).map(|line| &line.elements[..]);
    let first = headings.next().unwrap_or_default();
    let mut shared = &first[..first.len().saturating_sub(1)];
    for next in headings {
        let depth = shared.iter().zip(next).take_while(|(one, other)| one == other).count();
        shared = &shared[..depth];
    }
    shared
}

/// The index of the first line that is known to be the statement's, or else of the first heading.
fn start_of_statement(lines: &[&PageLine]) -> usize {
    let is_start = |line: &&PageLine| regex!("(?i)^(time limit|実行時間制限|시간 제한)").is_match(&line.text);
    let input =
        lines.iter().position(|line| section_of(&line.text) == Some(Section::Input)).unwrap_or(lines.len());
    let story = lines[..input].iter().rposition(|line| section_of(&line.text) == Some(Section::Story));
    let known = story.or_else(|| lines[..input].iter().position(is_start));
    let is_sentence = |line: &&PageLine| {
        line.style == LineStyle::Heading || line.text.split(' ').count() >= LEAST_SENTENCE_WORDS
    };
    known.or_else(|| lines[..input].iter().position(is_sentence)).unwrap_or(0)
}
