//! From a puzzle file's text to its contents. Each part has its line of the file as its origin.

use std::ops::Range;

use gridiff_harness::input::spec::{Block, Origin, Spec, Stated};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde_spanned::Spanned;
use toml_edit::{Document, DocumentMut, Item, Key, Table};

use super::contents::{PuzzleFile, StatedSample};
use super::error::{ContentError, FileError, line_at};
use super::keys::{PuzzleKeys, Setting, VERSION};
use super::version_1::{self, GRID_KEYS};

/// The keys of every version.
const COMMON_KEYS: [&str; 16] = [
    "version",
    "name",
    "reference",
    "reference_time_limit",
    "validator",
    "checker",
    "never_prints",
    "tolerance",
    "absolute_error",
    "letter_case",
    "whitespace",
    "time_limit",
    "memory_limit",
    "files",
    "judge",
    "extra_time",
];

/// What version 2 has beside them.
const SCHEMA_KEYS: [&str; 14] = [
    "input",
    "generator",
    "test_cases",
    "answers",
    "no_answer",
    "optimum_first",
    "order",
    "in_place",
    "unread",
    "assumed",
    "kept_if",
    "guessed_limits",
    "guessed_keys",
    "sample",
];

#[derive(Deserialize)]
struct SampleTables {
    #[serde(default)]
    sample: Vec<SampleTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SampleTable {
    input: Spanned<String>,
    output: Option<String>,
}

/// Whether the text is TOML with a version, as a puzzle file is and a statement is not.
pub(super) fn has_version(text: &str) -> bool {
    Document::parse(text).is_ok_and(|document| document.get("version").is_some_and(Item::is_integer))
}

pub(super) fn parse(text: &str) -> Result<PuzzleFile, ContentError> {
    let mut table = FileTable::parse(text)?;
    table.lift_keys_from_samples()?;
    // The version is read first, so that a newer file is not blamed for its new keys.
    let Some(version) = table.take::<i64>("version")? else {
        return Err(ContentError::on_line(1, format!("a puzzle file starts with `version = {VERSION}`")));
    };
    match version.value {
        1 => table.into_version_1(),
        VERSION => table.into_version_2(),
        other => Err(version.error(format!("this gridiff reads versions 1 to {VERSION}, not {other}"))),
    }
}

/// The keys of a file that have not been taken yet.
struct FileTable<'t> {
    text: &'t str,
    table: Table,
}

impl<'t> FileTable<'t> {
    fn parse(text: &'t str) -> Result<Self, ContentError> {
        match Document::parse(text) {
            Ok(document) => Ok(Self { text, table: document.into_table() }),
            Err(error) => {
                Err(FileError::new(error.span().unwrap_or_default().start, error.message()).in_text(text))
            }
        }
    }

    fn into_version_1(mut self) -> Result<PuzzleFile, ContentError> {
        self.refuse_unknown_keys(&GRID_KEYS)?;
        let keys = self.take_keys()?;
        let spec = version_1::spec_of(self.text).map_err(|error| error.in_text(self.text))?;
        let line = self.table.key("layout").map_or(1, |key| self.line_of(key));
        Ok(PuzzleFile { spec: Setting::on_line(spec, line), keys, samples: vec![] })
    }

    fn into_version_2(mut self) -> Result<PuzzleFile, ContentError> {
        self.refuse_unknown_keys(&SCHEMA_KEYS)?;
        let keys = self.take_keys()?;
        let spec = self.take_spec()?;
        Ok(PuzzleFile { spec, keys, samples: self.into_samples()? })
    }

    fn line_of(&self, key: &Key) -> usize {
        line_at(self.text, key.span().unwrap_or_default().start)
    }

    /// To TOML, a key that is added at the end of a file belongs to the last sample.
    fn lift_keys_from_samples(&mut self) -> Result<(), ContentError> {
        let Some(Item::ArrayOfTables(samples)) = self.table.get_mut("sample") else { return Ok(()) };
        let mut lifted = Vec::new();
        for sample in samples.iter_mut() {
            for name in COMMON_KEYS.into_iter().chain(SCHEMA_KEYS).filter(|&name| name != "input") {
                if let Some(entry) = sample.remove_entry(name) {
                    lifted.push(entry);
                }
            }
        }
        for (key, item) in lifted {
            if self.table.contains_key(&key) {
                return Err(ContentError::on_line(
                    self.line_of(&key),
                    format!("`{}` is given twice", key.get()),
                ));
            }
            self.table.insert_formatted(&key, item);
        }
        Ok(())
    }

    fn refuse_unknown_keys(&self, own_keys: &[&str]) -> Result<(), ContentError> {
        let known = [&COMMON_KEYS[..], own_keys].concat();
        let Some((name, _)) = self.table.iter().find(|(name, _)| !known.contains(name)) else {
            return Ok(());
        };
        let cause = if SCHEMA_KEYS.contains(&name) {
            format!("`{name}` needs `version = {VERSION}`")
        } else {
            format!("unknown field `{name}`, expected one of `{}`", known.join("`, `"))
        };
        let key = self.table.key(name).expect("the table has listed it");
        Err(ContentError::on_line(self.line_of(key), cause))
    }

    fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<Setting<T>>, ContentError> {
        let Some((key, item)) = self.table.remove_entry(name) else { return Ok(None) };
        let line = self.line_of(&key);
        let value = item.into_value().expect("a parsed key has a value");
        match T::deserialize(value.into_deserializer()) {
            Ok(value) => Ok(Some(Setting::on_line(value, line))),
            // A long value has many lines, and the error knows which.
            Err(error) if error.span().is_some() => Err(FileError::from(error).in_text(self.text)),
            Err(error) => Err(ContentError::on_line(line, error.message())),
        }
    }

    /// A collection, which is empty if its key is missing.
    fn take_all<T: DeserializeOwned + Default>(&mut self, name: &str) -> Result<T, ContentError> {
        Ok(self.take(name)?.map(|setting| setting.value).unwrap_or_default())
    }

    fn take_keys(&mut self) -> Result<PuzzleKeys, ContentError> {
        Ok(PuzzleKeys {
            name: self.take("name")?,
            reference: self.take("reference")?,
            reference_time_limit: self.take("reference_time_limit")?,
            generator: self.take("generator")?,
            validator: self.take("validator")?,
            checker: self.take("checker")?,
            never_prints: self.take("never_prints")?,
            judge: self.take("judge")?,
            extra_time: self.take("extra_time")?,
            time_limit: self.take("time_limit")?,
            memory_limit: self.take("memory_limit")?,
            files: self.take("files")?,
            tolerance: self.take("tolerance")?,
            absolute_error: self.take("absolute_error")?,
            letter_case: self.take("letter_case")?,
            whitespace: self.take("whitespace")?,
            order: self.take("order")?,
            in_place: self.take("in_place")?,
            answers: self.take("answers")?,
            no_answer: self.take("no_answer")?,
            optimum_first: self.take("optimum_first")?,
            test_cases: self.take("test_cases")?,
            guessed_keys: self.take_all("guessed_keys")?,
            unread: self.take_all("unread")?,
            assumed: self.take_all("assumed")?,
            kept_if: self.take_all("kept_if")?,
            guessed_limits: self.take_all("guessed_limits")?,
        })
    }

    /// They are read as part of the document, since a table that is taken out of it forgets its line.
    fn into_samples(self) -> Result<Vec<StatedSample>, ContentError> {
        let tables: SampleTables = toml_edit::de::from_document(DocumentMut::from(self.table))
            .map_err(|error| FileError::from(error).in_text(self.text))?;
        let mut samples = Vec::new();
        for SampleTable { input, output } in tables.sample {
            let line = line_at(self.text, input.span().start);
            samples.push(StatedSample { input: Setting::on_line(input.into_inner(), line), output });
        }
        Ok(samples)
    }

    fn take_spec(&mut self) -> Result<Setting<Spec>, ContentError> {
        let Some(Setting { value: input, origin }) = self.take::<Spanned<String>>("input")? else {
            return Err(ContentError::on_line(1, "missing field `input`"));
        };
        let lines = StringLines::of(self.text, input.span());
        match input.get_ref().parse() {
            Ok(mut spec) => {
                lines.relocate_spec(&mut spec);
                Ok(Setting { value: spec, origin })
            }
            Err(mut error) => {
                lines.relocate(&mut error.origin);
                Err(error.into())
            }
        }
    }
}

/// The lines of the file on which a string's content stands.
struct StringLines {
    first: usize,
    last: usize,
}

impl StringLines {
    fn of(text: &str, span: Range<usize>) -> Self {
        let mut lines = Self { first: line_at(text, span.start), last: line_at(text, span.end) };
        // TOML drops a line break that follows the opening quotes.
        if matches!(text[span].lines().next(), Some("'''" | "\"\"\"")) {
            lines.first += 1;
        }
        lines
    }

    /// From a line of the string to that of the file.
    fn relocate(&self, origin: &mut Origin) {
        if let Origin::Line(line) = origin {
            // A string with escaped line breaks has fewer lines in the file.
            *line = self.last.min(self.first + *line - 1);
        }
    }

    fn relocate_spec(&self, spec: &mut Spec) {
        if let Some(arguments) = &mut spec.arguments {
            self.relocate(&mut arguments.origin);
        }
        self.relocate_blocks(&mut spec.layout);
        for constraint in &mut spec.constraints {
            self.relocate(&mut constraint.origin);
        }
    }

    fn relocate_blocks(&self, blocks: &mut [Stated<Block>]) {
        for block in blocks {
            self.relocate(&mut block.origin);
            if let Block::Repeat(repeat) = &mut block.item {
                self.relocate_blocks(&mut repeat.body);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::parse;

    const START: &str = "version = 2\ninput = '''\nN\n1 <= N <= 9\n'''\n";

    #[test]
    fn a_mistake_has_its_line() {
        for (rest, message) in [
            ("unread = [\n'a',\n3,\n]", "line 8: invalid type: integer `3`"),
            ("kept_if.a = ['single']\nkept_if.b = ['odd']", "line 7: unknown variant `odd`"),
            ("\n[tolerance]\nleast = 1", "line 7: invalid type: map"),
            ("[[sample]]\ninput = '1'\nouput = '1'", "line 8: unknown field `ouput`"),
            ("[[sample]]\ninput = '1'\n[[sample]]\noutput = '1'", "line 8: missing field `input`"),
            ("[[sample]]\ninput = '1'\njudge = 'me'", "line 8: unknown variant `me`"),
            ("[[sample]]\ninput = '1'\nversion = 2", "line 8: `version` is given twice"),
        ] {
            let error = parse(&format!("{START}{rest}")).unwrap_err().to_string();
            assert!(error.starts_with(message), "{rest}: {error}");
        }
    }

    #[test]
    fn the_parts_of_a_schema_have_the_lines_of_the_file() {
        for (input, line) in [("'''\nN\nN times:\n  A[M]\n'''", 5), ("'''N\nA[M]'''", 3), (r#""N\nA[M]""#, 2)]
        {
            let file = parse(&format!("version = 2\ninput = {input}\nname = 'last'\n")).unwrap();
            let error = file.spec.value.compile().unwrap_err().to_string();
            assert!(error.starts_with(&format!("line {line}: `M`")), "{input}: {error}");
        }
    }

    #[test]
    fn version_1_takes_a_table_in_any_form() {
        let start = "version = 1\nlayout = ['side', 'p.row p.col', 'grid']\nside = 3\ntiles = ['.', '#']\n";
        let specs = [
            "positions.p = { base = 1 }",
            "positions.p.base = 1",
            "positions = { p.base = 1 }",
            "[positions.p]\nbase = 1",
        ]
        .map(|position| parse(&format!("{start}{position}")).unwrap().spec);
        assert!(specs.iter().all(|spec| *spec == specs[0]));
    }
}
