//! What a statement says about its judge, its limits, and which outputs are right.

use std::time::Duration;

use regex_lite::Regex;

use super::grammar::sentences;
use super::math::readable;
use super::page::{Line, Page};
use super::patterns::regex;
use super::wordings::{
    allows_any, allows_any_order, asks_for_a_value, asks_for_construction, asks_for_optimum_first,
    describes_construction, ignores_case, sets_construction, story_allows_any, waives_optimum,
};
use crate::judge::Judge;

/// Something that the statement says, and the sentence that says it.
pub(crate) type Stated<T> = Option<(T, String)>;

#[derive(Default)]
pub struct Judging {
    pub judge: Stated<Judge>,
    pub time_limit: Stated<Duration>,
    /// Baekjoon's note that slower languages get no more time.
    pub has_no_extra_time: Stated<()>,
    pub memory_limit_mb: Stated<u64>,
    /// The power of ten of the allowed error: 6 for `10^-6`.
    pub tolerance: Stated<u32>,
    pub is_error_absolute: bool,
    /// Whether the answers may be decimals, whatever error is allowed.
    pub has_decimals: bool,
    pub ignores_case: Stated<()>,
    /// Whether the outputs have words such as "yes", which many checkers take in either case.
    pub has_verdict_words: bool,
    /// Whether the samples' outputs are laid out with blanks.
    pub has_layout: bool,
    pub has_several_answers: Stated<()>,
    /// The outputs by which it has a solution say that there is no answer.
    pub no_answer: Vec<&'static str>,
    /// Whether all right outputs start with the same number, such as the size of a best choice.
    pub has_optimum_first: Stated<()>,
    /// For a function's result. It tells whether the lists within it may be in any order too.
    pub any_order: Stated<bool>,
    /// For a function that is to change its argument.
    pub in_place: Stated<()>,
}

/// A sentence may be broken over lines.
fn sentences_in(lines: &[Line]) -> Vec<String> {
    let mut text = String::new();
    for line in lines {
        text.extend([&*line.text, if line.has_soft_break { " " } else { "\n" }]);
    }
    text.lines().flat_map(sentences).map(readable).collect()
}

fn find(sentences: &[String], is_wanted: impl Fn(&str) -> bool) -> Stated<()> {
    sentences.iter().find(|sentence| is_wanted(sentence)).map(|sentence| ((), sentence.clone()))
}

impl Judging {
    pub(super) fn of(page: &Page, is_function: bool) -> Self {
        let text = page.text();
        let (story, output) = (sentences_in(&page.story), sentences_in(&page.output));
        let mut all = [&story[..], &output].concat();
        all.extend(text.lines().flat_map(sentences).map(readable));
        let outputs = || page.samples.iter().filter_map(|sample| sample.output.as_deref());

        let tolerance = all.iter().find_map(|sentence| Some((decimal_places(sentence)?, sentence.clone())));
        let ignores_case = find(&all, ignores_case);
        let mut any_order = find(&all, allows_any_order);
        // LeetCode takes "all the words" in any order, unless it asks for one.
        if is_function && any_order.is_none() && !regex!(r"(?i)\b(order|sorted)\b").is_match(&text) {
            let asks_for_all = regex!(r"(?i)\breturn (an? \w+ (of|containing) |the list of )?all\b");
            any_order = find(&all, |sentence| asks_for_all.is_match(sentence));
        }
        // These explain "also accepted" by themselves.
        let is_explained =
            tolerance.is_some() || ignores_case.is_some() || is_function && any_order.is_some();
        let counts = |sentence: &str| {
            let is_outright = regex!(r"(?i)\b(print|output|return)(ing)? any\b").is_match(sentence);
            decimal_places(sentence).is_none()
                && !asks_for_a_value(sentence)
                && (is_outright
                    || !is_explained
                    || !regex!(r"(?i)\b(also|both|accepted|correct)\b").is_match(sentence))
        };
        let decides = regex!(
            r"(?i)lexicogra|unique|\b(multiple|several|more than one)\b.*\b(print|output|choose|find) (the|one with)\b"
        );
        let is_decided = output.iter().any(|sentence| decides.is_match(sentence));
        let is_more_than_a_number =
            |line: &str| !regex!(r"(?i)^\s*(-?(0|[1-9]\d{0,18})(\.\d+)?|yes|no)?\s*$").is_match(line);
        let may_be_made = !is_function
            && !story.iter().chain(&output).any(|sentence| decides.is_match(sentence))
            && outputs().flat_map(str::lines).any(is_more_than_a_number);
        let has_several_answers = find(&output, |sentence| allows_any(sentence) && counts(sentence))
            .or_else(|| find(&all, |sentence| story_allows_any(sentence) && counts(sentence)))
            .or_else(|| find(&output, |sentence| !is_decided && asks_for_construction(sentence)))
            .or_else(|| if is_function { None } else { any_order.clone() })
            .or_else(|| find(&[output.join(" ")], |section| may_be_made && describes_construction(section)))
            .or_else(|| {
                find(&output[..output.len().min(1)], |sentence| {
                    may_be_made && output.len() > 1 && asks_for_optimum_first(sentence)
                })
            })
            .or_else(|| {
                find(&story[story.len().saturating_sub(3)..], |sentence| {
                    may_be_made && sets_construction(sentence)
                })
            });
        let mut has_optimum_first = find(&output[..output.len().min(2)], asks_for_optimum_first);
        if has_optimum_first.is_some() && all.iter().any(|sentence| waives_optimum(sentence)) {
            has_optimum_first = None;
        }
        let is_nested =
            regex!(r"(?i)\b(combinations|subsets|triplets|quadruplets|power set|group the|groups of)\b");
        let in_place = regex!(r"(?i)\bin[- ]place\b|\bdo not return anything");
        Self {
            judge: judge(&text),
            time_limit: time_limit(&text),
            has_no_extra_time: find(&all, |sentence| sentence.contains("추가 시간 없음")),
            memory_limit_mb: memory_limit_mb(&text),
            is_error_absolute: tolerance
                .as_ref()
                .is_some_and(|(_, source)| source.contains("absolute error"))
                && !regex!(r"(?i)relative|\bmax\b").is_match(&output.join(" "))
                && !text.contains("relative"),
            tolerance,
            has_decimals: outputs().any(|output| regex!(r"\d\.\d").is_match(output))
                || output
                    .iter()
                    .any(|sentence| regex!(r"(?i)\b(error|precision|real number)\b").is_match(sentence)),
            ignores_case,
            has_verdict_words: outputs()
                .any(|output| regex!(r"(?im)^(yes|no|(im)?possible|first|second)\b").is_match(output)),
            has_layout: outputs()
                .flat_map(str::lines)
                .any(|line| line.starts_with(' ') || line.contains("  ")),
            has_optimum_first,
            no_answer: if has_several_answers.is_some() {
                no_answer(&[story, output].concat())
            } else {
                vec![]
            },
            has_several_answers,
            any_order: match any_order {
                Some(((), source)) if is_function => Some((is_nested.is_match(&text), source)),
                _ => None,
            },
            in_place: find(&all, |sentence| is_function && in_place.is_match(sentence)),
        }
    }
}

/// By the words that each judge puts into every statement.
fn judge(text: &str) -> Stated<Judge> {
    let marks = [
        (regex!(r"(?i)time limit per test\b"), Judge::Codeforces),
        (regex!(r"시간 제한|예제 입력|(?i)\bbaekjoon\b|acmicpc\.net"), Judge::Baekjoon),
        (
            regex!(
                r"(?i)\batcoder\b|from Standard Input in the following|Score ?: ?\$?\d+\$? points|実行時間制限|入力例|sec / Memory Limit"
            ),
            Judge::AtCoder,
        ),
    ];
    marks.iter().find_map(|(mark, judge)| Some((*judge, mark.find(text)?.as_str().into())))
}

fn time_limit(text: &str) -> Stated<Duration> {
    let pattern = regex!(
        r"(?i)(?:time limit(?: per test| per case)?|実行時間制限|시간 제한[^\d]*)(?: is| of)?[\s:$|]*(\d[\d.,]*(?: \d{3})?)[\s$]*(ms\b|msec|milli\w+|s(?:ec\w*)?\b|초|秒)"
    );
    // Which of several limits holds is not known here.
    if regex!(r"(?i)time limit.*\b(java|python|other languages)\b.*\d").is_match(text) {
        return None;
    }
    let (seconds, source) = limit(text, pattern, |unit| if unit.starts_with('m') { 1e-3 } else { 1.0 })?;
    (seconds <= 600.0).then(|| (Duration::from_secs_f64(seconds), source))
}

fn memory_limit_mb(text: &str) -> Stated<u64> {
    let pattern = regex!(
        r"(?i)(?:memory limit(?: per test| per case)?|メモリ制限|메모리 제한|초(?: \([^)]*\))*)(?: is| of)?[\s:$|]*(\d[\d.,]*(?: \d{3})?)[\s$]*([kmg])(?:i?b|[a-z]{3,4}bytes)"
    );
    let scale = |unit: &str| match unit {
        "k" => 1.0 / 1024.0,
        "g" => 1024.0,
        _ => 1.0,
    };
    let (megabytes, source) = limit(text, pattern, scale)?;
    (1.0..1e6).contains(&megabytes).then(|| (megabytes.ceil() as u64, source))
}

/// The pattern has an amount and its unit, and `scale` gives the unit's worth.
fn limit(text: &str, pattern: &Regex, scale: fn(&str) -> f64) -> Stated<f64> {
    let found = pattern.captures(text)?;
    let scale = scale(&found[2].to_lowercase());
    // Nobody gives a small unit with three decimals, or a large one in thousands.
    let has_thousands = regex!(r"^[1-9]\d{0,2}([., ]\d{3})+$").is_match(&found[1])
        && (scale < 1.0 || found[2].len() == 1 && &found[2] != "s");
    let amount =
        if has_thousands { found[1].replace(['.', ',', ' '], "") } else { found[1].replace(',', ".") };
    let amount = amount.parse::<f64>().ok()? * scale;
    (amount > 0.0).then(|| (amount, readable(&found[0])))
}

fn no_answer(sentences: &[String]) -> Vec<&'static str> {
    let wordings = [
        ("no", regex!(r#"\bNO\b|[`"'«“]No\b|\b(print|output) No\b"#)),
        ("impossible", regex!(r#"IMPOSSIBLE|[`"'«“](?i:impossible)|(print|output) Impossible"#)),
        (
            "-1",
            regex!(r#"(?i)\b(print|output|return)\b[^.]{0,40}?[-−] ?1\b|\b(or|otherwise),? [`"]?[-−] ?1\b"#),
        ),
        ("[]", regex!(r"(?i)\breturn\b.*\bempty (array|list)")),
        ("\"\"", regex!(r"(?i)\breturn\b.*\bempty string")),
    ];
    let is_said = |wording: &Regex| sentences.iter().any(|sentence| wording.is_match(sentence));
    wordings.iter().filter(|(_, wording)| is_said(wording)).map(|(word, _)| *word).collect()
}

/// The error that the sentence allows. A copy may have `10-6` for `10^-6`.
fn decimal_places(sentence: &str) -> Option<u32> {
    let places = regex!(r"(?i)(?:correct to|at least) (\d\d?) (?:decimal places|digits after)");
    if let Some(found) = places.captures(sentence) {
        return found[1].parse().ok().filter(|&places| places > 0);
    }
    if !regex!(r"(?i)\b(error|within|differ\w*|precision|accuracy)\b|誤差|오차").is_match(sentence) {
        return None;
    }
    let found = regex!(r"(?:10\^?[{(]? ?|1[eE])[-−] ?(\d\d?)|\b0\.(0+)1\b").captures(sentence)?;
    let places = match found.get(1) {
        Some(power) => power.as_str().parse().ok()?,
        None => found[2].len() as u32 + 1,
    };
    (places > 0).then_some(places)
}
