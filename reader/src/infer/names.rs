//! Names for the variables: those that are known, or else what statements usually call such a thing.

use super::domain::Domain;
use super::findings::Findings;
use super::layout::{Form, Id};
use super::rule::{Order, Rule, limit_of};
use super::variable::{Role, Variable};

/// These mean something in the notation.
const RESERVED: &str = "as border col connected count diagonal distinct end from gaps in index max min once \
                        permutation points row simple sorted sum symmetric times tree until wall with";

/// By id.
pub(super) fn names(findings: &Findings) -> Vec<String> {
    // Repeats keep this name, by which a length means their turn.
    let mut names = vec![String::from("index"); findings.domains.len()];
    findings.variables.iter().for_each(|variable| names[variable.id].clear());
    for variable in &findings.variables {
        let known = findings.known[variable.id].as_ref().and_then(|known| plain(&known.name));
        if let Some(name) = known.filter(|name| !names.iter().any(|taken| taken == name)) {
            names[variable.id] = name.into();
        }
    }
    // Sizes and pairs have the firmest customs, so they choose first.
    let mut unnamed: Vec<_> =
        findings.variables.iter().filter(|variable| names[variable.id].is_empty()).collect();
    unnamed.sort_by_key(|variable| (!variable.is_size, in_pair(findings, variable.id).is_none()));
    for variable in unnamed {
        let usual = in_pair(findings, variable.id).unwrap_or_else(|| usual(findings, variable));
        let numbered = (2..).map(|number| format!("{}{number}", &usual[..1]));
        let mut choices = usual.chars().map(String::from).chain(numbered);
        names[variable.id] = choices.find(|choice| !names.contains(choice)).unwrap_or_default();
    }
    names
}

/// The name without a subscript such as `_i` or `[%d]`, if the notation allows it.
fn plain(name: &str) -> Option<&str> {
    let mut name = name.split(|sign: char| !sign.is_ascii_alphanumeric() && sign != '_').next()?;
    for subscript in ["_", "_j", "_ij", "_i"] {
        name = name.strip_suffix(subscript).unwrap_or(name);
    }
    let is_allowed = name.starts_with(|first: char| first.is_ascii_alphabetic()) && name.len() <= 24;
    (is_allowed && !RESERVED.split(' ').any(|word| word == name)).then_some(name)
}

fn in_pair(findings: &Findings, id: Id) -> Option<&'static str> {
    findings.rules.iter().find_map(|rule| {
        let (pair, letters) = match *rule {
            Rule::Position { row, col, .. } => ([row, col], ["r", "c"]),
            Rule::Simple(from, to) | Rule::Connected(from, to) | Rule::Tree(from, to) => {
                ([from, to], ["u", "v"])
            }
            Rule::Ordered(left, Order::Below | Order::AtMost, right)
                if limit_of(&findings.rules, right).is_some() =>
            {
                ([left, right], ["l", "r"])
            }
            _ => return None,
        };
        pair.iter().position(|&member| member == id).map(|side| letters[side])
    })
}

/// The letters to try in turn.
fn usual(findings: &Findings, variable: &Variable) -> &'static str {
    let id = Some(variable.id);
    let side = findings.variables.iter().find_map(|other| {
        let (layers, rows, cols) = match other.role {
            Role::Cells(grid) => (
                grid.layers.and_then(|layers| layers.as_variable()),
                grid.rows.as_variable(),
                grid.cols.as_variable(),
            ),
            Role::Points(points) => (None, Some(points.rows), Some(points.cols)),
            _ => return None,
        };
        match [layers, rows, cols].map(|side| side == id) {
            [true, ..] => Some("L"),
            [_, true, true] => Some("NM"),
            [_, true, false] => Some("HN"),
            [_, false, true] => Some("WM"),
            _ => None,
        }
    });
    let is_text =
        matches!(findings.domain(variable.id), Some(Domain::Strings { .. } | Domain::Characters(_)));
    match variable.role {
        _ if side.is_some() => side.unwrap_or_default(),
        _ if findings.counts_blocks(variable) => "TNM",
        Role::Turns { .. } => "L",
        Role::Points(_) => "G",
        Role::Cells(_) => {
            if is_text {
                "SG"
            } else {
                "GABC"
            }
        }
        _ if variable.is_size => {
            if variable.list.is_some() {
                "K"
            } else {
                "NMQK"
            }
        }
        _ if is_text => "STU",
        Role::Part(Form::Word) if variable.list.is_some() => "xyzwabcd",
        Role::Part(Form::Pairs(_)) => "xyab",
        Role::Part(Form::Word) => "NKXYZ",
        Role::Part(_) => "ABCD",
    }
}
