//! Any text is refused, or gives a puzzle file whose schema reads its samples.

#![no_main]

use std::path::Path;

use gridiff_harness::input::{Schema, Sizes};
use gridiff_runner::problem::StatementDraft;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let name = if text.starts_with('<') { "statement.html" } else { "statement.md" };
    let Ok(read) = StatementDraft::of_text(text, Path::new(name), None) else { return };
    let file: toml::Table = read.draft().text.parse().expect("the draft is TOML");
    let schema: Schema = file["input"].as_str().expect("it is a string").parse().expect("it is a schema");
    for sample in file["sample"].as_array().expect("it has samples") {
        let input = sample["input"].as_str().expect("it is a string");
        schema.read(input.as_bytes(), Sizes::Judge).expect("the schema reads each sample");
    }
});
