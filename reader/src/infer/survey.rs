//! All that some samples show, before it is put into words.

use super::blanks::with_blank_lines;
use super::cost::Cost;
use super::domain::{Domain, Span, span};
use super::evidence::Evidence;
use super::known::{self, Known};
use super::layout::{Form, GridView, Id, Item, RepeatCount, RepeatItem, flattened};
use super::regularity::Regularity;
use super::sample::SplitSample;
use super::table::Table;
use super::value_cost::looks_like_edges;
use super::variable::{LayoutVariable, VariableRole, variables};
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
pub enum LayoutDoubt {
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

impl LayoutDoubt {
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
    pub(super) variables: Vec<LayoutVariable>,
    /// The rows that can be written as grids.
    pub(super) grids: Vec<GridView>,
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
    pub(super) doubt: Option<LayoutDoubt>,
}

impl Survey {
    /// `None` if no sample has a word, or all are too large.
    pub(super) fn of(texts: &[&str], known: &[Known]) -> Option<Self> {
        let mut texts: Vec<_> = texts.iter().copied().filter(|text| !text.trim().is_empty()).collect();
        texts.sort_by_key(|&text| (text.len(), text));
        texts.dedup();
        let samples: Vec<_> =
            texts[..fitting_in(&texts, MOST_BYTES)].iter().map(|text| SplitSample::new(text)).collect();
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
            if variable.role == VariableRole::Part(Form::Rest) {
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
    pub(super) fn counts_blocks(&self, variable: &LayoutVariable) -> bool {
        flattened(&self.layout).into_iter().any(|item| match item {
            Item::Repeat(repeat) if !repeat.is_list() && repeat.as_grid().is_none() => match repeat.count {
                RepeatCount::Stated(count) => count.as_variable() == Some(variable.id),
                _ => repeat.id == variable.id,
            },
            _ => false,
        })
    }

    /// Whether the variable is a side of a grid.
    pub(super) fn is_side(&self, id: Id) -> bool {
        self.variables.iter().any(|variable| match variable.role {
            VariableRole::Cells(grid) => grid.sides().any(|side| side.as_variable() == Some(id)),
            VariableRole::Points(points) => [points.rows, points.cols].contains(&id),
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

fn gravest_doubt(layout: &[Item], evidence: &Evidence) -> Option<LayoutDoubt> {
    let Evidence { variables, table, .. } = evidence;
    let parameters = variables.iter().filter(|variable| variable.is_parameter()).count();
    let may_be_list =
        |cells: &LayoutVariable| cells.grid().is_some_and(|grid| looks_like_edges(cells, grid, table));
    if is_uncounted(layout, variables) {
        Some(LayoutDoubt::Uncounted)
    } else if parameters > MOST_LIKELY_PARAMETERS && layout.len() > 1 {
        Some(LayoutDoubt::Unexplained)
    } else if variables.iter().any(may_be_list) {
        Some(LayoutDoubt::MayBeList)
    } else if variables
        .iter()
        .filter_map(LayoutVariable::grid)
        .any(|grid| is_square_by_chance(grid, evidence))
    {
        Some(LayoutDoubt::MayBeSwapped)
    } else if starts_with_a_lone_1(layout, evidence) {
        Some(LayoutDoubt::MayBeCases)
    } else {
        None
    }
}

fn is_uncounted(layout: &[Item], variables: &[LayoutVariable]) -> bool {
    let runs_to_the_end =
        |item| matches!(item, &Item::Repeat(RepeatItem { count: RepeatCount::UntilEnd, .. }));
    variables.iter().any(|variable| variable.role == VariableRole::Part(Form::Rest))
        || flattened(layout).into_iter().any(runs_to_the_end)
}

/// Whether its sides are two variables that are equal in every sample.
fn is_square_by_chance(grid: GridView, evidence: &Evidence) -> bool {
    let (Some(rows), Some(cols)) = (grid.rows.as_variable(), grid.cols.as_variable()) else { return false };
    rows != cols && evidence.column(rows).numbers == evidence.column(cols).numbers
}

fn starts_with_a_lone_1(layout: &[Item], evidence: &Evidence) -> bool {
    matches!(layout, [Item::Line(first), _, ..] if first.len() == 1)
        && evidence.variables[0].is_parameter()
        && evidence.column(0).span() == Some((1, 1))
}
