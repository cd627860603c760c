//! The input model. Expected values come from the notation's rules: counts by formula, and smallest inputs from
//! the stated condition on which a subject is wrong.

use std::collections::HashSet;

use gridiff_harness::check::{Outcome, Puzzle, Subject, Tester};
use gridiff_harness::input::{Random, Schema, Sizes};
use gridiff_harness::search::{Effort, Hunt, Minimal};

/// Lines stand between semicolons.
pub(crate) fn schema(text: &str) -> Schema {
    text.replace(';', "\n").parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// Prints whether a condition on the input's text holds.
pub(crate) struct Condition<F>(pub(crate) F);

impl<F: Fn(&str) -> bool + Send + Sync> Subject for Condition<F> {
    fn run(&self, text: &str) -> Outcome {
        Outcome::Printed(self.0(text).to_string())
    }
}

pub(crate) fn puzzle(text: &str) -> Puzzle<'static> {
    Puzzle::new("test", schema(text), Box::new(Condition(|_: &str| false)))
}

pub(crate) fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

const TREE: &str = "N;N - 1 times: u v;2 <= N <= 200000;1 <= u, v <= N;tree(u, v)";
const GRAPH: &str = "N M;M times: u v;1 <= N <= 1000;0 <= M <= 2000;1 <= u < v <= N;simple(u, v)";
const QUERIES: &str = "N Q;A[N];Q times: 1 i x | 2 l r;1 <= N, Q <= 10^5;|x| <= 10^18;-10^18 <= A <= 10^18;1 <= i <= N;1 <= l <= r <= N";
const CASES: &str = "T;T times:;  H W K;  S[H][W] in \".#\";1 <= T <= 100;1 <= H, W <= 1000;sum(H * W) <= 2e4;0 <= K <= H * W";

const DAG: &str = "N M;M times: u v;2 <= N <= 1000;1 <= M <= 2000;1 <= u, v <= N;acyclic(u, v)";

const ALL: [&str; 66] = [
    "arguments(s);s[] in \"ab \";1 <= |s| <= 999;trimmed(s);single_spaced(s)",
    "N M;1 <= N <= 99;10^8 <= M <= 10^18;prime(M)",
    "N;A[N];1 <= N <= 99;A <= 10^18;prime(A);distinct(A)",
    "N K;A[N];N <= 2^20;K <= 10^18;power_of_two(N);square(K);0 <= A <= 9",
    "N K;A[N];1 <= N, K <= 999;-10^9 <= A <= 10^9;N % 2 = 1;A % 1000 = 0;K % N = 0",
    "N P;N times: x y;1 <= N <= 99;0 < P < 50;-1.5 <= x <= y <= P;decimals(P) = 2;decimals(x, y) <= 3",
    "arguments(x, A);x;A[];|A| <= 9;0.5 <= x, A <= 10;decimals(x, A) <= 5",
    "S[] in \"0-9\";1 <= |S| <= 999;numeral(S)",
    "N;S[N] in \"()[]\";1 <= N <= 999;balanced(S)",
    "S[] in \"a()\";1 <= |S| <= 999;balanced(S)",
    "N K;A[N];2 <= K <= N <= 99;1 <= A <= 99;different(A) >= K",
    "N;A[N];1 <= N <= 99;1 <= A <= 10^9;different(A) <= 3;descending(A)",
    "N;A[N];1 <= N <= 99;1 <= A <= 10^9;product(A) <= 10^9",
    "N;A[N];1 <= N <= 999;-999 <= A <= 999;rotated(A);distinct(A)",
    "N;A[N];N <= 99;0 <= A <= 999;unimodal(A)",
    "T;T times:;  N M;  L[N];  R[N];1 <= T, N <= 999;2 <= M <= 10^9;1 <= L < R <= M",
    "N;N times: L R;1 <= N <= 999;1 <= L <= R <= 10^9;previous(R) < L",
    "N;S[N];T[N];1 <= N <= 999;S, T in \"abc\";S != T;previous(S) != S",
    "N x;A[N];M;B[M];1 <= N, M <= 999;1 <= A, B <= 10^9;among(x, A);apart(B, A)",
    "T;T times:;  N;  A[N];  B[N];1 <= T, N <= 999;1 <= A <= 99;drawn(B, A)",
    "Q;Q times: \"+\" x | \"-\" y | \"?\" z;1 <= Q <= 999;1 <= x, y, z <= 10^9;adds(x);absent(x);removes(y);present(z)",
    "Q;Q times: 1 x | 2 | 3 | 4 k;1 <= Q, x <= 999;adds(x);removes(kind, 2);not_empty(kind, 3);1 <= k <= held(x)",
    "N Q;A[N];Q times: 1 x | 2 y;1 <= N, Q, A, x, y <= 999;adds(A);adds(x);removes(y)",
    "arguments(root, head);root[n] as tree;head[] as nodes;0 <= n <= 99;|head| <= 9;-5 <= root, head <= 5",
    "arguments(root);root[n] as tree;1 <= n <= 99;0 <= root <= 999;search_tree(root);distinct(root)",
    "arguments(lists);k times: lists[] as nodes;k, |lists| <= 9;0 <= lists <= 9;sorted(lists)",
    "class Tally(start);start;calls times: \"add\" word[] amount | \"count\" word[];word in \"ab\";\
     |word|, calls <= 9;0 <= start, amount <= 9",
    "S[] in \"a-c\";1 <= |S| <= 99;palindrome(S)",
    "T;T times: N A[N];1 <= T, N <= 9;-5 <= A <= 5;palindrome(A)",
    "N;N - 1 times: A[N - index];2 <= N <= 99;0 <= A <= 99",
    "H W;G[H][W];1 <= H, W <= 30;-9 <= G <= 9;monotone(G)",
    "N;A[N];S[] in \"0-9\";2 <= N <= 99;0 <= A <= N;|S| <= 99;A[N] = 0;distinct(A);S[1] in \"1-9\"",
    "Q;Q times: 1 x | 2;1 <= Q, x <= 99;count(kind, 2) >= 1",
    "arguments(grid, k);grid[m][n] as list in \"01\";k;1 <= m, n <= 40;1 <= k <= m * n",
    "arguments(edges, n);(u v w)[n - 1];n;1 <= n <= 99;0 <= u, v < n;-5 <= w <= 5;tree(u, v)",
    "arguments(s, words, flag);s[] in \"ab \\\"\";k times: words[] in \"a-c\";flag in {false, true};|s|, k, |words| <= 9",
    "arguments(rows, lists, cost);rows[m][n] in \".#\";k times: lists[];cost[2 * n];m, n, k, |lists| <= 9;0 <= lists, cost <= 9",
    "arguments(cube, steps);cube[2][h][w] in {0, 1};(steps[])[k];h, w, k, |steps| <= 5;steps in \"LR\"",
    DAG,
    "N M;M times: u v;2 <= N <= 99;M <= 200;0 <= u, v < N;acyclic(u, v);simple(u, v);connected(u, v)",
    "N M;A[N];M times: u v;2 <= N <= 18;M <= 20;1 <= A, u, v <= N;simple(u, v);connected(u, v)",
    "N;(S[])[N];1 <= N <= 99;S in \"a-z\";|S| <= 20;distinct(S)",
    "T;T times: k (S[])[L];1 <= T, k, L <= 9;S in \"ab\";|S| <= 5",
    TREE,
    GRAPH,
    QUERIES,
    CASES,
    "A B;1 <= A < B <= 10^18;A + B != 7",
    "H W;A[H][W];h w;B[h][w];1 <= h <= H <= 50;1 <= w <= W <= 50;A, B in \".#\"",
    "T;T times:;  \"Case #\"c\":\";  N;  G[N][N];1 <= T, N <= 9;c = index(c);0 <= G <= 2^63 - 1",
    "N;P[N];1 <= N <= 1000;permutation(P)",
    "N;P[N - 1];2 <= N <= 1000;1 <= P <= index(P)",
    "N K;A[N];1 <= K <= N <= 1000;1 <= A <= 10^9;distinct(A);sorted(A)",
    "N;N times: S[] in \"a-c\";1 <= N <= 1000;1 <= |S| <= 1000;sum(|S|) <= 5000;distinct(S)",
    "N M;M times: u v w;2 <= N <= 500;M <= 2000;0 <= u, v < N;1 <= w <= 9;connected(u, v);simple(u, v)",
    "T times until \"0 0\": a b;1 <= T <= 50;0 <= a, b <= 3",
    "T times until \"0\u{200b}0\": a \"to\x1a\" b;1 <= T <= 50;0 <= a, b <= 3",
    "T times until end: A[];1 <= T <= 50;|A| <= 20;-5 <= A <= 5",
    "N;G[N][N];1 <= N <= 40;0 <= G <= 9;symmetric(G);diagonal(G) = 0",
    "H W r c;S[H][W] in \".#SG\";3 <= H, W <= 30;border(S) = \"#\";once(S, \"S\", \"G\");S[r][c] = \".\"",
    "W H K;G[H][W] as K points col row from 0;1 <= H, W <= 50;1 <= K <= 100",
    "L H W;G[L][H][W] with gaps;1 <= L, H, W <= 9;G in {0, -1, 1};G[1][1] = 1",
    "N;N times: K A[K];1 <= N <= 99;0 <= K <= 9;1 <= A <= N",
    "N;N times: A[index];1 <= N <= 99;0 <= A <= 99",
    "N M;(x y)[N];S[2 * N] in \"()\";1 <= N <= 99;count(S, \"(\") = N;0 <= x, y <= 99;distinct(x, y);sum(x) <= M <= 999",
    "Q;Q times: \"push\" h\":\"m | \"pop\";1 <= Q <= 99;0 <= h < 24;0 <= m < 60",
];

#[test]
fn generated_inputs_are_valid_and_read_back() {
    for text in ALL {
        let puzzle = puzzle(text);
        let mut random = Random::new(1);
        let mut inputs: Vec<_> =
            (0..200).filter_map(|turn| puzzle.generate_up_to(1 + turn % 9, &mut random)).collect();
        assert!(inputs.len() >= 100, "{text}: only {}", inputs.len());
        inputs.extend((0..5).filter_map(|_| puzzle.generate_long(500, &mut random)));
        for input in inputs {
            let written = puzzle.write(&input);
            assert_eq!(
                puzzle.read(written.as_bytes(), Sizes::Judge).as_ref(),
                Ok(&input),
                "{text}:\n{written}"
            );
        }
    }
}

#[test]
fn mending_one_end_of_an_array_undoes_no_other_rule() {
    const ARRAY: &str = "N;A[N];0 <= A <= 10^9;N <= 100";
    let mut given_up = Vec::new();
    for rules in [
        "2 <= N;A[1] = 123456789;A[N] = 123456789",
        "2 <= N;A[N] = 123456789;A[1] = 123456789",
        "2 <= N;A[1] in {123456789, 123456790};A[1] in {123456788, 123456790}",
        "N = 1;A[1] in {123456789, 123456790};A[N] in {123456788, 123456790}",
        "3 <= N;permutation(A);1 <= A;A[1] in {1, 2};A[N] = 1",
        "3 <= N;permutation(A);1 <= A;A[N] in {1, 2};A[1] = 1",
        "2 <= N;palindrome(A);A[1] = 123456789",
        "2 <= N;A[N] = 123456789;palindrome(A)",
        "9 <= N;sorted(A);A[1] = 123456789;A[N] = 123456790",
    ] {
        let puzzle = puzzle(&format!("{ARRAY};{rules}"));
        let mut random = Random::new(1);
        let inputs: Vec<_> = (0..100).filter_map(|_| puzzle.generate_up_to(9, &mut random)).collect();
        assert!(inputs.iter().all(|input| puzzle.schema.admits(input)), "{rules}");
        if inputs.len() < 100 {
            given_up.push((rules, 100 - inputs.len()));
        }
    }
    assert_eq!(given_up, []);
}

#[test]
fn generation_reaches_bounds_ties_and_extremes() {
    let (puzzle, mut random) = (puzzle("N;A[N];1 <= N <= 100;-10^18 <= A <= 10^18"), Random::new(2));
    let inputs = (0..600).filter_map(|_| puzzle.generate_long(100, &mut random));
    let arrays: Vec<_> = inputs
        .map(|input| numbers(&puzzle.write(&input)).split_off(1))
        .filter(|array| array.len() == 100)
        .collect();
    let has = |is_so: &dyn Fn(&[i64]) -> bool| arrays.iter().any(|array| is_so(array));
    assert!(has(&|array| array.iter().all(|&value| value == 10i64.pow(18))));
    assert!(has(&|array| array.iter().all(|&value| value == -(10i64.pow(18)))));
    assert!(has(&|array| array.is_sorted() && array[0] < array[99]));
    assert!(has(&|array| array.iter().collect::<HashSet<_>>().len() == 100));
    assert!(has(&|array| array.iter().all(|value| value.abs() < 3) && array.contains(&-1)));
}

#[test]
fn generated_trees_include_paths_and_stars() {
    let puzzle = puzzle(TREE);
    let mut random = Random::new(3);
    let highest_degree = |text: String| {
        let ends = numbers(&text).split_off(1);
        (ends.len() == 98)
            .then(|| ends.iter().map(|end| ends.iter().filter(|other| *other == end).count()).max())?
    };
    let degrees: HashSet<_> = (0..100)
        .filter_map(|_| highest_degree(puzzle.write(&puzzle.generate_long(50, &mut random)?)))
        .collect();
    assert!(degrees.contains(&2) && degrees.contains(&49), "{degrees:?}");
}

#[test]
fn large_connected_graphs_mostly_have_many_vertices() {
    let text = "N M;M times: u v;2 <= N <= 300;M <= 600;1 <= u, v <= N;simple(u, v);connected(u, v)";
    let puzzle = puzzle(text);
    let mut random = Random::new(3);
    let inputs = (0..40).filter_map(|_| puzzle.generate_long(600, &mut random));
    assert!(inputs.filter(|input| puzzle.write(input).starts_with("300 ")).count() >= 20);
}

#[test]
fn the_enumeration_counts_as_the_formulas_say() {
    for (text, size, count) in [
        ("N;P[N];1 <= N <= 9;permutation(P)", 6, 720),
        // Cayley's 5^3 trees, in any order of their edges.
        ("N;N - 1 times: u v;2 <= N <= 9;1 <= u < v <= N;tree(u, v)", 4, 125 * 24),
        ("N M;M times: u v;N = 4;0 <= M <= 9;1 <= u, v <= N;simple(u, v)", 2, 12 * 10),
        // Four nodes have 14 shapes, and each shape is one search tree of four given values.
        ("arguments(root);root[n] as tree;n = 4;0 <= root <= 1", 4, 14 * 16),
        ("arguments(root);root[n] as tree;n = 4;1 <= root <= 4;search_tree(root);distinct(root)", 4, 14),
        // Of the 25 acyclic graphs on three vertices, 6 have three edges.
        ("N M;M times: u v;N = 3;0 <= M <= 9;1 <= u, v <= N;distinct(u, v);acyclic(u, v)", 3, 6 * 6),
        ("N;A[N];1 <= N <= 9;1 <= A <= 6;sorted(A)", 3, 56),
        ("N;A[N];1 <= N <= 9;0 <= A <= 9;sum(A) = 5", 3, 21),
        ("H W K;S[H][W] in \".#\";1 <= H, W <= 9;0 <= K <= H * W", 4, 3 * 16 * 5),
        // The 8 compositions of 4, with any of 2^4 letters.
        ("T;T times: S[] in \"ab\";1 <= T <= 9;1 <= |S| <= 9", 4, 8 * 16),
        ("N;G[N][N] in \"01\";1 <= N <= 9;symmetric(G);diagonal(G) = 0", 9, 8),
        ("Q;Q times: 1 x | 2 l r;1 <= Q <= 9;0 <= x <= 1;1 <= l < r <= 3", 2, 25),
        ("A B;-9 <= A, B <= 9", 3, 12),
        ("T times until \"0\": a;0 <= T <= 9;0 <= a <= 2", 3, 8),
        ("H W r c;S[H][W] in \".#\";1 <= H, W <= 2;S[r][c] = \".\"", 4, 4 * 8),
    ] {
        let schema = schema(text);
        let mut inputs = schema.inputs_of_size(size);
        let texts: Vec<_> = inputs.by_ref().map(|input| schema.write(&input)).collect();
        assert_eq!((texts.len(), texts.iter().collect::<HashSet<_>>().len()), (count, count), "{text}");
        assert!(
            inputs.is_exhaustive()
                && texts.iter().all(|text| schema.read(text.as_bytes(), Sizes::Judge).is_ok())
        );
    }
}

#[test]
fn a_wide_range_proves_nothing() {
    let schema = schema("N;A[N];1 <= N <= 9;0 <= A <= 10^9");
    let mut inputs = schema.inputs_of_size(2);
    assert!(inputs.by_ref().count() == 9 && !inputs.is_exhaustive());
}

/// Shrinks several large inputs on which the condition holds. Each must end as that text.
pub(crate) fn shrinks_to(
    text: &str,
    is_wrong: impl Fn(&[i64]) -> bool + Send + Sync,
    smallest: &str,
    minimal: Minimal,
) {
    let puzzle = puzzle(text);
    let mut random = Random::new(4);
    let subject = Condition(|text: &str| is_wrong(&numbers(text)));
    let starts =
        (0..3000).filter_map(|_| puzzle.generate_up_to(30, &mut random)).map(|input| puzzle.case(input));
    let shrunk: Vec<_> = starts
        .filter_map(|start| Tester::new(&puzzle, &subject).shrink(start, Effort::of_runs(3000)))
        .take(5)
        .collect();
    assert_eq!(shrunk.len(), 5, "{text}");
    for shrunk in shrunk {
        assert_eq!((&*shrunk.fault.case.text, shrunk.minimal), (smallest, minimal), "{text}");
    }
}

#[test]
fn arrays_and_numbers_shrink() {
    let wide = "N;A[N];1 <= N <= 1000;-10^18 <= A <= 10^18";
    let has_large_tie = |n: &[i64]| (1..n.len()).any(|i| n[i] >= 1 << 40 && n[1..i].contains(&n[i]));
    shrinks_to(wide, has_large_tie, "2\n1099511627776 1099511627776\n", Minimal::Local);
    shrinks_to(
        "N;A[N];1 <= N <= 1000;0 <= A <= 500",
        |n| n[1..].windows(2).any(|pair| pair[0] > pair[1]),
        "2\n1 0\n",
        Minimal::Proved,
    );
    shrinks_to("N;1 <= N <= 10^18", |n| n[0] % 7 == 3 && n[0] > 20, "24\n", Minimal::Proved);
    shrinks_to(
        "A B;0 <= A, B <= 2e9",
        |n| n[0] + n[1] > i32::MAX.into(),
        "147483648 2000000000\n",
        Minimal::Local,
    );
    let has_231 = |n: &[i64]| n[1..].windows(3).any(|three| three[2] < three[0] && three[0] < three[1]);
    shrinks_to("N;P[N];1 <= N <= 1000;permutation(P)", has_231, "3\n2 3 1\n", Minimal::Proved);
}

#[test]
fn trees_and_graphs_shrink() {
    let has_fork =
        |n: &[i64]| n[1..].iter().any(|end| n[1..].iter().filter(|other| *other == end).count() >= 3);
    shrinks_to(TREE, has_fork, "4\n1 2\n1 3\n1 4\n", Minimal::Proved);
    let has_triangle = |n: &[i64]| {
        let edges: HashSet<_> = n[2..].chunks(2).collect();
        edges.iter().any(|one| {
            edges.iter().any(|other| one[1] == other[0] && edges.contains(&[one[0], other[1]][..]))
        })
    };
    let falls_twice = |n: &[i64]| {
        let falling = || n[2..].chunks(2).filter(|edge| edge[0] > edge[1]);
        falling().any(|one| falling().any(|other| one[1] == other[0]))
    };
    shrinks_to(DAG, falls_twice, "3 2\n2 1\n3 2\n", Minimal::Local);
    shrinks_to(GRAPH, has_triangle, "3 3\n1 2\n1 3\n2 3\n", Minimal::Local);
}

#[test]
fn a_query_keeps_to_its_element_when_others_are_dropped() {
    let puzzle = puzzle("N Q;A[N];Q times: i;1 <= N, Q <= 99;0 <= A <= 10^9;1 <= i <= N");
    let subject = Condition(|text: &str| {
        let n = numbers(text);
        n[2 + n[0] as usize..].iter().any(|&i| n[1 + i as usize] == 987654 && n[i as usize] == 123456)
    });
    let input = puzzle.read(&b"9 3\n5 6 7 8 123456 987654 9 10 11\n2\n6\n9\n"[..], Sizes::Judge).unwrap();
    let shrunk = Tester::new(&puzzle, &subject).shrink(puzzle.case(input), Effort::of_runs(0)).unwrap();
    assert_eq!(shrunk.fault.case.text, "2 1\n123456 987654\n2\n");
}

#[test]
fn large_numbers_whose_differences_must_stay_close_shrink_together() {
    let puzzle = puzzle("N;A[N];N = 3;0 <= A <= 10^9");
    let subject = Condition(|text: &str| {
        let n = numbers(text);
        n[2] > n[1] && (n[3] - n[2]) - (n[2] - n[1]) == 7
    });
    let input = puzzle.read(&b"3\n0 213015236 426030479\n"[..], Sizes::Judge).unwrap();
    let shrunk = Tester::new(&puzzle, &subject).shrink(puzzle.case(input), Effort::of_runs(0)).unwrap();
    assert_eq!(shrunk.fault.case.text, "3\n0 1 9\n");
}

#[test]
fn test_cases_and_two_grids_shrink() {
    shrinks_to(CASES, |n| n[0] >= 2 && n[3] >= 2, "2\n1 2 2\n..\n1 1 0\n.\n", Minimal::Proved);
    let two = "H W;A[H][W];h w;B[h][w];1 <= h <= H <= 50;1 <= w <= W <= 50;A, B in \".#\"";
    shrinks_to(two, |n| n[2] >= 2 && n[1] > n[3], "2 2\n..\n..\n2 1\n.\n.\n", Minimal::Proved);
}

#[test]
fn a_hunt_reaches_the_full_length_and_every_schema_survives_one() {
    let puzzle = puzzle("N;A[N];1 <= N <= 3000;0 <= A <= 9");
    let report = Hunt::new(&puzzle, &Condition(|text: &str| numbers(text)[0] == 3000), 2000).run();
    assert_eq!(report.findings[0].fault.case.text, format!("3000\n{}\n", ["0"; 3000].join(" ")));
    for text in ALL {
        let puzzle = self::puzzle(text);
        let subject = Condition(|text: &str| text.len() > 20);
        let mut hunt = Hunt::new(&puzzle, &subject, 400);
        hunt.time = Some(std::time::Duration::from_millis(150));
        let found = hunt.run().findings.pop().unwrap_or_else(|| panic!("{text}")).fault.case.text;
        assert!(puzzle.read(found.as_bytes(), Sizes::Judge).is_ok(), "{text}:\n{found}");
    }
}

#[test]
fn a_hunt_goes_on_where_the_enumerator_has_too_few_distinct_values() {
    let puzzle = puzzle("N;A[N];B[N];5 <= N <= 10000;1 <= A, B <= 10^9;distinct(A)");
    let subject = Condition(|text: &str| numbers(text)[0] >= 7);
    let mut hunt = Hunt::new(&puzzle, &subject, 400);
    hunt.time = Some(std::time::Duration::from_millis(400));
    assert_eq!(hunt.run().findings.len(), 1);
}

#[test]
fn an_input_that_breaks_a_constraint_gets_its_line() {
    for (text, input, error) in [
        (
            TREE,
            "4\n1 2\n2 1\n3 4\n",
            "line 3, column 3: in u v, this edge closes a cycle, and the rest cannot join all vertices",
        ),
        (GRAPH, "3 2\n1 2\n3 3\n", "line 3, column 1: u is 3; the judge allows 1 to 2"),
        (CASES, "1\n200 101 0\n", "line 2, column 5: W is 101; the judge allows 1 to 100"),
        (QUERIES, "1 1\n5\n3 1 1\n", "line 3, column 1: kind is `3`; expected one of 1 2"),
        (QUERIES, "2 1\n5\n2 1 1\n", "line 2, column 2: this line of A has 1 items; expected 2"),
        (QUERIES, "1 2\n5\n2 1 1\n", "line 4, column 1: the input ends before kind"),
        ("N;P[N];1 <= N <= 9;permutation(P)", "3\n2 3 2\n", "line 2, column 5: in P, this comes twice"),
    ] {
        assert_eq!(schema(text).read(input.as_bytes(), Sizes::Judge).unwrap_err().to_string(), error);
    }
}

#[test]
fn arguments_are_json_values_and_a_wrong_one_gets_its_line() {
    let schema = schema(
        "arguments(board, edges, n, word);board[n][w] as list in \"01\";(u v)[n - 1];n;word[] in \"a-z \";\
         n, w, |word| <= 5;0 <= u < v < n",
    );
    let read = |text: &str| schema.read(text.as_bytes(), Sizes::Judge).map_err(|error| error.to_string());
    let input = read("\u{feff}[\r\n [\"1\"],\r\n [\"0\"]\r\n]\r\n[[0, 1]]\r\n\r\n2\r\n\"a b\"").unwrap();
    assert_eq!(schema.write(&input), "[[\"1\"],[\"0\"]]\n[[0,1]]\n2\n\"a b\"\n");
    for (text, error) in [
        (r#"[["1"],["0"]];[[0,1]];3;"""#, "line 3, column 1: n is 3, and an earlier length makes it 2"),
        (r#"[["1"],["0","1"]];[[0,1]];2;"""#, "line 1, column 1: a length is 2, and must be 1"),
        (r#"[["1"],["0"]];[[1,1]];2;"""#, "line 2, column 1: u breaks a constraint"),
        (r#"[["1"],["0"]];[[0]];2;"""#, "line 2, column 1: `[0]` must have 2 values"),
        (r#"[["2"]];[];1;"""#, "line 1, column 1: board is `2`; the judge allows one of 0 1"),
        (r#"[["1"]];[];1;'a'"#, "line 4, column 1: this is no JSON"),
        (r#"[["1"]];[];1"#, "line 3, column 1: there must be one JSON value for each argument"),
    ] {
        let found = read(&text.replace(';', "\n")).unwrap_err();
        assert!(found.starts_with(error), "{text}: {found}");
    }
}

#[test]
fn monotone_grids_and_fixed_ends_are_counted_as_the_formulas_say() {
    // Monotone 2x3 grids of two values are lattice paths: 5 choose 2.
    let grids = schema("G[2][3];0 <= G <= 1;monotone(G)");
    assert_eq!(grids.inputs_of_size(6).count(), 10);
    let arrays = schema("A[3];0 <= A <= 2;A[1] in {1, 2};A[3] = 0");
    assert_eq!(arrays.inputs_of_size(3).count(), 2 * 3);
}

#[test]
fn palindromes_are_counted_as_the_formula_says() {
    // The first half of the letters, with the middle one, is free.
    let words = schema("S[5] in \"a-c\";palindrome(S)");
    let texts: Vec<_> = words.inputs_of_size(5).map(|input| words.write(&input)).collect();
    assert_eq!(texts.len(), 3 * 3 * 3);
    assert!(texts.iter().all(|text| text.trim().chars().eq(text.trim().chars().rev())));
    let error = words.read(&b"abcab\n"[..], Sizes::Judge).unwrap_err().to_string();
    assert!(error.contains("does not read the same from either end"), "{error}");
}

#[test]
fn a_mistake_in_a_schema_gets_its_line() {
    for (text, error) in [
        ("N;A[M]", "line 2: `M` stands on no earlier line of the input"),
        ("N;A[N];1 <= N <= 9;0 <= A", "line 2: `A` needs both bounds, as in `1 <= A <= 100`, or symbols"),
        ("A B;1 <= A < B", "line 1: `A` needs both bounds, as in `1 <= A <= 100`, or symbols"),
        ("N K;5 <= K <= N <= 3", "line 1: the constraints leave `K` no value"),
        (
            "N M;A[N];B[M];1 <= N, M <= 9;1 <= A <= B <= 9",
            "line 5: A and B are separate arrays, and not of one stated length",
        ),
        ("N;N times:;x", "line 2: nothing is repeated: indent the lines that belong to this block"),
        ("c in \"LR\";c < 3", "line 2: `c` has symbols, so it can only be equal to one or differ from one"),
        ("N;1 <= N <= 2N", "line 2: `2N` is no whole number; a product is written as in `2 * N`"),
        ("N;1 <= N <= 9;tree(N)", "line 3: `N` is a single value, and no array"),
        (
            "A;0 <= A <= 1,000",
            "line 2: a comma stands only between names: write numbers as `1000000`, and one constraint to a line",
        ),
        ("A;A in {1..5}", "line 2: a set lists each of its words; a range is written as in `1 <= A <= 5`"),
        ("N;A[N];1 <= a_i", "line 3: `a_i` stands on no earlier line of the input; did you mean `A`?"),
        (
            "N;A[N];1 <= A[i]",
            "line 3: write `A` without an index: a constraint on it holds for each of its values",
        ),
        (
            "N;A[N];unique(A)",
            "line 3: `unique` is no property; there are once, border, diagonal, wall, distinct, sorted, monotone, \
             permutation, palindrome, symmetric, simple, connected, tree, acyclic, search_tree, descending, rotated, \
             unimodal, balanced, numeral, trimmed, single_spaced, prime, power_of_two, square, among, apart, drawn, adds, \
             removes, present, absent, not_empty",
        ),
        ("", "line 1: the input has no values: its lines come first, as in `N M`"),
    ] {
        assert_eq!(text.replace(';', "\n").parse::<Schema>().unwrap_err().to_string(), error);
    }
}

/// The text of a schema with a piece of another in it.
pub(crate) fn spliced_schema(random: &mut Random) -> String {
    let [mut own, other] = [(); 2].map(|()| {
        let text = ALL[random.below(ALL.len())];
        text.split_inclusive([' ', ';', '[', ']', '(', ')', ',']).collect::<Vec<_>>()
    });
    let at = random.below(own.len());
    let replaced = at..at + random.below(2);
    own.splice(replaced, other.iter().copied().skip(random.below(other.len())).take(random.below(3)));
    own.concat().replace(';', "\n")
}

/// Whichever text parses must also generate, write and read.
#[test]
fn no_schema_makes_anything_panic() {
    let mut random = Random::new(5);
    let mut parsed = 0;
    for _ in 0..6000 {
        let text = spliced_schema(&mut random);
        let Ok(schema) = text.parse::<Schema>() else { continue };
        let (puzzle, subject) = (
            Puzzle::new("", schema, Box::new(Condition(|_: &str| false))),
            Condition(|text: &str| text.len() > 9),
        );
        parsed += 1;
        for input in
            (0..3).filter_map(|_| puzzle.generate_up_to(3, &mut random)).filter(|input| input.elements() < 30)
        {
            let case = puzzle.case(input);
            assert_eq!(
                puzzle.read(case.text.as_bytes(), Sizes::Judge).ok(),
                case.input,
                "{text}\n{}",
                case.text
            );
            let shrunk = (parsed % 16 == 0)
                .then(|| Tester::new(&puzzle, &subject).shrink(case, Effort::of_runs(50)))
                .flatten();
            assert!(
                shrunk.is_none_or(|shrunk| puzzle
                    .read(shrunk.fault.case.text.as_bytes(), Sizes::Judge)
                    .is_ok()),
                "{text}"
            );
        }
    }
    assert!(parsed > 500, "{parsed}");
}
