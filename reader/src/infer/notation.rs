//! Writes a layout and its rules in the notation of schemas.

use super::domain::Domain;
use super::findings::Findings;
use super::layout::{Count, Form, Id, Item, Length, Part, Points, Repeat};
use super::names::names;
use super::rule::{Order, Region, Rule};

pub(super) struct Notation<'f> {
    findings: &'f Findings,
    names: Vec<String>,
}

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// As they stand after `in`, with runs such as `a-z` shortened.
pub(super) fn characters(all: &[char]) -> String {
    let follows = |&one: &char, &next: &char| {
        one.is_ascii_alphanumeric() && next.is_ascii_alphanumeric() && one as u8 + 1 == next as u8
    };
    // Between two others, a dash would make a range of them.
    let (dash, others): (Vec<_>, Vec<_>) =
        all.iter().enumerate().partition(|&(index, &sign)| index > 0 && sign == '-');
    let others: Vec<char> = others.into_iter().map(|(_, &sign)| sign).collect();
    let runs = others.chunk_by(follows).map(|run| match run {
        [first, _, _, .., last] => format!("{first}-{last}"),
        _ => run.iter().collect(),
    });
    quoted(&runs.chain(dash.iter().map(|_| "-".into())).collect::<String>())
}

/// As they stand after `in`.
pub(super) fn words(all: &[String]) -> String {
    let word = |word: &String| match word.chars().all(|sign| sign.is_ascii_alphanumeric() || sign == '-') {
        true => word.clone(),
        false => quoted(word),
    };
    format!("{{{}}}", all.iter().map(word).collect::<Vec<_>>().join(", "))
}

impl<'f> Notation<'f> {
    pub(super) fn new(findings: &'f Findings) -> Self {
        Self { findings, names: names(findings) }
    }

    pub(super) fn name(&self, id: Id) -> &str {
        &self.names[id]
    }

    /// The number of values on a line that nothing counts.
    pub(super) fn free_length(&self, id: Id) -> String {
        match self.findings.domain(id) {
            Some(Domain::Strings { .. }) => format!("{}_words", self.name(id)),
            _ => format!("|{}|", self.name(id)),
        }
    }

    pub(super) fn length(&self, length: Length) -> String {
        let plus = |offset: i64| match offset {
            0 => String::new(),
            ..0 => format!(" - {}", -offset),
            _ => format!(" + {offset}"),
        };
        match length {
            Length::Fixed(value) => value.to_string(),
            Length::Linear { of, factor: 1, offset } => format!("{}{}", self.name(of), plus(offset)),
            Length::Linear { of, factor, offset } => format!("{factor} * {}{}", self.name(of), plus(offset)),
            Length::Product(one, other) => format!("{} * {}", self.name(one), self.name(other)),
            Length::Sum(one, other) => format!("{} + {}", self.name(one), self.name(other)),
            Length::PowerOfTwo { of, offset } => format!("2^{}{}", self.name(of), plus(offset)),
        }
    }

    pub(super) fn lines(&self, items: &[Item]) -> Vec<String> {
        items.iter().flat_map(|item| self.item(item)).collect()
    }

    fn item(&self, item: &Item) -> Vec<String> {
        let parts = |parts: &[Part]| parts.iter().map(|&part| self.part(part)).collect::<Vec<_>>();
        let line = match item {
            Item::Repeat(repeat) => return self.repeat(repeat),
            Item::Line(line) => parts(line).join(" "),
            Item::Kinds(kinds) => {
                let tag = |tag: &str| {
                    if tag.bytes().all(|sign| sign.is_ascii_digit()) { tag.into() } else { quoted(tag) }
                };
                let kinds =
                    kinds.iter().map(|kind| [vec![tag(&kind.tag)], parts(&kind.parts)].concat().join(" "));
                kinds.collect::<Vec<_>>().join(" | ")
            }
            &Item::Points(Points { id, rows, cols, count, col_first, base }) => {
                let [id, rows, cols, count] = [id, rows, cols, count].map(|id| self.name(id));
                let order = if col_first { "col row" } else { "row col" };
                format!("{id}[{rows}][{cols}] as {count} points {order} from {base}")
            }
            Item::Blank => quoted(""),
        };
        vec![line]
    }

    fn part(&self, Part { id, form }: Part) -> String {
        let name = self.name(id);
        let value = |id| match self.findings.domain(id) {
            Some(Domain::Strings { .. }) => format!("{}[]", self.name(id)),
            _ => self.name(id).into(),
        };
        match form {
            Form::Word => value(id),
            Form::Rest if value(id) != name => format!("({})[{}]", value(id), self.free_length(id)),
            Form::Rest => format!("{name}[]"),
            Form::Words(length) if value(id) != name => format!("({})[{}]", value(id), self.length(length)),
            Form::Words(length) | Form::Characters(length) => format!("{name}[{}]", self.length(length)),
            Form::Pairs(length) => format!("({name} {})[{}]", self.name(id + 1), self.length(length)),
        }
    }

    fn repeat(&self, repeat: &Repeat) -> Vec<String> {
        if let Some(grid) = self.findings.grids.iter().find(|grid| grid.repeat == repeat.id) {
            let sides: String = grid.sides().map(|side| format!("[{}]", self.length(side))).collect();
            return vec![format!(
                "{}{sides}{}",
                self.name(grid.cells),
                if grid.has_gaps { " with gaps" } else { "" }
            )];
        }
        let head = match &repeat.count {
            Count::Stated(length) => format!("{} times:", self.length(*length)),
            Count::Until(last) => {
                format!("{} times until {}:", self.name(repeat.id), quoted(&last.join(" ")))
            }
            Count::UntilEnd => format!("{} times until end:", self.name(repeat.id)),
        };
        let body = self.lines(&repeat.body);
        match repeat.is_list() {
            true => vec![format!("{head} {}", body.concat())],
            false => [head].into_iter().chain(body.iter().map(|line| format!("  {line}"))).collect(),
        }
    }

    /// The rule as a constraint, and why to check it. Limits and plain positions are written with the bounds.
    pub(super) fn rule(&self, rule: &Rule) -> Option<(String, &'static str)> {
        const BY_CHANCE: &str = "so in the sample; delete this if by chance";
        let call = |property: &str, ids: &[Id]| {
            let names: Vec<_> = ids.iter().map(|&id| self.name(id)).collect();
            (format!("{property}({})", names.join(", ")), BY_CHANCE)
        };
        Some(match rule {
            Rule::Limited { .. } | Rule::Position { on: None, .. } => return None,
            Rule::Position { grid, row, col, on: Some(tile), .. } => {
                let cell = format!("{}[{}][{}]", self.name(*grid), self.name(*row), self.name(*col));
                (format!("{cell} = {}", self.tile(*grid, tile)), BY_CHANCE)
            }
            Rule::Ordered(left, order, right) => {
                let sign = match order {
                    Order::Below => "<",
                    Order::AtMost => "<=",
                    Order::Different => "!=",
                };
                (format!("{} {sign} {}", self.name(*left), self.name(*right)), BY_CHANCE)
            }
            Rule::Index(id) => (format!("{0} = index({0})", self.name(*id)), BY_CHANCE),
            Rule::Permutation { id, .. } => call("permutation", &[*id]),
            Rule::Sorted(id) => call("sorted", &[*id]),
            Rule::Distinct(ids) => call("distinct", ids),
            Rule::Simple(from, to) => call("simple", &[*from, *to]),
            Rule::Connected(from, to) => call("connected", &[*from, *to]),
            Rule::Tree(from, to) => call("tree", &[*from, *to]),
            Rule::Symmetric(id) => call("symmetric", &[*id]),
            Rule::Once(id, tiles) => {
                let tiles: Vec<_> = tiles.iter().map(|tile| self.tile(*id, tile)).collect();
                (
                    format!("once({}, {})", self.name(*id), tiles.join(", ")),
                    "once in the sample; else use count, or delete this",
                )
            }
            Rule::Wall(id, tile) => {
                (format!("wall({}) = {}", self.name(*id), self.tile(*id, tile)), "mazes are built of it")
            }
            Rule::Fixed(id, region, tile) => {
                (format!("{} = {}", self.region(*id, *region)?, self.tile(*id, tile)), BY_CHANCE)
            }
        })
    }

    fn region(&self, id: Id, region: Region) -> Option<String> {
        let (name, grid) = (self.name(id), self.findings.grids.iter().find(|grid| grid.cells == id)?);
        Some(match region {
            Region::FirstCorner => format!("{name}[1][1]"),
            Region::LastCorner => format!("{name}[{}][{}]", self.length(grid.rows), self.length(grid.cols)),
            Region::Border => format!("border({name})"),
            Region::Diagonal => format!("diagonal({name})"),
        })
    }

    fn tile(&self, grid: Id, tile: &str) -> String {
        if matches!(self.findings.domain(grid), Some(Domain::Numbers(_))) {
            tile.into()
        } else {
            quoted(tile)
        }
    }
}
