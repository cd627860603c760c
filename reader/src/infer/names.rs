//! Names for the variables: those that are known, or else what statements usually call such a thing.

use std::cmp::Reverse;

use gridiff_harness::input::spec::{Expr, Relation};

use super::domain::Domain;
use super::layout::{Form, Id, Length};
use super::regularity::{Regularity, limit_of};
use super::survey::Survey;
use super::variable::{LayoutVariable, VariableRole};

/// These mean something in the notation.
const RESERVED: &str = "as border col connected count diagonal distinct end from gaps in index max min once \
                        permutation points row simple sorted sum symmetric times tree until wall with";

const LONGEST_NAME: usize = 24;

/// By id.
pub(super) fn names(survey: &Survey) -> Vec<String> {
    // Repeats keep this name, by which a length means the number of their repetition.
    let mut names = vec![String::from(Expr::REPETITION); survey.domains.len()];
    for variable in &survey.variables {
        names[variable.id].clear();
    }
    let mut unnamed = Vec::new();
    for variable in &survey.variables {
        match survey.known[variable.id].as_ref().and_then(|known| plain(&known.name)) {
            Some(name) if !names.iter().any(|taken| taken == name) => names[variable.id] = name.into(),
            _ => unnamed.push(variable),
        }
    }
    // Sizes have the firmest customs and pairs the next, so they choose first.
    unnamed.sort_by_key(|variable| Reverse((variable.is_size, in_pair(survey, variable.id).is_some())));
    for variable in unnamed {
        let letters = in_pair(survey, variable.id).unwrap_or_else(|| usual(survey, variable));
        names[variable.id] = first_free(letters, &names);
    }
    names
}

/// One of the letters, or else the first of them with a number.
fn first_free(letters: &str, taken: &[String]) -> String {
    let numbered = (2..).map(|number| format!("{}{number}", &letters[..1]));
    let mut choices = letters.chars().map(String::from).chain(numbered);
    choices.find(|choice| !taken.contains(choice)).expect("the choices never end")
}

/// The name without a subscript such as `_i` or `[%d]`, if the notation allows it.
fn plain(name: &str) -> Option<&str> {
    let mut name = name.split(|sign: char| !sign.is_ascii_alphanumeric() && sign != '_').next()?;
    for subscript in ["_", "_j", "_ij", "_i"] {
        name = name.strip_suffix(subscript).unwrap_or(name);
    }
    let is_allowed = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.len() <= LONGEST_NAME
        && !RESERVED.split(' ').any(|word| word == name);
    if is_allowed { Some(name) } else { None }
}

/// The letter for a coordinate, or for an end of an edge or of a range.
fn in_pair(survey: &Survey, id: Id) -> Option<&'static str> {
    survey.regularities.iter().find_map(|regularity| {
        let (pair, letters) = match *regularity {
            Regularity::Position { row, col, .. } => ([row, col], ["r", "c"]),
            Regularity::Compared(left, Relation::Below | Relation::AtMost, right)
                if limit_of(&survey.regularities, right).is_some() =>
            {
                ([left, right], ["l", "r"])
            }
            _ => (regularity.ends()?, ["u", "v"]),
        };
        let side = pair.iter().position(|&member| member == id)?;
        Some(letters[side])
    })
}

/// The letters to try in turn.
fn usual(survey: &Survey, variable: &LayoutVariable) -> &'static str {
    if let Some(letters) = survey.variables.iter().find_map(|grid| as_side_of(grid, variable.id)) {
        return letters;
    }
    if survey.counts_blocks(variable) {
        return "TNM";
    }
    let is_text = matches!(survey.domain(variable.id), Some(Domain::Strings { .. } | Domain::Characters(_)));
    let is_in_list = variable.list.is_some();
    match variable.role {
        VariableRole::Repetitions => "L",
        VariableRole::Points(_) => "G",
        VariableRole::Cells(_) if is_text => "SG",
        VariableRole::Cells(_) => "GABC",
        VariableRole::Part(_) if variable.is_size && is_in_list => "K",
        VariableRole::Part(_) if variable.is_size => "NMQK",
        VariableRole::Part(_) if is_text => "STU",
        VariableRole::Part(Form::Word) if is_in_list => "xyzwabcd",
        VariableRole::Part(Form::Word) => "NKXYZ",
        VariableRole::Part(Form::Pairs(_)) => "xyab",
        VariableRole::Part(_) => "ABCD",
    }
}

/// The letters for the variable, if it is a side of that grid.
fn as_side_of(grid: &LayoutVariable, id: Id) -> Option<&'static str> {
    let own = Length::of(id);
    let (is_rows, is_cols) = match grid.role {
        VariableRole::Cells(grid) if grid.layers == Some(own) => return Some("L"),
        VariableRole::Cells(grid) => (grid.rows == own, grid.cols == own),
        VariableRole::Points(points) => (points.rows == id, points.cols == id),
        _ => return None,
    };
    match (is_rows, is_cols) {
        (true, true) => Some("NM"),
        (true, false) => Some("HN"),
        (false, true) => Some("WM"),
        (false, false) => None,
    }
}
