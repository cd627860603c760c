//! Which inputs keep a sentence that the schema lacks, whatever exactly it means.

use super::condition::Condition;
use super::grammar::{Fact, Sentence};
use super::layout::{Fallback, Form, Layout, Variable};
use super::math::{Cursor, Lexicon, Term};
use super::patterns::regex;
use super::traits::Trait;

/// None if no input is known to keep the sentence. `lacking` are those of the sentence's facts that no rule states.
pub(super) fn conditions(
    sentence: &Sentence,
    lacking: &[&Fact],
    layout: &Layout,
    fallbacks: &[Fallback],
) -> Vec<Condition> {
    let text = &sentence.text;
    let mut kept_if = None;
    if sentence.is_understood {
        kept_if = traits(lacking, layout).or_else(|| no_values(lacking, layout));
    }
    kept_if
        .or_else(|| unequal_neighbours(text, layout))
        .or_else(|| other_kind(text, layout))
        .or_else(|| upper_bound(text))
        .or_else(|| some_symbol(text, layout))
        .or_else(|| constant_limits(text, layout, fallbacks))
        .or_else(|| among_elements(text, layout))
        .unwrap_or_default()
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

/// A sentence that only gives constant limits or symbols. Whatever it says, values between the samples' keep it. It
/// is about those whose limits were not read.
fn constant_limits(sentence: &str, layout: &Layout, fallbacks: &[Fallback]) -> Option<Vec<Condition>> {
    let limits = regex!(
        r"(?i)\b(from -? ?\d|between -? ?\d|exceed\w*|at (most|least) -? ?\d|than|up to|positive|non-?negative|lengths?|consist\w*|letters|digits|range)\b|[≤<≥>]"
    );
    let says_more = regex!(
        r"(?i)\b(sums?|total|answer|product|differ\w*|distance|distinct|unique|exists?|there (is|are)|at (least|most) one|exactly|number of|same|equal|sorted|order|if|when|leading|odd|even|primes?|multiples?|divisible|adjacent|valid|correct|format|permutation|either|first (character|digit|letter|element)|last|starts?|ends?|begins?|words|names?|no [^m]\w*|except|each other|sequences|subsequent|possible|can|occurs?|once|one|representation|and it|(contains|has) \d+ ≤)\b|▣|≠|=|\d-(st|nd|rd|th)"
    );
    let compares_names = regex!(
        r"([A-Za-z}|]|_\d) ?[≤<≥>] ?[A-Za-z|]|\b(of|has|contains) [a-zA-Z] (\S+ ){0,3}(characters|letters|digits)|\b(to|than|exceeds?|exceeding|most|least|length( of)?) (\d+ ?[·×]? ?)?[a-zA-Z]\b"
    );
    if !limits.is_match(sentence) || says_more.is_match(sentence) || compares_names.is_match(sentence) {
        return None;
    }
    let is_open = |variable: &&Variable| {
        fallbacks.iter().any(|fallback| fallback.subject.trim_matches('|') == variable.name)
    };
    let condition = |variable: &Variable| {
        let name = variable.name.clone();
        match variable.form {
            Form::Number => {
                Some(Condition::Between(name, variable.numbers().min()?, variable.numbers().max()?))
            }
            Form::Characters if variable.is_string && !variable.is_grid => {
                let lengths = || variable.seen_lengths.iter().copied();
                Some(Condition::Spelled(
                    name,
                    lengths().min()?,
                    lengths().max()?,
                    variable.distinct_values().concat(),
                ))
            }
            _ => None,
        }
    };
    layout
        .variables
        .iter()
        .filter(is_open)
        .map(condition)
        .collect::<Option<Vec<_>>>()
        .filter(|all| !all.is_empty())
}

/// A promise about two elements of the input's only list, which a list of one keeps.
fn among_elements(sentence: &str, layout: &Layout) -> Option<Vec<Condition>> {
    let relates = regex!(
        r"(?i)\b(no two|any two|pairwise|distinct|(not |n't |non-?)(intersect|overlap)\w*|(increasing|decreasing|ascending|descending|chronological) order|sorted)\b|_\{[ijk] ?[+-] ?1\}"
    );
    let says_more = regex!(
        r"(?i)\b(at least|exactly|exists?|sum|answer|there is an?|first|last|also|and (no|that|its?|the)|possible|operations?|quer(y|ies)|connected|range|positive|exceed|diagonals|2n)\b|\d\s*[≤<][^()]*_"
    );
    let arrays: Vec<_> = layout.variables.iter().filter(|variable| !variable.axes().is_empty()).collect();
    let is_one_list = arrays
        .first()
        .is_some_and(|first| arrays.iter().all(|array| array.list == first.list && !array.is_string));
    // "All numbers are distinct" may also be meant within a record.
    let is_within_record = arrays.len() > 1 && regex!("(?i)distinct|pairwise").is_match(sentence);
    (is_one_list && !is_within_record && relates.is_match(sentence) && !says_more.is_match(sentence))
        .then(|| vec![Condition::Single])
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
    if chain.pairs().count() != 1 {
        return None;
    }
    Some(vec![Condition::No(layout.find_one(element)?.name.clone())])
}
