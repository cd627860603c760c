//! A function's examples, as in `Input: nums = [2,7], k = 9` and `Output: [0,1]`.

use anyhow::{Context, ensure};
use serde_json::Value as Json;

use crate::statement::page::Sample;
use crate::statement::patterns::regex;

/// A text of more values is a whole program's input.
const MOST_ARGUMENTS: usize = 26;

#[derive(Default)]
pub(crate) struct Examples {
    pub(crate) names: Vec<String>,
    /// For each example, its arguments.
    pub(crate) inputs: Vec<Vec<Json>>,
    pub(crate) outputs: Vec<Option<Json>>,
}

/// Takes the JSON value with which the text starts. Statements also put strings in single quotes.
fn take_value(text: &mut &str) -> Option<Json> {
    let token = regex!(r#"^("(\\.|[^"\\])*"|['‘“][^'’”]*['’”]|[-+\w.]+|[\[\]{}:,])"#);
    let (mut json, mut depth, mut rest) = (String::new(), 0, *text);
    while json.is_empty() || depth > 0 {
        rest = rest.trim_start();
        let word = token.find(rest)?.as_str();
        rest = &rest[word.len()..];
        depth += i32::from(["[", "{"].contains(&word)) - i32::from(["]", "}"].contains(&word));
        match word.strip_prefix(['\'', '‘', '“']) {
            Some(quoted) => json += &Json::from(quoted.trim_end_matches(['\'', '’', '”'])).to_string(),
            None if ["True", "False"].contains(&word) => json += &word.to_lowercase(),
            None => json += word.trim_end_matches('.'),
        }
    }
    serde_json::from_str(&json).ok().inspect(|_| *text = rest)
}

/// Takes the values with which the text starts, each with its name if it has one.
pub(crate) fn json_values(text: &mut &str) -> Vec<(Option<String>, Json)> {
    let take = |text: &mut &str| {
        let start = text.trim_start_matches(|letter: char| letter.is_whitespace() || ",;".contains(letter));
        let lead = regex!(r"^(?:(\w+)[\s\u{a0}]*=)?").captures(start)?;
        let mut rest = &start[lead[0].len()..];
        let named = (lead.get(1).map(|name| name.as_str().into()), take_value(&mut rest)?);
        *text = rest;
        Some(named)
    };
    std::iter::from_fn(|| take(text)).take(MOST_ARGUMENTS).collect()
}

impl Examples {
    /// Whether the page gives its examples as arguments.
    pub(crate) fn are_in(page: &str) -> bool {
        regex!(r"(?m)^Input\s*:?\s*`?(\w+`? *=|\[)").is_match(page)
    }

    pub(crate) fn of_page(page: &str) -> anyhow::Result<Self> {
        let (page, mut examples) = (page.replace('`', ""), Self::default());
        for (number, example) in (1..).zip(regex!(r"(?m)^Input\b\s*:?").split(&page).skip(1)) {
            let (mut input, mut output) = example.split_once("Output").unwrap_or((example, ""));
            let arguments = json_values(&mut input);
            output = output.trim_start_matches([':', ' ']);
            examples.add(arguments, take_value(&mut output)).with_context(|| format!("example {number}"))?;
        }
        Ok(examples)
    }

    pub(crate) fn add(
        &mut self,
        arguments: Vec<(Option<String>, Json)>,
        output: Option<Json>,
    ) -> anyhow::Result<()> {
        let (names, values): (Vec<_>, Vec<_>) = arguments.into_iter().unzip();
        ensure!(!values.is_empty(), "its arguments are no JSON");
        if self.inputs.is_empty() {
            let unnamed = |position: usize| format!("{}", (b'a' + position as u8 % 26) as char);
            self.names = names
                .into_iter()
                .enumerate()
                .map(|(position, name)| name.unwrap_or_else(|| unnamed(position)))
                .collect();
        }
        ensure!(
            values.len() == self.names.len(),
            "it has {} arguments, and the first has {}",
            values.len(),
            self.names.len()
        );
        self.inputs.push(values);
        self.outputs.push(output);
        Ok(())
    }

    pub(crate) fn samples(&self) -> Vec<Sample> {
        let sample = |(arguments, output): (&Vec<Json>, &Option<Json>)| Sample {
            input: arguments.iter().map(|argument| format!("{argument}\n")).collect(),
            output: output.as_ref().map(|output| format!("{output}\n")),
        };
        self.inputs.iter().zip(&self.outputs).map(sample).collect()
    }
}
