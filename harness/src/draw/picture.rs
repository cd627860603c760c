//! What is drawn of a grid, in any medium.

use std::collections::BTreeMap;

use crate::check::{Puzzle, Route};
use crate::input::place::Place;
use crate::input::property::position::Position;
use crate::input::{Alphabet, Grid, GridShape, Input, Pos, Schema};

/// The mark of a position that the input gives as coordinates.
const POSITION_MARK: char = '@';

/// A grid with all that is drawn on it.
#[derive(Clone)]
pub struct Picture {
    pub(super) shape: GridShape,
    pub(super) grid: Grid,
    pub(super) route: Option<Route>,
    /// What a route's arrows mean, if the puzzle can tell routes.
    pub(super) route_legend: Option<&'static str>,
    pub(super) marks: BTreeMap<Pos, char>,
    /// The numbers and positions that stand beside the grid in its input.
    captions: Vec<String>,
}

impl Picture {
    /// Each wanted grid of the input, with its best route if the puzzle can tell one.
    pub fn of_each(puzzle: &Puzzle, input: &Input, is_wanted: impl Fn(&Grid) -> bool) -> Vec<Self> {
        let wanted = puzzle.schema.grid_places(input).filter(|(_, grid)| is_wanted(grid));
        wanted.filter_map(|(place, grid)| Self::at(puzzle, input, &place, puzzle.route(grid))).collect()
    }

    /// The grid in that place, with this route.
    pub(crate) fn at(puzzle: &Puzzle, input: &Input, place: &Place, route: Option<Route>) -> Option<Self> {
        let schema = &puzzle.schema;
        let mut picture = Self {
            shape: schema[place.var].as_grid()?.shape.clone(),
            grid: place.value(schema, input)?.as_grid()?.clone(),
            route_legend: puzzle.expertise.routes.map(|routes| routes.legend()),
            marks: BTreeMap::new(),
            captions: vec![],
            route: None,
        };
        picture.describe_surroundings(schema, input, place);
        let steps = route.iter().flat_map(|route| &route.steps);
        picture.marks.extend(steps.filter_map(|step| Some((step.to, step.mark?))));
        Some(Self { route, ..picture })
    }

    /// The route that is drawn.
    pub fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    fn describe_surroundings(&mut self, schema: &Schema, input: &Input, place: &Place) {
        let fields = &schema.list(schema[place.var].parent).fields;
        let beside =
            |var| fields.contains(&var).then(|| place.of(schema, var).value(schema, input)?.as_scalar())?;
        let rules = || schema.rules.iter().filter(|rule| rule.subject() == place.var);
        for &var in
            fields.iter().filter(|&&var| schema[var].role.is_none() && schema[var].alphabet.span().len() > 1)
        {
            if let Some(value) = beside(var).filter(|_| rules().all(|rule| !rule.members.contains(&var))) {
                self.captions.push(format!("{} = {}", schema[var].name, schema[var].alphabet.word(value)));
            }
        }
        for rule in rules() {
            if let Some(position) = rule.property_as::<Position>()
                && let [Some(row), Some(col)] = [0, 1].map(|axis| beside(rule.members[axis]))
            {
                let [row_name, col_name] = [0, 1].map(|axis| &schema[rule.members[axis]].name);
                self.marks.insert(position.pos(&[row, col]), POSITION_MARK);
                self.captions.push(format!("{POSITION_MARK} ({row_name}, {col_name}) ({row},{col})"));
            }
        }
    }

    pub(super) fn alphabet(&self) -> &Alphabet {
        &self.shape.alphabet
    }

    /// Lines that say what the tiles, arrows, marks and header numbers are.
    pub(super) fn legend(&self) -> Vec<String> {
        let mut tiles = match self.alphabet() {
            Alphabet::Tiles(tiles) => tiles.iter().zip(0..).collect(),
            Alphabet::Numbers(_) => vec![],
        };
        tiles.retain(|(tile, cell)| !tile.name.is_empty() && self.grid.cells.contains(cell));
        tiles.sort_by_key(|(tile, _)| &tile.symbol);
        let tiles = tiles.iter().map(|(tile, _)| format!("{} {}", tile.symbol, tile.name));
        let arrows =
            self.route_legend.filter(|_| self.route.as_ref().is_some_and(|route| !route.steps.is_empty()));
        let names = tiles.chain(self.captions.iter().cloned()).collect::<Vec<_>>().join("   ");
        [names].into_iter().chain(arrows.map(Into::into)).filter(|line| !line.is_empty()).collect()
    }
}
