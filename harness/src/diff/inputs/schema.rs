//! A schema's inputs. Their bytes are judge text, so each file of a corpus is an input as it stands.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

use super::argument::Argument;
use super::contract::{Decode, Inputs, Sample};
use crate::check::{Case, Check, Failure, Fault, Puzzle};
use crate::diff::climb::USUAL_SIZE;
use crate::history::{Judgement, Marks, Needs, Outline, Telltale};
use crate::input::variable::Role;
use crate::input::{Datum, Input, Random, Schema, Sizes};
use crate::search::generate::Scale;
use crate::search::mutate::{drift, gain_one, lose_one};
use crate::search::{Effort, Minimal, Predicate, shrink};
use crate::values::{Draw, Generator, NativeMutation};

type Edit = fn(&Schema, &Input, &mut Random) -> Option<Input>;

const EDITS: [(Edit, usize); 3] = [(gain_one, 2), (lose_one, 1), (drift, 5)];

/// Writes an input's text.
type TextGenerator<'a> = Box<dyn Fn(&mut Draw) -> String + Send + Sync + 'a>;

/// Texts with their values, the latest first.
type Recent = VecDeque<(Box<[u8]>, Arc<Input>)>;

pub(crate) struct SchemaInputs<'a> {
    pub(crate) puzzle: Puzzle<'a>,
    /// The schema as it was written, unless the puzzle is built in.
    pub(crate) notation: Option<String>,
    pub(crate) generator: Option<TextGenerator<'a>>,
    /// An input that has just been made or read is soon wanted again, by a closure or for a mutation.
    recent: Mutex<Recent>,
}

impl<'a> SchemaInputs<'a> {
    pub(crate) fn new(puzzle: Puzzle<'a>, notation: Option<String>) -> Self {
        Self { puzzle, notation, generator: None, recent: Mutex::default() }
    }

    fn recent(&self) -> MutexGuard<'_, Recent> {
        self.recent.lock().expect("no panic while locked")
    }

    fn remember(&self, bytes: &[u8], input: Arc<Input>) {
        const MOST: usize = 3;
        let mut recent = self.recent();
        recent.truncate(MOST - 1);
        recent.push_front((bytes.into(), input));
    }

    pub(crate) fn read(&self, bytes: &[u8]) -> Result<Arc<Input>, String> {
        if let Some((_, input)) = self.recent().iter().find(|(known, _)| **known == *bytes) {
            return Ok(input.clone());
        }
        let input = Arc::new(self.puzzle.read(bytes, Sizes::Judge).map_err(|error| error.to_string())?);
        self.remember(bytes, input.clone());
        Ok(input)
    }

    fn sample(&self, input: Input) -> Sample {
        let sample = Sample { bytes: self.puzzle.write(&input).into_bytes(), size: input.elements() };
        self.remember(&sample.bytes, Arc::new(input));
        sample
    }

    /// One from the user's generator, if there is one.
    ///
    /// # Panics
    /// If it does not obey the schema.
    pub(crate) fn generated(&self, length: usize, random: &mut Random) -> Option<Sample> {
        let generate = self.generator.as_ref()?;
        let choices = Generator(&|draw| drop(generate(draw))).roll(length, random).bytes();
        let text = generate(&mut Draw::of_bytes(&choices));
        match self.puzzle.read(text.as_bytes(), Sizes::Judge) {
            Ok(input) => Some(self.sample(input)),
            Err(error) => panic!("the generator's input does not obey the schema, {error}:\n{text:.500}"),
        }
    }

    fn marks(&self, input: &Input) -> Marks {
        /// Any bug may need this many letters that differ.
        const PLAIN_LETTERS: i64 = 3;
        /// Of up to this many symbols, each has a meaning of its own.
        const MOST_KINDS: u64 = 10;
        let schema = &self.puzzle.schema;
        let size = input.elements();
        let mut marks = Marks::default();
        for var in schema.ids().filter(|&var| !schema[var].is_length()) {
            let variable = &schema[var];
            let span = variable.alphabet.span();
            for (_, value) in schema.places(input, var) {
                let cells = value.as_grid().map_or(&[][..], |grid| &grid.cells);
                let has_kinds = span.len() <= MOST_KINDS
                    && (!cells.is_empty() || variable.has_symbols() && !variable.has_characters);
                for cell in cells.iter().copied().chain(value.as_scalar()) {
                    if has_kinds && cell != span.simplest() || variable.has_symbols() && cell >= PLAIN_LETTERS
                    {
                        marks.add_kind(variable.alphabet.word(cell));
                    } else if !variable.has_symbols() {
                        marks.add_number(i128::from(cell) - i128::from(span.simplest()), size);
                    }
                }
            }
        }
        marks
    }
}

impl Inputs for SchemaInputs<'_> {
    fn top(&self) -> Option<usize> {
        let schema = &self.puzzle.schema;
        let cells = schema.largest_grid(usize::MAX).map_or(0, |(rows, cols)| rows * cols);
        let cases = *schema.counts(Role::Cases).end();
        Some(schema.longest_list().max(cells).max(cases).min(Input::MOST_VALUES))
    }

    fn firsts(&self) -> Vec<Vec<u8>> {
        const SMALLEST: usize = 50;
        const SIZES: usize = 4;
        let schema = &self.puzzle.schema;
        let smallest = schema.enumerable_sizes().take(SIZES).flat_map(|size| schema.inputs_of_size(size));
        let inputs = self.puzzle.stored.iter().cloned().chain(smallest.take(SMALLEST));
        inputs.map(|input| schema.write(&input).into_bytes()).collect()
    }

    fn of_length(&self, length: usize, random: &mut Random) -> Option<Sample> {
        if self.generator.is_some() && random.percent(50) {
            return self.generated(length, random);
        }
        let puzzle = &self.puzzle;
        let input = match puzzle.schema.largest_grid(length) {
            Some(_) if length < USUAL_SIZE && random.percent(50) => {
                puzzle.generate_up_to(length.isqrt() + 1, random)
            }
            Some((rows, cols)) if puzzle.schema.longest_list() < length || random.percent(50) => {
                puzzle.generate_at(puzzle.styles()[0], Scale::Grid(rows, cols), random)
            }
            _ => puzzle.generate_long(length, random),
        };
        Some(self.sample(input?))
    }

    fn mutate(
        &self,
        bytes: &[u8],
        max_size: usize,
        _: NativeMutation,
        random: &mut Random,
    ) -> Option<Vec<u8>> {
        let max_size = max_size.max(self.puzzle.schema.least_elements());
        let old = self.read(bytes).ok().filter(|old| old.elements() <= max_size)?;
        let new = random.weighted(&EDITS)(&self.puzzle.schema, &old, random)?;
        let Sample { bytes: mutant, size } = self.sample(new);
        (size <= max_size && mutant != bytes).then_some(mutant)
    }

    fn cross(&self, _: &[u8], _: &[u8], _: &mut Random) -> Option<Vec<u8>> {
        None
    }

    fn shrink(
        &self,
        bytes: &[u8],
        failure: Failure,
        check: &(dyn Fn(&[u8]) -> Option<Failure> + Sync),
        effort: Effort,
    ) -> (Vec<u8>, Failure, Minimal) {
        let Ok(input) = self.read(bytes) else { return (bytes.into(), failure, Minimal::Unfinished) };
        // The failure says what was expected.
        let fault = |case, failure| Fault { case, expected: None, failure };
        let check = |case: Case| {
            if let Some(input) = &case.input {
                self.remember(case.text.as_bytes(), Arc::new(input.clone()));
            }
            match check(case.text.as_bytes()) {
                Some(failure) => Check::Fault(fault(case, failure)),
                None => Check::Pass,
            }
        };
        let start = fault(self.puzzle.case(Input::clone(&input)), failure);
        let shrunk = shrink(self.puzzle.input_space(), Predicate::new(&check), start, effort);
        (shrunk.fault.case.text.into_bytes(), shrunk.fault.failure, shrunk.minimal)
    }

    fn outline(&self, bytes: &[u8]) -> Outline {
        let input = self.read(bytes).ok();
        let size = input.as_ref().map_or(bytes.len(), |input| input.elements());
        let lengths = [size as i64, bytes.len() as i64];
        Outline {
            needs: Needs::Input,
            size,
            marks: input.map(|input| self.marks(&input)).unwrap_or_default(),
            telltale: if self.puzzle.schema.grid_shape().is_some() {
                Telltale::Symptom
            } else {
                Telltale::SymptomOrInput
            },
            complexity: lengths.into_iter().chain(bytes.iter().map(|&byte| byte.into())).collect(),
        }
    }

    fn text(&self, bytes: &[u8]) -> String {
        match self.read(bytes) {
            Ok(input) => self.puzzle.write(&input),
            Err(_) => String::from_utf8_lossy(bytes).into(),
        }
    }

    fn named_values(&self, bytes: &[u8]) -> String {
        let Ok(input) = self.read(bytes) else { return String::new() };
        let schema = &self.puzzle.schema;
        let named = schema.data_names().into_iter().zip(schema.data(&input));
        named.map(|(name, datum)| format!("{name} = {datum}\n")).collect()
    }

    fn to_file(&self, bytes: &[u8]) -> String {
        self.text(bytes)
    }

    fn of_file(&self, content: &[u8]) -> Result<Vec<u8>, String> {
        Ok(self.puzzle.write(&*self.read(content)?).into_bytes())
    }

    fn schema_within(&self, constraints: Option<&str>) -> Result<Schema, String> {
        let Some(constraints) = constraints else { return Ok(self.puzzle.schema.clone()) };
        let notation = self.notation.as_ref().ok_or("a built-in puzzle takes no further constraints")?;
        format!("{notation}\n{constraints}")
            .parse()
            .map_err(|error| format!("with these constraints, {error}"))
    }
}

impl<T: Argument> Decode<T> for SchemaInputs<'_> {
    fn decode(&self, bytes: &[u8]) -> Result<(T, usize), Judgement> {
        let input = self.read(bytes).map_err(Judgement::Excluded)?;
        let mut data = self.puzzle.schema.data(&input);
        let whole = if data.len() == 1 { data.remove(0) } else { Datum::List(data) };
        match T::from_datum(&whole) {
            Ok(value) => Ok((value, input.elements())),
            Err(cause) => {
                let names = self.puzzle.schema.data_names().join(", ");
                Err(Judgement::Misused(format!("the values are {names}, and {cause}")))
            }
        }
    }
}
