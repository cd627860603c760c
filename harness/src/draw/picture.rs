//! What is drawn of a grid, in any medium.

use std::collections::HashMap;

use crate::check::{Puzzle, Route, Step};
use crate::input::place::Place;
use crate::input::property::position::Position;
use crate::input::{Alphabet, Grid, GridShape, Input, Pos, Schema, Tile};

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
    pub(super) marks: HashMap<Pos, char>,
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
            marks: HashMap::new(),
            captions: vec![],
            route,
        };
        picture.describe_surroundings(schema, input, place);
        if let Some(route) = &picture.route {
            for step in &route.steps {
                if let Some(mark) = step.mark {
                    picture.marks.insert(step.to, mark);
                }
            }
        }
        Some(picture)
    }

    /// The route that is drawn.
    pub fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    /// Those of its route, if it has one.
    pub(super) fn steps(&self) -> &[Step] {
        self.route.as_ref().map_or(&[], |route| &route.steps)
    }

    fn describe_surroundings(&mut self, schema: &Schema, input: &Input, place: &Place) {
        let fields = &schema.list(schema[place.var].parent).fields;
        let beside = |var| {
            if !fields.contains(&var) {
                return None;
            }
            place.of(schema, var).value(schema, input)?.as_scalar()
        };
        let rules: Vec<_> = schema.rules.iter().filter(|rule| rule.main_variable() == place.var).collect();
        for &var in fields {
            let variable = &schema[var];
            let is_parameter = variable.role.is_none() && variable.alphabet.span().len() > 1;
            let is_coordinate = rules.iter().any(|rule| rule.members.contains(&var));
            if is_parameter
                && !is_coordinate
                && let Some(value) = beside(var)
            {
                self.captions.push(format!("{} = {}", variable.name, variable.alphabet.word(value)));
            }
        }
        for rule in rules {
            if let Some(position) = rule.property_as::<Position>()
                && let Some(row) = beside(rule.members[0])
                && let Some(col) = beside(rule.members[1])
            {
                let row_name = &schema[rule.members[0]].name;
                let col_name = &schema[rule.members[1]].name;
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
        let mut names = self.tile_names();
        names.extend_from_slice(&self.captions);
        let mut lines = vec![names.join("   ")];
        if let Some(arrows) = self.route_legend
            && !self.steps().is_empty()
        {
            lines.push(arrows.into());
        }
        lines.retain(|line| !line.is_empty());
        lines
    }

    /// The symbol and the name of each named tile that the grid has, in the order of the symbols.
    fn tile_names(&self) -> Vec<String> {
        let Alphabet::Tiles(tiles) = self.alphabet() else { return vec![] };
        let mut shown: Vec<&Tile> = Vec::new();
        for (tile, cell) in tiles.iter().zip(0..) {
            if !tile.name.is_empty() && self.grid.cells.contains(&cell) {
                let place = shown.partition_point(|known| known.symbol < tile.symbol);
                shown.insert(place, tile);
            }
        }
        shown.iter().map(|tile| format!("{} {}", tile.symbol, tile.name)).collect()
    }
}
