//! Every edit, mutation and shrinking pass, on random schemas.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::effort::{Effort, Minimal, Shrunk};
use super::passes::{BIG_CUTS, CHEAP_PASSES, COARSE_PASSES, COSTLY_PASSES};
use super::predicate::Predicate;
use super::shrinker::input_of;
use super::stages::shrink;
use crate::check::{Case, Check, Culprit, Failure, Fault, HelperFault, Unusable, Verdict};
use crate::input::{Input, Random, Schema, Sizes};
use crate::search::generate::InputSpace;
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
    let mut lines = String::new();
    let mut constraints = String::new();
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

fn fault(case: Case, verdict: Verdict) -> Fault {
    Fault { case, expected: None, failure: Failure::new(verdict, "") }
}

fn cannot_judge(case: Case) -> Check {
    let failure = Failure::new(Verdict::Crash, "");
    Check::Unusable(Unusable::Trouble(HelperFault { culprit: Culprit::Reference, failure, text: case.text }))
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
        let schema = &schema;
        for side in [2, 8] {
            let Some(input) = InputSpace::of(schema).generate_up_to(side, &mut random) else { continue };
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
        let mut space = InputSpace::of(&wide);
        let Some(input) = space.generate_up_to(8, &mut random) else { continue };
        space.narrow_schema = Some(&narrow);
        let start = fault(space.case(input), Verdict::WrongAnswer);
        let least_bytes = start.case.text.len() / 2;
        let check = |case: Case| {
            if case.text.len() > least_bytes {
                Check::Fault(fault(case, Verdict::WrongAnswer))
            } else {
                Check::Pass
            }
        };
        let end = shrink(space, Predicate::new(&check), start, Effort::of_runs(100)).fault;
        assert_is_valid(&wide, input_of(&end), &template);
        shrunk += 1;
    }
    assert!(shrunk > SCHEMAS / 6, "{shrunk}");
}

/// A check with no meaning. Of every `rarity` texts, one crashes, one is wrong and one is excluded.
fn arbitrary_check(seed: u64, rarity: u64, case: Case) -> Check {
    let mut hasher = DefaultHasher::new();
    (seed, &case.text).hash(&mut hasher);
    match hasher.finish() % rarity {
        0 => Check::Fault(fault(case, Verdict::Crash)),
        1 => Check::Fault(fault(case, Verdict::WrongAnswer)),
        2 => Check::Unusable(Unusable::Excluded(String::new())),
        _ => Check::Pass,
    }
}

#[test]
fn any_predicate_ends_on_a_valid_input_that_is_no_worse_and_fails_alike() {
    let mut simplified = 0;
    let mut proved = 0;
    for seed in 0..SCHEMAS / 2 {
        let mut random = Random::new(seed);
        let template = template(&mut random);
        let Some(schema) = with_sizes(&template, 1, 9) else { continue };
        let space = InputSpace::of(&schema);
        let Some(input) = space.generate_up_to(4, &mut random) else { continue };
        let start = fault(space.case(input), Verdict::Crash);
        let rarity = random.pick(&[4, 10, 60]);
        let check = |case: Case| {
            assert!(schema.admits(case.input.as_ref().unwrap()), "{template}\n{}", case.text);
            if case == start.case { Check::Fault(start.clone()) } else { arbitrary_check(seed, rarity, case) }
        };
        let crashes = |input: Input| matches!(check(space.case(input)), Check::Fault(fault) if fault.failure.verdict == Verdict::Crash);
        let shrink_on = |jobs| {
            shrink(space, Predicate { jobs, ..Predicate::new(&check) }, start.clone(), Effort::of_runs(100))
        };

        let Shrunk { fault: end, minimal } = shrink_on(1);
        let input = input_of(&end);
        assert_is_valid(&schema, input, &template);
        assert!(crashes(input.clone()), "{template}\n{}", end.case.text);
        assert!(input.cmp_complexity(input_of(&start)).is_le(), "{template}\n{}", end.case.text);
        assert_ne!(minimal, Minimal::Unfinished, "{template}");
        if seed % 8 == 0 {
            assert_eq!(shrink_on(2).fault.case, end.case, "{template}");
        }
        if end.case != start.case {
            simplified += 1;
        }
        if minimal == Minimal::Proved && input.size() > *schema.sizes().start() {
            for size in *schema.sizes().start()..input.size() {
                assert!(!schema.inputs_of_size(size).any(crashes), "{template}\n{}", end.case.text);
            }
            proved += 1;
        }
    }
    assert!(simplified > SCHEMAS / 4 && proved > 3, "{simplified}, {proved}");
}

#[test]
fn a_smaller_case_that_cannot_be_judged_leaves_no_proof() {
    let schema: Schema = "N\n1 <= N <= 1000".parse().unwrap();
    let space = InputSpace::of(&schema);
    let start = fault(space.case(schema.read(&b"900\n"[..], Sizes::Judge).unwrap()), Verdict::Crash);
    let passes: fn(Case) -> Check = |_| Check::Pass;
    let excludes = |_| Check::Unusable(Unusable::Excluded(String::new()));
    let times_out = |case| Check::Fault(fault(case, Verdict::Timeout));
    let rows = [
        (passes, true, Minimal::Proved),
        (excludes, true, Minimal::Proved),
        (cannot_judge, true, Minimal::Local),
        (times_out, true, Minimal::Local),
        (times_out, false, Minimal::Proved),
    ];
    for (check_of_3, is_hasty, minimal) in rows {
        let check = |case: Case| match case.text.trim().parse().unwrap() {
            3 => check_of_3(case),
            7.. => Check::Fault(fault(case, Verdict::Crash)),
            _ => Check::Pass,
        };
        let predicate = Predicate { is_hasty, ..Predicate::new(&check) };
        let shrunk = shrink(space, predicate, start.clone(), Effort::of_runs(100));
        assert_eq!((&*shrunk.fault.case.text, shrunk.minimal), ("7\n", minimal));
    }
}
