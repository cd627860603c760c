//! What the tests share.

use gridiff_solvers::{Backend, Dream, Gravity, Keys, Marbles, Solver, Wall};

/// One solver for each back end. Tests reuse them, so that stale state would show.
pub(crate) struct Solvers {
    pub(crate) all: Vec<Box<dyn Solver>>,
    gap: &'static str,
}

impl Solvers {
    fn of<S: Solver + 'static>(backends: Vec<Backend>, make: fn(Backend) -> S, gap: &'static str) -> Self {
        assert!(!backends.is_empty());
        Self { all: backends.into_iter().map(|backend| Box::new(make(backend)) as _).collect(), gap }
    }

    pub(crate) fn dream() -> Self {
        Self::of(Dream::backends(), Dream::with_backend, " ")
    }

    pub(crate) fn gravity() -> Self {
        Self::of(Gravity::backends(), Gravity::with_backend, "")
    }

    pub(crate) fn wall() -> Self {
        Self::of(Wall::backends(), Wall::with_backend, "")
    }

    pub(crate) fn keys() -> Self {
        Self::of(Keys::backends(), Keys::with_backend, "")
    }

    pub(crate) fn marbles() -> Self {
        Self::of(Marbles::backends(), Marbles::with_backend, "")
    }

    /// The judge text for rows of tiles.
    pub(crate) fn text(&self, rows: &[impl AsRef<str>]) -> String {
        let mut text = format!("{} {}\n", rows.len(), rows[0].as_ref().len());
        for row in rows {
            let tiles: Vec<_> = row.as_ref().split_inclusive(|_| true).collect();
            text += &(tiles.join(self.gap) + "\n");
        }
        text
    }

    /// The answer on which all back ends agree.
    #[track_caller]
    pub(crate) fn answer(&mut self, rows: &[impl AsRef<str>]) -> Option<u32> {
        let text = self.text(rows);
        let answers: Vec<_> =
            self.all.iter_mut().map(|solver| solver.solve(text.as_bytes()).unwrap()).collect();
        assert!(answers.iter().all(|answer| *answer == answers[0]), "{answers:?} on\n{text}");
        answers[0]
    }

    /// Checks that a search leaves the text that was accepted as it is.
    #[track_caller]
    pub(crate) fn check_copy_after_search(&mut self, rows: &[impl AsRef<str>]) {
        let text = self.text(rows);
        self.answer(rows);
        for solver in &self.all {
            let mut copy = Vec::new();
            solver.write_accepted(&mut copy);
            assert!(copy == text.as_bytes(), "{}", String::from_utf8_lossy(&copy));
        }
    }

    /// Checks that all back ends agree on each grid and its transpose. Returns how many have a route.
    #[track_caller]
    pub(crate) fn count_solved(&mut self, grids: impl Iterator<Item = Vec<String>>) -> usize {
        let has_route = |rows: &Vec<String>| {
            let answer = self.answer(rows);
            assert_eq!(self.answer(&transpose(rows)), answer, "{rows:?}");
            answer.is_some()
        };
        grids.filter(has_route).count()
    }

    /// Checks a corridor in each of the four directions, with its only opening at each place on either side.
    #[track_caller]
    pub(crate) fn check_openings(&mut self, free: u8, rock: u8) {
        for len in [12, 70, 140] {
            for place in (0..len).filter(|place| place % 64 < 12 || place % 64 > 60) {
                for (turns, dead_end) in ways_through_an_opening(len, place) {
                    let rows = dug(&turns, dead_end, free, rock);
                    let moves: usize = turns.windows(2).map(|leg| distance(leg[0], leg[1])).sum();
                    self.check_both_ways(&rows.join("/"), Some(moves as u32));
                }
            }
        }
    }

    /// Checks the puzzle's stored cases.
    #[track_caller]
    pub(crate) fn check_corpus(&mut self, puzzle: &str) {
        assert_ne!(gridiff_corpus::cases(puzzle).count(), 0);
        for case in gridiff_corpus::cases(puzzle) {
            for solver in &mut self.all {
                let answer = solver.solve(case.input.as_bytes()).unwrap().map_or(-1, i64::from);
                assert_eq!(answer.to_string(), case.answer.trim_end(), "{}", case.name);
            }
        }
    }

    /// Checks rows that are joined by `/`, and their transpose, for rules that do not tell the two apart.
    #[track_caller]
    pub(crate) fn check_both_ways(&mut self, rows: &str, expected: Option<u32>) {
        let rows: Vec<_> = rows.split('/').collect();
        assert_eq!(self.answer(&rows), expected, "{rows:?}");
        assert_eq!(self.answer(&transpose(&rows)), expected, "{rows:?} transposed");
    }
}

type Pos = (usize, usize);

fn distance(one: Pos, other: Pos) -> usize {
    one.0.abs_diff(other.0) + one.1.abs_diff(other.1)
}

/// The turns of the only way from corner to corner, and a dead end that goes straight on from one of them. No two
/// corridors are nearer than three cells.
fn ways_through_an_opening(len: usize, place: usize) -> [(Vec<Pos>, [Pos; 2]); 4] {
    let right = 6 + len + 3;
    let down_from_right = (3, 3 + place);
    let up_from_right = (6, 6 + place);
    let from_left = (6, right - 3 - place);
    [
        (vec![(0, 0), (3, 0), down_from_right, (6, 3 + place), (6, right)], [down_from_right, (3, len + 3)]),
        (
            vec![(0, 0), (6, 0), up_from_right, (3, 6 + place), (3, right), (9, right)],
            [up_from_right, (6, len + 6)],
        ),
        (vec![(0, 0), (0, right), (6, right), from_left, (9, from_left.1), (9, right)], [from_left, (6, 6)]),
        (
            vec![(0, 0), (0, right), (6, right), from_left, (3, from_left.1), (3, 3), (9, 3), (9, right)],
            [from_left, (6, 6)],
        ),
    ]
}

fn dug(turns: &[Pos], dead_end: [Pos; 2], free: u8, rock: u8) -> Vec<String> {
    let (last_row, last_col) = turns[turns.len() - 1];
    let mut grid = vec![vec![rock; last_col + 1]; last_row + 1];
    for leg in turns.windows(2).chain([&dead_end[..]]) {
        for row in &mut grid[leg[0].0.min(leg[1].0)..=leg[0].0.max(leg[1].0)] {
            row[leg[0].1.min(leg[1].1)..=leg[0].1.max(leg[1].1)].fill(free);
        }
    }
    grid.into_iter().map(|row| String::from_utf8(row).unwrap()).collect()
}

pub(crate) fn transpose(rows: &[impl AsRef<str>]) -> Vec<String> {
    (0..rows[0].as_ref().len()).map(|col| rows.iter().map(|row| &row.as_ref()[col..=col]).collect()).collect()
}

/// A linear congruential generator, so that the grids never change.
pub(crate) struct Random(pub(crate) u64);

impl Random {
    pub(crate) fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    pub(crate) fn rows(&mut self, rows: usize, cols: usize, tiles: &str) -> Vec<String> {
        let mut tile = || char::from(tiles.as_bytes()[self.below(tiles.len())]);
        (0..rows).map(|_| (0..cols).map(|_| tile()).collect()).collect()
    }

    /// Straight corridors that wander from corner to corner through `rock`, each of one of the `mixtures`.
    pub(crate) fn corridors(&mut self, rock: u8, corner: u8, mixtures: &[&str]) -> Vec<String> {
        let size = [1 + self.below(24), [12, 140][self.below(2)] - self.below(12)];
        let mut grid = vec![vec![rock; size[1]]; size[0]];
        let mut at = [0, 0];
        let legs = 2 + self.below(40);
        let spacing = 1 + self.below(3);
        for leg in 0..legs {
            let axis = leg % 2;
            let tiles = mixtures[self.below(mixtures.len())].as_bytes();
            let end =
                if leg + 2 < legs { self.below(size[axis]) / spacing * spacing } else { size[axis] - 1 };
            while at[axis] != end {
                at[axis] = if at[axis] < end { at[axis] + 1 } else { at[axis] - 1 };
                grid[at[0]][at[1]] = tiles[self.below(tiles.len())];
            }
        }
        grid[0][0] = corner;
        grid[at[0]][at[1]] = corner;
        grid.into_iter().map(|row| String::from_utf8(row).unwrap()).collect()
    }
}
