//! What a statement says about its judge, its limits, and which outputs are right.

use std::ops::Range;
use std::time::Duration;

use regex_lite::Regex;

use super::grammar::sentences;
use super::math::readable;
use super::page::{Page, PageLine};
use super::patterns::regex;
use super::wordings::{
    allows_any, allows_any_order, asks_for_a_value, asks_for_construction, asks_for_optimum_first,
    breaks_ties, describes_construction, ignores_case, sets_construction, story_allows_any, waives_optimum,
};
use crate::judge::Judge;

/// A longer time limit is a misreading.
const MOST_SECONDS: f64 = 600.0;
/// A memory limit outside this range is a misreading.
const LIKELY_MEGABYTES: Range<f64> = 1.0..1e6;
/// The story sets the task within this many sentences of its end.
const TASK_SENTENCES: usize = 3;

/// Something that the statement says, and the sentence that says it.
pub(crate) type Cited<T> = Option<(T, String)>;

#[derive(Default)]
pub struct Judging {
    pub judge: Cited<Judge>,
    pub time_limit: Cited<Duration>,
    /// Baekjoon's note that slower languages get no more time.
    pub has_no_extra_time: Cited<()>,
    pub memory_limit_mb: Cited<u64>,
    /// The names of the files for the input and the output.
    pub files: Cited<[String; 2]>,
    /// The power of ten of the allowed error: 6 for `10^-6`.
    pub tolerance: Cited<u32>,
    pub is_error_absolute: bool,
    /// Whether the answers may be decimals, whatever error is allowed.
    pub has_decimals: bool,
    pub ignores_case: Cited<()>,
    /// Whether the outputs have words such as "yes", which many checkers take in either case.
    pub has_verdict_words: bool,
    /// Whether the samples' outputs are laid out with blanks.
    pub has_layout: bool,
    pub has_several_answers: Cited<()>,
    /// The outputs by which it has a solution say that there is no answer.
    pub no_answer: Vec<&'static str>,
    /// The outputs by which a reference may say so, and which no right output is.
    pub never_printed: Vec<&'static str>,
    /// Whether all right outputs start with the same number, such as the size of a best choice.
    pub has_optimum_first: Cited<()>,
    /// Whether it speaks of a limit at all, so that one which was not read is not the judge's usual one.
    pub mentions_limits: bool,
    /// Whether an input is several test cases, each with its own answer.
    pub has_test_cases: Cited<()>,
    /// It tells whether the lists within a function's result may be in any order too.
    pub any_order: Cited<bool>,
    /// For a function that is to change its argument.
    pub in_place: Cited<()>,
}

/// A sentence may be broken over lines.
fn sentences_in(lines: &[PageLine]) -> Vec<String> {
    let mut text = String::new();
    for line in lines {
        text.push_str(&line.text);
        text.push(if line.has_soft_break { ' ' } else { '\n' });
    }
    text.lines().flat_map(sentences).map(readable).collect()
}

fn find(sentences: &[String], is_wanted: impl Fn(&str) -> bool) -> Cited<()> {
    sentences.iter().find(|sentence| is_wanted(sentence)).map(|sentence| ((), sentence.clone()))
}

impl Judging {
    pub(super) fn of(page: &Page, is_function: bool) -> Self {
        let said = JudgingText::of(page, is_function);
        let tolerance = said.tolerance();
        let ignores_case = find(&said.all, ignores_case);
        let any_order = said.any_order();

        let is_explained =
            tolerance.is_some() || ignores_case.is_some() || is_function && any_order.is_some();
        let mut has_several_answers = said.stated_choice(is_explained);
        if !is_function {
            let may_choose = any_order.clone().filter(|((), source)| !said.is_only_order_open(source));
            has_several_answers = has_several_answers.or(may_choose).or_else(|| said.implied_construction());
        }

        let mut judging = Self {
            judge: Judge::marked_in(&said.text),
            mentions_limits: regex!(r"(?i)\b(time|memory) limit|제한 ?시간|시간 제한").is_match(&said.text),
            time_limit: time_limit(&said.text),
            has_no_extra_time: find(&said.all, |sentence| sentence.contains("추가 시간 없음")),
            memory_limit_mb: memory_limit_mb(&said.text),
            files: if is_function { None } else { files(&said.text) },
            is_error_absolute: tolerance.as_ref().is_some_and(|(_, source)| said.is_error_absolute(source)),
            tolerance,
            has_decimals: said.has_decimals(),
            ignores_case,
            has_verdict_words: said.has_verdict_words(),
            has_layout: said.output_lines().any(|line| line.starts_with(' ') || line.contains("  ")),
            has_several_answers,
            has_optimum_first: said.optimum_first(),
            never_printed: said.never_printed(),
            ..Self::default()
        };
        if judging.has_several_answers.is_some() {
            judging.no_answer = no_answer(&[&said.story[..], &said.output].concat());
        }
        if is_function {
            let is_nested =
                regex!(r"(?i)\b(combinations|subsets|triplets|quadruplets|power set|group the|groups of)\b");
            judging.any_order = any_order.map(|((), source)| (is_nested.is_match(&said.text), source));
            let in_place = regex!(r"(?i)\bin[- ]place\b|\bdo not return anything");
            judging.in_place = find(&said.all, |sentence| in_place.is_match(sentence));
            judging.judge.get_or_insert((Judge::LeetCode, "its examples are arguments".into()));
        } else {
            // Among several answers, another order of a right one need not be right.
            if judging.has_several_answers.is_none() {
                judging.any_order = any_order.map(|((), source)| (false, source));
            }
            let test_cases = regex!(
                r"(?i)\b(number of|multiple|several|each|independent) (independent )?(test ?cases?|tests)\b"
            );
            judging.has_test_cases = find(&said.all, |sentence| test_cases.is_match(sentence));
        }
        judging
    }

    /// The answer of a class is the list of its calls' results, whose order is never free.
    pub(super) fn for_class(&mut self, page: &Page) {
        let story = sentences_in(&page.story);
        let is_open = regex!(r"(?i)\b(random(ly)?|any order|one of the)\b");
        self.has_several_answers =
            self.has_several_answers.take().or_else(|| find(&story, |sentence| is_open.is_match(sentence)));
        self.any_order = None;
        self.in_place = None;
    }
}

/// The parts of a statement that may tell how outputs are judged.
struct JudgingText<'a> {
    is_function: bool,
    text: String,
    story: Vec<String>,
    /// The sentences of the output section.
    output: Vec<String>,
    /// The sentences of the story and the output section, and then those of every line.
    all: Vec<String>,
    sample_outputs: Vec<&'a str>,
}

impl<'a> JudgingText<'a> {
    fn of(page: &'a Page, is_function: bool) -> Self {
        let text = page.text();
        let story = sentences_in(&page.story);
        let output = sentences_in(&page.output);
        let mut all = [&story[..], &output].concat();
        all.extend(text.lines().flat_map(sentences).map(readable));
        let sample_outputs = page.samples.iter().filter_map(|sample| sample.output.as_deref()).collect();
        Self { is_function, text, story, output, all, sample_outputs }
    }

    fn output_lines(&self) -> impl Iterator<Item = &str> {
        self.sample_outputs.iter().flat_map(|output| output.lines())
    }

    fn tolerance(&self) -> Cited<u32> {
        self.all.iter().find_map(|sentence| Some((decimal_places(sentence)?, sentence.clone())))
    }

    /// `tolerance` is the sentence that allows an error.
    fn is_error_absolute(&self, tolerance: &str) -> bool {
        tolerance.contains("absolute error")
            && !regex!(r"(?i)relative|\bmax\b").is_match(&self.output.join(" "))
            && !self.text.contains("relative")
    }

    fn never_printed(&self) -> Vec<&'static str> {
        let text = self.text.to_lowercase().replace('−', "-");
        let subtraction = regex!(r"(\b\w|\d|[})\]])\s?-\s?\d");
        let is_signed =
            regex!(r"-\s?\d|\|[^|]*_[^|]*\||negative|absolute").is_match(&subtraction.replace_all(&text, ""));
        let mut denials = vec![];
        if !is_signed && !regex!(r"(print|output|return|or)\s[$`]?-").is_match(&text) {
            denials.extend(["-1", "-1 -1", "[-1]", "[-1,-1]"]);
        }
        if !regex!(r"\b(yes|empty|nothing|true|null)\b").is_match(&text) {
            denials.extend(["", "[]", "null", "None", "NO", "No", "no"]);
        }
        if !text.contains("impossible") {
            denials.extend(["IMPOSSIBLE", "Impossible", "impossible"]);
        }
        denials.retain(|denial| self.output_lines().all(|line| line.trim() != *denial));
        denials
    }

    fn has_decimals(&self) -> bool {
        let cue = regex!(r"(?i)\b(error|precision|real number)\b");
        self.sample_outputs.iter().any(|output| regex!(r"\d\.\d").is_match(output))
            || self.output.iter().any(|sentence| cue.is_match(sentence))
    }

    fn has_verdict_words(&self) -> bool {
        let verdict = regex!(r"(?im)^(yes|no|(im)?possible|first|second)\b");
        self.sample_outputs.iter().any(|output| verdict.is_match(output))
    }

    fn any_order(&self) -> Cited<()> {
        let stated = find(&self.all, allows_any_order);
        // LeetCode takes "all the words" in any order, unless it asks for one.
        if self.is_function && stated.is_none() && !regex!(r"(?i)\b(order|sorted)\b").is_match(&self.text) {
            let asks_for_all = regex!(r"(?i)\breturn (an? \w+ (of|containing) |the list of )?all\b");
            return find(&self.all, |sentence| asks_for_all.is_match(sentence));
        }
        stated
    }

    /// Whether the output is all things of some kind, and the sentence that allows any order sets no condition on it.
    fn is_only_order_open(&self, any_order: &str) -> bool {
        let condition =
            regex!(r"(?i)\border,? (in which|(such|so) that|that|where|as long as|provided|satisf)");
        let all = regex!(r"(?i)\b(print|output|list)\w* (the list of |a list of )?(all|each|every)\b");
        self.output.iter().any(|sentence| all.is_match(sentence)) && !condition.is_match(any_order)
    }

    /// The sentence that leaves the choice of an answer to the solution. `is_explained` tells whether a tolerance,
    /// letter case or order explains "also accepted" by itself.
    fn stated_choice(&self, is_explained: bool) -> Cited<()> {
        let is_about_choice = |sentence: &str| {
            let is_outright = regex!(r"(?i)\b(print|output|return)(ing)? any\b").is_match(sentence);
            let says_accepted = regex!(r"(?i)\b(also|both|accepted|correct)\b").is_match(sentence);
            decimal_places(sentence).is_none()
                && !asks_for_a_value(sentence)
                && (is_outright || !is_explained || !says_accepted)
        };
        let stated = find(&self.output, |sentence| allows_any(sentence) && is_about_choice(sentence))
            .or_else(|| find(&self.all, |sentence| story_allows_any(sentence) && is_about_choice(sentence)));
        if stated.is_some() || self.output.iter().any(|sentence| breaks_ties(sentence)) {
            return stated;
        }
        find(&self.output, asks_for_construction)
    }

    /// The words that ask for something of the solution's own making, without saying that any will do.
    fn implied_construction(&self) -> Cited<()> {
        let number_or_verdict = regex!(r"(?i)^\s*(-?(0|[1-9]\d{0,18})(\.\d+)?|yes|no)?\s*$");
        if self.story.iter().chain(&self.output).any(|sentence| breaks_ties(sentence))
            || self.output_lines().all(|line| number_or_verdict.is_match(line))
        {
            return None;
        }
        let section = self.output.join(" ");
        if describes_construction(&section) {
            return Some(((), section));
        }
        if let [first, _, ..] = &self.output[..]
            && asks_for_optimum_first(first)
        {
            return Some(((), first.clone()));
        }
        find(&self.story[self.story.len().saturating_sub(TASK_SENTENCES)..], sets_construction)
    }

    fn optimum_first(&self) -> Cited<()> {
        let asked = find(&self.output[..self.output.len().min(2)], asks_for_optimum_first)?;
        let is_waived = self.all.iter().any(|sentence| waives_optimum(sentence));
        if is_waived { None } else { Some(asked) }
    }
}

fn time_limit(text: &str) -> Cited<Duration> {
    let pattern = regex!(
        r"(?i)(?:time limit(?: per test| per case| for this problem)?|実行時間制限|시간 제한[^\d]*)(?: is| of)?[\s:$|]*(\d[\d.,]*(?: \d{3})?)[\s$]*(ms\b|msec|milli\w+|s(?:ec\w*)?\b|초|秒)"
    );
    // Which of several limits holds is not known here.
    if regex!(r"(?i)time limit.*\b(java|python|other languages)\b.*\d").is_match(text) {
        return None;
    }
    let (seconds, source) = limit(text, pattern, |unit| if unit.starts_with('m') { 1e-3 } else { 1.0 })?;
    if seconds > MOST_SECONDS {
        return None;
    }
    Some((Duration::from_secs_f64(seconds), source))
}

fn memory_limit_mb(text: &str) -> Cited<u64> {
    let pattern = regex!(
        r"(?i)(?:memory limit(?: per test| per case| for this problem)?|メモリ制限|메모리 제한|초(?: \([^)]*\))*)(?: is| of)?[\s:$|]*(\d[\d.,]*(?: \d{3})?)[\s$]*([kmg])(?:i?b|[a-z]{3,4}bytes)"
    );
    let scale = |unit: &str| match unit {
        "k" => 1.0 / 1024.0,
        "g" => 1024.0,
        _ => 1.0,
    };
    let (megabytes, source) = limit(text, pattern, scale)?;
    if !LIKELY_MEGABYTES.contains(&megabytes) {
        return None;
    }
    Some((megabytes.ceil() as u64, source))
}

/// As USACO's headings name them.
fn files(text: &str) -> Cited<[String; 2]> {
    let input = regex!(r"INPUT FORMAT \(file (\w+\.in)\)").captures(text)?;
    let output = regex!(r"OUTPUT FORMAT \(file (\w+\.out)\)").captures(text)?;
    Some(([input[1].into(), output[1].into()], input[0].into()))
}

/// The pattern has an amount and its unit, and `scale` gives the unit's worth.
fn limit(text: &str, pattern: &Regex, scale: fn(&str) -> f64) -> Cited<f64> {
    let found = pattern.captures(text)?;
    let written = &found[1];
    let unit = &found[2];
    let scale = scale(&unit.to_lowercase());
    // Nobody gives a small unit with three decimals, or a large one in thousands.
    let has_thousands = regex!(r"^[1-9]\d{0,2}([., ]\d{3})+$").is_match(written)
        && (scale < 1.0 || unit.len() == 1 && unit != "s");
    let amount = if has_thousands { written.replace(['.', ',', ' '], "") } else { written.replace(',', ".") };
    let amount = amount.parse::<f64>().ok()? * scale;
    if amount > 0.0 { Some((amount, readable(&found[0]))) } else { None }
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
    if places > 0 { Some(places) } else { None }
}
