//! The start of a checker or a validator, for a user to finish.

use super::loaded::Problem;
use super::testlib::{CHECKER_NAMES, VALIDATOR_NAMES, parameters};

const UNFINISHED: &str = "    raise NotImplementedError(\"write the checks in place of this line\")\n";

fn comment(text: &str) -> String {
    text.lines().map(|line| format!("    # {}\n", line.replace(char::is_control, " "))).collect()
}

impl Problem {
    /// A Python function that takes the input's values and the output.
    pub fn checker_skeleton(&self) -> String {
        let mut text = format!("def {}({}, output, expected):\n", CHECKER_NAMES[0], self.signature());
        text += &self.example_of_values();
        text += &comment(if self.puzzle.schema.callee().is_some() {
            "`output` is the solution's result."
        } else {
            "`output` is the solution's, as a string that also has word(), number(), numbers(count) and is_over()."
        });
        text += &comment("`expected` is a right one in the same form, or None without a reference.");
        text += &comment("A failed assertion or a result of False means that the output is wrong.");
        text + UNFINISHED
    }

    /// A Python function that takes the input's values, with the sentences that the schema lacks.
    pub fn validator_skeleton(&self) -> String {
        let mut text = format!("def {}({}):\n", VALIDATOR_NAMES[0], self.signature());
        text += &self.example_of_values();
        text += &comment(
            "A failed assertion or a result of False rules the input out. All others count as legal.",
        );
        for doubt in self.guesses.doubts() {
            text += &comment(&format!("To check: {}", doubt.sentence));
        }
        text + UNFINISHED
    }

    fn signature(&self) -> String {
        let names = parameters(&self.puzzle.schema);
        if names.is_empty() { "input".into() } else { names.join(", ") }
    }

    fn example_of_values(&self) -> String {
        const MOST_LETTERS: usize = 90;
        let schema = &self.puzzle.schema;
        let Some(sample) = self.samples.iter().find_map(|sample| sample.input.as_ref()) else {
            return String::new();
        };
        if schema.callee().is_some() {
            return String::new();
        }
        let mut text = comment("In the first sample:");
        for (name, value) in parameters(schema).iter().zip(schema.values_as_json(sample)) {
            let shown: String = value.chars().take(MOST_LETTERS).collect();
            text += &comment(&format!("  {name} = {shown}{}", if shown == value { "" } else { "…" }));
        }
        text
    }
}
