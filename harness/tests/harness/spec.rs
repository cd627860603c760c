//! The syntax tree of schemas: its text, and the origins that errors cite.

use gridiff_harness::input::spec::{Constraint, Expr, Function, Operator, Origin, Relation, Spec, Symbols};
use gridiff_harness::input::{Random, Sizes};

use crate::schemas::spliced_schema;

fn assert_parses_back(spec: &Spec) {
    let text = spec.to_string();
    assert_eq!(text.parse().as_ref(), Ok(spec), "{text}");
}

fn random_expr(random: &mut Random, depth: usize) -> Expr {
    let operators = [
        Operator::Add,
        Operator::Subtract,
        Operator::Multiply,
        Operator::Divide,
        Operator::Remainder,
        Operator::Power,
    ];
    if depth == 0 {
        return match random.below(5) {
            0 => Expr::Decimal { digits: random.pick(&[5, 1250]), places: 2 },
            1 | 2 => Expr::name("N"),
            _ => Expr::Number(random.pick(&[-3, 0, 7])),
        };
    }
    let first = random_expr(random, depth - 1);
    let second_depth = random.below(depth);
    let second = random_expr(random, second_depth);
    match random.below(8) {
        0 => first.negated(),
        1 => Expr::Bars(Box::new(first)),
        2 => Expr::Call(Function::Min, vec![first, second]),
        3 | 4 => second.apply(random.pick(&operators), first),
        _ => first.apply(random.pick(&operators), second),
    }
}

#[test]
fn parsing_what_was_printed_gives_it_back() {
    let mut random = Random::new(1);
    let mut parsed = 0;
    for _ in 0..6000 {
        let Ok(mut spec) = spliced_schema(&mut random).parse::<Spec>() else { continue };
        let most = random_expr(&mut random, 4);
        spec.constrain(Constraint::comparison(Expr::Number(0), Relation::AtMost, most), Origin::Line(1));
        assert_parses_back(&spec);
        parsed += 1;
    }
    assert!(parsed > 1000, "{parsed}");
}

#[test]
fn any_symbols_keep_their_meaning_in_print() {
    let mut random = Random::new(2);
    for _ in 0..2000 {
        let mut letters: Vec<char> = "abcdef-.\"\\,{}/1".chars().filter(|_| random.percent(60)).collect();
        if random.percent(50) {
            random.shuffle(&mut letters);
        }
        let words: Vec<String> = letters.chunks(2).map(String::from_iter).chain(["1..2".into()]).collect();
        let mut spec: Spec = "S[] \n W".parse().unwrap();
        spec.constrain(Constraint::symbols("S", Symbols::characters(&letters)), Origin::Line(1));
        spec.constrain(Constraint::symbols("W", Symbols::Words(words)), Origin::Line(1));
        assert_parses_back(&spec);

        let mut written_out: Vec<char> = Symbols::characters(&letters).each().concat().chars().collect();
        written_out.sort_unstable();
        letters.sort_unstable();
        assert_eq!(written_out, letters);
    }
}

#[test]
fn an_input_that_breaks_a_constraint_cites_its_origin() {
    let mut spec: Spec =
        "N K \n G[N][N] \n S[N] \n K <= N \n 1 <= K, N <= 5 \n 0 <= G <= 9 \n S in \"ab\" \n sorted(S)"
            .parse()
            .unwrap();
    let origins = ["K ≤ N", "K and N are 1 to 5", "Cells are digits", "S has a and b"];
    for (constraint, sentence) in spec.constraints.iter_mut().zip(origins) {
        constraint.origin = Origin::Sentence(sentence.into());
    }
    spec.constraints[4].origin = Origin::Guess("so in the samples".into());
    let schema = spec.compile().unwrap();
    for (input, end) in [
        ("6 1", "N is 6; the judge allows 1 to 5, by \"K and N are 1 to 5\""),
        ("1 2", "K is 2; the judge allows 1 to 1, by \"K ≤ N\""),
        ("2 1\n0 10", "by \"Cells are digits\""),
        ("1 1\n0\nc", "by \"S has a and b\""),
        ("2 1\n0 0\n0 0\nba", "in S, this is below the one before it, by a guess (so in the samples)"),
    ] {
        let error = schema.read(input.as_bytes(), Sizes::Judge).unwrap_err().to_string();
        assert!(error.ends_with(end), "{error}");
    }
}
