//! The constraints that a survey suggests, each with the reason to check it.

use gridiff_harness::input::property::{BORDER, DIAGONAL, Definition, ONCE, WALL};
use gridiff_harness::input::spec::{
    Choice, Constraint, Expr, Function, Literal, Origin, Relation, Stated, Symbols,
};

use super::bounds::{Leeway, Strength};
use super::domain::{Domain, Span};
use super::layout::{Form, Id, Length};
use super::notation::Notation;
use super::regularity::{Regularity, Zone};
use super::survey::Survey;
use super::variable::{LayoutVariable, VariableRole};
use crate::blocks::literal;

// The reasons. Each stands as a comment in a drafted file, and in an error after "by a guess".
const BOUNDS: &str = "from the sample; copy the statement's limits";
const BOUND_BY_SIZE: &str = "so in the sample; else copy the statement's limits";
const COORDINATE: &str = "taken for a coordinate";
const SYMBOLS: &str = "simplest first; add those that the sample lacks";
const NUMERAL: &str = "no whole number of 64 bits, so its form needs a validator";
const BY_CHANCE: &str = "so in the sample; delete this if by chance";
const MARKERS: &str = "once in the sample; else use count, or delete this";
const MAZE: &str = "mazes are built of it";

/// The bounds and symbols of each variable in turn, and then the regularities.
pub(super) fn constraints(
    survey: &Survey,
    notation: &Notation,
    strength: Strength,
) -> Vec<Stated<Constraint>> {
    let mut guesser = Guesser { survey, notation, leeway: Leeway { survey, strength }, guesses: vec![] };
    for variable in &survey.variables {
        guesser.add_domain(variable);
    }
    for regularity in &survey.regularities {
        if strength != Strength::Wide || matches!(regularity, Regularity::Wall(..)) {
            guesser.add_regularity(regularity);
        }
    }
    guesser.guesses
}

struct Guesser<'s> {
    survey: &'s Survey,
    notation: &'s Notation<'s>,
    leeway: Leeway<'s>,
    guesses: Vec<Stated<Constraint>>,
}

fn number(value: i64) -> Expr {
    Expr::Number(value.into())
}

impl Guesser<'_> {
    fn add(&mut self, constraint: Constraint, reason: &str) {
        self.guesses.push(Stated::new(constraint, Origin::Guess(reason.into())));
    }

    fn add_bounds(&mut self, subject: Expr, (least, most): Span) {
        self.add(Constraint::between(number(least), subject, number(most)), BOUNDS);
    }

    fn add_domain(&mut self, variable: &LayoutVariable) {
        let name = self.notation.name(variable.id);
        match self.survey.domain(variable.id) {
            Some(Domain::Numbers(seen)) => self.add_numbers(variable, *seen),
            Some(Domain::Characters(all)) => {
                self.add(Constraint::symbols(name, Symbols::characters(all)), SYMBOLS);
            }
            Some(Domain::Words(all)) => {
                self.add(Constraint::symbols(name, Symbols::Words(all.clone())), SYMBOLS)
            }
            Some(Domain::Strings { characters, lengths }) => self.add_strings(variable, characters, *lengths),
            None => {}
        }
        if let Some(seen) = self.survey.free_lengths[variable.id] {
            self.add_bounds(self.notation.free_length(variable.id), self.leeway.of_length(None, seen));
        }
    }

    fn add_strings(&mut self, variable: &LayoutVariable, characters: &[char], lengths: Span) {
        let name = self.notation.name(variable.id);
        let is_numeral = characters.iter().any(char::is_ascii_digit)
            && !characters.iter().any(|sign| sign.is_alphabetic());
        let reason = if is_numeral { NUMERAL } else { SYMBOLS };
        self.add(Constraint::symbols(name, Symbols::characters(characters)), reason);

        // What is known of a line's length says nothing about its words.
        let string = if variable.role == VariableRole::Part(Form::Rest) { None } else { Some(variable.id) };
        self.add_bounds(Expr::length_of(name), self.leeway.of_length(string, lengths));
    }

    fn add_numbers(&mut self, variable: &LayoutVariable, seen: Span) {
        let id = variable.id;
        let span = self.leeway.of_number(variable, seen);
        let limited = self.survey.regularities.iter().find(|regularity| regularity.limit_of(id).is_some());
        match limited {
            Some(&Regularity::Limited { base, limit, .. }) if self.leeway.strength != Strength::Wide => {
                let (least, most) = span;
                self.add_limit(id, base.unwrap_or(least), limit);
                if self.survey.known[id].as_ref().is_some_and(|known| known.most.is_some()) {
                    let value = self.notation.value(id);
                    self.add(Constraint::comparison(value, Relation::AtMost, number(most)), BOUNDS);
                }
            }
            _ => self.add_bounds(self.notation.value(id), span),
        }
    }

    fn add_limit(&mut self, id: Id, least: i64, limit: Length) {
        let is_coordinate = self.survey.regularities.iter().any(|regularity| regularity.has_coordinate(id));
        let reason = if is_coordinate { COORDINATE } else { BOUND_BY_SIZE };
        self.add(
            Constraint::between(number(least), self.notation.value(id), self.notation.length(limit)),
            reason,
        );
    }

    fn add_regularity(&mut self, regularity: &Regularity) {
        let notation = self.notation;
        match *regularity {
            // These are in the bounds.
            Regularity::Limited { .. } | Regularity::Position { on: None, .. } => {}
            Regularity::Position { grid, row, col, on: Some(ref tile) } => {
                self.add(self.cell(grid, [notation.value(row), notation.value(col)], tile), BY_CHANCE);
            }
            Regularity::Compared(left, relation, right) => {
                self.add(
                    Constraint::comparison(notation.value(left), relation, notation.value(right)),
                    BY_CHANCE,
                );
            }
            Regularity::Index(id) => {
                let index = Expr::Call(Function::Index, vec![notation.value(id)]);
                self.add(Constraint::comparison(notation.value(id), Relation::Equal, index), BY_CHANCE);
            }
            Regularity::Has(property, ref members) => {
                let names: Vec<_> = members.iter().map(|&id| notation.name(id)).collect();
                self.add(Constraint::property(property.name, &names), BY_CHANCE);
            }
            Regularity::Once(grid, ref tiles) => self.add(self.once(grid, tiles), MARKERS),
            Regularity::Wall(grid, ref tile) => self.add(self.assignment(WALL, grid, tile), MAZE),
            Regularity::Fixed(grid, zone, ref tile) => {
                let constraint = match zone {
                    Zone::FirstCorner => self.cell(grid.cells, [number(1), number(1)], tile),
                    Zone::LastCorner => {
                        self.cell(grid.cells, [notation.length(grid.rows), notation.length(grid.cols)], tile)
                    }
                    Zone::Border => self.assignment(BORDER, grid.cells, tile),
                    Zone::Diagonal => self.assignment(DIAGONAL, grid.cells, tile),
                };
                self.add(constraint, BY_CHANCE);
            }
        }
    }

    fn cell(&self, grid: Id, indices: [Expr; 2], tile: &str) -> Constraint {
        Constraint::Element {
            name: self.notation.name(grid).into(),
            indices: indices.into(),
            choice: Choice::Exactly(self.tile(grid, tile)),
        }
    }

    fn once(&self, grid: Id, tiles: &[String]) -> Constraint {
        Constraint::Property {
            name: ONCE.name.into(),
            subjects: vec![self.notation.name(grid).into()],
            listed: tiles.iter().map(|tile| self.tile(grid, tile)).collect(),
            assigned: None,
        }
    }

    fn assignment(&self, property: Definition, grid: Id, tile: &str) -> Constraint {
        Constraint::assignment(property.name, self.notation.name(grid), self.tile(grid, tile))
    }

    fn tile(&self, grid: Id, tile: &str) -> Literal {
        match self.survey.domain(grid) {
            Some(Domain::Numbers(_)) => literal(tile),
            _ => Literal::Text(tile.into()),
        }
    }
}
