//! All that some samples show, before it is put into words.

use super::blanks::with_blank_lines;
use super::cost::Cost;

use super::domain::{Domain, Span, span};
use super::evidence::Evidence;
use super::known::{self, Known};
use super::layout::{Count, Form, Grid, Id, Item, Repeat, flattened};
use super::rule::Rule;
use super::sample::Sample;
use super::table::Table;
use super::value_cost::looks_like_edges;
use super::variable::{Role, Variable, variables};
use super::{relations, search};

/// The layout is sought on the shortest samples, up to this size in all.
const MOST_SEARCHED_BYTES: usize = 96 << 10;
/// Values are taken from the shortest samples, up to this size in all.
const MOST_BYTES: usize = 8 << 20;
/// Few problems give more numbers than this with a grid or a list.
const MOST_LIKELY_PARAMETERS: usize = 4;

/// Why a layout that fits may yet be the wrong one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// Nothing states how many lines there are, or how many words a line has.
    Uncounted,
    /// Many numbers count nothing, as when a sample has lost a word.
    Unexplained,
    /// The rows of a grid look like coordinates or edges.
    MayBeList,
    /// Every grid is square, so rows and columns may be the other way round.
    MayBeSwapped,
    /// The first line is always 1, and may count the test cases.
    MayBeCases,
}

#[derive(Clone, Debug)]
pub(crate) struct Findings {
    pub(crate) layout: Vec<Item>,
    pub(super) cost: Cost,
    pub(crate) variables: Vec<Variable>,
    /// The rows that can be written as grids.
    pub(crate) grids: Vec<Grid>,
    /// By id. Repeats with a stated count have none.
    pub(crate) domains: Vec<Option<Domain>>,
    /// By id: the fewest and the most values in an array that nothing counts.
    pub(super) free_lengths: Vec<Option<Span>>,
    pub(crate) rules: Vec<Rule>,
    /// By id.
    pub(super) known: Vec<Option<Known>>,
    /// Whether each known is surely with its own variable.
    pub(super) is_known_exact: bool,
    pub(crate) doubts: Vec<Doubt>,
}

impl Findings {
    /// `None` if no sample has a word, or all are too large.
    pub(crate) fn of(texts: &[&str], known: &[Known]) -> Option<Self> {
        let mut texts: Vec<_> = texts.iter().copied().filter(|text| !text.trim().is_empty()).collect();
        texts.sort_by_key(|&text| (text.len(), text));
        texts.dedup();
        let samples: Vec<_> =
            texts[..fitting_in(&texts, MOST_BYTES)].iter().map(|text| Sample::new(text)).collect();
        let searched = samples.get(..fitting_in(&texts, MOST_SEARCHED_BYTES).max(1))?;
        let (layout, cost) = search::cheapest_layout(searched);
        let table = Table::new(&layout, &samples);
        let layout = with_blank_lines(layout, &table);
        let variables = variables(&layout);

        let matches = known::matches(&variables, &table, known);
        let (mut domains, mut free_lengths) =
            (vec![None; table.columns.len()], vec![None; table.columns.len()]);
        for variable @ Variable { id, role, .. } in &variables {
            let domain = Domain::of(variable, &table, matches.known[*id]);
            if *role == Role::Part(Form::Rest) {
                let lengths = table.columns[*id].visits.iter().map(|visit| visit.values.len() as i64);
                free_lengths[*id] = span(lengths);
            }
            domains[*id] = Some(domain);
        }
        let evidence = Evidence { table: &table, variables: &variables, domains: &domains };
        let (rules, doubts) = (relations::rules(&evidence), doubts(&layout, &evidence));
        let grids = variables.iter().filter_map(|variable| evidence.grid(variable)).collect();
        let known = matches.known.into_iter().map(Option::<&Known>::cloned).collect();
        Some(Self {
            layout,
            cost,
            variables,
            grids,
            domains,
            free_lengths,
            rules,
            known,
            is_known_exact: matches.is_exact,
            doubts,
        })
    }

    pub(crate) fn domain(&self, id: Id) -> Option<&Domain> {
        self.domains.get(id)?.as_ref()
    }

    /// Whether the variable is the number of test cases, or of other blocks of several lines.
    pub(super) fn counts_blocks(&self, variable: &Variable) -> bool {
        flattened(&self.layout).into_iter().any(|item| match item {
            Item::Repeat(repeat) if !repeat.is_list() && repeat.as_grid().is_none() => match repeat.count {
                Count::Stated(count) => count.as_variable() == Some(variable.id),
                _ => repeat.id == variable.id,
            },
            _ => false,
        })
    }

    /// Whether the variable is a side of a grid.
    pub(super) fn is_side(&self, id: Id) -> bool {
        self.variables.iter().any(|variable| match variable.role {
            Role::Cells(grid) => grid.sides().any(|side| side.as_variable() == Some(id)),
            Role::Points(points) => [points.rows, points.cols].contains(&id),
            _ => false,
        })
    }
}

/// How many of the first texts have no more than that many bytes together.
fn fitting_in(texts: &[&str], bytes: usize) -> usize {
    let left = texts.iter().scan(bytes, |left, text| {
        *left = left.checked_sub(text.len())?;
        Some(())
    });
    left.count()
}

/// The gravest first.
fn doubts(layout: &[Item], evidence: &Evidence) -> Vec<Doubt> {
    let Evidence { variables, table, .. } = evidence;
    let grids = || variables.iter().filter_map(|variable| Some((variable, variable.grid()?)));
    let is_uncounted = variables.iter().any(|variable| variable.role == Role::Part(Form::Rest))
        || flattened(layout)
            .iter()
            .any(|item| matches!(item, Item::Repeat(Repeat { count: Count::UntilEnd, .. })));
    let parameters = variables.iter().filter(|variable| variable.is_parameter()).count();
    let may_be_swapped = grids().any(|(_, grid)| {
        let sides = grid.rows.as_variable().zip(grid.cols.as_variable());
        sides.is_some_and(|(rows, cols)| {
            rows != cols && evidence.column(rows).numbers == evidence.column(cols).numbers
        })
    });
    let may_be_cases = matches!(layout, [Item::Line(first), _, ..] if first.len() == 1)
        && variables[0].is_parameter()
        && evidence.column(0).span().is_some_and(|span| span == (1, 1));
    let doubts = [
        (Doubt::Uncounted, is_uncounted),
        (Doubt::Unexplained, parameters > MOST_LIKELY_PARAMETERS && layout.len() > 1),
        (Doubt::MayBeList, grids().any(|(cells, grid)| looks_like_edges(cells, grid, table))),
        (Doubt::MayBeSwapped, may_be_swapped),
        (Doubt::MayBeCases, may_be_cases),
    ];
    doubts.into_iter().filter_map(|(doubt, applies)| applies.then_some(doubt)).collect()
}
