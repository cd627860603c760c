//! Turns a survey's layout and lengths into those of a schema, which have names.

use gridiff_harness::input::spec::{
    self, Block, Expr, GridForm, Literal, Operator, Origin, Stated, Times, Word,
};

use super::domain::Domain;
use super::layout::{Form, GridView, Id, Item, Length, LineKind, Part, Points, RepeatCount, RepeatItem};
use super::names::names;
use super::survey::Survey;
use crate::blocks::{indented_repeat, inline_repeat, line_of_kinds, literal};

const LAYOUT_REASON: &str = "the samples' lines look so";

pub(super) struct Notation<'s> {
    survey: &'s Survey,
    /// By id.
    names: Vec<String>,
}

impl<'s> Notation<'s> {
    pub(super) fn new(survey: &'s Survey) -> Self {
        Self { survey, names: names(survey) }
    }

    pub(super) fn name(&self, id: Id) -> &str {
        &self.names[id]
    }

    pub(super) fn value(&self, id: Id) -> Expr {
        Expr::name(self.name(id))
    }

    /// The number of values on a line that nothing counts.
    pub(super) fn free_length(&self, id: Id) -> Expr {
        if self.has_strings(id) {
            Expr::Name(format!("{}_words", self.name(id)))
        } else {
            Expr::length_of(self.name(id))
        }
    }

    pub(super) fn length(&self, length: Length) -> Expr {
        match length {
            Length::Fixed(value) => Expr::Number(value.into()),
            Length::Linear { of, factor: 1, offset } => self.value(of).plus(offset.into()),
            Length::Linear { of, factor, offset } => {
                Expr::Number(factor.into()).apply(Operator::Multiply, self.value(of)).plus(offset.into())
            }
            Length::Product(one, other) => self.value(one).apply(Operator::Multiply, self.value(other)),
            Length::Sum(one, other) => self.value(one).apply(Operator::Add, self.value(other)),
            Length::PowerOfTwo { of, offset } => {
                Expr::Number(2).apply(Operator::Power, self.value(of)).plus(offset.into())
            }
        }
    }

    pub(super) fn blocks(&self, items: &[Item]) -> Vec<Stated<Block>> {
        items.iter().map(|item| self.block(item)).collect()
    }

    fn block(&self, item: &Item) -> Stated<Block> {
        let block = match item {
            Item::Line(parts) => Block::words(self.words(parts)),
            Item::Kinds(kinds) => line_of_kinds(kinds.iter().map(|kind| self.kind(kind)).collect()),
            Item::Repeat(repeat) => self.repeat(repeat),
            Item::Points(points) => self.points(points),
            Item::Blank => Block::blank_line(),
        };
        Stated::new(block, Origin::Guess(LAYOUT_REASON.into()))
    }

    fn kind(&self, kind: &LineKind) -> spec::Kind {
        spec::Kind { first: literal(&kind.tag), words: self.words(&kind.parts) }
    }

    fn words(&self, parts: &[Part]) -> Vec<Word> {
        parts.iter().map(|&part| self.word(part)).collect()
    }

    fn word(&self, Part { id, form }: Part) -> Word {
        let name = self.name(id);
        let has_strings = self.has_strings(id);
        match form {
            Form::Word if has_strings => Word::array(name, None),
            Form::Word => Word::Value(name.into()),
            Form::Rest if has_strings => Word::Strings { name: name.into(), count: self.free_length(id) },
            Form::Rest => Word::array(name, None),
            Form::Words(count) if has_strings => {
                Word::Strings { name: name.into(), count: self.length(count) }
            }
            Form::Words(length) | Form::Characters(length) => Word::array(name, Some(self.length(length))),
            Form::Pairs(length) => Word::Array {
                names: vec![name.into(), self.name(id + 1).into()],
                length: Some(self.length(length)),
            },
        }
    }

    fn has_strings(&self, id: Id) -> bool {
        matches!(self.survey.domain(id), Some(Domain::Strings { .. }))
    }

    fn repeat(&self, repeat: &RepeatItem) -> Block {
        if let Some(grid) = self.survey.grids.iter().find(|grid| grid.repeat == repeat.id) {
            return self.grid(grid);
        }
        let name = self.name(repeat.id).into();
        let times = match &repeat.count {
            RepeatCount::Stated(length) => Times::Counted(self.length(*length)),
            RepeatCount::Until(last) => Times::UntilLine { name, last: Literal::Text(last.join(" ")) },
            RepeatCount::UntilEnd => Times::UntilEnd { name },
        };
        if repeat.is_list() {
            inline_repeat(times, self.block(&repeat.body[0]))
        } else {
            indented_repeat(times, self.blocks(&repeat.body))
        }
    }

    fn grid(&self, grid: &GridView) -> Block {
        let lengths = grid.sides().map(|side| self.length(side)).collect();
        let form = if grid.has_gaps { GridForm::RowsWithGaps } else { GridForm::Rows };
        Block::grid(self.name(grid.cells), lengths, form)
    }

    fn points(&self, points: &Points) -> Block {
        let form = GridForm::Points {
            count: self.value(points.count),
            is_col_first: points.col_first,
            base: points.base as usize,
        };
        Block::grid(self.name(points.id), vec![self.value(points.rows), self.value(points.cols)], form)
    }
}
