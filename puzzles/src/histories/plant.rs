//! Plants a known mistake among the right solvers, to show that the machinery can fail.

use std::hint::black_box;
use std::sync::Arc;

use gridiff_harness::input::Grid;

use super::solver_set::{Member, SolverSet};
use crate::builtin::{Builtin, builtin};

/// The environment variable that names the plant, as `PUZZLE/MISTAKE`. With `:hang`, `:hog`, `:panic`
/// or `:abort` after it, the solver does that wherever the mistake would give a wrong answer.
pub const PLANT_VARIABLE: &str = "GRIDIFF_PLANT";

impl SolverSet {
    /// The solvers of the named puzzle. `plant` is the value of [`PLANT_VARIABLE`].
    pub fn named(name: &str, plant: Option<&str>) -> Result<Self, String> {
        let mut set = Self::new(builtin(name).ok_or_else(|| format!("no puzzle is named `{name}`"))?);
        if let Some(plant) = plant.filter(|plant| !plant.is_empty()) {
            let (puzzle, name, member) = planted(plant)
                .ok_or_else(|| format!("`{plant}` is no known mistake; one is dream/stale-smell"))?;
            if puzzle.name == set.builtin.name {
                set.members.push((name.into(), member));
            }
        }
        Ok(set)
    }
}

fn planted(plant: &str) -> Option<(&'static Builtin, &'static str, Member)> {
    let (plant, effect) = plant.split_once(':').unwrap_or((plant, ""));
    let (builtin_name, name) = plant.split_once('/')?;
    let builtin = builtin(builtin_name)?;
    let mistake = builtin.mistake(name)?;
    if effect.is_empty() {
        let member = Member::Planted(Arc::new(|grid| mistake.solve(grid)));
        return Some((builtin, mistake.name, member));
    }
    let misbehave: fn() -> i64 = match effect {
        "hang" => || loop {
            black_box(())
        },
        "hog" => || loop {
            std::mem::forget(black_box(vec![1u8; 1 << 20]))
        },
        "panic" => || panic!("planted"),
        "abort" => || std::process::abort(),
        _ => return None,
    };
    let solve = move |grid: &Grid| {
        let right = builtin.second_solver()(grid);
        if mistake.solve(grid) == right { right } else { misbehave() }
    };
    Some((builtin, mistake.name, Member::Planted(Arc::new(solve))))
}
