//! The known mistakes behave as real programs do, and can be told apart.

use std::collections::HashMap;

use gridiff_harness::check::{InProcess, Order, Outcome};
use gridiff_harness::input::{Random, Sizes};
use gridiff_harness::search::Hunt;
use gridiff_puzzles::{BUILTINS, builtin};

use super::puzzle;

/// Judge text for rows that are joined by `/`.
fn judge_text(name: &str, rows: &str) -> String {
    let rows: Vec<Vec<_>> = rows.split('/').map(|row| row.chars().map(String::from).collect()).collect();
    let gap = if name == "dream" { " " } else { "" };
    let body: String = rows.iter().map(|row| row.join(gap) + "\n").collect();
    format!("{} {}\n{body}", rows.len(), rows[0].len())
}

/// The number that a mistake prints, or `None` if it never ends.
fn printed(name: &str, mistake: &str, text: &str) -> Option<i64> {
    let builtin = builtin(name).unwrap();
    match builtin.mistaken(builtin.mistake(mistake).unwrap()).run(text) {
        Outcome::Printed(output) => Some(output.trim().parse().unwrap()),
        Outcome::Failed(failure) => {
            assert_eq!(failure.verdict.name(), "timeout", "{name}/{mistake} on\n{text}");
            None
        }
        Outcome::Aborted(why) => panic!("{why}"),
    }
}

#[test]
fn mistakes_print_what_public_programs_printed() {
    for (name, mistake, rows, right, wrong) in [
        ("dream", "stale-smell", "1/2/4/3/1", -1, Some(4)),
        ("dream", "slide-misses-orange", "1/4/2/3/1", 4, Some(-1)),
        ("dream", "start-distance-unset", "1", 0, Some(1_000_000_000)),
        ("dream", "purple-unmarked", "144/044/000/001", -1, None),
        ("gravity", "visited-ignores-gravity", "##./C.D/#..", 1, Some(-1)),
        ("gravity", "start-marked-twice", "##/DC/#./##", 1, Some(-1)),
        ("gravity", "first-fall-ignores-doctor", "C/D", 0, Some(-1)),
        ("gravity", "edge-rows-fatal", ".C/D#", 0, Some(-1)),
    ] {
        let text = judge_text(name, rows);
        assert_eq!(builtin(name).unwrap().reference_answer(&text), right, "{name} on {rows}");
        assert_eq!(printed(name, mistake, &text), wrong, "{name}/{mistake}");
    }
}

#[test]
fn mistakes_do_what_their_sentences_say() {
    for (name, mistake, rows, right, wrong) in [
        ("wall", "breaks-thick-walls", "01110", -1, 5),
        ("wall", "must-break", "00", 2, -1),
        ("wall", "start-is-never-goal", "0", 1, -1),
        ("keys", "door-takes-key", "0aAA1", 4, -1),
        ("keys", "key-added-twice", "0aaB1", -1, 4),
        ("keys", "only-last-exit", "10..1", 1, 3),
        ("marbles", "both-drop-wins", "#####/#OBR#/#####", -1, 1),
        ("marbles", "red-plugs-hole", "#####/#ORB#/#####", -1, 1),
        ("marbles", "blue-drop-ends-search", "#####/#BOR#/#####", 1, -1),
    ] {
        let text = judge_text(name, rows);
        assert_eq!(builtin(name).unwrap().reference_answer(&text), right, "{name} on {rows}");
        assert_eq!(printed(name, mistake, &text), Some(wrong), "{name}/{mistake}");
    }
}

#[test]
fn a_state_that_is_final_when_pushed_rarely_costs_flips_and_never_saves_any() {
    let (gravity, mut random) = (puzzle("gravity"), Random::new(5));
    let mut too_many = 0;
    for input in (0..3000).filter_map(|_| gravity.generate_up_to(20, &mut random)) {
        let text = gravity.write(&input);
        let right = builtin("gravity").unwrap().reference_answer(&text);
        let wrong = printed("gravity", "final-when-pushed", &text).unwrap();
        assert!(wrong == right || right >= 0 && wrong > right, "{text}");
        too_many += usize::from(wrong > right);
    }
    assert!((1..300).contains(&too_many), "{too_many} of 3000");
}

#[test]
fn no_two_mistakes_of_a_puzzle_behave_alike() {
    for builtin in BUILTINS {
        let puzzle = puzzle(builtin.name);
        let mut random = Random::new(6);
        let sample = (0..1000).filter_map(|_| puzzle.generate_up_to(10, &mut random));
        let stored = puzzle.stored_cases().into_iter().map(|case| case.text);
        let texts: Vec<_> = sample.map(|input| puzzle.write(&input)).chain(stored).collect();
        let mut names = HashMap::new();
        for mistake in builtin.mistakes {
            let answers: Vec<_> =
                texts.iter().map(|text| printed(builtin.name, mistake.name, text)).collect();
            assert_eq!(names.insert(answers, mistake.name), None, "{}/{}", builtin.name, mistake.name);
        }
    }
}

#[test]
fn full_size_styles_outgrow_a_small_infinity() {
    for (name, style, side, least) in
        [("dream", "errand", 1000, 1_300_000), ("gravity", "zigzag", 500, 40_000)]
    {
        let puzzle = puzzle(name);
        let style = puzzle.styles().into_iter().find(|known| known.name == style).unwrap();
        let text = puzzle.write(&puzzle.generate(style, (side, side), &mut Random::new(7)).unwrap());
        let answer = builtin(name).unwrap().reference_answer(&text);
        assert!(answer >= least, "{name} {}: {answer}", style.name);
    }
}

#[test]
fn a_hunt_names_a_mistake_in_any_order_of_moves() {
    for (name, mistake) in
        [("wall", "visited-ignores-break"), ("wall", "break-is-shared"), ("keys", "key-leaves-map")]
    {
        let puzzle = puzzle(name);
        let model = builtin(name).unwrap().mistake(mistake).unwrap().model;
        for order in Order::all().step_by(if name == "wall" { 1 } else { 5 }) {
            let subject = InProcess(|text: &str| {
                let input = puzzle.read(text.as_bytes(), Sizes::Judge).unwrap();
                Outcome::answer(model(input.all_grids()[0], order))
            });
            let mut hunt = Hunt::new(&puzzle, &subject, 3000);
            hunt.max_size = 400;
            assert_eq!(hunt.run().findings[0].diagnosis.map(|named| named.name), Some(mistake), "{order:?}");
        }
    }
}
