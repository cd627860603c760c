//! Infers a folder's schema from its own inputs and its validator.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail};
use gridiff_harness::check::{Validator, Validity};
use gridiff_harness::input::{Schema, Sizes};
use gridiff_reader::infer::{Inference, Strength};

use super::stated_bounds::stated_bounds;
use super::supply::{OwnInput, Tests};
use crate::files::read_text_file;
use crate::problem::inferred_schemas::InferredSchemas;
use crate::problem::side_by_side::both;

/// `source` is the validator's.
pub(super) fn infer(
    tests: &Tests,
    validator: &dyn Validator,
    source: &Path,
) -> anyhow::Result<InferredSchemas> {
    let samples = gather_samples(tests, validator)?;
    let known = stated_bounds(&read_text_file(source, u64::MAX)?);
    let texts: Vec<_> = samples.iter().map(String::as_str).collect();
    let inference = Inference::with_known(&texts, &known).context("they are blank or too large")?;
    let wide = inference.spec(Strength::Wide).compile()?;
    let narrow = inference.spec(Strength::Narrow).compile()?;
    ensure_our_blanks_pass(&wide, &texts, validator)?;
    Ok(InferredSchemas { wide, narrow })
}

/// Fails unless the validator accepts one of the first samples as the schema writes it.
fn ensure_our_blanks_pass(
    schema: &Schema,
    samples: &[&str],
    validator: &dyn Validator,
) -> anyhow::Result<()> {
    /// One input may differ from how we write it, as by a blank line for an empty list.
    const MOST_TRIES: usize = 5;
    let mut tries = 0;
    for text in samples {
        // Inference leaves out the largest samples, so not all need fit.
        let Ok(input) = schema.read(text.as_bytes(), Sizes::Judge) else { continue };
        let validity = validator.validate(&schema.write(&input));
        if validity == Validity::Valid {
            return Ok(());
        }
        tries += 1;
        if tries == MOST_TRIES {
            break;
        }
    }
    bail!("the validator asks for other blanks than gridiff writes")
}

/// The folder's own inputs, as many as come in a few seconds. If there is none, the error says why.
fn gather_samples(tests: &Tests, validator: &dyn Validator) -> anyhow::Result<Vec<String>> {
    const SEEDED: u64 = 48;
    const PATIENCE: Duration = Duration::from_secs(5);

    let even = tests.seeded_inputs(SEEDED).step_by(2);
    let odd = tests.seeded_inputs(SEEDED).skip(1).step_by(2);
    let first_half: Vec<_> = tests.fixed_inputs().chain(even).collect();
    // The unseeded inputs are the largest, and may have values that no other has.
    let second_half: Vec<_> = odd.chain(tests.unseeded_inputs()).collect();

    let deadline = Instant::now() + PATIENCE;
    let gather = |half| Gathered::of(half, tests, validator, deadline);
    let (first, second) = both(|| gather(&first_half), || gather(&second_half));

    let samples = [first.samples, second.samples].concat();
    if !samples.is_empty() {
        return Ok(samples);
    }
    if first.has_refused || second.has_refused {
        bail!("the validator accepts none of them");
    }
    Err(first.failure.or(second.failure).unwrap_or_else(|| anyhow!("none was made in time")))
}

/// What came of some of a folder's inputs.
#[derive(Default)]
struct Gathered {
    /// Those that the validator accepts, and those too large to ask it about.
    samples: Vec<String>,
    /// Whether the validator has refused any.
    has_refused: bool,
    /// The first of a generator or of the validator.
    failure: Option<anyhow::Error>,
}

impl Gathered {
    /// No input is made after the deadline.
    fn of(inputs: &[OwnInput], tests: &Tests, validator: &dyn Validator, deadline: Instant) -> Self {
        const MOST_BYTES: usize = 4 << 20;
        let mut gathered = Self::default();
        let mut bytes = 0;
        for &input in inputs {
            if bytes >= MOST_BYTES || Instant::now() >= deadline {
                break;
            }
            match tests.make(input) {
                Ok(text) => {
                    bytes += text.len();
                    gathered.add(text, validator);
                }
                Err(error) => gathered.record_failure(error),
            }
        }
        gathered
    }

    fn add(&mut self, text: String, validator: &dyn Validator) {
        /// testlib takes a second for each megabyte. The search still validates these before it runs them.
        const TRUSTED_BYTES: usize = 256 << 10;
        if text.len() >= TRUSTED_BYTES {
            self.samples.push(text);
            return;
        }
        match validator.validate(&text) {
            Validity::Valid => self.samples.push(text),
            Validity::Invalid(_) => self.has_refused = true,
            Validity::Unknown(cause) => self.record_failure(anyhow!("the validator fails: {cause}")),
        }
    }

    fn record_failure(&mut self, error: anyhow::Error) {
        if self.failure.is_none() {
            self.failure = Some(error);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Source;
    use crate::problem::testlib::helper_options;

    struct Always(Validity);

    impl Validator for Always {
        fn validate(&self, _text: &str) -> Validity {
            self.0.clone()
        }
    }

    /// Why a folder with these fixed tests, and a single generator that fails, gets no schema.
    fn cause(fixed: &[&str], validity: Validity) -> String {
        let (_folder, generator) = Source::among(&[("singlegen.py", "raise SystemExit(3)")]);
        let fixed = fixed.iter().map(ToString::to_string).collect();
        let tests = Tests::build(fixed, &[], &[generator.path()], &|_| helper_options(&[]), &mut vec![]);
        let error = infer(&tests, &Always(validity), Path::new("/dev/null")).err().unwrap();
        format!("{error:#}")
    }

    #[test]
    fn the_validator_is_blamed_for_refusing_only_if_it_has_refused() {
        let causes = [
            cause(&["1\n"], Validity::Invalid("no".into())),
            cause(&["1\n"], Validity::Unknown("SIGSEGV".into())),
            cause(&[], Validity::Valid),
        ];
        let expected = [
            "the validator accepts none of them",
            "the validator fails: SIGSEGV",
            "singlegen.py failed: exit status 3",
        ];
        assert_eq!(causes, expected);
    }
}
