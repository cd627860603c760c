//! A puzzle with a shape and a format, and its pictures.

use std::io::Read;
use std::marker::PhantomData;

use super::format::{Field, Format, Section};
use super::grid::Grid;
use super::shape::Shape;
use crate::builtin::Builtin;
use crate::check::{
    self, Case, Checker, Failure, Limits, Outcome, Route, RunMode, Subject, Unusable, Validator,
};
use crate::draw;
use crate::input::{Input, Random, ReadError, Schema, Sizes, Style};

/// A grid problem.
pub struct Puzzle {
    /// The short name.
    pub name: String,
    /// The valid inputs.
    pub shape: Shape,
    /// If the shape was inferred and is wider than the truth: the narrowest one that fits all that was seen.
    pub hint: Option<Shape>,
    /// How inputs are written.
    pub format: Format,
    /// The judge's limits.
    pub limits: Limits,
    /// The contest's input and output file names.
    pub files: Option<(String, String)>,
    /// The source of right answers.
    pub oracle: Box<dyn Subject>,
    /// Answers that mean that the input breaks a promise.
    pub never_prints: Vec<String>,
    /// Further promises.
    pub guard: Option<Box<dyn Validator>>,
    /// Without one, outputs are compared word by word.
    pub judge: Option<Box<dyn Checker>>,
    /// What only the built-in puzzles have.
    pub builtin: Option<&'static Builtin>,
}

impl Builtin {
    /// The puzzle, with the reference as its oracle.
    pub fn puzzle(&'static self) -> Puzzle {
        let format =
            Format::new(vec![Section::Fields(vec![Field::Rows, Field::Cols]), Section::Rows], self.spaced);
        Puzzle {
            builtin: Some(self),
            ..Puzzle::with_shape(self.to_puzzle(), Shape::of_grid(&self.grid_shape()), format)
        }
    }
}

impl Puzzle {
    /// That puzzle's programs and limits, with this shape and format in place of its schema.
    pub fn with_shape(puzzle: check::Puzzle<'static>, shape: Shape, format: Format) -> Self {
        let check::Puzzle {
            name,
            limits,
            files,
            reference: oracle,
            never_prints,
            validator: guard,
            checker: judge,
            ..
        } = puzzle;
        Self {
            name,
            shape,
            hint: None,
            format,
            limits,
            files,
            oracle,
            never_prints,
            guard,
            judge,
            builtin: None,
        }
    }

    /// The same puzzle with a schema. It borrows this one's programs.
    pub fn lower(&self) -> check::Puzzle<'_> {
        let schema = |shape| {
            if self.format.sections.is_empty() { Schema::opaque() } else { self.format.to_schema(shape) }
        };
        check::Puzzle {
            lacks_promises: false,
            has_guessed_limits: false,
            name: self.name.clone(),
            schema: schema(&self.shape),
            narrow_schema: self.hint.as_ref().map(schema),
            limits: self.limits,
            files: self.files.clone(),
            reference: Box::new(Lent(&*self.oracle)),
            never_prints: self.never_prints.clone(),
            validator: self.guard.as_deref().map(|guard| Box::new(Lent(guard)) as _),
            checker: self.judge.as_deref().map(|judge| Box::new(Lent(judge)) as _),
            expertise: self.builtin.map(Builtin::expertise).unwrap_or_default(),
        }
    }

    /// The input as judge text.
    pub fn write(&self, input: &Input) -> String {
        self.format.write(&self.shape, input)
    }

    /// Reads an input. Other line ends, extra blanks, blank lines and a byte order mark are forgiven.
    pub fn read(&self, source: impl Read, sizes: Sizes) -> Result<Input, ReadError> {
        self.format.read(&self.shape, source, sizes)
    }

    /// The input together with its text.
    pub fn case(&self, input: Input) -> Case {
        Case { text: self.write(&input), input: Some(input) }
    }

    /// The cases in `corpus/`, smallest first.
    pub fn stored_cases(&self) -> Vec<Case> {
        self.lower().stored_cases()
    }

    /// Fails if the text breaks a promise.
    pub fn check_promises(&self, text: &str) -> Result<(), Unusable> {
        self.lower().check_promises(text)
    }

    /// The right output for the text, unless it breaks a promise.
    pub fn expected(&self, text: &str, rigor: RunMode) -> Result<String, Unusable> {
        self.lower().expected(text, rigor)
    }

    /// The reference's route, if the puzzle is built in and the grid has one.
    pub fn route(&self, grid: &Grid) -> Option<Route> {
        self.lower().route(&grid.cells)
    }

    /// The styles in which this puzzle is generated, the default first.
    pub fn styles(&self) -> Vec<Style> {
        self.lower().expertise.all_styles()
    }

    /// A random input whose grids all have that size, or `None` if the size has no valid grid.
    pub fn generate(&self, style: Style, size: (usize, usize), random: &mut Random) -> Option<Input> {
        self.lower().generate(style, size, random)
    }

    /// A random input in the default style, whose grids have random sizes up to about `side` by `side`.
    pub fn generate_up_to(&self, side: usize, random: &mut Random) -> Option<Input> {
        self.lower().generate_up_to(side, random)
    }

    /// Like [`generate_up_to`](Self::generate_up_to), in any style.
    pub fn generate_in(&self, style: Style, side: usize, random: &mut Random) -> Option<Input> {
        self.lower().generate_in(style, side, random)
    }
}

struct Lent<'a, T: ?Sized>(&'a T);

impl Subject for Lent<'_, dyn Subject> {
    fn run(&self, text: &str) -> Outcome {
        self.0.run(text)
    }

    fn confirm(&self, text: &str) -> Outcome {
        self.0.confirm(text)
    }

    fn give_up_shortcuts(&self) -> bool {
        self.0.give_up_shortcuts()
    }
}

impl Validator for Lent<'_, dyn Validator> {
    fn objection(&self, text: &str) -> Result<Option<String>, String> {
        self.0.objection(text)
    }
}

impl Checker for Lent<'_, dyn Checker> {
    fn objection(&self, text: &str, expected: &str, got: &str) -> Result<Option<Failure>, String> {
        self.0.objection(text, expected, got)
    }

    fn is_same_answer(&self, expected: &str, got: &str) -> bool {
        self.0.is_same_answer(expected, got)
    }

    fn allows_several_answers(&self) -> bool {
        self.0.allows_several_answers()
    }
}

/// A grid with all that is drawn on it.
pub struct Picture<'a>(Option<draw::Picture>, PhantomData<&'a Puzzle>);

impl<'a> Picture<'a> {
    /// The grid, with the route on it if there is one.
    pub fn new(puzzle: &'a Puzzle, grid: &'a Grid, route: Option<&'a Route>) -> Self {
        let (puzzle, input) = (puzzle.lower(), Input::from(grid.clone()));
        let place = puzzle.schema.grid_places(&input).next();
        Self(
            place.and_then(|(place, _)| draw::Picture::at(&puzzle, &input, &place, route.cloned())),
            PhantomData,
        )
    }

    /// The picture and its legend, with ANSI colours.
    pub fn text(&self) -> String {
        self.0.iter().map(draw::Picture::text).collect()
    }

    /// The same, and below it the route in words, cut short after `most` lines.
    pub fn text_with_steps(&self, most: usize) -> String {
        self.0.iter().map(|picture| picture.text_with_steps(most)).collect()
    }
}

/// The pictures one below the other, under a caption.
pub fn svg(caption: &str, pictures: &[Picture]) -> String {
    draw::svg(caption, &pictures.iter().filter_map(|picture| picture.0.clone()).collect::<Vec<_>>())
}
