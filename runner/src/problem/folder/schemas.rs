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

pub(super) struct FolderSchemas {
    pub(super) wide: Schema,
    pub(super) narrow: Schema,
}

impl FolderSchemas {
    /// For a folder whose inputs are only text.
    pub(super) fn opaque() -> Self {
        Self { wide: Schema::opaque(), narrow: Schema::opaque() }
    }

    /// `source` is the validator's.
    pub(super) fn infer(tests: &Tests, validator: &dyn Validator, source: &Path) -> anyhow::Result<Self> {
        /// One input may differ from how we write it, as by a blank line for an empty list.
        const REWRITTEN: usize = 5;

        let samples = samples(tests, validator);
        let known = stated_bounds(&read_text_file(source, u64::MAX)?);
        let texts: Vec<_> = samples.iter().map(String::as_str).collect();
        let inference =
            Inference::with_known(&texts, &known).context("the validator accepts none of them")?;
        let wide = inference.spec(Strength::Wide).compile()?;
        let narrow = inference.spec(Strength::Narrow).compile()?;
        let mut inputs =
            texts.iter().filter_map(|text| wide.read(text.as_bytes(), Sizes::Judge).ok()).take(REWRITTEN);
        let is_accepted = inputs.any(|input| accepts(validator, &wide.write(&input)));
        ensure!(is_accepted, "the validator asks for other blanks than gridiff writes");
        Ok(Self { wide, narrow })
    }
}

fn accepts(validator: &dyn Validator, text: &str) -> bool {
    validator.validate(text) == Validity::Valid
}

/// The folder's own inputs, as many as come in a few seconds, without the small ones that its validator refuses.
fn samples(tests: &Tests, validator: &dyn Validator) -> Vec<String> {
    const GENERATED: u64 = 48;
    const PATIENCE: Duration = Duration::from_secs(5);

    let deadline = Instant::now() + PATIENCE;
    let every_other_from = |first: u64| {
        let indices = (first..GENERATED).step_by(2).take_while(move |_| Instant::now() < deadline);
        indices.filter_map(|index| tests.generate(index).ok())
    };
    // The single generators' inputs are the largest, and may have values that no other has.
    let (even, odd) = both(
        || valid_among(tests.fixed.iter().cloned().chain(every_other_from(0)), validator, deadline),
        || valid_among(every_other_from(1).chain(tests.single_inputs()), validator, deadline),
    );
    [even, odd].concat()
}

/// One of the two halves of the samples. No text is asked for after the deadline.
fn valid_among(
    mut texts: impl Iterator<Item = String>,
    validator: &dyn Validator,
    deadline: Instant,
) -> Vec<String> {
    const MOST_BYTES: usize = 4 << 20;
    /// testlib takes a second for each megabyte. The search still validates these before it runs them.
    const TRUSTED_BYTES: usize = 256 << 10;

    let mut valid = Vec::new();
    let mut bytes = 0;
    while bytes < MOST_BYTES && Instant::now() < deadline {
        let Some(text) = texts.next() else { break };
        bytes += text.len();
        if text.len() >= TRUSTED_BYTES || accepts(validator, &text) {
            valid.push(text);
        }
    }
    valid
}
