//! The constraint lines of a schema, each with the reason to check it.

use super::bounds::{Bounds, Strength};
use super::domain::{Domain, Span};
use super::findings::Findings;
use super::layout::Form;
use super::notation::{self, Notation};
use super::rule::Rule;
use super::variable::{Role, Variable};

const COPY: &str = "copy the statement's limits";
const ADD: &str = "simplest first; add those that the sample lacks";

type Line = (String, &'static str);

pub(super) fn constraints(findings: &Findings, strength: Strength) -> Vec<Line> {
    let writer =
        Writer { findings, notation: Notation::new(findings), bounds: Bounds { findings, strength } };
    let values = findings.variables.iter().flat_map(|variable| writer.values(variable));
    let rules =
        findings.rules.iter().filter(|rule| strength != Strength::Wide || matches!(rule, Rule::Wall(..)));
    values.chain(rules.filter_map(|rule| writer.notation.rule(rule))).collect()
}

struct Writer<'f> {
    findings: &'f Findings,
    notation: Notation<'f>,
    bounds: Bounds<'f>,
}

fn between((least, most): Span, name: &str) -> Line {
    (format!("{least} <= {name} <= {most}"), COPY)
}

impl Writer<'_> {
    fn values(&self, variable: &Variable) -> Vec<Line> {
        let (id, name) = (variable.id, self.notation.name(variable.id));
        let mut lines = match self.findings.domain(id) {
            Some(Domain::Numbers(seen)) => self.numbers(variable, *seen),
            Some(Domain::Characters(all)) => vec![(format!("{name} in {}", notation::characters(all)), ADD)],
            Some(Domain::Words(all)) => vec![(format!("{name} in {}", notation::words(all)), ADD)],
            Some(Domain::Strings { characters, lengths }) => {
                let is_numeral = characters.iter().any(char::is_ascii_digit)
                    && !characters.iter().any(|sign| sign.is_alphabetic());
                let reason = if is_numeral {
                    "no whole number of 64 bits, so its form needs a validator"
                } else {
                    ADD
                };
                // What is known of a line's length says nothing about its words.
                let lengths = self
                    .bounds
                    .of_length(Some(id).filter(|_| variable.role != Role::Part(Form::Rest)), *lengths);
                vec![
                    (format!("{name} in {}", notation::characters(characters)), reason),
                    between(lengths, &format!("|{name}|")),
                ]
            }
            None => vec![],
        };
        let free_length = |seen| between(self.bounds.of_length(None, seen), &self.notation.free_length(id));
        lines.extend(self.findings.free_lengths[id].map(free_length));
        lines
    }

    fn numbers(&self, variable: &Variable, seen: Span) -> Vec<Line> {
        let (name, (least, most)) = (self.notation.name(variable.id), self.bounds.of_number(variable, seen));
        let limit = self.findings.rules.iter().find_map(|rule| match *rule {
            Rule::Limited { id, base, limit } if id == variable.id => {
                Some((base, self.notation.length(limit)))
            }
            _ => None,
        });
        let Some((base, limit)) = limit.filter(|_| self.bounds.strength != Strength::Wide) else {
            return vec![between((least, most), name)];
        };
        let is_coordinate = |rule: &Rule| matches!(*rule, Rule::Position { row, col, .. } if [row, col].contains(&variable.id));
        let reason = match self.findings.rules.iter().any(is_coordinate) {
            true => "taken for a coordinate",
            false => "so in the sample; else copy the statement's limits",
        };
        let known_most = self.findings.known[variable.id].as_ref().and_then(|known| known.most);
        let limited = (format!("{} <= {name} <= {limit}", base.unwrap_or(least)), reason);
        [limited].into_iter().chain(known_most.map(|_| (format!("{name} <= {most}"), COPY))).collect()
    }
}
