//! Plants a known mistake among the right solvers, to show that the machinery can fail.

use std::hint::black_box;

use crate::builtin::Builtin;
use crate::lineup::Lineup;
use crate::puzzles::builtin;
use crate::subject::{InProcess, Outcome, Subject};

/// The environment variable that names the plant, as `PUZZLE/MISTAKE`. With `:hang`, `:hog`, `:panic`
/// or `:abort` after it, the solver does that wherever the mistake would give a wrong answer.
pub const PLANT_VARIABLE: &str = "GRIDIFF_PLANT";

impl Lineup {
    /// The lineup of the named puzzle. `plant` is the value of [`PLANT_VARIABLE`].
    pub fn named(name: &str, plant: Option<&str>) -> Result<Self, String> {
        let mut lineup = Self::new(builtin(name).ok_or_else(|| format!("no puzzle is named `{name}`"))?);
        if let Some(plant) = plant.filter(|plant| !plant.is_empty()) {
            let (puzzle, name, subject) = planted(plant)
                .ok_or_else(|| format!("`{plant}` is no known mistake; one is dream/stale-smell"))?;
            lineup.solvers.extend((puzzle.name == lineup.builtin.name).then(|| (name.into(), subject)));
        }
        Ok(lineup)
    }
}

fn planted(plant: &str) -> Option<(&'static Builtin, &'static str, Box<dyn Subject>)> {
    let (plant, effect) = plant.split_once(':').unwrap_or((plant, ""));
    let (puzzle, name) = plant.split_once('/')?;
    let puzzle = builtin(puzzle)?;
    let mistake = puzzle.mistake(name)?;
    let mistaken = puzzle.mistaken(mistake);
    let misbehave: fn() -> Outcome = match effect {
        "" => return Some((puzzle, mistake.name, mistaken)),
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
    let solve = move |text: &str| {
        Some(mistaken.run(text))
            .filter(|got| *got == Outcome::answer(puzzle.reference_answer(text)))
            .unwrap_or_else(misbehave)
    };
    Some((puzzle, mistake.name, Box::new(InProcess(solve))))
}
