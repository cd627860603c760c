//! Infers a folder's schema from its own inputs and its validator.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use gridiff_harness::check::{Validator, Validity};
use gridiff_harness::input::{Schema, Sizes};
use gridiff_reader::infer::{Inference, Strength};

use super::stated_bounds::stated_bounds;
use super::supply::Tests;
use crate::files::read_text_file;
use crate::problem::side_by_side::both;

/// The wide schema, and the narrow one. `source` is the validator's.
pub(super) fn infer(
    tests: &Tests,
    validator: &dyn Validator,
    source: &Path,
) -> anyhow::Result<(Schema, Schema)> {
    /// One input may differ from how we write it, as by a blank line for an empty list.
    const REWRITTEN: usize = 5;

    let (samples, known) = (samples(tests, validator), stated_bounds(&read_text_file(source, u64::MAX)?));
    let texts: Vec<_> = samples.iter().map(String::as_str).collect();
    let inference = Inference::with_known(&texts, &known).context("the validator accepts none of them")?;
    let (wide, narrow) = (inference.schema(Strength::Wide)?, inference.schema(Strength::Narrow)?);
    let mut inputs =
        texts.iter().filter_map(|text| wide.read(text.as_bytes(), Sizes::Judge).ok()).take(REWRITTEN);
    let is_accepted = inputs.any(|input| validator.validate(&wide.write(&input)) == Validity::Valid);
    ensure!(is_accepted, "the validator asks for other blanks than gridiff writes");
    Ok((wide, narrow))
}

/// The folder's own inputs, as many as come in a few seconds, without the small ones that its validator refuses.
fn samples(tests: &Tests, validator: &dyn Validator) -> Vec<String> {
    const GENERATED: u64 = 48;
    const MOST_BYTES: usize = 8 << 20;
    const PATIENCE: Duration = Duration::from_secs(5);
    /// testlib takes a second for each megabyte. The search still validates these before it runs them.
    const TRUSTED_BYTES: usize = 256 << 10;

    let started = Instant::now();
    let valid = |texts: &mut dyn Iterator<Item = String>| -> Vec<String> {
        let mut bytes = 0;
        let texts = std::iter::from_fn(|| (started.elapsed() < PATIENCE).then(|| texts.next())?);
        let texts = texts.take_while(|text| {
            bytes += text.len();
            bytes - text.len() < MOST_BYTES / 2
        });
        texts
            .filter(|text| text.len() >= TRUSTED_BYTES || validator.validate(text) == Validity::Valid)
            .collect()
    };
    let generated = |first: u64| {
        let indices = (first..GENERATED).step_by(2).take_while(|_| started.elapsed() < PATIENCE);
        indices.filter_map(|index| tests.generate(index).ok())
    };
    // The single generators' inputs are the largest, and may have values that no other has.
    let (even, odd) = both(
        || valid(&mut tests.fixed.iter().cloned().chain(generated(0))),
        || valid(&mut generated(1).chain(tests.single_inputs())),
    );
    [even, odd].concat()
}
