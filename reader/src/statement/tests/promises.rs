//! Promises in prose that become rules.

use super::prose::{ARRAY, read, statement};
use crate::statement::Condition;

const NUMBER: &str = r"The only line contains an integer $n$ ($1 \le n \le 99$).";

#[test]
fn promises_on_a_number() {
    for (promise, inputs) in [
        ("It is guaranteed that $n$ is prime.", &["97", "91"][..]),
        ("It is guaranteed that $n$ is not divisible by $3$.", &["4", "9"]),
        ("It is guaranteed that $n$ is a power of $2$.", &["64", "6"]),
        ("The count of socks pairs up (i.e. $n$ is even).", &["98", "97"]),
    ] {
        read(&format!("{NUMBER} {promise}"), "2").assert_decides(inputs);
    }
    let where_even =
        r"The only line contains an integer $n$ ($1 \le n \le 99$), where $n$ is an even number.";
    read(where_even, "2").assert_decides(&["98", "97"]);
    let price = r"The only line contains a real number $p$ ($0.5 \le p \le 9$) with exactly two digits after the decimal point.";
    read(price, "1.25").assert_decides(&["0.50", "0.49", "1.255"]);
    let huge = r"The only line contains an integer $n$ ($0 \le n < 10^{30}$) without leading zeros.";
    read(huge, "12").assert_decides(&["0", "01", &"9".repeat(31)]);
}

#[test]
fn promises_on_an_array() {
    for (promise, inputs) in [
        ("At least two distinct heights will be present in the list.", &["3;1 1 2", "2;4 4"][..]),
        (r"It is guaranteed that $a_i \ne a_{i+1}$.", &["3;1 2 1", "3;1 2 2"]),
        ("The product of all $a_i$ does not exceed $100$.", &["2;10 10", "2;10 11"]),
        ("Every integer from $1$ to $n$ occurs exactly once.", &["3;3 1 2", "2;1 3"]),
        ("It is guaranteed that the sum of $a_i$ is odd.", &["2;1 4", "2;1 3"]),
    ] {
        read(&format!("{ARRAY} {promise}"), "2;2 1").assert_decides(inputs);
    }
    let second = r"The third line contains $n$ integers $b_1, \dots, b_n$ ($a_i < b_i \le 99$).";
    read(&format!("{ARRAY} {second}"), "2;2 1;3 2").assert_decides(&["2;5 1;6 2", "2;5 1;5 6"]);
}

#[test]
fn each_sum_over_the_test_cases_is_kept() {
    let input = r"The first line contains $t$ ($1 \le t \le 9$) — the number of test cases. Each test case contains two integers $n$ and
$q$ ($1 \le n, q \le 9$). It is guaranteed that the sum of $n$ over all test cases does not exceed $9$, and also that the sum
of $q$ over all test cases does not exceed $9$.";
    read(input, "2;1 2;3 4").assert_decides(&["2;4 5;5 4", "2;5 1;5 1", "2;1 5;1 5"]);
}

#[test]
fn parents_before_their_children_are_a_tree() {
    let input = r"The first line contains $n$ ($2 \le n \le 9$) — the number of vertices in the tree. The second line contains $n - 1$
integers $p_2, \dots, p_n$ ($1 \le p_i < i$). It is guaranteed that the given edges form a tree.";
    read(input, "3;1 1").assert_decides(&["4;1 2 3", "3;1 3"]);
}

#[test]
fn what_is_said_of_a_line_holds_for_each_alone() {
    let input = r"The first line contains $n$ and $m$ ($1 \le n, m \le 9$). Each of the next $n$ lines contains $m$ distinct integers
from $1$ to $9$.";
    read(input, "1 2;1 2").assert_decides(&["2 2;1 2;2 1", "2 2;1 2;3 3"]);
}

#[test]
fn a_string_has_its_length_and_its_symbols_wherever_they_stand() {
    let length = r"The first line contains $n$ ($2 \le n \le 9$).";
    for (sentences, sample, inputs) in [
        (
            "The second line contains a string $s$ of length $n - 1$ consisting of characters a–z.",
            "3;ab",
            &["2;z", "2;zz", "2;A"][..],
        ),
        (
            "The second line contains a string $s$ of length $n$. The recipe consists only of the letters `x` and `y`.",
            "2;xx",
            &["2;yx", "2;xz"],
        ),
        (
            "The second line contains a regular bracket sequence $s$ of length $n$.",
            "2;()",
            &["4;(())", "4;())("],
        ),
    ] {
        read(&format!("{length} {sentences}"), sample).assert_decides(inputs);
    }
    let story = r"You are given a string $s$ of length $n$ ($1 \le n \le 3$).";
    statement(story, "The only line contains a string $s$ of lowercase letters.", "", ["ab", "0"])
        .assert_decides(&["xyz", "wxyz"]);
}

const QUERIES: &str =
    r"The first line contains $q$ ($1 \le q \le 9$). Each of the next $q$ lines contains a query.";

#[test]
fn kinds_of_query_come_from_the_story_or_from_conditions() {
    let story = "There are two kinds of query:\n\n- `1 l r`: paint a stretch;\n- `2 x`: print a colour.";
    let limits = r"For queries of type 1, $1 \le l \le r \le 5$. For queries of type 2, $6 \le x \le 9$.";
    let inputs = ["2;2 9;1 5 5", "1;2 5", "1;1 2 1", "1;3 1"];
    statement(story, &format!("{QUERIES} {limits}"), "", ["2;1 1 2;2 7", "0"]).assert_decides(&inputs);

    let conditions = r"The first line contains $q$ ($1 \le q \le 9$). Each of the next $q$ lines starts with an integer $t$ ($1 \le t \le 2$).
If $t = 1$, two integers $1 \le l \le r \le 5$ follow. If $t = 2$, one integer $x$ ($6 \le x \le 9$) follows.";
    read(conditions, "2;1 1 2;2 7").assert_decides(&inputs);
}

#[test]
fn a_limit_may_hold_for_one_kind_of_query_only() {
    let input = r"The first line contains $q$ ($1 \le q \le 9$). Each of the next $q$ lines contains two integers $t$ and $x$ ($1 \le t \le 2$,
$1 \le x \le 99$). If $t = 1$, then $x \le 5$.";
    read(input, "2;1 5;2 7").assert_decides(&["2;1 5;2 99", "1;1 6"]);
}

#[test]
fn a_query_may_depend_on_the_state() {
    let story = "Keep a set of numbers:\n\n- `+ x`: add $x$ to the set. It is guaranteed that $x$ is not in the set.\n\
                 - `- x`: remove $x$ from the set. It is guaranteed that $x$ is in the set.";
    let input = format!(r"{QUERIES} In each query, $1 \le x \le 9$.");
    statement(story, &input, "", ["2;+ 1;- 1", "0"]).assert_decides(&[
        "3;+ 2;- 2;+ 2",
        "2;+ 2;+ 2",
        "2;+ 2;- 3",
    ]);
}

#[test]
fn a_promise_about_the_answer_is_left_to_the_reference() {
    for (promise, kept_if) in [
        ("It is guaranteed that a solution exists.", Condition::Answered),
        ("It is guaranteed that the answer is unique.", Condition::AnsweredOnce),
    ] {
        assert_eq!(read(&format!("{NUMBER} {promise}"), "2").unread[0].kept_if, [kept_if]);
    }
}

#[test]
fn what_a_line_says_of_its_number_is_kept() {
    for (line, inputs) in [
        (r"a prime $n$ ($2 \le n \le 99$)", ["3", "4"]),
        (r"an integer $n$ ($1 \le n \le 99$, $n$ is a power of $2$)", ["4", "3"]),
        (r"an integer $n$ ($1 \le n \le 99$) — the width, it is guaranteed that $n$ is even", ["4", "3"]),
    ] {
        read(&format!("The only line contains {line}."), "2").assert_decides(&inputs);
    }
    let divisor = r"The only line contains two integers $n$ and $k$ ($1 \le n, k \le 99$, $k \mid n$).";
    read(divisor, "4 2").assert_decides(&["9 3", "9 2"]);
    let share = r"The only line contains an integer $n$ ($1 \le n \le 9$) and a real number $p$ ($\frac{n}{3} \le p \le n$) with exactly two
digits after the decimal point.";
    read(share, "1 0.50").assert_decides(&["1 0.34", "1 0.33"]);
}

#[test]
fn a_promise_that_only_resembles_a_known_one_is_a_doubt() {
    for promise in [
        "It is guaranteed that $n$ is a Fibonacci number (e.g. $n = 2$).",
        "No height can appear more than once in a row.",
        "The heights may be equal, and their median is odd.",
        "It is guaranteed that the array contains an odd element.",
        "It is guaranteed that there exists an index $i$ such that $a_i > 2$.",
    ] {
        let unread = read(&format!("{ARRAY} {promise}"), "2;3 5").unread;
        assert!(matches!(&unread[..], [doubt] if doubt.kept_if != [Condition::Answered]), "{promise}");
    }
    for line in [
        r"$n$ ($1 \le n \le 99$, $n$ is lucky)",
        r"$n$ ($1 \le n \le 99$), the number of players, always even",
    ] {
        assert_eq!(
            read(&format!("The only line contains an integer {line}."), "4").unread.len(),
            1,
            "{line}"
        );
    }
    let strings = r"The first line contains a string $s$ ($1 \le |s| \le 9$) of lowercase letters. The second line contains a string $t$
($1 \le |t| \le 9$) of lowercase letters. It is guaranteed that $t$ occurs in $s$.";
    assert_eq!(read(strings, "ab;b").unread.len(), 1);

    let story = "- `+ x`: add $x$ to the set.\n- `- x`: remove $x$ from the set. It is guaranteed that $x$ is in the set, and it is not the minimum.";
    let input = format!(r"{QUERIES} In each query, $1 \le x \le 9$.");
    assert_eq!(statement(story, &input, "", ["3;+ 1;+ 2;- 2", "0"]).unread.len(), 1);
}

#[test]
fn what_is_only_supposed_is_no_rule() {
    statement("Ann believes that $n$ is prime. Is she right?", NUMBER, "", ["2", "0"]).assert_decides(&["4"]);
    assert_eq!(
        read(&format!("{ARRAY} It is guaranteed that $a_1$ is odd."), "2;3 5").guessed_limits,
        ["a % 2 = 1"]
    );
}

#[test]
fn a_restatement_counts_where_it_is_more_exact() {
    let sorted = "It is guaranteed that the array is sorted (i.e. $a_i < a_{i+1}$).";
    read(&format!("{ARRAY} {sorted}"), "2;3 5").assert_decides(&["2;1 2", "2;2 2"]);
}

#[test]
fn lines_may_be_named_together_and_a_string_like_a_count() {
    let input = r"The first line contains $t$ ($1 \le t \le 9$) — the number of test cases. The first line of each test case contains $n$
($1 \le n \le 9$). The next two lines contain the strings $s$ and $t$. Each string consists of exactly $n$ lowercase letters.";
    read(input, "1;2;ab;cd").assert_decides(&["2;1;a;z;1;b;b", "1;1;a;zz"]);
}
