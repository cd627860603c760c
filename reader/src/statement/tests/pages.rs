//! One statement, as people save it.

use gridiff_harness::input::Sizes;

use crate::statement::{Markup, Passage, PublicStatement, Reading};

const SAMPLE: &str = "Sample Input 1\nCopy\n2\n3 5\nSample Output 1\nCopy\n8\nWe have 3+5=8.\n";

fn copied(constraints: &str, format: &str) -> String {
    format!(
        "Time Limit: 3 sec\n\nConstraints\n{constraints}\nInput\nThe input is in this format:\n\n{format}\nOutput\nPrint it.\n\n{SAMPLE}"
    )
}

fn saved(formula: fn(&str) -> String) -> String {
    format!(
        "<html><head><script>if (a<b) {{}}</script></head><body><p>Time Limit: 3 sec</p>\
         <span class=\"lang-ja\"><h3>入力例 1</h3><pre>1\n</pre></span><span class=\"lang-en\">\
         <h3>Constraints</h3><ul><li>{}</li><li>{}</li></ul><h3>Input</h3><pre>{}\n{}\n</pre>\
         <h3>Sample Input 1 <span class=\"btn btn-copy\">Copy</span></h3><pre>2\n3 5\n</pre>\
         <h3>Sample Output 1</h3><pre>8\n</pre><p>We have 8.</p></span></body></html>",
        formula(r"1 \le N \le 10^5"),
        formula(r"0 &lt; A_i \le 10^9"),
        formula("N"),
        formula(r"A_1 \dots A_N"),
    )
}

fn assert_is_the_statement(reading: &Reading) {
    reading.assert_decides(&["1;1000000000", "1;1000000001", "1;0", "0", "2;1"]);
    let samples: Vec<_> =
        reading.samples.iter().map(|sample| (&*sample.input, sample.output.as_deref())).collect();
    assert_eq!(samples, [("2\n3 5\n", Some("8\n"))]);
    assert_eq!(reading.judging.time_limit.as_ref().map(|stated| stated.0.as_secs()), Some(3));
}

#[test]
fn every_form_of_a_statement_gives_the_same_puzzle() {
    let typeset = |tex: &str| {
        format!(
            "<var><span class=\"katex\"><math><mi>x</mi><annotation>{tex}</annotation></math>\
             <span class=\"katex-html\">x</span></span></var>"
        )
    };
    let below = |index: &str| format!(" \n{index}\n\u{200b}\n ");
    let broken = copied(
        &format!("1≤N≤10 \n5\n \n0<A{}≤10 \n9\n ", below("i")),
        &format!("N\nA{} … A{}", below("1"), below("N")),
    );
    for (text, markup) in [
        (saved(|tex| format!("<var>{tex}</var>")), Markup::Html),
        (saved(typeset), Markup::Html),
        (format!("Tasks\nEditorial\n{}", broken.replace("We have 3+5=8.", "Language")), Markup::None),
        (broken.replace('\n', "\r\n"), Markup::None),
        (copied("1 <= N <= 10^5\n0 < A_i <= 1e9", "N\nA_1 ... A_N"), Markup::Markdown),
        (copied("1 ≤ N ≤ 10⁵\n0 < Aᵢ ≤ 1,000,000,000", "N\nA₁ … A_N"), Markup::None),
    ] {
        let reading = Reading::of_statement(&text, markup).unwrap();
        assert_is_the_statement(&reading);
        assert!(reading.assumed.is_empty(), "{:?}", reading.assumed);
    }
}

#[test]
fn a_flat_copy_says_which_powers_it_assumes() {
    let reading =
        Reading::of_statement(&copied("1 ≤ N ≤ 105\n0 < Ai ≤ 109", "N\nA1 A2 … AN"), Markup::None).unwrap();
    assert_is_the_statement(&reading);
    assert!(
        reading.assumed[0].sentence.contains("105 is taken for 10^5, 109 is taken for 10^9"),
        "{:?}",
        reading.assumed
    );
}

#[test]
fn another_judges_layout_comes_from_its_sentences() {
    let text = "time limit per test3 seconds\nInput\nThe first line contains n\n (1≤n≤10^5\n).\n\n\
                The second line contains n integers a_1, …, a_n (1≤a_i≤10^9).\n\nOutput\nPrint it.\n\n\
                Example\nInputCopy\n2\n3 5\nOutputCopy\n8\n";
    let reading = Reading::of_statement(text, Markup::None).unwrap();
    assert_is_the_statement(&reading);
    assert_eq!(reading.assumed, []);
    assert_is_the_statement(
        &Reading::of_statement(&text.replace("(1≤n", "(1≤𝑛").replace("≤a_i", "≤𝑎_𝑖"), Markup::None).unwrap(),
    );
}

#[test]
fn a_limit_is_read_in_any_spelling() {
    let judging = |header: &str| {
        let text = copied("1 ≤ N ≤ 9", "N\nA_1 … A_N").replace("Time Limit: 3 sec", header);
        Reading::of_statement(&text, Markup::None).unwrap().judging
    };
    for (header, milliseconds) in
        [("Time limit: 5,000 ms", 5000), ("Time limit: 1,5 s", 1500), ("시간 제한: 2 초", 2000)]
    {
        assert_eq!(
            judging(header).time_limit.map(|stated| stated.0.as_millis()),
            Some(milliseconds),
            "{header}"
        );
    }
    for header in ["Memory limit: 65,536 KB", "메모리 제한: 64 MB"] {
        assert_eq!(judging(header).memory_limit_mb.map(|stated| stated.0), Some(64), "{header}");
    }
    for bound in ["200.000", "200 000", "200,000", "２０００００", "2·10^5", "2e5"] {
        let text = copied(&format!("1 ≤ N ≤ 9\n1 ≤ A_i ≤ {bound}"), "N\nA_1 … A_N");
        Reading::of_statement(&text, Markup::None).unwrap().assert_decides(&["1;200000", "1;200001"]);
    }
}

#[test]
fn only_the_statement_itself_is_public() {
    let published = |text: &str, markup| {
        let statement = PublicStatement::of(text, markup).unwrap();
        (format!("{:?}", statement.blocks), statement.dropped)
    };
    let page = saved(|tex| format!("<var>{tex}</var>"))
        .replace("<body>", "<body><nav>SECRET user</nav><!-- SECRET --><input value=\"SECRET\">")
        .replace("</body>", "<form><textarea>SECRET code</textarea></form><footer>SECRET</footer></body>");
    let (text, _) = published(&page, Markup::Html);
    assert!(text.contains("10^5") && text.contains("We have 8.") && !text.contains("SECRET"), "{text}");

    let file = "# Sum\n\nAdd them. <!-- SECRET -->\n\n## Input\n\n$N$\n\n## Sample Input\n\n```\n1\n```\n\n\
                ## Sample Output\n\n```\n1\n```\n\n## Editorial\n\nSECRET\n\n### Notes\n\nSECRET\n";
    let (text, dropped) = published(file, Markup::Markdown);
    assert!(text.contains("Add them.") && !text.contains("SECRET"), "{text}");
    assert_eq!(dropped, ["Editorial"]);
}

#[test]
fn no_damage_to_a_statement_makes_anything_panic() {
    let text = copied(
        r"$1 \le N \le \frac{10^5}{2}$, $|A_{i}| \in \{3, 5\}$ or `é`",
        r"$N$
$A_1 A_2 \dots A_N$",
    );
    let places: Vec<_> = text.char_indices().map(|(at, _)| at).filter(|&at| at > 30 && at < 160).collect();
    let mut read = 0;
    for (turn, &at) in places.iter().enumerate() {
        let stray = ["", "(", "_", "$", "…", "{", "\\", "'", ", …", "^"][turn % 10];
        let rest = text[at..].chars().skip(turn % 3).collect::<String>();
        if let Ok(reading) = Reading::of_statement(&format!("{}{stray}{rest}", &text[..at]), Markup::None) {
            assert!(reading.schema().read(reading.samples[0].input.as_bytes(), Sizes::Judge).is_ok());
            read += 1;
        }
    }
    assert!(read > places.len() / 2, "{read}");
}

#[test]
fn a_sample_keeps_its_blank_lines_unless_it_is_double_spaced() {
    let page = saved(|tex| format!("<var>{tex}</var>"));
    let sample = |block: &str| {
        let page = page.replace("<pre>8\n</pre>", &format!("<pre>{block}</pre>"));
        let page = page.replace("<pre>2\n3 5\n</pre>", &format!("<pre>{block}</pre>"));
        Reading::of_statement(&page, Markup::Html).unwrap().samples.remove(0)
    };
    for block in [
        "\n2\n\n3 5\n1\n\n",
        "2<br><br>3 5<br>1<br>",
        "<div>2</div><div></div><div>3 5</div><div>1</div>",
        "<div>2</div><div><br></div><div>3 5</div><div>1</div>",
    ] {
        let sample = sample(block);
        assert_eq!(sample.input, "2\n\n3 5\n1\n", "{block}");
        assert_eq!(sample.output.unwrap(), "2\n\n3 5\n1\n", "{block}");
    }
    assert_eq!(sample("2<br>\n3 5<br>\n").input, "2\n3 5\n");
}

#[test]
fn a_published_sample_keeps_its_blank_lines() {
    let verbatim = |text: &str, markup| {
        let blocks = PublicStatement::of(text, markup).unwrap().blocks.into_iter();
        blocks.filter(|block| matches!(block, Passage::Verbatim(_))).collect::<Vec<_>>()
    };
    let blocks = |input: &str| [Passage::Verbatim(input.into()), Passage::Verbatim("8\n".into())];
    let input = "2\n\n3 5\n\n\n1\n";

    let file = format!("## Sample Input\n\n```\n{input}\n```\n\n## Sample Output\n\n```\n8\n```\n");
    assert_eq!(verbatim(&file, Markup::Markdown), blocks(input));
    let page = format!("<h3>Sample Input</h3><pre>\n{input}\n</pre><h3>Sample Output</h3><pre>8</pre>");
    assert_eq!(verbatim(&page, Markup::Html), blocks(input));

    let copy = |input: &str| format!("Sample Input\n{input}\nSample Output\n8\n");
    assert_eq!(verbatim(&copy("2\n1\n\n3 5\n"), Markup::None), blocks("2\n1\n\n3 5\n"));
    assert_eq!(verbatim(&copy("2\n\n1\n\n3 5\n"), Markup::None), blocks("2\n1\n3 5\n"));
}

#[test]
fn a_block_of_code_is_never_double_spaced() {
    let page = saved(|tex| format!("<var>{tex}</var>"));
    for (block, input) in [
        ("2\n\n3 5\n", "2\n\n3 5\n"),
        ("2<br>\n<br>\n3 5<br>\n", "2\n\n3 5\n"),
        // These line breaks only lay out the HTML.
        ("<div>2</div>\n<div>3 5</div>\n", "2\n3 5\n"),
    ] {
        let page = page.replace("<pre>2\n3 5\n</pre>", &format!("<pre>{block}</pre>"));
        assert_eq!(Reading::of_statement(&page, Markup::Html).unwrap().samples[0].input, input, "{block}");
    }
    let copy = copied("1 ≤ N ≤ 9", "N\nA_1 … A_N").replace("2\n3 5", "2\n\n3 5");
    assert_eq!(Reading::of_statement(&copy, Markup::None).unwrap().samples[0].input, "2\n3 5\n");
}
