//! The values of a generator. Their bytes are its choices.

use std::fmt::Debug;

use super::contract::{Decode, Inputs, Sample};
use crate::check::{Failure, catch_panic};
use crate::diff::report::quote;
use crate::history::{Judgement, Marks, Needs, Outline, Telltale};
use crate::input::{Random, Schema, numbered_lines};
use crate::search::{Effort, Minimal};
use crate::values::{Draw, Generator, NativeMutation, debug_text};

/// Starts the last line of a case's file, with the version of the choices.
const BYTES_LINE: &str = "bytes, version 1:";

/// Gives `None` for choices that make no value.
type DrawValue<'a, T> = Box<dyn Fn(&mut Draw) -> Option<T> + Send + Sync + 'a>;

pub(crate) struct DrawnInputs<'a, T>(pub(crate) DrawValue<'a, T>);

/// What is done with a generator, whatever its type.
trait Erased: Send + Sync {
    fn run(&self, draw: &mut Draw);

    fn debug(&self, bytes: &[u8]) -> Option<String>;
}

impl<T: Debug> Erased for DrawnInputs<'_, T> {
    fn run(&self, draw: &mut Draw) {
        self.0(draw);
    }

    fn debug(&self, bytes: &[u8]) -> Option<String> {
        let value = catch_panic(|| self.0(&mut Draw::of_bytes(bytes))).ok()??;
        Some(format!("{value:?}"))
    }
}

impl<T: Debug> Decode<T> for DrawnInputs<'_, T> {
    fn decode(&self, bytes: &[u8]) -> Result<(T, usize), Judgement> {
        let mut draw = Draw::of_bytes(bytes);
        match self.0(&mut draw) {
            Some(value) => Ok((value, draw.size())),
            None => Err(Judgement::Excluded("its type refuses the bytes".into())),
        }
    }
}

impl<T: Debug> Inputs for DrawnInputs<'_, T> {
    fn top(&self) -> Option<usize> {
        None
    }

    fn firsts(&self) -> Vec<Vec<u8>> {
        vec![Vec::new()]
    }

    fn of_length(&self, length: usize, random: &mut Random) -> Option<Sample> {
        let record = Generator(&|draw| self.run(draw)).roll(length, random);
        Some(Sample { bytes: record.bytes(), size: record.size })
    }

    fn mutate(
        &self,
        bytes: &[u8],
        max_size: usize,
        native: NativeMutation,
        random: &mut Random,
    ) -> Option<Vec<u8>> {
        mutate(Generator(&|draw| self.run(draw)), bytes, max_size, native, random)
    }

    fn cross(&self, one: &[u8], other: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        let generator = Generator(&|draw| self.run(draw));
        generator.parse(one).crossed(&generator.parse(other), random)
    }

    fn shrink(
        &self,
        bytes: &[u8],
        failure: Failure,
        check: &(dyn Fn(&[u8]) -> Option<Failure> + Sync),
        effort: Effort,
    ) -> (Vec<u8>, Failure, Minimal) {
        Generator(&|draw| self.run(draw)).shrink(bytes, failure, check, effort)
    }

    fn outline(&self, bytes: &[u8]) -> Outline {
        let record = Generator(&|draw| self.run(draw)).parse(bytes);
        let mut marks = Marks::default();
        record.add_marks(&mut marks);
        let complexity = record.complexity().collect();
        Outline {
            needs: Needs::Input,
            size: record.size,
            marks,
            telltale: Telltale::SymptomOrInput,
            complexity,
        }
    }

    fn text(&self, bytes: &[u8]) -> String {
        text(self, bytes)
    }

    fn named_values(&self, _: &[u8]) -> String {
        String::new()
    }

    fn to_file(&self, bytes: &[u8]) -> String {
        let digits: String = bytes.iter().map(|byte| format!(" {byte:02x}")).collect();
        format!("{}\n{BYTES_LINE}{digits}\n", text(self, bytes))
    }

    fn of_file(&self, content: &[u8]) -> Result<Vec<u8>, String> {
        of_file(self, content)
    }

    fn schema_within(&self, _: Option<&str>) -> Result<Schema, String> {
        Err("only the inputs of a schema can all be gone through".into())
    }
}

fn text(generator: &dyn Erased, bytes: &[u8]) -> String {
    generator.debug(bytes).map_or("no value\n".into(), |text| debug_text::named_lines(&text))
}

/// Mostly the fuzzer's own mutation, which costs no decoding.
fn mutate(
    generator: Generator,
    bytes: &[u8],
    max_size: usize,
    native: NativeMutation,
    random: &mut Random,
) -> Option<Vec<u8>> {
    const NATIVE_PERCENT: usize = 50;
    const MOST_GROWTH: usize = 16;
    /// Few elements take more, so a longer input is beyond the size.
    const BYTES_PER_ELEMENT: usize = 16;
    if bytes.len() / BYTES_PER_ELEMENT <= max_size && random.percent(NATIVE_PERCENT) {
        let mut mutant = bytes.to_vec();
        native(&mut mutant, bytes.len() + MOST_GROWTH);
        if mutant != bytes {
            return Some(mutant);
        }
    }
    let record = generator.parse(bytes);
    if record.size > max_size {
        return None;
    }
    generator.mutate(&record, native, random)
}

/// The bytes count. The text above them is there for people, and to notice when they come to mean another value.
fn of_file(generator: &dyn Erased, content: &[u8]) -> Result<Vec<u8>, String> {
    let lines = numbered_lines(content).map_err(|error| error.to_string())?;
    let Some(((number, last), above)) = lines.split_last() else { return Err("it is empty".into()) };
    let Some(digits) = last.strip_prefix(BYTES_LINE) else {
        return Err(format!("line {number}: expected `{BYTES_LINE}`, as gridiff writes it"));
    };
    let mut bytes = Vec::new();
    for word in digits.split_whitespace() {
        bytes.push(u8::from_str_radix(word, 16).map_err(|_| format!("line {number}: `{word}` is no byte"))?);
    }
    let now = text(generator, &bytes);
    let now_lines = numbered_lines(now.as_bytes()).map_err(|error| error.to_string())?;
    if above.is_empty() || above.iter().map(|line| &line.1).eq(now_lines.iter().map(|line| &line.1)) {
        return Ok(bytes);
    }
    Err(format!(
        "line {number}: the type or its generator has changed, so that these bytes now stand for\n{}\
         If that is still the case that you want, delete the lines above them.",
        quote(&now)
    ))
}
