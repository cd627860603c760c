//! A function's examples and constraints.

use crate::statement::{Markup, Reading};

fn statement(task: &str, example: &str, constraints: &str) -> anyhow::Result<Reading> {
    let items: String =
        constraints.split("; ").map(|item| format!("\t<li>{}</li>\n", item.replace('<', "&lt;"))).collect();
    let text = format!(
        "<p>{task}</p><p><strong>Example 1:</strong></p>\n<pre>\n<strong>Input:</strong> {example}\n\
         <strong>Output:</strong> 0\n</pre>\n<p><strong>Constraints:</strong></p>\n<ul>\n{items}</ul>"
    );
    Reading::of_statement(&text, Markup::Html)
}

#[test]
fn arguments_get_their_lengths_and_values() {
    for (task, example, constraints, inputs) in [
        (
            "",
            "nums = [3,1], k = 2",
            "1 <= k <= nums.length <= 10^4; -2^31 <= nums[i] <= 2^31 - 1; All the integers in nums are unique.",
            &["[-2147483648,0,5];3", "[1];2", "[1,1];1", "[2147483648];1"][..],
        ),
        (
            "",
            r#"grid = [["1","0"]]"#,
            "m == grid.length; n == grid[i].length; 1 <= m, n <= 3; grid[i][j] is '0' or '1'.; grid[m - 1][n - 1] == '0'",
            &[r#"[["1"],["0"]]"#, r#"[["0"],["1"]]"#, r#"[["1","0"],["0"]]"#, r#"[["2","0"]]"#],
        ),
        (
            "Here edges[i] = [a, b, cost].",
            "edges = [[0,1,7]], n = 2",
            "1 <= n <= 9; edges.length == n - 1; 0 <= a, b < n; 1 <= cost <= 9; edges represents a valid tree.",
            &["[[2,1,9],[0,2,1]];3", "[[0,1,1],[1,0,1]];3", "[[0,1,1]];3", "[[0,1,0]];2"],
        ),
        (
            "",
            r#"s = "a b", words = ["ab","c"], isStrict = true"#,
            "0 <= s.length <= 4; s consists of lowercase English letters and spaces.; 1 <= words.length, words[i].length <= 3; \
             words[i] consists of only lowercase English letters.",
            &[r#""";["xyz"];false"#, r#""A";["x"];true"#, r#""a";["x y"];true"#, r#""a";[""];true"#],
        ),
        (
            "You are given an m x n matrix.",
            "mat = [[1,2],[2,3]]",
            "1 <= m, n <= 3; 0 <= mat[i][j] <= 9; Each row is sorted in ascending order.",
            &["[[0,4,9]]", "[[2,1]]", "[[1,2,3,4]]"],
        ),
    ] {
        statement(task, example, constraints).unwrap().assert_decides(inputs);
    }
}

#[test]
fn a_promise_in_the_task_is_kept_or_listed() {
    let read = |task| statement(task, "nums = [1,2]", "1 <= nums.length <= 9; 1 <= nums[i] <= 9").unwrap();
    read("Given a sorted array nums, return its median.").assert_decides(&["[5,5]", "[2,1]"]);
    assert_eq!(read("You may assume that exactly one pair adds up to 3.").unread.len(), 1);
    assert_eq!(read("You are given an array with the following two properties:").unread.len(), 1);
    assert_eq!(read("Return the answer in any order.").judging.any_order.map(|stated| stated.0), Some(false));
    assert_eq!(read("Return all subsets in any order.").judging.any_order.map(|stated| stated.0), Some(true));
}

#[test]
fn nodes_get_their_number_their_values_and_their_order() {
    let nodes =
        |kind| format!("The number of nodes in the {kind} is in the range [1, 3].; 0 <= Node.val <= 9");
    statement("Given the head of a sorted linked list.", "head = [1,2]", &nodes("list"))
        .unwrap()
        .assert_decides(&["[0,0,9]", "[]", "[2,1]", "[1,2,3,4]", "[10]"]);
    statement("Given the root of a binary search tree.", "root = [1,null,2]", &nodes("tree"))
        .unwrap()
        .assert_decides(&["[1,null,3,2]", "[]", "[1,2]", "[2,1,3,0]", "[2,null,3,1]", "[1,null,10]"]);
}

#[test]
fn other_kinds_of_problem_are_refused_by_name() {
    for (task, example, name) in [
        ("Given the root of an n-ary tree.", "root = [1,null,2]", "ary"),
        ("This is an <b>interactive problem</b>.", "n = 3", "interactive"),
    ] {
        let error = statement(task, example, "1 <= n <= 9").err().unwrap().to_string();
        assert!(error.contains(name), "{error}");
    }
}

#[test]
fn each_sentence_has_its_spaces_only_between_words() {
    let constraints = "1 <= s.length, t.length <= 9; s and t consist of lowercase English letters and spaces.; \
                       s and t do not have leading or trailing spaces.; All the words in s and t are separated by a single space.";
    let inputs = [r#""a b c";"d""#, r#""a  b";"d""#, r#""a";"c  d""#, r#"" a";"d""#, r#""a";"d ""#];
    statement("", r#"s = "a b", t = "c""#, constraints).unwrap().assert_decides(&inputs);
}

#[test]
fn the_last_element_from_0_is_the_last() {
    let constraints = "road.length == n + 1; 1 <= n <= 9; 0 <= road[i] <= 3; road[0] == road[n] == 0";
    statement("", "road = [0,1,0]", constraints).unwrap().assert_decides(&["[0,3,3,0]", "[0,0,3]", "[3,0]"]);
}

#[test]
fn a_grid_is_a_rectangle_and_other_rows_may_differ() {
    for (name, guesses) in [("grid", 0), ("shelves", 1)] {
        let constraints =
            format!("1 <= {name}.length <= 9; 1 <= {name}[i].length <= 9; 0 <= {name}[i][j] <= 1");
        let reading = statement("", &format!("{name} = [[0,1,1],[1,0,0]]"), &constraints).unwrap();
        assert_eq!(reading.guessed_limits.len(), guesses, "{name}");
    }
}
