//! Every edit, mutation and shrinking pass, on random schemas.

use super::effort::Effort;
use super::passes::{BIG_CUTS, CHEAP_PASSES, COARSE_PASSES, COSTLY_PASSES};
use crate::check::subject::InProcess;
use crate::check::{Outcome, Puzzle, Tester};
use crate::input::{Input, Random, Schema, Sizes};
use crate::search::mutate::{drift, gain_one, lose_one, variation};

const SCHEMAS: u64 = 150;
const EDITS_PER_PASS: usize = 12;

/// Lines of an input, the constraints that they need, and those that they may have. `#` keeps the names of two
/// parts apart, and a bare name among the constraints is a size.
const PARTS: [(&str, &str, &[&str]); 10] = [
    ("n#\nA#[n#]", "n#; -5 <= A# <= 10^18", &["distinct(A#)", "sorted(A#)", "sum(A#) <= 99", "A#[1] = 0"]),
    ("n#\nP#[n#]", "n#; 1 <= P# <= n#", &["permutation(P#)", "P# <= index(P#)"]),
    ("S#[] in \"abc\"", "|S#|", &["count(S#, \"b\") >= 1", "distinct(S#)", "S#[1] in \"bc\""]),
    ("h# w#\nG#[h#][w#] in \".xS\"", "h#, w#", &["once(G#, \"S\")", "G#[1][1] = \".\"", "h# * w# <= 70"]),
    ("n#\nG#[n#][n#]", "n#; 0 <= G# <= 99", &["symmetric(G#)", "diagonal(G#) = 0", "monotone(G#)"]),
    ("l# h# w#\nG#[l#][h#][w#] in {0, 1}", "h#, w#; 1 <= l# <= 3", &["border(G#) = 1", "count(G#, 1) >= 1"]),
    (
        "h# w# r# c#\nG#[h#][w#] in \".x\"",
        "h#, w#; 1 <= r# <= h#; 1 <= c# <= w#",
        &["G#[r#][c#] = \".\"", "h# <= w#"],
    ),
    (
        "n# m#\nm# times: u# v#",
        "n#; 0 <= m# <= 30; 1 <= u#, v# <= n#",
        &["simple(u#, v#)", "connected(u#, v#)", "acyclic(u#, v#)", "u# < v#"],
    ),
    ("n# q#\nq# times: a# b#", "n#, q#; 1 <= a# <= b# <= n#", &["distinct(a#, b#)", "sorted(a#)"]),
    ("x# y#", "-2^63 <= x#, y# < 2^63", &["x# < y#", "x# != y#", "|x#| + |y#| <= 10^18"]),
];

/// A schema's text, in which each size lies between `LEAST` and `MOST`.
fn template(random: &mut Random) -> String {
    let (mut lines, mut constraints) = (String::new(), String::new());
    let has_cases = random.percent(30);
    if has_cases {
        lines += "T\nT times:\n";
        constraints += "1 <= T <= 4\n";
    }
    for number in 0..random.between(1, 2) {
        let (layout, needed, optional) = random.pick(&PARTS);
        let named = |text: &str| text.replace('#', &number.to_string());
        for line in layout.lines() {
            lines += &format!("{}{}\n", if has_cases { "  " } else { "" }, named(line));
        }
        let mut chosen: Vec<_> = needed.split("; ").collect();
        for constraint in optional {
            if random.percent(35) {
                chosen.push(constraint);
            }
        }
        for constraint in chosen {
            let is_of_sizes = !constraint.contains(['<', '=', '(', '[']);
            let constraint =
                if is_of_sizes { format!("LEAST <= {constraint} <= MOST") } else { constraint.into() };
            constraints += &(named(&constraint) + "\n");
        }
    }
    lines + &constraints
}

fn with_sizes(template: &str, least: usize, most: usize) -> Option<Schema> {
    template.replace("LEAST", &least.to_string()).replace("MOST", &most.to_string()).parse().ok()
}

fn puzzle(schema: Schema) -> Puzzle<'static> {
    Puzzle::new("random", schema, Box::new(InProcess(|_: &str| Outcome::answer(0))))
}

fn assert_is_valid(schema: &Schema, input: &Input, template: &str) {
    let text = schema.write(input);
    assert!(schema.admits(input), "{template}\n{text}");
    assert_eq!(schema.read(text.as_bytes(), Sizes::Judge).ok().as_ref(), Some(input), "{template}\n{text}");
}

#[test]
fn every_edit_of_a_valid_input_gives_a_valid_one() {
    let mut checked = 0;
    for seed in 0..SCHEMAS {
        let mut random = Random::new(seed);
        let template = template(&mut random);
        let Some(schema) = with_sizes(&template, random.between(1, 3), 9) else { continue };
        let puzzle = puzzle(schema);
        let schema = &puzzle.schema;
        for side in [2, 8] {
            let Some(input) = puzzle.generate_up_to(side, &mut random) else { continue };
            let mut edited = vec![input.clone()];
            for pass in [&BIG_CUTS[..], &COARSE_PASSES, &CHEAP_PASSES, &COSTLY_PASSES].concat() {
                for edit in pass.edits(schema, &input).take(10 * EDITS_PER_PASS) {
                    if random.percent(10) {
                        edited.extend(edit.apply(schema, &input));
                    }
                }
            }
            for mutation in [drift, gain_one, lose_one, variation].repeat(EDITS_PER_PASS) {
                edited.extend(mutation(schema, &input, &mut random));
            }
            for input in &edited {
                assert_is_valid(schema, input, &template);
            }
            checked += edited.len();
        }
    }
    assert!(checked > 10_000, "{checked}");
}

/// A problem folder has two schemas, and shrinking leaves the narrow one.
#[test]
fn shrinking_copes_with_inputs_that_the_narrow_schema_refuses() {
    let mut shrunk = 0;
    for seed in 0..SCHEMAS / 3 {
        let mut random = Random::new(seed);
        let template = template(&mut random);
        let Some((wide, narrow)) = with_sizes(&template, 1, 9).zip(with_sizes(&template, 6, 9)) else {
            continue;
        };
        let mut puzzle = puzzle(wide);
        let Some(input) = puzzle.generate_up_to(8, &mut random) else { continue };
        puzzle.narrow_schema = Some(narrow);
        let least_bytes = puzzle.write(&input).len() / 2;
        let subject = InProcess(move |text: &str| Outcome::answer(i64::from(text.len() > least_bytes)));
        let fault =
            Tester::new(&puzzle, &subject).shrink(puzzle.case(input), Effort::of_runs(100)).unwrap().fault;
        assert_is_valid(&puzzle.schema, &fault.case.input.unwrap(), &template);
        shrunk += 1;
    }
    assert!(shrunk > SCHEMAS / 6, "{shrunk}");
}
