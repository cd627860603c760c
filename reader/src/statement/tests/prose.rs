//! Statements that describe their input in sentences.

use gridiff_harness::input::Sizes;
use gridiff_harness::input::spec::Origin;

use super::lines;
use crate::statement::{Condition, Markup, Reading};

pub(super) fn statement(story: &str, input: &str, output: &str, [sample, answer]: [&str; 2]) -> Reading {
    let text = format!(
        "time limit per test\n\n2 seconds\n\ninput\n\nstandard input\n\noutput\n\nstandard output\n\n{story}\n\n\
         ## Input\n\n{input}\n\n## Output\n\n{output}\n\n```input1\n{}```\n\n```output1\n{}```\n",
        lines(sample),
        lines(answer)
    );
    Reading::of_statement(&text, Markup::Markdown).unwrap()
}

pub(super) fn read(input: &str, sample: &str) -> Reading {
    statement("", input, "Print the answer.", [sample, "0"])
}

pub(super) const ARRAY: &str = r"The first line contains an integer $n$ ($1 \le n \le 9$). The second line contains $n$ integers
$a_1, \dots, a_n$
($1 \le a_i \le 99$).";

#[test]
fn the_layout_is_the_one_that_is_spelled_out() {
    let edges = r"The first line contains two integers $n$ and $m$ ($2 \le n \le 9$, $1 \le m \le 9$). Then follow $m$ lines, each
containing two integers $u_i$ and $v_i$ ($1 \le u_i, v_i \le n$).";
    for (input, sample, inputs) in [
        // Its sample also fits a grid of n columns.
        (edges, "2 2;1 2;2 1", &["3 1;3 1", "3 1;1 2 3"][..]),
        (
            &format!("{edges} It is guaranteed that the given roads define a tree structure."),
            "3 2;1 2;3 1",
            &["3 2;3 2;1 2", "3 2;1 2;2 1"],
        ),
        (
            r"The first line contains $t$ ($1 \le t \le 9$) — the number of test cases. Next $2t$ lines describe the test cases.
The first line of each test case contains an integer $n$ ($1 \le n \le 9$). The second line contains $n$ integers. The $i$-th
integer is $h_i$ ($0 \le h_i \le 5$).",
            "2;1;1;2;1 2",
            &["1;3;5 0 5", "1;1;6"],
        ),
        (
            r"The first line contains integers $n$ and $w$ ($1 \le n, w \le 9$). The next $n$ lines contain integers
$w_1, \dots, w_n$ ($10 \le w_i \le 20$).",
            "2 3;10;11",
            &["1 9;20", "1 10;20", "1 9;9"],
        ),
        (
            r#"The first line contains integer $n$ ($1 \le n \le 9$), the second line contains a string $s$ of length $n$,
consisting of characters "ACGT"."#,
            "2;AC",
            &["3;TGA", "3;TG", "1;B"],
        ),
    ] {
        let reading = read(input, sample);
        reading.assert_decides(inputs);
        assert_eq!(reading.assumed, [], "{input}");
    }
}

#[test]
fn a_sentence_of_the_input_section_is_a_rule_or_a_doubt() {
    for promise in [
        "Exactly $n/2$ of them are zeroes.",
        "The heights form an arithmetic progression.",
        "It is guaranteed that the answer exists.",
        "It is guaranteed that all numbers are distinct and can be split evenly.",
        "The numbers may be large, but\nno three are equal.",
    ] {
        assert_eq!(read(&format!("{ARRAY} {promise}"), "2;3 5").unread.len(), 1, "{promise}");
    }
    for remark in [
        "There is an infinite number of each kind of coin.",
        "The numbers are separated by single spaces.",
        "Some of the numbers may coincide.",
        "All numerical input values are integers.",
        "Please do not use the %lld specifier.",
        "Besides,",
    ] {
        read(&format!("{ARRAY} {remark}"), "2;3 5").assert_decides(&["2;99 99"]);
    }
    read(&format!("{ARRAY} No two heights coincide."), "2;3 5").assert_decides(&["2;5 3", "2;5 5"]);
}

#[test]
fn what_the_samples_bear_out_is_kept() {
    let pairs = |count: &str| {
        format!(
            r"The first line contains $n$ ($2 \le n \le 1 500$). Each of the next ${count}$ lines contains two integers $a_i$ and $b_i$ ($1 \le a_i, b_i \le n$)."
        )
    };
    read(&pairs("n - 1"), "3;1 2;3 1").assert_decides(&["3;3 2;1 2", "3;1 1;1 2"]);
    let across = read(&format!("{} All results are distinct.", pairs("n")), "2;1 2;2 1");
    assert_eq!(across.unread[0].kept_if, [Condition::Apart(vec!["a".into(), "b".into()])]);
    let text = r"The only line contains a string $s$ of length $n$ ($1 \le n \le 4$), consisting of lowercase letters and question marks.";
    read(text, "ab").assert_decides(&["z?zz", "zzzzz", "A"]);
}

#[test]
fn an_unread_sentence_tells_which_inputs_keep_it() {
    let unlimited = r"The first line contains $n$ ($1 \le n \le 9$). The second line contains $n$ integers $a_1, \dots, a_n$.";
    for (input, sentence, kept_if) in [
        (
            unlimited,
            "Every reading on the dial is from 1 to 100.",
            vec![Condition::Between("a".into(), 3, 5)],
        ),
        (unlimited, "Every reading on the dial is from 1 to n.", vec![]),
        (ARRAY, "Every reading on the dial is from 1 to 50.", vec![]),
        (ARRAY, "No two of the wheels touch.", vec![Condition::Single]),
        (ARRAY, "No two of the wheels touch, and every wheel is round.", vec![]),
        (ARRAY, r"$1 \le n \le k$", vec![]),
    ] {
        assert_eq!(
            read(&format!("{input} Note that {sentence}"), "2;3 5").unread[0].kept_if,
            kept_if,
            "{sentence}"
        );
    }
}

#[test]
fn what_may_rule_out_too_much_is_a_guessed_limit() {
    for (sentence, guessed) in [
        (r"If $n > 5$, then $a_i \le 10$.", &["a <= 10"][..]),
        ("The values are given in ascending order.", &["distinct(a)"]),
        ("The values are given in strictly increasing order.", &[]),
        (r"In tests worth 30 points, $n \le 5$.", &[]),
    ] {
        assert_eq!(read(&format!("{ARRAY} {sentence}"), "2;3 5").guessed_limits, guessed, "{sentence}");
    }
    read(&format!(r"{ARRAY} For 30% of the test cases, $n \le 2$."), "2;3 5").assert_decides(&["3;1 1 1"]);
}

#[test]
fn a_number_without_limits_may_be_an_index() {
    // The second sample leaves open whether it counts from 0.
    for (sample, legal, illegal) in
        [("3;3 5 7;3", "3;1 1 1;3", "2;1 1;3"), ("3;3 5 7;2", "3;1 1 1;2", "2;1 1;2")]
    {
        let reading = read(&format!("{ARRAY} The third line contains an integer $k$."), sample);
        assert!(reading.allows(legal) && !reading.allows(illegal), "{sample}");
    }
}

#[test]
fn a_tree_that_the_list_of_one_fewer_does_not_give_is_a_doubt() {
    let input = r"The first line contains an integer $n$ ($2 \le n \le 9$). Each of the next $n - 1$ lines contains
two integers $u_i$ and $v_i$ ($10 \le u_i, v_i \le 99$).";
    let reading = statement("You are given a tree.", input, "Print the answer.", ["3;10 20;20 30", "0"]);
    assert_eq!(reading.unread.len(), 1);
}

#[test]
fn only_what_a_sentence_says_for_certain_has_it_for_origin() {
    let sentence = "The values are given in ascending order.";
    let reading = read(&format!("{ARRAY} {sentence}"), "2;3 5");
    assert_eq!(reading.constraints_by(&Origin::Sentence(sentence.into())), ["sorted(a)"]);
    let guess = Origin::Guess(format!("may be meant by \"{sentence}\""));
    assert_eq!(reading.constraints_by(&guess), ["distinct(a)"]);
}

#[test]
fn the_story_counts_where_it_restricts_the_input() {
    let with_story = |story| statement(story, ARRAY, "Print the answer.", ["3;3 5 7", "0"]);
    with_story("You are given $n$ cards, where $n$ is odd.").assert_decides(&["1;2", "2;2 2"]);
    with_story("Each soldier has a unique height.").assert_decides(&["2;2 1", "2;2 2"]);
    with_story("They stand in a row, and no two different soldiers have the same height.")
        .assert_decides(&["2;2 1", "2;2 2"]);
    for promise in [
        "You are given $n$ primes.",
        "Given a modulus and one of its primitive roots, find the logarithms.",
        "None of the numbers is a multiple of 4.",
        "The first coin always has the value 3.",
        "Nobody is taller than 50 inches.",
        "Not all cakes weigh the same.",
        "The cakes do not all have the same weight.",
        "There are at least two kinds of cake.",
        "No two cows start at the same moment, and every shift ends after it starts.",
    ] {
        assert_eq!(with_story(promise).unread.len(), 1, "{promise}");
    }
    for idle in [
        "A card is called good if its number is prime.",
        "Count the cards whose number is odd.",
        "You may assume that she reads very quickly.",
        "There is no way to travel other than by boat.",
        "All of them walk rather than ride.",
    ] {
        with_story(idle).assert_decides(&["2;4 4"]);
    }
    let limits_in_story = statement(
        r"He has $N$ ($1 \le N \le 5 \cdot 10^5$) cows.",
        "The first line contains $N$.",
        "",
        ["8", "0"],
    );
    limits_in_story.assert_decides(&["500000", "500001"]);
}

#[test]
fn several_answers_need_evidence() {
    let judging = |story, output, answer| statement(story, ARRAY, output, ["2;3 5", answer]).judging;
    for (story, output, answer) in [
        ("", "Print one integer — the sum.", "8"),
        ("", "Print one line with the sorted numbers.", "3 5"),
        ("", "Print the number of ways to pick any of them.", "3"),
        ("In one move you can choose any two cards.", "Print the least number of moves.", "1"),
        (
            "",
            "Print $n$ integers. If there are several answers, print the lexicographically smallest.",
            "3 5",
        ),
    ] {
        assert_eq!(judging(story, output, answer).has_several_answers, None, "{output}");
    }
    for (story, output) in [
        ("Ties may be ordered arbitrarily.", "Print the numbers."),
        ("", "If it is possible, print $n$ integers — the new array. Otherwise print `-1`."),
        ("", r"Print $k$ ($0 \le k \le 50$) and then the $k$ swaps."),
        ("Your task is to find a permutation in which no two neighbours are equal.", "Print it."),
    ] {
        assert!(judging(story, output, "3 5").has_several_answers.is_some(), "{story}{output}");
    }
    let best =
        judging("", "On the first line print the minimum number of cards. Then print any such cards.", "1;3");
    assert!(best.has_several_answers.is_some() && best.has_optimum_first.is_some());
}

#[test]
fn listed_symbols_narrow_the_words_that_name_their_class() {
    for symbols in [
        "letters '`B`' (uppercase English `B`) and '`S`' (uppercase English `S`)",
        "uppercase letters `B` and `S`",
        "Latin letters: `B`, `S`",
    ] {
        let input = format!(
            r"The first line contains a string $s$ ($1 \le |s| \le 9$). The string contains only {symbols}. Finally, the second
line contains an integer $k$ ($1 \le k \le 9$)."
        );
        read(&input, "BS;1").assert_decides(&["SSB;2", "BA;1", "b;1"]);
    }
    let input = r"The first line contains a string $s$ ($1 \le |s| \le 9$). The string consists of letters between `b` and `e`.";
    read(input, "be").assert_decides(&["cd", "a", "f"]);
}

#[test]
fn inputs_have_blank_lines_where_the_samples_have_them() {
    let input = format!(r"The first line contains $t$ ($1 \le t \le 9$) — the number of test cases. {ARRAY}");
    for (sample, written) in
        [("2;;1;5;;2;6 7", "1;;1;9"), ("3;1;5;;2;6 7;;1;8", "2;1;9;;1;9"), ("2;;1;5;2;6 7", "2;;1;9;1;9")]
    {
        let reading = read(&input, sample);
        let schema = reading.schema();
        let values = schema.read(lines(&written.replace(";;", ";")).as_bytes(), Sizes::Judge).unwrap();
        assert_eq!(schema.write(&values).trim_end(), lines(written).trim_end());
        assert_eq!(reading.assumed, []);
    }
    assert_eq!(read(&input, "3;1;5;;2;6 7;1;8").assumed.len(), 1);
}

#[test]
fn what_is_promised_of_edges_is_not_said_of_the_test_cases() {
    let input = r"The first line contains $t$ ($1 \le t \le 9$) — the number of test cases. The first line of each test case
contains two integers $n$ and $m$ ($2 \le n \le 9$, $1 \le m \le n$). Each of the next $m$ lines contains two integers $u_i$ and
$v_i$ ($1 \le u_i, v_i \le n$, $u_i \ne v_i$). It is guaranteed that no two lanes connect the same pair of farms.";
    read(input, "2;2 1;1 2;3 2;1 2;2 3").assert_decides(&["2;2 1;1 2;2 1;1 2", "1;3 2;1 2;1 2"]);
}

#[test]
fn only_what_is_called_distinct_is_distinct() {
    let pairs =
        r"Then follow $n$ lines, each containing two integers $l_i$ and $r_i$ ($1 \le l_i, r_i \le n$).";
    let defined = "You are given a permutation $a$. A permutation is an array of $n$ distinct integers from $1$ to $n$.";
    let two = "Each query has two different integers $l_i$ and $r_i$.";
    let queries = format!("{ARRAY} {pairs}");
    let segments = format!(
        r"The first line contains $n$ ($1 \le n \le 9$). {pairs} It is guaranteed that the segments are pairwise distinct."
    );
    for (story, input, sample, inputs) in [
        (defined, &queries, "2;1 2;1 2;2 1", &["2;2 1;1 2;1 2", "2;1 1;1 2;2 1"][..]),
        (two, &queries, "2;1 2;1 2;2 1", &["2;1 1;1 2;1 2"]),
        ("", &segments, "2;1 2;2 1", &["2;1 2;1 1", "2;1 2;1 2"]),
    ] {
        let reading = statement(story, input, "Print the answer.", [sample, "0"]);
        reading.assert_decides(inputs);
        assert_eq!(reading.guessed_limits, [""; 0], "{story}{input}");
    }
}

#[test]
fn a_length_in_words_is_a_limit() {
    let input = r"The first line contains an integer $k$ ($1 \le k \le 9$). The second line contains a string $s$
($1 \le |s| \le 9$) consisting of distinct lowercase English letters. It is guaranteed that $k$ does not exceed the length of the string $s$.";
    read(input, "1;ab").assert_decides(&["2;zy", "3;zy", "1;zz"]);
}

#[test]
fn a_promise_is_not_taken_for_a_line_that_is_empty_in_each_sample() {
    let input = r"The only line contains two integers $s$ and $t$ ($0 \le s, t \le 9$). It is possible to reach $t$ from $s$.";
    let reading = read(input, "0 3");
    assert!(reading.allows("2 3"));
    assert_eq!(reading.unread.len(), 1);
}

#[test]
fn a_special_kind_of_thing_in_the_story_is_a_doubt() {
    for (story, doubts) in [("You are given an invertible matrix.", 1), ("You are given a large matrix.", 0)]
    {
        assert_eq!(
            statement(story, ARRAY, "Print the answer.", ["2;1 2", "0"]).unread.len(),
            doubts,
            "{story}"
        );
    }
}

#[test]
fn a_long_number_without_leading_zeros_may_be_0() {
    let input = r"The only line contains an integer $n$ ($0 \le n < 10^{50}$). The number doesn't contain any leading zeroes.";
    read(input, "123456789012345678901234").assert_decides(&["0", "01"]);
}
