//! A statement in prose, as browsers copy it and as a package has it.

use crate::statement::{Markup, Reading};

/// Each formula as it is seen, in mathematical italics, and as its source.
const FORMULAS: [[&str; 3]; 4] = [
    ["n", "𝑛", "n"],
    ["1≤n≤105", "1≤𝑛≤105", r"1 \le n \le 10^5"],
    ["a1,…,an", "𝑎1,…,𝑎𝑛", r"a_1, \ldots, a_n"],
    ["1≤ai≤109", "1≤𝑎𝑖≤109", r"1 \le a_i \le 10^9"],
];

fn input_section(written: impl Fn([&str; 3]) -> String) -> String {
    let [n, limits, array, element_limits] = FORMULAS.map(written);
    format!(
        "The first line contains an integer {n} ({limits}) — the number of jars.\n\n\
         The second line contains {n} integers {array} ({element_limits})."
    )
}

fn assert_is_the_statement(text: &str, markup: Markup) {
    let reading = Reading::of_statement(text, markup).unwrap();
    reading.assert_decides(&["1;1000000000", "1;1000000001", "2;1", "0"]);
    assert_eq!(reading.assumed, [], "{text}");
    let sample = &reading.samples[0];
    assert_eq!((&*sample.input, sample.output.as_deref()), ("2\n3 5\n", Some("8\n")), "{text}");
}

#[test]
fn each_browser_s_copy_gives_the_same_puzzle() {
    let copies: [fn([&str; 3]) -> String; 3] = [
        |[_, italic, _]| format!("{italic}\n"),
        |[seen, _, _]| format!("{seen}{seen}"),
        |[seen, _, source]| format!("{seen}{source}"),
    ];
    for copy in copies {
        let input = input_section(copy);
        let samples = "Example\nInputCopy\n2\n3 5\nOutputCopy\n8\n";
        assert_is_the_statement(
            &format!("Jars\nInput\n{input}\nOutput\nPrint the sum.\n{samples}"),
            Markup::None,
        );
    }
}

#[test]
fn samples_side_by_side_are_divided_by_the_layout() {
    let input = input_section(|[_, _, source]| format!("${source}$"));
    for table in ["2\n3 5\n8\n", "2\n3 5\t8\n"] {
        let text =
            format!("Input\n{input}\nOutput\nPrint the sum.\nSample Input 1\tSample Output 1\n{table}");
        assert_is_the_statement(&text, Markup::None);
    }
}

#[test]
fn tex_is_read_without_its_comments_and_figures() {
    let input = input_section(|[_, _, source]| format!("${source}$")).replace("10^9", r"\most");
    let text = format!(
        "\\newcommand{{\\most}}{{10^9}}\n\\problemname{{Jars}}\nEach costs $\\$5$.\n\\illustration{{0.3}}{{jar.png}}{{All jars are \\emph{{distinct}}}}\n\\section*{{Input}}\n{input}\n\
         % It is guaranteed that $n$ is even.\n\\iffalse All $a_i$ are odd. \\fi\n\\section*{{Output}}\nPrint the sum.\n\\exmp{{2\n3 5\n}}{{8\n}}\n"
    );
    assert_is_the_statement(&text, Markup::Tex);
}

fn copy(title: &str, input: &str, sample: &str) -> Reading {
    let text = format!(
        "{title}\nInput\n{input}\nOutput\nPrint the sum.\nExample\nInputCopy\n{sample}\nOutputCopy\n8\n"
    );
    Reading::of_statement(&text, Markup::None).unwrap()
}

#[test]
fn a_copy_s_parents_start_at_the_second_vertex() {
    let input = "The first line contains an integer 𝑛 (2≤𝑛≤9).\n\nThe second line contains 𝑛−1 integers 𝑝2,𝑝3,…,𝑝𝑛 (1≤𝑝𝑖<𝑖).";
    copy("Jars", input, "3\n1 1").assert_decides(&["3;1 2", "3;2 2", "3;1 3"]);
}

#[test]
fn an_exponent_outside_the_formulas_does_not_show_that_theirs_are_kept() {
    for (title, limit, inputs) in
        [("C. 2^Jars", "105", ["100000", "100001"]), ("Jars\nPour 2^k jars.", "2⋅105", ["200000", "200001"])]
    {
        copy(title, &format!("The only line contains an integer 𝑛 (1≤𝑛≤{limit})."), "3")
            .assert_decides(&inputs);
    }
}
