//! What every puzzle in the registry must do.

use gridiff_harness::check::{Check, Failure, RunMode, Tester};
use gridiff_harness::history::History;
use gridiff_harness::input::{Random, Sizes};
use gridiff_puzzles::histories::{SolverSet, Target};
use gridiff_puzzles::{BUILTINS, builtin};

fn assert_passes(set: &SolverSet, history: &History, mode: RunMode) {
    if let Err(failure) = set.check(history, mode) {
        panic!("{}, on:\n{}", failure.detail, set.describe(history));
    }
}

/// What `cargo xtask crosscheck` does for one seed.
fn crosscheck(set: &SolverSet, seed: u64, side: usize) -> Result<(), Failure> {
    let history = set.crosscheck_history(seed, side);
    set.check(&history, RunMode::Quick)?;
    set.check(&History::new(history.feeds.into_iter().take(1)), RunMode::Confirmed)
}

#[test]
fn every_style_makes_valid_grids_on_which_all_solvers_agree() {
    for builtin in BUILTINS {
        let set = SolverSet::new(builtin);
        let puzzle = &set.puzzle;
        let mut random = Random::new(1);
        for style in puzzle.styles() {
            let inputs: Vec<_> =
                (0..60).filter_map(|round| puzzle.generate_in(style, 3 + round % 12, &mut random)).collect();
            assert!(inputs.len() > 30, "{} {} makes few grids", builtin.name, style.name);
            for input in inputs {
                assert!(puzzle.schema.admits(&input));
                assert_eq!(puzzle.read(puzzle.write(&input).as_bytes(), Sizes::Judge).unwrap(), input);
                assert_passes(&set, &set.across_edges(input.all_grids()[0]), RunMode::Quick);
            }
        }
    }
}

#[test]
fn every_style_reaches_the_extreme_sizes() {
    for builtin in BUILTINS {
        let puzzle = builtin.to_puzzle();
        let (least_rows, most_rows) = builtin.grid_shape().rows.clone().into_inner();
        let (least_cols, most_cols) = builtin.grid_shape().cols.clone().into_inner();
        for style in puzzle.styles() {
            for size in [(most_rows, most_cols), (least_rows, most_cols), (most_rows, least_cols)] {
                let input = puzzle.generate(style, size, &mut Random::new(2)).unwrap();
                assert!(puzzle.schema.admits(&input), "{} {}", puzzle.name, style.name);
                assert_eq!(input.all_grids()[0].size(), size, "{} {}", puzzle.name, style.name);
            }
        }
    }
}

#[test]
fn any_bytes_decode_to_valid_grids_on_which_all_solvers_agree() {
    for builtin in BUILTINS {
        let set = SolverSet::new(builtin);
        let mut random = Random::new(3);
        for round in 0..600 {
            let bytes: Vec<u8> = (0..round % 200).map(|_| random.below(256) as u8).collect();
            let history = Target::of_grids(builtin).decode(&set, &bytes);
            for feed in &history.feeds {
                set.puzzle.read(feed.text(), Sizes::Judge).unwrap();
            }
            assert_passes(&set, &history, RunMode::Quick);
        }
    }
}

#[test]
fn the_parsers_agree_on_damaged_text() {
    const NOISE: &[u8] = b" \n\r\t0149#.CDc\xff";
    for builtin in BUILTINS {
        let set = SolverSet::new(builtin);
        let mut random = Random::new(4);
        for _ in 0..1500 {
            let Some(input) = set.puzzle.generate_up_to(5, &mut random) else { continue };
            let mut text = set.puzzle.write(&input).into_bytes();
            let at = random.below(text.len());
            let byte = random.pick(NOISE);
            match random.below(4) {
                0 => text.insert(at, byte),
                1 => text[at] = byte,
                2 => drop(text.drain(at..=at)),
                _ => text.truncate(at),
            }
            assert_passes(&set, &Target::PARSE.decode(&set, &text), RunMode::Confirmed);
        }
    }
}

#[test]
fn stored_cases_kill_every_known_mistake() {
    for builtin in BUILTINS {
        let puzzle = super::puzzle(builtin.name);
        for mistake in builtin.mistakes {
            let subject = builtin.mistaken(mistake);
            let fails = |case| matches!(Tester::new(&puzzle, subject.as_ref()).check(case), Check::Fault(_));
            assert!(
                puzzle.stored_cases().into_iter().any(fails),
                "{}/{} survives",
                builtin.name,
                mistake.name
            );
        }
    }
}

#[test]
fn symmetries_embeddings_and_routes_hold() {
    for builtin in BUILTINS {
        let set = SolverSet::new(builtin);
        for seed in 0..300 {
            let side = if seed % 30 == 0 { 70 } else { 10 };
            assert_eq!(crosscheck(&set, seed, side), Ok(()), "{}, seed {seed}", builtin.name);
        }
        assert_eq!(crosscheck(&set, 1, 2000), Ok(()), "{}", builtin.name);
    }
}

#[test]
fn the_crosscheck_notices_a_solver_that_is_wrong() {
    let set = SolverSet::named("gravity", Some("gravity/edge-is-floor")).unwrap();
    assert!((0..100).any(|seed| crosscheck(&set, seed, 8).is_err()));
}

#[test]
fn the_formula_counts_as_the_rules_say() {
    let count = |name, size| builtin(name).unwrap().count(size);
    assert_eq!([count("dream", (1, 1)), count("dream", (4, 4))], [1, 5u128.pow(14)]);
    assert_eq!([count("gravity", (1, 1)), count("gravity", (4, 4))], [0, 16 * 15 * (1 << 14)]);
    assert_eq!(count("keys", (2, 2)), 4 * (15u128.pow(3) - 14u128.pow(3)));
    assert_eq!(count("marbles", (4, 5)), 6 * 5 * 4 * (1 << 3));
}
