//! Schemas from samples. What is expected is the layout that each sample was written in.

use gridiff_harness::check::{Outcome, Puzzle, Subject};
use gridiff_harness::input::spec::Spec;
use gridiff_harness::input::{Random, Schema, Sizes};
use gridiff_reader::infer::{Inference, Known, LayoutDoubt, Strength};

const STRENGTHS: [Strength; 3] = [Strength::Draft, Strength::Narrow, Strength::Wide];

/// Lines end with slashes.
fn text(sample: &str) -> String {
    sample.replace('/', "\n") + "\n"
}

/// Also checks that the schema of each strength survives as text and reads every sample, and that all write it alike.
fn infer(samples: &[String], known: &[Known]) -> Inference {
    let texts: Vec<_> = samples.iter().map(String::as_str).collect();
    let inference = Inference::with_known(&texts, known).unwrap();
    let wide = inference.schema(Strength::Wide);
    for strength in STRENGTHS {
        let shown = inference.spec(strength);
        assert_eq!(shown.to_string().parse::<Spec>().unwrap(), shown, "{shown}");
        let schema = inference.schema(strength).unwrap_or_else(|error| panic!("{shown}{error}\n{texts:?}"));
        for text in &texts {
            let input = schema
                .read(text.as_bytes(), Sizes::Judge)
                .unwrap_or_else(|error| panic!("{shown}{text}{error}"));
            assert_eq!(schema.write(&input), wide.as_ref().unwrap().write(&input), "{shown}");
        }
    }
    inference
}

fn of_one(sample: &str) -> Inference {
    infer(&[text(sample)], &[])
}

fn lines(inference: &Inference, strength: Strength) -> Vec<String> {
    inference.spec(strength).constraints.iter().map(|guess| guess.item.to_string()).collect()
}

/// Its lines stand between semicolons.
fn layout_of(inference: &Inference) -> String {
    let lines = inference.spec(Strength::Draft).layout_lines();
    lines.into_iter().map(|line| line.item).collect::<Vec<_>>().join(";")
}

struct Silent;

impl Subject for Silent {
    fn run(&self, _: &str) -> Outcome {
        Outcome::Printed(String::new())
    }
}

fn generated(schema: Schema, count: usize) -> Vec<String> {
    let puzzle = Puzzle::new("test", schema, Box::new(Silent));
    let mut random = Random::new(1);
    let inputs = (0..count).filter_map(|turn| puzzle.generate_up_to(2 + turn % 9, &mut random));
    inputs.map(|input| puzzle.write(&input)).collect()
}

#[test]
fn one_sample_shows_the_usual_layouts() {
    for (sample, layout) in [
        ("4 3/0 0 -1 0/0 1 0 0/-1 0 0 1", "W H;G[H][W]"),
        ("2 3/50 45 37/35 50 40", "H W;G[H][W]"),
        ("3/011/100/001", "N;S[N][N]"),
        ("2/3 2/0 0 1/1 0 0", "N;W H;G[H][W]"),
        ("3 4/1 2 0/1 1 1 1/1 0 0 1/1 1 1 1", "H W;r c N;G[H][W]"),
        ("2/3 1/#@./2 2/.*/@#", "T;T times:;  W H;  S[H][W]"),
        ("1 1/0/3 2/1 0 1/0 1 0/0 0", "T times until \"0 0\":;  W H;  G[H][W]"),
        ("5 3 2/4 0/0 2", "H W N;G[H][W] as N points row col from 0"),
        ("3 2 2/0 1 0/-1 0 0/0 0 0/0 0 1", "W H L;G[L][H][W]"),
        (
            "2 3 4/S.#./..#./....//#.../##../#..E//0 0 0",
            "T times until \"0 0 0\":;  L H W;  S[L][H][W] with gaps",
        ),
        ("2 3/001/010/100/000", "H W;S[H][W];G[H][W]"),
        ("2 3/1 2 4/8 16 32/5/1 1 9/2 3 7/1 2 7/2 2 8/1 3 7", "H W;G[H][W];N;N times: r c x"),
        ("2 3 7/.#./#../4 4 1 3 3 2 1", "H W N;S[H][W];A[N]"),
        ("2 3/.#./#../LRRL", "H W;S[H][W];T[]"),
        (".../.R./RRY", "S[3][3]"),
        ("1 2", "N K"),
        ("5/3 1 4 2 5", "N;A[N]"),
        ("3/1 2 3 4 5 9", "N;A[2 * N]"),
        ("6/abcabc", "N;S[N]"),
        ("3/apple/pear/fig", "N;N times: S[]"),
        ("3/apple pear fig", "N;(S[])[N]"),
        ("5 3/10 20 30 40 50/1 3/2 4/5 5", "N M;A[N];M times: l r"),
        ("4/1 2/2 3/2 4", "N;N - 1 times: u v"),
        ("3 2/1 2/2 3", "K N;N times: u v"),
        ("3/2 5 6/1 9/4 1 2 3 4", "N;N times: K A[K]"),
        ("4/7/3 8/8 1 0/2 7 4 4", "N;N times: A[index]"),
        ("5/push 1/push 2/pop/top/push 7", "N;N times: \"pop\" | \"push\" x | \"top\""),
        ("5 4/1 3/2 1 4/1 5/2 2 3", "K N;N times: 1 x | 2 l r"),
        ("2/3/1 2 7/4/9 9 8 1", "T;T times:;  N;  A[N]"),
        ("2//3/1 2 7//4/9 9 8 1", "T;T times:;  \"\";  N;  A[N]"),
        ("1 2/3 4/5 6/0 0", "L times until \"0 0\": x y"),
        ("1.5 123456789012345678901234567890", "S[] T[]"),
    ] {
        assert_eq!(layout_of(&of_one(sample)), layout, "{sample}");
    }
}

#[test]
fn a_draft_has_the_narrow_guesses() {
    for (sample, wanted) in [
        ("2 3/50 45 37/35 50 40", &["2 <= H <= 8", "1 <= G <= 50"][..]),
        ("2/3 2/0 0 1/1 0 0", &["G[1][1] = \"0\"", "G[H][W] = \"0\""]),
        (
            "3 4/1 2 0/1 1 1 1/1 0 0 1/1 1 1 1",
            &["3 <= H <= 8", "border(G) = \"1\"", "0 <= r <= H - 1", "G[r][c] = \"0\""],
        ),
        ("2/3 1/#@./2 2/.*/@#", &["1 <= T <= 3", "once(S, \"@\")", "wall(S) = \"#\""]),
        ("2 3/ESO/OOO", &["S in \"OES\"", "once(S, \"E\", \"S\")"]),
        ("3/0 1 2/1 0 5/2 5 0", &["symmetric(G)", "diagonal(G) = \"0\""]),
        ("5/3 1 4 2 5", &["permutation(A)"]),
        ("5 3/10 20 30 40 50/1 3/2 4/5 5", &["sorted(A)", "1 <= r <= N", "l <= r"]),
        ("4/1 2/2 3/2 4", &["2 <= N <= 8", "tree(u, v)"]),
        ("4 5/1 2 7/2 3 9/3 4 1/4 1 20/1 3 5", &["simple(u, v)", "connected(u, v)", "1 <= x <= 20"]),
    ] {
        let drafted = lines(&of_one(sample), Strength::Draft);
        assert!(wanted.iter().all(|&line| drafted.contains(&line.into())), "{sample}: {drafted:?}");
    }
}

#[test]
fn doubts_are_stated() {
    for (sample, doubt) in [
        ("2 3/.#./#..", None),
        ("2 2/.#/#.", Some(LayoutDoubt::MayBeSwapped)),
        ("4 6 2/1 2/3 1/2 6/4 5", Some(LayoutDoubt::MayBeList)),
        ("1/5/1 9 3 3 5", Some(LayoutDoubt::MayBeCases)),
        ("70 80 90/60 50/40 30 20", Some(LayoutDoubt::Unexplained)),
    ] {
        assert_eq!(of_one(sample).doubt(), doubt, "{sample}");
    }
    let ragged = infer(&["50 60/70", "70 80 90/50/60 70 80 90"].map(text), &[]);
    assert_eq!(layout_of(&ragged), "L times until end: A[]");
    assert_eq!(ragged.doubt(), Some(LayoutDoubt::Uncounted));
}

#[test]
fn many_samples_give_back_the_schema_that_made_them() {
    for (layout, bounds, rules) in [
        ("N;N - 1 times: u v", "2 <= N <= 99;1 <= u, v <= N", "tree(u, v)"),
        (
            "N M;A[N];M times: u v",
            "2 <= N <= 99;M <= 99;1 <= A <= 999;1 <= u, v <= N",
            "simple(u, v);connected(u, v)",
        ),
        ("N K;A[N]", "1 <= N <= 99;1 <= A <= 30", "1 <= K <= N;sorted(A);distinct(A)"),
        ("N;A[N];B[N]", "1 <= N <= 99;-99 <= B <= 99", "permutation(A)"),
        ("H W N;S[H][W]", "1 <= H, W <= 99;S in \".#SG\";H * W >= 2", "0 <= N <= H * W"),
        (
            "T;T times:;  N M;  A[N];  M times: l r",
            "1 <= T, N, M <= 99;0 <= A <= 999;1 <= l <= N;r <= N",
            "l <= r",
        ),
        ("N;N times: K A[K]", "1 <= N <= 99;0 <= K <= 99", "1 <= A <= N"),
        ("L times until end: x y", "1 <= L <= 99;1 <= x, y <= 999", "x < y"),
        ("N;N times: x S[]", "1 <= N <= 99;1 <= x <= N;S in \"a-z\";1 <= |S| <= 9", "x = index(x)"),
        ("T;T times:;  N;  A[N];  \"\"", "1 <= T, N <= 99", "0 <= A <= 1"),
    ] {
        let schema = format!("{layout};{bounds};{rules}").replace(';', "\n").parse().unwrap();
        let inference = infer(&generated(schema, 60), &[]);
        let narrow = lines(&inference, Strength::Narrow);
        let wide = inference.schema(Strength::Wide).unwrap();
        assert_eq!(layout_of(&inference), layout);
        assert!(rules.split(';').all(|rule| narrow.contains(&rule.into())), "{layout}: {narrow:?}");
        let own = generated(inference.schema(Strength::Narrow).unwrap(), 40);
        let misfit = own.iter().find_map(|text| wide.read(text.as_bytes(), Sizes::Judge).err());
        assert!(own.len() >= 20 && misfit.is_none(), "{narrow:?}: {} inputs, {misfit:?}", own.len());
    }
}

#[test]
fn many_samples_show_no_rule_where_there_is_none() {
    let schema = "N\nA[N]\nN times: x y\n1 <= N <= 99\n1 <= A, x, y <= 1000".parse().unwrap();
    assert_eq!(lines(&infer(&generated(schema, 60), &[]), Strength::Narrow).len(), 4);
}

#[test]
fn known_names_and_bounds_go_to_the_values_that_obey_them() {
    let samples = ["2/70 90/ab", "3/50 60 50/abc"].map(text);
    let size = Known::number("n", Some(2), Some(500));
    let array = Known::number("cost_i", Some(10), Some(1 << 40));
    let string = Known::string("sum", ('a'..='e').collect());
    let exact = infer(&samples, &[size.clone(), array.clone(), string.clone()]);
    assert_eq!(
        exact.spec(Strength::Wide).to_string(),
        "n\ncost[n]\nS[n]\n\n2 <= n <= 500\n10 <= cost <= 1099511627776\nS in \"a-e\"\n"
    );

    let colours =
        ["red/".repeat(150) + &"blue/".repeat(149) + "blue"].map(|words| text(&format!("300/{words}")));
    let known = [Known::number("n", None, None), Known::string("colour", ('a'..='z').collect())];
    assert_eq!(lines(&infer(&colours, &known), Strength::Wide)[1], "colour in {blue, red}");

    // With one left over, the pairing may be wrong, so the wide schema does not rely on it.
    let unsure = infer(&samples, &[Known::number("flag", Some(0), Some(1)), size, array, string]);
    assert_eq!(lines(&unsure, Strength::Narrow)[0], "2 <= n <= 500");
    assert_eq!(lines(&unsure, Strength::Wide)[0], "1 <= n <= 5000");
}

fn random_sample(words: &[&str], random: &mut Random) -> String {
    let mut sample = String::new();
    for _ in 0..=random.below(4) {
        let line: Vec<_> = (0..=random.below(3)).map(|_| words[random.below(words.len())]).collect();
        sample += &text(&line.join(" "));
    }
    sample
}

#[test]
fn any_words_get_a_schema_that_reads_them() {
    let words = [
        "0",
        "1",
        "1",
        "2",
        "2",
        "3",
        "4",
        "-1",
        "10",
        "007",
        "9223372036854775807",
        "-9223372036854775807",
        "ab",
        "\"\\",
        "#.",
        "é",
        "-",
        "{,}",
    ];
    let mut random = Random::new(3);
    for round in 0..150 {
        let choices = 4 + round % (words.len() - 3);
        let count = [1, 1, 2, 12][round % 4];
        let samples: Vec<_> = (0..count).map(|_| random_sample(&words[..choices], &mut random)).collect();
        infer(&samples, &[]);
    }
    // A block that never comes leaves the sizes of its grid free to be 0.
    infer(&["3 1 2/a b/a a/b a", "0 4 2", "1 3 0", "2 2 3/a b b/b b a/a a a/b a b"].map(text), &[]);
    assert!(Inference::of(&[]).is_none() && Inference::of(&[" \n"]).is_none());
}

#[test]
fn samples_that_fit_countless_layouts_do_not_hold_up_the_search() {
    for line in ["1\n", "2 2\n", "3 3 3\n", "1000000000000000000 0\n"] {
        infer(&[line.repeat(3001)], &[]);
    }
}

#[test]
fn keywords_that_no_line_can_list_are_strings() {
    let keywords = ["a", "b", "c"].map(|letter| letter.repeat(1500));
    let sample = format!("12\n{}\n", vec![keywords.join(" "); 4].join(" "));
    let spec = infer(&[sample], &[]).spec(Strength::Draft).to_string();
    assert!(spec.contains(r#" in "a-c""#) || spec.contains(r#" in "abc""#), "{spec}");
}
