//! The part of a page that contestants may see. A saved page also holds its reader's name, tokens and code, and a
//! setter's file may hold the solution.

use super::line::{Line, Style};
use super::sections::{Markup, Page, Section, section_of};
use crate::statement::patterns::regex;

/// A piece of a statement, as plain text.
#[derive(Debug, PartialEq)]
pub enum Block {
    Heading(String),
    Paragraph(String),
    /// Lines whose breaks and blanks count.
    Verbatim(String),
}

/// A statement without comments, scripts, and all that stands around it.
pub struct PublicStatement {
    pub blocks: Vec<Block>,
    /// The headings of the sections that are left out.
    pub dropped: Vec<String>,
}

fn is_private(heading: &str) -> bool {
    regex!(
        r"(?i)\b(editorials?|solutions?|tutorials?|analysis|spoilers?|setters?|testers?|authors?|jury|internal|private|secret|todo|comments?|discussions?|submissions?|approach|idea)\b|해설|풀이|解説"
    )
    .is_match(heading)
}

/// The title of the section that the line starts, if it starts one.
fn heading_of(line: &Line) -> Option<&str> {
    let label = line.text.split(':').next().unwrap_or_default();
    let is_label = label.split(' ').count() <= 3 && !label.ends_with('.') && is_private(label);
    match line.style {
        Style::Heading => Some(&line.text),
        Style::Prose | Style::Unknown if section_of(&line.text).is_some() => Some(&line.text),
        Style::Prose | Style::Unknown if is_label => Some(label),
        _ => None,
    }
}

impl PublicStatement {
    pub fn of(text: &str, markup: Markup) -> anyhow::Result<Self> {
        let page = Page::new(text, markup)?;
        let is_own_file =
            markup != Markup::Html && page.lines.iter().all(|line| line.style != Style::Unknown);
        let container = container(&page.lines);
        let lines: Vec<_> = page.lines.iter().filter(|line| line.elements.starts_with(container)).collect();
        let start = if is_own_file { 0 } else { start_of_statement(&lines) };
        let samples = page.samples.iter().flat_map(|sample| [Some(&sample.input), sample.output.as_ref()]);
        let sample_lines: Vec<_> = samples.flatten().flat_map(|text| text.lines().map(str::trim)).collect();

        let mut statement = Self { blocks: vec![], dropped: vec![] };
        let (mut is_kept, mut is_past_input, mut is_among_samples) = (true, false, false);
        let mut is_in_notes = false;
        let mut last_heading: &[usize] = &[];
        for (index, line) in lines.iter().enumerate().skip(start).filter(|(_, line)| !line.is_aside) {
            if let Some(heading) = heading_of(line) {
                let section = section_of(heading);
                let is_title = index == start && section.is_none() && line.style == Style::Heading;
                let is_closed =
                    section == Some(Section::End) || section.is_none() && is_private(heading) && !is_title;
                is_kept = !is_closed && (section.is_some() || is_kept && !is_past_input);
                is_past_input |=
                    matches!(section, Some(Section::Output | Section::SampleInput | Section::Examples));
                is_among_samples |= matches!(section, Some(Section::SampleInput | Section::Examples));
                is_in_notes = section == Some(Section::Notes);
                last_heading = &line.elements;
                if is_kept {
                    statement.blocks.push(Block::Heading(heading.into()));
                    continue;
                }
                statement.dropped.push(heading.into());
                // Its own "Input" and "Notes" are no part of the statement.
                if is_closed && is_among_samples {
                    break;
                }
            }
            // Only its markup tells an explanation below the samples from the rest of a site's page.
            let is_sample = line.style == Style::Verbatim || sample_lines.contains(&&*line.text);
            let is_beside_heading = line.style != Style::Unknown && line.elements.len() == last_heading.len();
            // In copied text, the notes go on until a line is no sentence.
            is_in_notes &= line.text.is_empty() || regex!(r"\w\w .*[.:!?)]$").is_match(&line.text);
            let is_in_statement = is_own_file || !container.is_empty() || is_beside_heading || is_in_notes;
            if is_kept && (!is_among_samples || is_sample || is_in_statement) {
                statement.add(line, is_among_samples && is_sample, lines[index.saturating_sub(1)]);
            }
        }
        Ok(statement)
    }

    fn add(&mut self, line: &Line, is_sample: bool, previous: &Line) {
        let text = format!("{}{}\n", " ".repeat(line.indent), line.text);
        match self.blocks.last_mut() {
            _ if line.text.is_empty() => {}
            _ if line.style != Style::Verbatim && !is_sample => {
                self.blocks.push(Block::Paragraph(line.text.clone()))
            }
            Some(Block::Verbatim(lines)) if previous.style != Style::BlockEnd => lines.push_str(&text),
            _ => self.blocks.push(Block::Verbatim(text)),
        }
    }
}

/// The innermost element around the headings of the input and of the samples, and around the story if that has one.
fn container(lines: &[Line]) -> &[usize] {
    let is_core = |line: &&Line| {
        let section = heading_of(line).and_then(section_of);
        !line.is_aside && !matches!(section, None | Some(Section::End | Section::Notes | Section::Subtasks))
    };
    let mut headings = lines.iter().filter(is_core).map(|line| &line.elements[..]);
    let first = headings.next().unwrap_or_default();
    let around = &first[..first.len().saturating_sub(1)];
    headings.fold(around, |shared, next| {
        &shared[..shared.iter().zip(next).take_while(|(one, other)| one == other).count()]
    })
}

/// The index of the first line that is known to be the statement's, or else of the first heading.
fn start_of_statement(lines: &[&Line]) -> usize {
    let is_start = |line: &&Line| regex!("(?i)^(time limit|実行時間制限|시간 제한)").is_match(&line.text);
    let input =
        lines.iter().position(|line| section_of(&line.text) == Some(Section::Input)).unwrap_or(lines.len());
    let story = lines[..input].iter().rposition(|line| section_of(&line.text) == Some(Section::Story));
    let known = story.or_else(|| lines[..input].iter().position(is_start));
    let is_sentence = |line: &&Line| line.style == Style::Heading || line.text.split(' ').count() > 7;
    known.or_else(|| lines[..input].iter().position(is_sentence)).unwrap_or(0)
}
