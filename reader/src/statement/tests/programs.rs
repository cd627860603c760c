//! Input formats and their constraints.

use gridiff_harness::input::Sizes;

use super::lines;
use crate::statement::{Markup, Reading};

fn page(format: &str, constraints: &str, sample: &str, output: &str) -> String {
    let blocks: Vec<_> =
        format.split(" where ").map(|block| format!("> ${}$\n", block.replace(';', "$\n>\n> $"))).collect();
    format!(
        "## Constraints\n\n- {}\n\n## Input\n\n{}\n## Output\n\n{output}\n\n```input1\n{}```\n\n```output1\n0\n```\n",
        constraints.replace("; ", "\n- "),
        blocks.join("\nEach is in this format:\n\n"),
        lines(sample)
    )
}

fn statement(format: &str, constraints: &str, sample: &str, output: &str) -> Reading {
    Reading::of_statement(&page(format, constraints, sample, output), Markup::Markdown).unwrap()
}

fn read(format: &str, constraints: &str, sample: &str) -> Reading {
    statement(format, constraints, sample, "Print the answer.")
}

const ARRAY: &str = r"N;A_1 A_2 \dots A_N";
const EDGES: &str = r"N M;u_1 v_1;\vdots;u_M v_M";
const GRID: &str = r"H W;S_{1,1}\ldots S_{1,W};\vdots;S_{H,1}\ldots S_{H,W}";

#[test]
fn numbers_get_their_bounds() {
    for (constraints, inputs) in [
        (r"$1 \le K \le N \le 2.5 \times 10^3$", &["2500 2500", "2501 1", "3 4", "3 0"][..]),
        (r"$1 \leq N, K \leq 200{,}000$; $NK \leq 10^6$", &["200000 5", "200000 6", "200001 1"]),
        (
            r"$2 \le N \le 9$; $N-1 \le K \le \min\left(\frac{N(N-1)}{2}, 20\right)$",
            &["7 20", "7 21", "4 7", "4 2"],
        ),
        (
            r"$N$ and $K$ are integers between $1$ and $50$ (inclusive).; $N$ is even.",
            &["50 1", "49 1", "52 1"],
        ),
        ("$N$ is between $2$ and $7$.; $K$ is between $3$ and $4$.", &["5 4", "8 4", "5 2"]),
        (r"$|N|, |K| < 2^{3}$; $(N, K) \neq (0, 0)$", &["-7 0", "0 0", "8 1"]),
        (
            r"$N$ is a positive integer not exceeding $999$.; $K \in \lbrace 3, 5 \rbrace$",
            &["999 5", "0 5", "1 4"],
        ),
        (r"$1 \le N \le 9$, $\frac{N}{2} \le K \le 9$", &["5 3", "5 2"]),
        (r"$1 \le N \le 9$, $-N/2 \le K \le 9$", &["5 -2", "5 -3"]),
        (r"$1 \le N \le 9$, $-2 \times N \le K \le 9$", &["5 -10", "5 -11"]),
    ] {
        read("N K", constraints, "4 3").assert_decides(inputs);
    }
}

#[test]
fn arrays_get_their_properties() {
    for (constraints, inputs) in [
        (r"$0 < A_1 < A_2 < \dots < A_N \leq 9$", &["2;5 9", "2;5 5", "2;6 5", "1;0"][..]),
        (r"$1 \le A_i \le 9\ (1 \le i \le N)$; $A_i \neq A_j$ if $i \neq j$.", &["2;9 5", "2;5 5"]),
        (r"$1 \le A_i \le 9$; $A_i \le A_{i+1}$", &["2;5 5", "2;6 5"]),
        (r"$(A_1, \dots, A_N)$ is a permutation of $(1, \dots, N)$.", &["4;4 2 1 3", "2;1 3", "2;1 1"]),
        (r"$1 \le A_i \le i$", &["4;1 1 3 4", "2;2 1"]),
        (r"$1 \le A_i$; $A_1 + A_2 + \dots + A_N \le 10$", &["2;9 1", "2;9 2"]),
        (r"$1 \le A_i \le 9$ or $A_i = -1$; $A_1 = 1$", &["2;1 -1", "2;1 0", "2;2 1"]),
    ] {
        read(ARRAY, &format!(r"$1 \le N \le 9$; {constraints}"), "3;1 2 3").assert_decides(inputs);
    }
}

#[test]
fn graphs_get_their_properties() {
    for (constraints, inputs) in [
        ("The given graph is a tree.", &["4 3;1 2;4 2;3 4", "4 3;1 2;2 3;3 1"][..]),
        ("The given graph is simple and connected.", &["3 3;1 2;2 3;3 1", "3 3;1 2;2 3;2 1", "3 1;1 2"]),
        (
            "There are no self-loops or multiple edges in the given graph.",
            &["3 1;1 2", "3 1;1 1", "3 2;1 2;2 1"],
        ),
        ("The graph $G$ has neither multiple edges nor self-loops.", &["3 1;1 2", "3 1;1 1", "3 2;1 2;2 1"]),
        (r"If $i \neq j$, then $u_i \neq u_j$ or $v_i \neq v_j$.", &["3 2;1 2;1 3", "3 2;1 2;1 2"]),
    ] {
        let bounds = r"$2 \le N \le 9$; $1 \le M \le 9$; $1 \le u_i, v_i \le N$";
        read(EDGES, &format!("{bounds}; {constraints}"), "3 2;1 2;2 3").assert_decides(inputs);
    }
}

#[test]
fn strings_and_grids_get_their_symbols() {
    let sides = r"$1 \le H, W \le 9$";
    for (format, constraints, sample, inputs) in [
        (
            "S",
            "$S$ is a string of length between $2$ and $4$ (inclusive) consisting of lowercase English letters and `?`.",
            "ab",
            &["zz?z", "z", "zzzzz", "zA"][..],
        ),
        (
            "N;S",
            r"$1 \le N \le 9$; $S$ is a length-$N$ string consisting of `0` and `1`.",
            "2;10",
            &["3;001", "3;01", "1;2"],
        ),
        (
            "S",
            r"$2 \le N \le 4$; $S$ is a string of length $N-1$ consisting of `<` and `>`.",
            "<>",
            &[">>>", ">>>>"],
        ),
        (
            "S",
            "$S$ consists of `0`, `x` and `y`.; The length of $S$ is between $2$ and $4$.; \
             The first character of $S$ is not `0`.",
            "x0",
            &["y00x", "y", "y00xx", "0x"],
        ),
        (
            GRID,
            &format!(
                "{sides}; $S_{{i,j}}$ is `.` or `#`.; There is at least one $(i,j)$ such that $S_{{i,j}} =$ `.`."
            ),
            "2 2;.#;..",
            &["1 1;.", "1 2;##"],
        ),
        ("N", r"$1 \le N < 10^{30}$", "12345678901234567890123", &["99999999999999999999999999999", "01"]),
        (
            GRID,
            &format!(
                "{sides}; $S_{{i,j}}$ is `.`, `#`, or `G`.; There is exactly one `G`.; $S_{{1,1}}$ is `.`."
            ),
            "2 2;.#;.G",
            &["1 3;.G#", "1 3;.GG", "1 2;..", "1 2;#G"],
        ),
        (
            r"H W;S_1;\vdots;S_H",
            &format!(
                "{sides}; $S_i$ is a string of length $W$ consisting of `o` and `x`.; $S_i \\neq S_j$ $(i \\neq j)$"
            ),
            "2 2;ox;oo",
            &["2 1;x;o", "2 1;x;x", "2 1;xo;o"],
        ),
    ] {
        read(format, constraints, sample).assert_decides(inputs);
    }
}

#[test]
fn test_cases_queries_and_uneven_rows_are_folded() {
    for (format, constraints, sample, inputs) in [
        (
            r"T;\mathrm{case}_1;\vdots;\mathrm{case}_T where N;A_1 \dots A_N",
            r"$1 \le T, N, A_i \le 9$; The sum of $N$ over all test cases is at most $4$.",
            "2;1;5;2;1 1",
            &["1;4;9 9 9 9", "2;3;1 1 1;2;1 1"][..],
        ),
        (
            r"N Q;\text{query}_1;\vdots;\text{query}_Q where 1 x;2 l r",
            r"$1 \le N, Q, x \le 9$; For type $2$ queries, $1 \le l < r \le N$.; There is at least one query of type $2$.",
            "3 2;1 5;2 1 3",
            &["9 1;2 8 9", "9 1;2 8 8", "9 1;1 1"],
        ),
        (
            r"N;K_1 A_{1,1} \dots A_{1,K_1};\vdots;K_N A_{N,1} \dots A_{N,K_N}",
            r"$1 \le N, K_i \le 9$; $1 \le A_{i,1} < \dots < A_{i,K_i} \le 9$",
            "2;1 5;2 1 3",
            &["2;3 1 2 9;1 1", "1;2 2 1"],
        ),
        (
            r"N;A_{1,2} A_{1,3} \dots A_{1,N};A_{2,3} \dots A_{2,N};\vdots;A_{N-1,N}",
            r"$2 \le N \le 9$; $0 \le A_{i,j} \le 9$",
            "3;1 2;3",
            &["4;1 2 3;4 5;6", "3;1;2 3"],
        ),
    ] {
        read(format, constraints, sample).assert_decides(inputs);
    }
}

#[test]
fn what_is_not_understood_is_listed() {
    for sentence in [
        "$N$ is not even.",
        "$N$ is a Fibonacci number.",
        r"If $N = 3$, then $A_1 = 1$.",
        r"$A_i \le 3$ or $N \le 3$",
        r"$A_{i+2} - A_i \le 2$",
        "$A$ is a valid sequence.",
        "All values in the input are distinct.",
        "$A$ is sorted in descending order.",
        "$N$ is positive, that is, it is no square.",
        // The sample breaks it, so it must have been misread.
        r"$A_i \le 2$",
    ] {
        let reading = read(ARRAY, &format!(r"$1 \le N, A_i \le 9$; {sentence}"), "3;1 2 3");
        assert_eq!(reading.unread.len(), 1, "{sentence}");
    }
    let reading = read(ARRAY, r"$1 \le N \le 9$", "3;4 5 6");
    assert_eq!(reading.fallbacks(), ["4 <= A <= 6"]);
}

#[test]
fn a_letter_among_symbols_is_no_bound_on_the_name_that_it_spells() {
    let reading = read(
        "a;S",
        r"$a \le 9$; $S$ is a string of length $a$ consisting of lowercase English letters.",
        "2;xy",
    );
    assert_eq!(reading.fallbacks(), ["2 <= a"]);
}

#[test]
fn a_broken_constraint_cites_its_sentence() {
    let schema = read("N", r"$1 \le N \le 9$", "3").schema();
    let error = schema.read("10\n".as_bytes(), Sizes::Judge).unwrap_err();
    assert!(error.to_string().ends_with(", by \"1 ≤ N ≤ 9\""), "{error}");
}

#[test]
fn why_a_drawn_format_was_given_up_is_told() {
    const WHY: &str = "The statement's format was given up: sample 1 has other lines";
    let reading = read(ARRAY, r"$1 \le N, A_i \le 9$", "3 7");
    assert!(reading.assumed[0].sentence.contains(WHY), "{:?}", reading.assumed);

    let too_many_symbols: String = ('一'..).take(300).collect();
    let text = page(ARRAY, r"$1 \le N \le 9$", &too_many_symbols, "Print it.");
    let error = Reading::of_statement(&text, Markup::Markdown).err().unwrap().to_string();
    assert!(error.starts_with("no schema describes this input") && error.ends_with(WHY), "{error}");
}

#[test]
fn a_sentence_that_is_unread_still_narrows_what_it_can() {
    let reading = read(
        GRID,
        r"$1 \le H, W \le 9$; $S_{i,j}$ is `.` or `@`.; The town has exactly one well.",
        "2 2;..;.@",
    );
    assert!(reading.unread.len() == 1 && reading.allows("1 2;@.") && !reading.allows("1 2;@@"));
}

#[test]
fn the_output_section_tells_how_answers_are_judged() {
    let judging = |output| statement("N", r"$1 \le N \le 9$", "1", output).judging;
    let near =
        judging("An answer is considered correct if its absolute or relative error is at most $10^{-9}$.");
    assert!(near.tolerance.unwrap().0 == 9 && near.has_several_answers.is_none());
    for output in [
        "If there are several, print any of them.",
        "Print one such sequence.",
        "Any one will do.",
        "`ab` is also a valid answer.",
        "The edges may be printed in any order.",
    ] {
        assert!(judging(output).has_several_answers.is_some(), "{output}");
    }
    assert!(judging("If there are several, print the smallest.").has_several_answers.is_none());
    assert!(judging("The judge is case-insensitive.").ignores_case.is_some());
}

#[test]
fn a_number_beyond_64_bits_is_a_string_of_digits() {
    for (constraints, most_digits, is_guess) in [
        (r"$N \le 10^{100}$", 100, false),
        (r"$1 \le N \le 10^{19}$", 19, false),
        (r"$1 \le N \le 10^{30} - 1$", 30, false),
        (r"$10^{30} > N > 0$", 30, false),
        (r"$1 \le N$; $N$ is less than $10^{1000}$.", 1000, false),
        (r"$1 \le N \le 100000000000000000000$", 20, false),
        // Only some of the numbers with one more digit are legal.
        (r"$1 \le N \le 2 \times 10^{100}$", 100, true),
        (r"$1 \le N < 2^{64}$", 19, true),
        (r"$1 \le N < 2^{1000}$", 301, true),
    ] {
        let reading = read("N", constraints, "42");
        reading.assert_decides(&[&"9".repeat(most_digits), &"9".repeat(most_digits + 1), "01"]);
        assert_eq!(!reading.guessed_limits.is_empty(), is_guess, "{constraints}");
    }
}

#[test]
fn a_power_of_ten_below_a_huge_number_is_a_least_length() {
    for constraints in [r"$10 \le N < 10^{200}$", r"$N < 10^{200}$; $N > 9$"] {
        let longest = "9".repeat(200);
        let reading = read("N", constraints, "42");
        reading.assert_decides(&[&longest, "9", "09"]);
        assert!(reading.allows("10") && reading.guessed_limits.is_empty(), "{constraints}");
    }
}

#[test]
fn a_number_stays_one_if_it_fits_or_if_no_string_could_keep_its_bounds() {
    read("N", r"$0 \le N < 2^{63}$", "42").assert_decides(&["0", "-1"]);
    read("N", r"$-10^{30} \le N \le 10^{30}$", "42").assert_decides(&["-5", "x"]);
    read("K N", r"$1 \le K \le 9$; $K \le N \le 10^{30}$", "3 42").assert_decides(&["9 9", "9 8"]);
}

#[test]
fn the_numbers_that_a_string_of_digits_leaves_out_are_a_guessed_limit() {
    let sample = "12345678901234567890123";
    assert_eq!(read("N", r"$-10^{30} < N < 10^{30}$", sample).guessed_limits, [r#"N[1] in "1-9""#]);
    for from_zero in [r"$0 \le N < 10^{30}$", r"$N < 10^{30}$; $N \ge 0$"] {
        let reading = read("N", from_zero, sample);
        assert!(
            reading.guessed_limits.is_empty() && reading.allows("0") && !reading.allows("01"),
            "{from_zero}"
        );
    }
}

#[test]
fn a_constraint_that_no_line_can_hold_is_unread() {
    let words: Vec<_> = ('a'..='z').map(|letter| format!("`{}`", letter.to_string().repeat(200))).collect();
    let reading = read("S", &format!("$S$ is one of {}.", words.join(", ")), &"a".repeat(200));
    assert!(reading.allows(&"a".repeat(200)));
    assert_eq!(reading.unread.len(), 1);
}

#[test]
fn a_huge_number_that_may_be_written_in_binary_is_in_doubt() {
    assert_eq!(read("N", r"$1 \le N < 2^{1000}$", "1101").unread.len(), 1);
}
