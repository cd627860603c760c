//! What every puzzle in the registry must do.

use gridiff_harness::{BUILTINS, Check, Checker, Lineup, Random, Sizes};

#[test]
fn every_style_makes_valid_grids_on_which_all_solvers_agree() {
    for builtin in BUILTINS {
        let (lineup, mut random) = (Lineup::new(builtin), Random::new(1));
        let puzzle = &lineup.puzzle;
        for style in puzzle.styles() {
            let inputs: Vec<_> =
                (0..60).filter_map(|round| puzzle.generate_in(style, 3 + round % 12, &mut random)).collect();
            assert!(inputs.len() > 30, "{} {} makes few grids", builtin.name, style.name);
            for input in inputs {
                assert!(puzzle.shape.admits(&input));
                assert_eq!(puzzle.read(puzzle.write(&input).as_bytes(), Sizes::Judge).unwrap(), input);
                lineup.diff_across_edges(&input.grids()[0]).unwrap_or_else(|wrong| panic!("{wrong}"));
            }
        }
    }
}

#[test]
fn every_style_reaches_the_extreme_sizes() {
    for puzzle in BUILTINS.iter().map(|builtin| builtin.puzzle()) {
        let (rows, cols) = (&puzzle.shape.rows, &puzzle.shape.cols);
        for style in puzzle.styles() {
            for size in
                [(*rows.end(), *cols.end()), (*rows.start(), *cols.end()), (*rows.end(), *cols.start())]
            {
                let input = puzzle.generate(style, size, &mut Random::new(2)).unwrap();
                assert!(
                    puzzle.shape.admits(&input) && input.grids()[0].size() == size,
                    "{} {}",
                    puzzle.name,
                    style.name
                );
            }
        }
    }
}

#[test]
fn any_bytes_decode_to_valid_grids_on_which_all_solvers_agree() {
    for builtin in BUILTINS {
        let (lineup, mut random) = (Lineup::new(builtin), Random::new(3));
        for round in 0..600 {
            let bytes: Vec<u8> = (0..round % 200).map(|_| random.below(256) as u8).collect();
            assert!(lineup.decode(&bytes).into_iter().all(|grid| lineup.puzzle.shape.admits(&grid.into())));
            lineup.fuzz_grid(&bytes).unwrap_or_else(|wrong| panic!("{wrong}"));
        }
    }
}

#[test]
fn the_parsers_agree_on_damaged_text() {
    for builtin in BUILTINS {
        let (lineup, mut random) = (Lineup::new(builtin), Random::new(4));
        for _ in 0..1500 {
            let Some(input) = lineup.puzzle.generate_up_to(5, &mut random) else { continue };
            let mut text = lineup.puzzle.write(&input).into_bytes();
            let noise = b" \n\r\t0149#.CDc\xff";
            let (at, byte) = (random.below(text.len()), noise[random.below(noise.len())]);
            match random.below(4) {
                0 => text.insert(at, byte),
                1 => text[at] = byte,
                2 => _ = text.remove(at),
                _ => text.truncate(at),
            }
            lineup.fuzz_text(&text).unwrap();
        }
    }
}

#[test]
fn stored_cases_kill_every_known_mistake() {
    for builtin in BUILTINS {
        let puzzle = builtin.puzzle();
        for mistake in builtin.mistakes {
            let subject = builtin.mistaken(mistake);
            let fails = |case| matches!(Checker::new(&puzzle, subject.as_ref()).check(case), Check::Fault(_));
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
    for lineup in BUILTINS.iter().map(|builtin| Lineup::new(builtin)) {
        for (seed, side) in
            (0..300).map(|seed| (seed, if seed % 30 == 0 { 70 } else { 10 })).chain([(1, 2000)])
        {
            lineup.crosscheck(seed, side).unwrap_or_else(|complaint| panic!("{complaint}"));
        }
    }
}

#[test]
fn the_crosscheck_notices_a_solver_that_is_wrong() {
    let lineup = Lineup::named("gravity", Some("gravity/edge-is-floor")).unwrap();
    assert!((0..100).any(|seed| lineup.crosscheck(seed, 8).is_err()));
}

#[test]
fn the_formula_counts_as_the_rules_say() {
    let count = |name, size| super::puzzle(name).shape.count(size);
    assert_eq!([count("dream", (1, 1)), count("dream", (4, 4))], [1, 5u128.pow(14)]);
    assert_eq!([count("gravity", (1, 1)), count("gravity", (4, 4))], [0, 16 * 15 * (1 << 14)]);
    assert_eq!(count("keys", (2, 2)), 4 * (15u128.pow(3) - 14u128.pow(3)));
    assert_eq!(count("marbles", (4, 5)), 6 * 5 * 4 * (1 << 3));
}
