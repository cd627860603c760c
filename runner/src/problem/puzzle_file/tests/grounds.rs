//! A fault is certain only if no guess of ours could overturn it.

use gridiff_harness::check::{Failure, Outcome, Subject, Verdict};
use gridiff_harness::search::Minimal;

use super::{Claim, Printing, claim, hunt, numbers, of_file, of_statement, saying};

const PLAIN: &str = "$1 \\le A_i \\le 1000$";
const KEPT_BY_ONE: &str = "$1 \\le A_i \\le 1000$\n- No two wheels touch.";
const UNKNOWN: &str = "$1 \\le A_i \\le 1000$\n- The $A_i$ are the sides of a polygon.";
const SUM: &str = "Print the sum.";

fn statement(constraints: &str, output: &str, sample_output: &str) -> String {
    format!(
        "## Constraints\n\n- $1 \\le N \\le 50$\n- {constraints}\n\n## Input\n\n> $N$\n>\n> $A_1$ $\\dots$ $A_N$\n\n\
         ## Output\n\n{output}\n\n```input1\n2\n73 911\n```\n\n```output1\n{sample_output}\n```\n"
    )
}

fn of_array(answer: impl Fn(&[i64]) -> String + Send + Sync) -> impl Subject {
    Printing(move |text: &str| answer(&numbers(text)[1..]))
}

fn total(values: &[i64]) -> i64 {
    values.iter().sum()
}

/// The sum, which is 1 too high where the condition holds.
fn sum_wrong_if(is_wrong: impl Fn(&[i64]) -> bool + Send + Sync + 'static) -> impl Subject {
    of_array(move |values| (total(values) + i64::from(is_wrong(values))).to_string())
}

fn sum() -> impl Subject {
    sum_wrong_if(|_| false)
}

#[test]
fn the_search_goes_on_to_an_input_that_keeps_the_promise() {
    let problem = of_statement(&statement(KEPT_BY_ONE, SUM, "984"), sum());
    let is_doubtful = |a: &[i64]| a.len() > 1 && a.contains(&1);
    assert_eq!(
        claim(&problem, &sum_wrong_if(move |a| is_doubtful(a) || a[0] >= 990)),
        Claim::fault("1\n990\n")
    );
    assert!(claim(&problem, &sum_wrong_if(is_doubtful)).asks("No two wheels touch"));
}

#[test]
fn a_doubtful_input_keeps_what_the_samples_share() {
    let problem = of_statement(&statement(UNKNOWN, SUM, "984"), sum());
    let claimed = claim(&problem, &sum_wrong_if(|a| a.len() == 1 && a[0] >= 8));
    let Claim::Undecided { input, .. } = claimed else { panic!("{claimed:?}") };
    let value = numbers(&input)[1];
    assert!((2..value).all(|divisor| value % divisor != 0), "{input}");
}

#[test]
fn a_fault_on_a_sample_is_certain_and_a_smaller_one_stays_in_doubt() {
    let report = hunt(&of_statement(&statement(UNKNOWN, SUM, "984"), sum()), &saying("0"));
    let finding = &report.findings[0];
    assert_eq!(finding.fault.case.text, "2\n73 911\n");
    assert_ne!(finding.minimal, Minimal::Proved);
    assert_eq!(report.suspect.unwrap().fault.case.text, "1\n3\n");
}

#[test]
fn nothing_is_proved_smallest_under_a_guessed_limit() {
    let problem = of_statement(&statement("All values are integers.", SUM, "984"), sum());
    assert_ne!(hunt(&problem, &saying("0")).findings[0].minimal, Minimal::Proved);
}

#[test]
fn a_wrong_optimum_is_certain_though_several_answers_are_right() {
    let output = "On the first line print the maximum total sum. Then print any of the numbers.";
    let reference = of_array(|a| format!("{}\n{}", total(a), a[0]));
    let problem = of_statement(&statement(PLAIN, output, "984\n73"), reference);
    let with_last = of_array(|a| format!("{}\n{}", total(a), a[a.len() - 1]));
    assert!(claim(&problem, &with_last).asks("another right answer"));

    let without_repeats = of_array(|a| {
        let different: std::collections::BTreeSet<_> = a.iter().collect();
        format!("{}\n{}", different.into_iter().sum::<i64>(), a[a.len() - 1])
    });
    assert_eq!(claim(&problem, &without_repeats), Claim::fault("2\n1 1\n"));
}

#[test]
fn another_answer_is_undecided_but_a_missed_one_is_a_fault() {
    let problem = of_statement(&statement(PLAIN, "Print any answer, or -1 if there is none.", "984"), sum());
    assert!(claim(&problem, &saying("7")).asks("Is this another right answer?"));
    assert_eq!(claim(&problem, &sum()), Claim::NoneFound);
    let missing_one = of_array(|a| if a.len() == 3 { "-1".into() } else { "7".into() });
    assert_eq!(claim(&problem, &missing_one), Claim::fault("3\n1 1 1\n"));
}

#[test]
fn letter_case_is_no_ground_on_codeforces_alone() {
    let with_header =
        |header| of_statement(&format!("{header}\n\n{}", statement(PLAIN, SUM, "YES")), saying("YES"));
    assert!(claim(&with_header("time limit per test 2 seconds"), &saying("Yes")).asks("either case"));
    assert_eq!(claim(&with_header("Time limit: 2 seconds"), &saying("Yes")), Claim::fault("1\n1\n"));
}

#[test]
fn a_solution_may_count_on_the_blank_lines_of_the_samples() {
    let sums = |text: &str| {
        let sums: Vec<_> = numbers(text)[1..].chunks(2).map(|pair| total(pair).to_string()).collect();
        sums.join("\n")
    };
    let with_sample = |sample: &str| {
        let statement = format!(
            "time limit per test 2 seconds\n\n## Input\n\nThe first line contains an integer $t$ ($1 \\le t \\le 3$) — the \
             number of test cases. The first line of each test case contains an integer $a$ ($1 \\le a \\le 3$). The second \
             line contains an integer $b$ ($1 \\le b \\le 3$).\n\n## Output\n\nPrint each sum.\n\n\
             ```input1\n{sample}```\n\n```output1\n3\n6\n2\n```\n"
        );
        of_statement(&statement, Printing(sums))
    };
    let needing = |blank_lines: fn(usize) -> usize| {
        Printing(move |text: &str| {
            let has_them = text.matches("\n\n").count() == blank_lines(numbers(text)[0] as usize);
            if has_them { sums(text) } else { "lost".into() }
        })
    };
    let before_each = with_sample("3\n\n1\n2\n\n3\n3\n\n1\n1\n");
    assert_eq!(claim(&before_each, &needing(|cases| cases)), Claim::NoneFound);
    // No schema has a blank line before every other test case.
    let before_some = with_sample("3\n\n1\n2\n3\n3\n\n1\n1\n");
    assert!(claim(&before_some, &needing(|cases| cases.div_ceil(2))).asks("blank lines"));
}

#[test]
fn a_sample_of_free_text_keeps_its_blanks() {
    let statement = "time limit per test 2 seconds\n\n## Input\n\nSome text.\n\n## Output\n\nPrint its length.\n\n\
                     ```input1\nab   cd\n```\n\n```output1\n7\n```\n";
    let problem = of_statement(statement, Printing(|text: &str| text.trim_end().len().to_string()));
    let by_words = Printing(|text: &str| Vec::from_iter(text.split_whitespace()).join(" ").len().to_string());
    assert_eq!(claim(&problem, &by_words), Claim::fault("ab   cd\n"));
}

#[test]
fn a_verdict_that_changes_on_confirmation_keeps_no_proof() {
    /// From five cells on it is wrong, and slow enough for a quick run to give up. It is also wrong on four ones.
    struct SlowWhenLarge;
    impl Subject for SlowWhenLarge {
        fn run(&self, text: &str) -> Outcome {
            if numbers(text).len() > 6 {
                return Outcome::Failed(Failure::new(Verdict::Timeout, "given up"));
            }
            self.confirm(text)
        }

        fn confirm(&self, text: &str) -> Outcome {
            Outcome::answer((numbers(text).len() > 6 || text == "2 2\n1 1\n1 1\n").into())
        }
    }
    let file = "version = 2\ninput = \"H W\\nG[H][W] in {0, 1}\\n1 <= H, W <= 6\"";
    let report = hunt(&of_file(file, saying("0")).unwrap(), &SlowWhenLarge);
    let finding = &report.findings[0];
    assert_eq!((&*finding.fault.case.text, finding.minimal), ("2 2\n1 1\n1 1\n", Minimal::Proved));
}
