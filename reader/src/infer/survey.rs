//! All that some samples show, before it is put into words.

use super::blanks::with_blank_lines;
use super::cost::Cost;
use super::domain::{Domain, Span, span};
use super::evidence::Evidence;
use super::known::{self, Known};
use super::layout::{Count, Form, Grid, Id, Item, Repeat, flattened};
use super::regularity::Regularity;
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

impl Doubt {
    /// A few words for the person who checks the layout.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Uncounted => "doubtful: no number was found that counts these lines or their words",
            Self::Unexplained => "doubtful: so many unexplained numbers suggest a damaged sample",
            Self::MayBeList => "doubtful: these rows may be a list of coordinates or edges, and no grid",
            Self::MayBeSwapped => "the sample is square: check that rows and columns are not swapped",
            Self::MayBeCases => "if the first number counts test cases, put the rest under `T times:`",
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Survey {
    pub(super) layout: Vec<Item>,
    pub(super) cost: Cost,
    pub(super) variables: Vec<Variable>,
    /// The rows that can be written as grids.
    pub(super) grids: Vec<Grid>,
    /// By id. Repeats with a stated count have none.
    pub(super) domains: Vec<Option<Domain>>,
    /// By id: the fewest and the most values in an array that nothing counts.
    pub(super) free_lengths: Vec<Option<Span>>,
    pub(super) regularities: Vec<Regularity>,
    /// By id.
    pub(super) known: Vec<Option<Known>>,
    /// Whether each known is surely with its own variable.
    pub(super) is_known_exact: bool,
    /// The gravest.
    pub(super) doubt: Option<Doubt>,
}

impl Survey {
    /// `None` if no sample has a word, or all are too large.
    pub(super) fn of(texts: &[&str], known: &[Known]) -> Option<Self> {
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
        let mut domains = vec![None; table.columns.len()];
        let mut free_lengths = vec![None; table.columns.len()];
        for variable in &variables {
            let id = variable.id;
            domains[id] = Some(Domain::of(variable, &table, matches.known[id]));
            if variable.role == Role::Part(Form::Rest) {
                free_lengths[id] =
                    span(table.columns[id].visits.iter().map(|visit| visit.values.len() as i64));
            }
        }
        let evidence = Evidence { table: &table, variables: &variables, domains: &domains };
        Some(Self {
            regularities: relations::regularities(&evidence),
            doubt: gravest_doubt(&layout, &evidence),
            grids: variables.iter().filter_map(|variable| evidence.grid(variable)).collect(),
            known: matches.known.into_iter().map(Option::<&Known>::cloned).collect(),
            is_known_exact: matches.is_exact,
            layout,
            cost,
            variables,
            domains,
            free_lengths,
        })
    }

    pub(super) fn domain(&self, id: Id) -> Option<&Domain> {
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
    let mut total = 0;
    for (count, text) in texts.iter().enumerate() {
        total += text.len();
        if total > bytes {
            return count;
        }
    }
    texts.len()
}

fn gravest_doubt(layout: &[Item], evidence: &Evidence) -> Option<Doubt> {
    let Evidence { variables, table, .. } = evidence;
    let parameters = variables.iter().filter(|variable| variable.is_parameter()).count();
    let may_be_list =
        |cells: &Variable| cells.grid().is_some_and(|grid| looks_like_edges(cells, grid, table));
    if is_uncounted(layout, variables) {
        Some(Doubt::Uncounted)
    } else if parameters > MOST_LIKELY_PARAMETERS && layout.len() > 1 {
        Some(Doubt::Unexplained)
    } else if variables.iter().any(may_be_list) {
        Some(Doubt::MayBeList)
    } else if variables.iter().filter_map(Variable::grid).any(|grid| is_square_by_chance(grid, evidence)) {
        Some(Doubt::MayBeSwapped)
    } else if starts_with_a_lone_1(layout, evidence) {
        Some(Doubt::MayBeCases)
    } else {
        None
    }
}

fn is_uncounted(layout: &[Item], variables: &[Variable]) -> bool {
    let runs_to_the_end = |item| matches!(item, &Item::Repeat(Repeat { count: Count::UntilEnd, .. }));
    variables.iter().any(|variable| variable.role == Role::Part(Form::Rest))
        || flattened(layout).into_iter().any(runs_to_the_end)
}

/// Whether its sides are two variables that are equal in every sample.
fn is_square_by_chance(grid: Grid, evidence: &Evidence) -> bool {
    let (Some(rows), Some(cols)) = (grid.rows.as_variable(), grid.cols.as_variable()) else { return false };
    rows != cols && evidence.column(rows).numbers == evidence.column(cols).numbers
}

fn starts_with_a_lone_1(layout: &[Item], evidence: &Evidence) -> bool {
    matches!(layout, [Item::Line(first), _, ..] if first.len() == 1)
        && evidence.variables[0].is_parameter()
        && evidence.column(0).span() == Some((1, 1))
}
