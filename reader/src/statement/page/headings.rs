//! Which section of a statement a heading starts.

use super::line::{LineStyle, PageLine};
use crate::statement::patterns::regex;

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
    /// What stands below it is no sample, though "Input" and "Output" may start one.
    Explanation,
    SampleInput,
    SampleOutput,
    /// An input and its output, side by side in a table.
    SampleTable,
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
        (regex!(r"^(examples?|samples?|サンプル) ?#?\d*$"), Section::Examples),
        (regex!(r"^explanation ?\d*$"), Section::Explanation),
        (regex!(r"^(sample|example) input[ \d]*\s(sample|example) output[ \d]*$"), Section::SampleTable),
        (regex!(r"^((sample|example) input|入力例|예제 입력|input #?\d)[ #\d]*$"), Section::SampleInput),
        (regex!(r"^((sample|example) output|出力例|예제 출력|output #?\d)[ #\d]*$"), Section::SampleOutput),
        (regex!("^(solutions?|editorial|discussion.*|출처)$"), Section::End),
    ];
    let heading = heading.to_lowercase().replace(['$', '`', '*'], "");
    let heading = heading.trim_end_matches("copy").trim_end_matches("복사").trim_matches([' ', ':', '#']);
    sections.iter().find(|(pattern, _)| pattern.is_match(heading)).map(|&(_, section)| section)
}

/// The section that the line starts, if it is a heading.
pub(super) fn next_section(line: &PageLine, present: Section) -> Option<Section> {
    match line.style {
        LineStyle::Verbatim | LineStyle::BlockEnd | LineStyle::Blank => None,
        // In a table of subtasks, it heads a column.
        LineStyle::Prose
            if present == Section::Subtasks && section_of(&line.text) == Some(Section::Constraints) =>
        {
            None
        }
        LineStyle::Heading if regex!(r"^# ?\d+$").is_match(&line.text) => Some(Section::Examples),
        // A heading within the input section, such as "Queries", only divides it.
        LineStyle::Heading if present != Section::Input => {
            Some(section_of(&line.text).unwrap_or(Section::Story))
        }
        _ => section_of(&line.text),
    }
}
