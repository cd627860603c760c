//! The blank lines of the samples. A solution that reads by lines fails on an input without them.

use gridiff_harness::input::{Schema, Sizes};

use super::page::Sample;

/// For each line, whether it is blank.
fn blanks_of(text: &str) -> Vec<bool> {
    text.trim_end().lines().map(|line| line.trim().is_empty()).collect()
}

pub(super) fn without_blank_lines(text: &str) -> String {
    text.lines().filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
}

/// The layout, or the same with one more blank line, that writes the samples' blank lines where they have them.
pub(super) fn layout_with_them(
    layout: &[String],
    rules: &[String],
    samples: &[Sample],
) -> Option<Vec<String>> {
    let has_none = samples.iter().all(|sample| !blanks_of(&sample.input).contains(&true));
    if has_none || writes_them(layout, rules, samples) {
        return Some(layout.to_vec());
    }
    variants(layout).into_iter().find(|variant| writes_them(variant, rules, samples))
}

/// With a blank line before or after one of the lines, or after each layer of a grid.
fn variants(layout: &[String]) -> Vec<Vec<String>> {
    let mut variants = Vec::new();
    for (index, line) in layout.iter().enumerate() {
        let indent = &line[..line.len() - line.trim_start().len()];
        let blank = format!("{indent}\"\"");
        let mut replacements = vec![
            vec![blank.clone(), line.clone()],
            vec![line.clone(), blank],
            vec![format!("{line} with gaps")],
        ];
        if let Some((count, values)) = line.split_once(" times: ") {
            let [head, blank, values] =
                [format!("{count} times:"), format!("{indent}  \"\""), format!("{indent}  {values}")];
            replacements.push(vec![head.clone(), blank.clone(), values.clone()]);
            replacements.push(vec![head, values, blank]);
        }
        for lines in replacements {
            variants.push([&layout[..index], &lines, &layout[index + 1..]].concat());
        }
    }
    variants
}

fn writes_them(layout: &[String], rules: &[String], samples: &[Sample]) -> bool {
    let Ok(schema) = [layout, rules].concat().join("\n").parse::<Schema>() else { return false };
    samples.iter().all(|sample| {
        let input = schema.read(sample.input.as_bytes(), Sizes::Judge);
        input.is_ok_and(|input| blanks_of(&schema.write(&input)) == blanks_of(&sample.input))
    })
}
