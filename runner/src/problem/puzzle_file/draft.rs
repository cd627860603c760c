//! Writes a puzzle file for a person to correct, with the origin of each part as its comment.

use std::collections::BTreeMap;
use std::mem;

use gridiff_harness::check::Limits;
use gridiff_harness::input::spec::{Origin, Spec};
use gridiff_reader::Condition;
use serde::Serialize;
use toml_edit::ser::ValueSerializer;
use toml_edit::{Array, ArrayOfTables, Decor, DocumentMut, Item, Key, Table, Value};

use super::contents::{PuzzleFile, StatedSample};
use super::keys::{PuzzleKeys, Setting, Time, VERSION};
use crate::problem::guesses::GuessedKey;

/// A puzzle file's text, and what is guessed in it.
#[derive(Clone, Default)]
pub struct Draft {
    /// The TOML.
    pub text: String,
    /// Each guess as its line of the file and the reason to check it.
    pub guesses: Vec<(String, String)>,
}

impl Draft {
    /// The `hints` are comments at the end of the file.
    pub(super) fn of(file: &PuzzleFile, hints: &[&str]) -> Self {
        let mut writer = DraftWriter::default();
        writer.insert("version", VERSION.into());
        writer.programs(&file.keys);
        writer.limits(&file.keys);
        writer.answers(&file.keys);
        writer.guessed_keys(&file.keys.guessed_keys);
        writer.schema(&file.spec);
        writer.doubts(&file.keys);
        writer.samples(&file.samples);
        writer.hints(hints);
        writer.finish()
    }
}

#[derive(Default)]
struct DraftWriter {
    document: DocumentMut,
    /// The comments and blank lines that go above the next key.
    above: String,
    guesses: Vec<(String, String)>,
}

impl DraftWriter {
    fn programs(&mut self, keys: &PuzzleKeys) {
        self.key("name", &keys.name);
        self.key("reference", &keys.reference);
        if keys.reference.is_none() {
            self.comment("reference = \"brute.py\"");
        }
        self.key_as("reference_time_limit", &keys.reference_time_limit, time);
        self.key("generator", &keys.generator);
        self.key("validator", &keys.validator);
        self.key("checker", &keys.checker);
        self.key("never_prints", &keys.never_prints);
    }

    fn limits(&mut self, keys: &PuzzleKeys) {
        self.key("judge", &keys.judge);
        self.key("extra_time", &keys.extra_time);
        self.key_as("time_limit", &keys.time_limit, time);
        if keys.is_guessed(GuessedKey::TimeLimit) {
            const REASON: &str = "no limit was read";
            let usual = format!("time_limit = {}", Limits::USUAL.time.as_secs());
            self.comment(&format!("{usual}  # {REASON}"));
            self.guesses.push((format!("# {usual}"), REASON.into()));
        }
        self.key("memory_limit", &keys.memory_limit);
        self.key("files", &keys.files);
    }

    fn answers(&mut self, keys: &PuzzleKeys) {
        self.key_as("tolerance", &keys.tolerance, |&error| with_exponent(error));
        self.key("absolute_error", &keys.absolute_error);
        self.key("letter_case", &keys.letter_case);
        self.key("whitespace", &keys.whitespace);
        self.key("order", &keys.order);
        self.key("in_place", &keys.in_place);
        self.key("answers", &keys.answers);
        self.key("no_answer", &keys.no_answer);
        self.key("optimum_first", &keys.optimum_first);
        self.key("test_cases", &keys.test_cases);
    }

    fn guessed_keys(&mut self, keys: &[GuessedKey]) {
        if !keys.is_empty() {
            self.insert("guessed_keys", with_comment(serialized(&keys), "each until this file gives it"));
        }
    }

    /// The reason for the schema as a whole stands beside its first line.
    fn schema(&mut self, spec: &Setting<Spec>) {
        let mut layout = Vec::new();
        for line in spec.value.layout_lines() {
            layout.push(SchemaLine { text: line.item, remark: None });
        }
        if let Some(first) = layout.first_mut() {
            first.remark = spec.origin.as_ref().and_then(remark);
        }
        let mut constraints = Vec::new();
        for constraint in &spec.value.constraints {
            constraints
                .push(SchemaLine { text: constraint.item.to_string(), remark: remark(&constraint.origin) });
        }

        self.blank_line();
        self.insert("input", block(&format!("{}\n{}", in_columns(&layout), in_columns(&constraints))));
        for line in layout.into_iter().chain(constraints) {
            self.guesses.push((line.text, line.remark.unwrap_or_default()));
        }
    }

    fn doubts(&mut self, keys: &PuzzleKeys) {
        self.list("unread", &keys.unread, "State each above or in a validator.");
        self.list("assumed", &keys.assumed, "Check each against the statement.");
        self.conditions(&keys.kept_if);
        self.list("guessed_limits", &keys.guessed_limits, "Write the true limits above.");
    }

    fn list(&mut self, name: &str, items: &[String], advice: &str) {
        if items.is_empty() {
            return;
        }
        let mut array = Array::new();
        for item in items {
            array.push_formatted(Value::from(item).decorated("\n  ", ""));
        }
        array.set_trailing_comma(true);
        array.set_trailing("\n");
        self.blank_line();
        self.comment(&format!("{advice} Until a list is gone, a verdict that rests on it is undecided."));
        self.insert(name, array.into());
    }

    fn conditions(&mut self, kept_if: &BTreeMap<String, Vec<Condition>>) {
        let mut table = Table::new();
        table.set_dotted(true);
        for (sentence, conditions) in kept_if {
            table.insert(sentence, serialized(conditions).into());
        }
        self.document.insert("kept_if", Item::Table(table));
    }

    fn samples(&mut self, samples: &[StatedSample]) {
        let mut tables = ArrayOfTables::new();
        for sample in samples {
            let mut table = Table::new();
            table.insert("input", block(&sample.input.value).into());
            if let Some(output) = &sample.output {
                table.insert("output", block(output).into());
            }
            tables.push(table);
        }
        self.document.insert("sample", Item::ArrayOfTables(tables));
    }

    fn hints(&mut self, hints: &[&str]) {
        if !hints.is_empty() {
            self.blank_line();
        }
        for hint in hints {
            self.comment(hint);
        }
    }

    fn finish(mut self) -> Draft {
        self.document.set_trailing(self.above);
        Draft { text: self.document.to_string(), guesses: self.guesses }
    }

    fn key<T: Serialize>(&mut self, name: &str, key: &Option<Setting<T>>) {
        self.key_as(name, key, serialized);
    }

    fn key_as<T>(&mut self, name: &str, key: &Option<Setting<T>>, to_value: fn(&T) -> Value) {
        let Some(setting) = key else { return };
        let mut value = to_value(&setting.value);
        if let Some(remark) = setting.origin.as_ref().and_then(remark) {
            let line = format!("{name} = {value}");
            value = with_comment(value, &remark);
            self.guesses.push((line, remark));
        }
        self.insert(name, value);
    }

    fn insert(&mut self, name: &str, value: Value) {
        let key = Key::new(name).with_leaf_decor(Decor::new(mem::take(&mut self.above), " "));
        self.document.insert_formatted(&key, value.into());
    }

    fn comment(&mut self, text: &str) {
        self.above += &format!("# {text}\n");
    }

    fn blank_line(&mut self) {
        self.above.push('\n');
    }
}

struct SchemaLine {
    text: String,
    remark: Option<String>,
}

/// The lines, with their remarks as comments in one column. A remark is left out where its line has no room for it.
fn in_columns(lines: &[SchemaLine]) -> String {
    const WIDEST: usize = 40;
    let width = lines.iter().map(|line| line.text.chars().count()).max().unwrap_or(0).min(WIDEST);
    let in_column = |SchemaLine { text, remark }: &SchemaLine| {
        let remarked = remark.as_ref().map(|remark| format!("{text:width$}  // {remark}\n"));
        remarked.filter(|line| line.len() <= Spec::MOST_LINE_BYTES).unwrap_or_else(|| format!("{text}\n"))
    };
    lines.iter().map(in_column).collect()
}

/// The sentence or the reason, as a comment can hold it.
fn remark(origin: &Origin) -> Option<String> {
    const LONGEST: usize = 160;
    let (Origin::Sentence(text) | Origin::Guess(text)) = origin else { return None };
    if text.is_empty() {
        return None;
    }
    let mut letters = text.chars().filter(|letter| !letter.is_control());
    let mut remark: String = letters.by_ref().take(LONGEST).collect();
    if letters.next().is_some() {
        remark.push('…');
    }
    Some(remark)
}

fn with_comment(value: Value, comment: &str) -> Value {
    value.decorated(" ", format!("  # {comment}"))
}

fn serialized<T: Serialize>(value: &T) -> Value {
    value.serialize(ValueSerializer::new()).expect("TOML has a form for it, and its numbers have 63 bits")
}

fn time(time: &Time) -> Value {
    match *time {
        Time::Seconds(seconds) => spelled(&seconds.to_string(), seconds.into()),
        Time::Text(ref text) => text.into(),
    }
}

fn with_exponent(number: f64) -> Value {
    spelled(&format!("{number:e}"), number.into())
}

/// Lines of text as a string, without escapes where it can be.
fn block(lines: &str) -> Value {
    let needs_escapes =
        lines.contains("'''") || lines.contains(|letter: char| letter.is_control() && letter != '\n');
    if needs_escapes {
        return lines.into();
    }
    spelled(&format!("'''\n{lines}'''"), lines.into())
}

/// A value in the spelling that people use, if TOML allows that. `toml_edit` takes a spelling only by parsing it.
fn spelled(spelling: &str, otherwise: Value) -> Value {
    spelling.parse().unwrap_or(otherwise)
}

#[cfg(test)]
mod tests {
    use super::Draft;
    use crate::problem::puzzle_file::parse::parse;

    const EVERY_KEY: &str = r#"
        version = 2
        name = "it's \"all\""
        reference = 'a\b.py'
        reference_time_limit = "1500ms"
        validator = "v.py"
        checker = "c.py"
        never_prints = [-1, "NO"]
        judge = "baekjoon"
        extra_time = false
        time_limit = 0.5
        memory_limit = 64
        files = ["a.in", "a.out"]
        tolerance = 0.00025
        absolute_error = true
        letter_case = "any"
        whitespace = "lines"
        order = "any-nested"
        in_place = true
        answers = "several"
        no_answer = []
        optimum_first = true
        guessed_keys = ["tolerance"]
        input = "T\nT times:\n  S[] in \"a'\"\n1 <= T <= 9"
        unread = ["P is \"prime\",\nor it's \u007f."]
        assumed = ["one"]
        kept_if."P is \"prime\",\nor it's \u007f." = [{ between = ["P", 2, 3] }, "single"]
        kept_if.one = [{ each_up_to = 9 }]
        guessed_limits = ["T <= 9"]
        sample = [{ input = "\n1\na''", output = "'''\n" }, { input = "1\r\n\ta\u0000" }]
    "#;

    #[test]
    fn a_draft_parses_back_to_the_same_contents() {
        let file = parse(EVERY_KEY).unwrap();
        let draft = Draft::of(&file, &["a hint"]);
        assert_eq!(parse(&draft.text).unwrap(), file, "{}", draft.text);
    }
}
