//! The sentences that the schema lacks, each with what would show that an input keeps it all the same.

use gridiff_harness::input::Column;

use super::condition::Condition;
use super::grammar::{Fact, Sentence};
use super::layout::{Form, Layout, Variable};
use super::math::{Cursor, Lexicon, Term};
use super::patterns::regex;
use super::traits::Trait;

/// A promise or a guess that a generated input may break.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Doubt {
    pub(crate) sentence: String,
    /// An input that meets all of these keeps it. If there are none, no input is known to.
    pub(crate) kept_if: Vec<Condition>,
}

impl Doubt {
    pub(crate) fn about_every_input(sentence: String) -> Self {
        Self { sentence, kept_if: vec![] }
    }

    /// `lacking` are those of the sentence's facts that no rule states.
    pub(super) fn about(sentence: &Sentence, lacking: &[&Fact], layout: &Layout) -> Self {
        let text = &sentence.text;
        let mut kept_if = None;
        if sentence.is_understood {
            kept_if = traits(lacking, layout).or_else(|| no_values(lacking, layout));
        }
        let kept_if = kept_if
            .or_else(|| unequal_neighbours(text, layout))
            .or_else(|| other_kind(text, layout))
            .or_else(|| upper_bound(text))
            .or_else(|| some_symbol(text, layout));
        Self { sentence: text.clone(), kept_if: kept_if.unwrap_or_default() }
    }

    /// Whether the input with these columns and this answer is known to keep it.
    pub(crate) fn is_kept(&self, columns: &[Column], answer: &str) -> bool {
        let holds = |condition: &Condition| condition.holds(columns, answer);
        !columns.is_empty() && !self.kept_if.is_empty() && self.kept_if.iter().all(holds)
    }

    /// Adds it to a list. A sentence that has several doubts is kept only where all of them are.
    pub(super) fn add_to(self, doubts: &mut Vec<Self>) {
        match doubts.iter_mut().find(|known| known.sentence == self.sentence) {
            None => doubts.push(self),
            Some(known) if known.kept_if.is_empty() || self.kept_if.is_empty() => known.kept_if.clear(),
            Some(known) if known.kept_if == self.kept_if => {}
            Some(known) => known.kept_if.extend(self.kept_if),
        }
    }
}

fn traits(lacking: &[&Fact], layout: &Layout) -> Option<Vec<Condition>> {
    let condition = |fact: &&Fact| match fact {
        Fact::Shows(shown, term) if !term.name.is_empty() => {
            let variable = layout.find_one(term).filter(|variable| variable.form != Form::Digits)?;
            Some(Condition::Is(variable.name.clone(), *shown))
        }
        _ => None,
    };
    lacking.iter().map(condition).collect()
}

/// A sentence such as "there is at least one robot", where one array's few symbols stand for such things. Which of
/// them it means is not known, so an input needs them all.
fn some_symbol(sentence: &str, layout: &Layout) -> Option<Vec<Condition>> {
    const MOST_SYMBOLS: usize = 4;
    let wording = regex!(r"(?i)\b(there('s| is| will be)|contains?|has) at least one [^,;(]*$");
    let says_more = regex!(
        r"(?i)\b(ways?|paths?|routes?|solutions?|answers?|moves?|pairs?|valid|possible|correct|such|operations?|sub\w+|sequence|words?|rows?|columns?|(each|every) (line|string)|that can|and|not?|adjacent|between|after|before|when|if)\b"
    );
    if !wording.is_match(sentence) || says_more.is_match(sentence) {
        return None;
    }
    let has_symbols = |variable: &&Variable| {
        let values = variable.distinct_values();
        let are_symbols = variable.form != Form::Number || values == ["0", "1"];
        are_symbols && !variable.axes().is_empty() && (2..=MOST_SYMBOLS).contains(&values.len())
    };
    let [variable] = layout.variables.iter().filter(has_symbols).collect::<Vec<_>>()[..] else { return None };
    Some(vec![Condition::Has(variable.name.clone(), variable.distinct_values())])
}

/// Such as `A_i ≠ A_{i+1}`, with nothing after it but the range of the index.
fn unequal_neighbours(sentence: &str, layout: &Layout) -> Option<Vec<Condition>> {
    let found = regex!(r"^([A-Za-z])_[ijk] ?≠ ?([A-Za-z])_\{[ijk] ?[+-] ?1\} ?(\([^()]*\))?\.?$")
        .captures(sentence)?;
    let variable =
        layout.variables.iter().find(|variable| variable.name == found[1] && found[1] == found[2])?;
    Some(vec![Condition::Is(variable.name.clone(), Trait::UnequalNeighbours)])
}

/// A promise about one kind of query.
fn other_kind(sentence: &str, layout: &Layout) -> Option<Vec<Condition>> {
    const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
    let about_kind = regex!(
        r"(?i)^(?:it is guaranteed that,? )?(?:in|for|when|whenever|at)\b[^,]*?\b(?:type[ -]`?(\d)\b|(first|second|third|fourth|fifth) (?:type|kind))`?([^,]*)"
    );
    let found = about_kind.captures(sentence)?;
    let is_alone =
        !regex!(r"\b(and|or)\b").is_match(&found[0]) && !sentence[found[0].len()..].starts_with(", 2");
    let by_ordinal = || Some((1 + ORDINALS.iter().position(|&word| word == &found[2])?).to_string());
    let kind = found.get(1).map(|digit| digit.as_str().to_string()).or_else(by_ordinal)?;
    let has_that_kind =
        layout.lines.iter().any(|line| line.contains(" | ") && line.contains(&format!(" {kind}")));
    (is_alone && has_that_kind).then(|| vec![Condition::NoKind(kind)])
}

/// A sentence that only says that something is at most a number, which a small input then keeps.
fn upper_bound(sentence: &str) -> Option<Vec<Condition>> {
    let says_more = regex!(
        r"(?i)\b(and|or|least|exactly|exists?|between|product|lcm|multipl\w+|ways|paths|differ\w*|error|distinct)\b|[≥>]|\d\s*[≤<].*[≤<]"
    );
    let bound = regex!(
        r"(?i)(?:\bat most|n[o']t (?:be )?(?:exceed(?:ing)?|(?:greater|more|larger|longer) than)|\bno (?:greater|more|larger|longer) than|\b(?:is|are|be) (?:strictly )?(?:less|smaller) than(?: or equal to)?|≤) ?(.*)"
    );
    let sentence = sentence.replace("or equal to", "");
    if says_more.is_match(&sentence) || sentence.matches(['≤', '<']).count() > 1 {
        return None;
    }
    if let Some(found) = regex!(r"(?i)\b(?:fits?|within|range of)\b.*\b(32|64).?bit").captures(&sentence) {
        return Some(vec![Condition::TotalUpTo(if &found[1] == "32" {
            i32::MAX as u64
        } else {
            i64::MAX as u64
        })]);
    }
    let lexicon = Lexicon::default();
    let tokens = lexicon.tokens(&bound.captures(&sentence)?[1]);
    let most = Cursor::new(&tokens, &lexicon).expr()?.constant()?;
    Some(vec![Condition::TotalUpTo(i64::try_from(most - 1).unwrap_or(i64::MAX).try_into().ok()?)])
}

/// A comparison of the values of a list says nothing where the list is empty.
fn no_values(lacking: &[&Fact], layout: &Layout) -> Option<Vec<Condition>> {
    let [Fact::Chain(chain)] = lacking else { return None };
    let is_element =
        |term: &&Term| !term.indices.is_empty() && term.indices.iter().all(|index| layout.is_running(index));
    let element = chain.exprs().filter_map(|expr| expr.as_term()).find(is_element)?;
    let is_whole = chain.pairs().count() == 1;
    Some(vec![Condition::No(layout.find_one(element).filter(|_| is_whole)?.name.clone())])
}
