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
    pub(super) inputs: Vec<Vec<Json>>,
    outputs: Vec<Option<Json>>,
}

/// One argument of one example.
pub(crate) struct PassedValue {
    name: Option<String>,
    value: Json,
}

/// Takes the JSON value with which the text starts. Statements also put strings in single quotes.
fn take_value(text: &mut &str) -> Option<Json> {
    let token = regex!(r#"^("(\\.|[^"\\])*"|['‘“][^'’”]*['’”]|[-+\w.]+|[\[\]{}:,])"#);
    let mut json = String::new();
    let mut depth = 0;
    let mut rest = *text;
    while json.is_empty() || depth > 0 {
        rest = rest.trim_start();
        let word = token.find(rest)?.as_str();
        rest = &rest[word.len()..];
        match word {
            "[" | "{" => depth += 1,
            "]" | "}" => depth -= 1,
            _ => {}
        }
        json += &as_json(word);
    }
    let value = serde_json::from_str(&json).ok()?;
    *text = rest;
    Some(value)
}

/// One token, as JSON spells it.
fn as_json(token: &str) -> String {
    if let Some(quoted) = token.strip_prefix(['\'', '‘', '“']) {
        Json::from(quoted.trim_end_matches(['\'', '’', '”'])).to_string()
    } else if token == "True" || token == "False" {
        token.to_lowercase()
    } else {
        token.trim_end_matches('.').into()
    }
}

/// Takes the value with which the text starts, with its name if it has one.
fn take_argument(text: &mut &str) -> Option<PassedValue> {
    let start = text.trim_start_matches(|letter: char| letter.is_whitespace() || ",;".contains(letter));
    let lead = regex!(r"^(?:(\w+)[\s\u{a0}]*=)?").captures(start)?;
    let mut rest = &start[lead[0].len()..];
    let value = take_value(&mut rest)?;
    *text = rest;
    Some(PassedValue { name: lead.get(1).map(|name| name.as_str().into()), value })
}

/// Takes the values with which the text starts.
pub(crate) fn json_values(text: &mut &str) -> Vec<PassedValue> {
    std::iter::from_fn(|| take_argument(text)).take(MOST_ARGUMENTS).collect()
}

impl Examples {
    /// Whether the page gives its examples as arguments.
    pub(crate) fn are_in(page: &str) -> bool {
        regex!(r"(?m)^Input\s*:?\s*`?(\w+`? *=|\[)").is_match(page)
    }

    pub(crate) fn of_page(page: &str) -> anyhow::Result<Self> {
        let page = page.replace('`', "");
        let mut examples = Self::default();
        for (number, example) in (1..).zip(regex!(r"(?m)^Input\b\s*:?").split(&page).skip(1)) {
            let (mut input, mut output) = example.split_once("Output").unwrap_or((example, ""));
            let arguments = json_values(&mut input);
            output = output.trim_start_matches([':', ' ']);
            examples.add(arguments, take_value(&mut output)).with_context(|| format!("example {number}"))?;
        }
        Ok(examples)
    }

    /// The first example names the arguments. One without a name gets the letter of its place.
    pub(crate) fn add(&mut self, arguments: Vec<PassedValue>, output: Option<Json>) -> anyhow::Result<()> {
        ensure!(!arguments.is_empty(), "its arguments are no JSON");
        if self.inputs.is_empty() {
            for (letter, argument) in ('a'..='z').zip(&arguments) {
                self.names.push(argument.name.clone().unwrap_or(letter.into()));
            }
        }
        ensure!(
            arguments.len() == self.names.len(),
            "it has {} arguments, and the first has {}",
            arguments.len(),
            self.names.len()
        );
        self.inputs.push(arguments.into_iter().map(|argument| argument.value).collect());
        self.outputs.push(output);
        Ok(())
    }

    /// How many lists stand around the argument's values, if these are whole numbers or `null`, in one list or two.
    pub(crate) fn depth_of_numbers(&self, position: usize) -> Option<usize> {
        let is_flat = |list: &Json| {
            list.as_array().is_some_and(|items| items.iter().all(|item| item.is_i64() || item.is_null()))
        };
        let is_nested = |list: &Json| list.as_array().is_some_and(|items| items.iter().all(is_flat));
        let mut values = self.inputs.iter().map(|example| &example[position]);
        if values.clone().all(is_flat) {
            Some(1)
        } else if values.all(is_nested) {
            Some(2)
        } else {
            None
        }
    }

    pub(crate) fn samples(&self) -> Vec<Sample> {
        let sample = |(arguments, output): (&Vec<Json>, &Option<Json>)| Sample {
            input: arguments.iter().map(|argument| format!("{argument}\n")).collect(),
            output: output.as_ref().map(|output| format!("{output}\n")),
        };
        self.inputs.iter().zip(&self.outputs).map(sample).collect()
    }
}
