//! Hill-climbs toward the full-size grid on which our solver does worst against the baseline.
//!
//! One edit in a million cells changes no time that can be measured, so the climb edits a motif that
//! is repeated over the grid.

use std::path::Path;

use gridiff_harness::input::Random;
use gridiff_puzzles::Builtin;

use super::stopwatch::{Contender, Stopwatch};

/// The puzzles that a pattern can be written for.
pub(super) const PUZZLES: [&str; 2] = ["dream", "gravity"];

const LONGEST_MOTIF: usize = 8;
const ROUNDS: usize = 3;

#[derive(Clone)]
struct Pattern {
    motif: [[usize; LONGEST_MOTIF]; LONGEST_MOTIF],
    height: usize,
    width: usize,
    /// How far each band of motifs is shifted against the one above.
    shear: usize,
    /// The rows of the start and of the goal are open, which joins the motif's lanes.
    has_open_ends: bool,
    /// Walls cut the grid into one winding lane of this width, which keeps the frontier thin. 0 for none.
    lane: usize,
    /// The lane winds up and down, not left and right.
    is_upright: bool,
    /// The goal is walled in, so that the search must see everything.
    is_sealed: bool,
}

impl Pattern {
    fn random(random: &mut Random) -> Self {
        // Few kinds of tile, or hardly any pattern would let the search get far.
        let kinds = [0, random.below(60), random.below(60)];
        let motif = [(); LONGEST_MOTIF].map(|()| [(); LONGEST_MOTIF].map(|()| kinds[random.below(3)]));
        let height = 1 + random.below(4);
        let width = 1 + random.below(4);
        Self {
            motif,
            height,
            width,
            shear: 0,
            has_open_ends: true,
            lane: random.below(5),
            is_upright: random.below(2) == 0,
            is_sealed: random.below(2) == 0,
        }
    }

    fn edited(&self, random: &mut Random) -> Self {
        let mut edited = self.clone();
        match random.below(12) {
            0 => edited.height = 1 + random.below(LONGEST_MOTIF),
            1 => edited.width = 1 + random.below(LONGEST_MOTIF),
            2 => edited.shear = random.below(self.width),
            3 => edited.has_open_ends ^= true,
            4 => edited.is_sealed ^= true,
            5 => edited.lane = random.below(LONGEST_MOTIF),
            6 => edited.is_upright ^= true,
            _ => edited.motif[random.below(self.height)][random.below(self.width)] = random.below(60),
        }
        edited
    }

    fn text(&self, builtin: &Builtin) -> String {
        // The tiles, the open one first and the wall second; the side; and how far the ends lie from the edge.
        let (tiles, ends, side, inset, gap): (&[char], _, usize, _, _) = match builtin.name {
            "dream" => (&['1', '0', '2', '3', '4'], ['1', '1'], 1000, 0, " "),
            _ => (&['.', '#'], ['C', 'D'], 500, 1, ""),
        };
        let goal = side - 1 - inset;
        let is_lane_wall = |row: usize, col: usize| {
            let (across, along) = if self.is_upright { (col, row) } else { (row, col) };
            let wall = across + 1 - inset;
            let period = self.lane + 1;
            self.lane > 0
                && wall % period == 0
                && across < goal
                && along != if wall / period % 2 == 1 { goal } else { inset }
        };
        let tile = |row: usize, col: usize| {
            let is_border = row < inset || row > goal;
            let is_seal = self.is_sealed && row.abs_diff(goal) + col.abs_diff(goal) == 1;
            if (row, col) == (inset, inset) {
                ends[0]
            } else if (row, col) == (goal, goal) {
                ends[1]
            } else if is_border || is_seal || is_lane_wall(row, col) {
                tiles[1]
            } else if self.has_open_ends && (row == inset || row == goal) {
                tiles[0]
            } else {
                let sheared = col + row / self.height * self.shear;
                tiles[self.motif[row % self.height][sheared % self.width] % tiles.len()]
            }
        };
        let mut text = format!("{side} {side}\n");
        for row in 0..side {
            for col in 0..side {
                if col > 0 {
                    text.push_str(gap);
                }
                text.push(tile(row, col));
            }
            text.push('\n');
        }
        text
    }
}

/// Leaves the worst grid found at `path`. `rivals` are our solver and the baseline.
pub(super) fn climb(
    builtin: &Builtin,
    stopwatch: &Stopwatch,
    rivals: &[Contender],
    path: &Path,
    steps: usize,
    seed: u64,
) -> anyhow::Result<()> {
    let mut random = Random::new(seed);
    let lead = |pattern: &Pattern| {
        std::fs::write(path, pattern.text(builtin))?;
        let measures = stopwatch.race(rivals, path, ROUNDS)?;
        anyhow::Ok(measures[1].millis / measures[0].millis)
    };
    let mut worst = (f64::INFINITY, Pattern::random(&mut random));
    for step in 0..steps {
        let pattern =
            if step < steps / 3 { Pattern::random(&mut random) } else { worst.1.edited(&mut random) };
        // A record is measured twice, or the climb would follow the noise.
        if lead(&pattern)? < worst.0 {
            worst = Some((lead(&pattern)?, pattern)).filter(|again| again.0 < worst.0).unwrap_or(worst);
        }
    }
    Ok(std::fs::write(path, worst.1.text(builtin))?)
}
