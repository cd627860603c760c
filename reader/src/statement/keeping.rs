//! Which inputs keep a sentence that the schema lacks, whatever exactly it means.

use super::condition::Condition;
use super::grammar::{Fact, Sentence};
use super::layout::{Fallback, Quantity, Skeleton, ValueType};
use super::math::{Cursor, Expr, Lexicon, MathTerm};
use super::patterns::{any_wording, regex};
use super::prose::kinds_named_in;

/// None if no input is known to keep the sentence. `lacking` are those of its facts that no constraint states.
pub(super) fn conditions(
    sentence: &Sentence,
    lacking: &[&Fact],
    skeleton: &Skeleton,
    fallbacks: &[Fallback],
) -> Vec<Condition> {
    if sentence.is_understood
        && let Some(conditions) = no_values(lacking, skeleton)
    {
        return conditions;
    }
    let text = &sentence.text;
    about_the_answer(text)
        .or_else(|| about_methods(text, skeleton))
        .or_else(|| other_kind(text, skeleton))
        .or_else(|| upper_bound(text))
        .or_else(|| some_symbol(text, skeleton))
        .or_else(|| constant_limits(text, skeleton, fallbacks))
        .or_else(|| among_elements(text, skeleton))
        .unwrap_or_default()
}

/// A promise that there is an answer, or only one, and nothing else.
fn about_the_answer(sentence: &str) -> Option<Vec<Condition>> {
    const THING: &str = r"(answers?|solutions?|ways?|such an? \w+|such \w+)";
    let exists = regex!(&format!(
        r"(?i)\b{THING}( [^,;]*)? (always )?exists?\b|\b(is|exists?|be|has|have) (always )?(an?|at least one|exactly one|only one) (\w+ ){{0,2}}{THING}\b|\bit is (always )?possible to\b|\b(answer|solution) is (always )?unique|\bgenerated such that exactly one\b"
    ));
    let says_more =
        regex!(r"(?i)\b(if|and (that|all|no|the|there|it)|but|fits?|exceed|each|every|any)\b|[≤<≥>]");
    let sentence = regex!(
        r"(?i)\b(for|in) (each|every|any|all)( the)?( given)? (test ?cases?|tests?|inputs?)|\beach input\b"
    )
    .replace_all(sentence, "");
    let has_condition =
        sentence.replace("generated such that", "").contains("such that") || sentence.contains(['=', '≠']);
    if !exists.is_match(&sentence) || says_more.is_match(&sentence) || has_condition {
        return None;
    }
    let is_unique = regex!(r"(?i)\b(unique(ly)?|exactly one|only one)\b").is_match(&sentence);
    Some(vec![if is_unique { Condition::AnsweredOnce } else { Condition::Answered }])
}

/// A sentence on the calls of some of a class's methods asks for one of each, or else holds where there is none.
fn about_methods(sentence: &str, skeleton: &Skeleton) -> Option<Vec<Condition>> {
    skeleton.spec.class.as_ref()?;
    let words = sentence.split(|letter: char| !letter.is_alphanumeric());
    let methods: Vec<String> = words.filter(|word| skeleton.has_kind(word)).map(String::from).collect();
    if methods.is_empty() || !regex!(r"(?i)\bcall(s|ed|ing)?\b").is_match(sentence) {
        return None;
    }

    if regex!(r"(?i)\b(exactly|before|first|once|matching|at least \S+ calls?)\b").is_match(sentence) {
        return None;
    }
    Some(methods.into_iter().map(Condition::NoKind).collect())
}

/// A sentence such as "there is at least one robot", where one array's few symbols stand for such things. Which of
/// them it means is not known, so an input needs them all.
fn some_symbol(sentence: &str, skeleton: &Skeleton) -> Option<Vec<Condition>> {
    const MOST_SYMBOLS: usize = 4;
    let wording = regex!(r"(?i)\b(there('s| is| will be)|contains?|has) at least one [^,;(]*$");
    let says_more = any_wording![
        r"\b(ways?|paths?|routes?|solutions?|answers?|moves?|pairs?|valid|possible|correct|such)\b",
        r"\b(operations?|sub\w+|sequence|words?|rows?|columns?|(each|every) (line|string)|that can)\b",
        r"\b(and|not?|adjacent|between|after|before|when|if)\b",
    ];
    if !wording.is_match(sentence) || says_more.is_match(sentence) {
        return None;
    }
    let mut arrays = skeleton.arrays();
    arrays.retain(|array| {
        let values = array.distinct_values();
        let are_symbols = array.value_type != ValueType::Number || values == ["0", "1"];
        are_symbols && (2..=MOST_SYMBOLS).contains(&values.len())
    });
    let [array] = arrays[..] else { return None };
    Some(vec![Condition::Has(array.name.clone(), array.distinct_values())])
}

/// A sentence that only gives constant limits or symbols. Whatever it says, values between the samples' keep it. It
/// is about those whose limits were not read.
fn constant_limits(sentence: &str, skeleton: &Skeleton, fallbacks: &[Fallback]) -> Option<Vec<Condition>> {
    let limits = regex!(
        r"(?i)\b(from -? ?\d|between -? ?\d|exceed\w*|at (most|least) -? ?\d|than|up to|positive|non-?negative|lengths?|consist\w*|letters|digits|range)\b|[≤<≥>]"
    );
    let says_more = any_wording![
        r"\b(sums?|total|answer|product|differ\w*|distance|distinct|unique|exists?|there (is|are))\b",
        r"\b(at (least|most) one|exactly|number of|same|equal|sorted|order|if|when|leading|odd|even)\b",
        r"\b(primes?|multiples?|divisible|adjacent|valid|correct|format|permutation|either)\b",
        r"\b(first (character|digit|letter|element)|last|starts?|ends?|begins?|words|names?)\b",
        r"\b(no [^m]\w*|except|each other|sequences|subsequent|possible|can|occurs?|once|one)\b",
        r"\b(representation|and it|(contains|has) \d+ ≤)\b",
        r"▣|≠|=|\d-(st|nd|rd|th)",
    ];
    let compares_names = regex!(
        r"([A-Za-z}|]|_\d) ?[≤<≥>] ?[A-Za-z|]|\b(of|has|contains) [a-zA-Z] (\S+ ){0,3}(characters|letters|digits)|\b(to|than|exceeds?|exceeding|most|least|length( of)?) (\d+ ?[·×]? ?)?[a-zA-Z]\b"
    );
    if !limits.is_match(sentence) || says_more.is_match(sentence) || compares_names.is_match(sentence) {
        return None;
    }
    let mut conditions = Vec::new();
    for quantity in &skeleton.quantities {
        if fallbacks.iter().any(|fallback| fallback.name() == Some(&quantity.name)) {
            conditions.push(as_in_samples(quantity)?);
        }
    }
    if conditions.is_empty() { None } else { Some(conditions) }
}

/// That a number or a string stays within what the samples have.
fn as_in_samples(quantity: &Quantity) -> Option<Condition> {
    let name = quantity.name.clone();
    match quantity.value_type {
        ValueType::Number => {
            let seen = &quantity.seen_numbers;
            Some(Condition::Between(name, *seen.iter().min()?, *seen.iter().max()?))
        }
        ValueType::Characters if quantity.is_string && !quantity.is_grid => {
            let shortest = *quantity.seen_lengths.iter().min()?;
            let longest = *quantity.seen_lengths.iter().max()?;
            Some(Condition::Spelled(name, shortest, longest, quantity.distinct_values().concat()))
        }
        _ => None,
    }
}

/// A promise about two elements of the input's only list, which a list of one keeps.
fn among_elements(sentence: &str, skeleton: &Skeleton) -> Option<Vec<Condition>> {
    let relates = any_wording![
        r"\b(no two|any two|pairwise|distinct|(not |n't |non-?)(intersect|overlap)\w*)\b",
        r"\b((increasing|decreasing|ascending|descending|chronological) order|sorted)\b",
        r"_\{[ijk] ?[+-] ?1\}",
    ];
    let says_more = any_wording![
        r"\b(at least|exactly|exists?|sum|answer|there is an?|first|last|also|and (no|that|its?|the|every|each|all))\b",
        r"\b(possible|operations?|quer(y|ies)|connected|range|positive|exceed|diagonals|2n)\b",
        r"\d\s*[≤<][^()]*_",
    ];
    let arrays = skeleton.arrays();
    let list = arrays.first()?.list;
    let is_one_list = arrays.iter().all(|array| array.list == list && !array.is_string);
    // "All numbers are distinct" may also be meant within a record.
    let is_within_record = arrays.len() > 1 && regex!("(?i)distinct|pairwise").is_match(sentence);
    if !is_one_list || is_within_record || !relates.is_match(sentence) || says_more.is_match(sentence) {
        return None;
    }
    Some(vec![Condition::Single])
}

/// A promise about one kind of query.
fn other_kind(sentence: &str, skeleton: &Skeleton) -> Option<Vec<Condition>> {
    let opening = regex!(
        r"(?i)^(it is guaranteed that,? )?(in|for|when|whenever|at)\b[^,]*\b(type|kind)\b[^,]*(, \d,)?"
    );
    let opening = opening.find(sentence)?.as_str();
    let kinds = kinds_named_in(sentence, &skeleton.kinds());
    // In "type 1 or 2", not each kind has its noun.
    if kinds.is_empty() || regex!(r"\b(and|or)\b|,").is_match(&opening.replace("that,", "")) {
        return None;
    }
    Some(kinds.into_iter().map(Condition::NoKind).collect())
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
        let most = if &found[1] == "32" { i32::MAX as u64 } else { i64::MAX as u64 };
        return Some(vec![Condition::TotalUpTo(most)]);
    }
    let lexicon = Lexicon::default();
    let tokens = lexicon.tokens(&bound.captures(&sentence)?[1]);
    let most = Cursor::new(&tokens, &lexicon).expr()?.constant()?;
    // The bound may be a strict one, and a number in a puzzle file has 63 bits.
    let below = (most - 1).min(i64::MAX.into());
    Some(vec![Condition::TotalUpTo(below.try_into().ok()?)])
}

/// A comparison of the values of a list says nothing where the list is empty.
fn no_values(lacking: &[&Fact], skeleton: &Skeleton) -> Option<Vec<Condition>> {
    let [Fact::Chain(chain)] = lacking else { return None };
    let is_element = |term: &&MathTerm| {
        !term.indices.is_empty() && term.indices.iter().all(|index| skeleton.is_running(index))
    };
    let element = chain.exprs().filter_map(Expr::as_term).find(is_element)?;
    if chain.pairs().count() != 1 {
        return None;
    }
    Some(vec![Condition::No(skeleton.find_one(element)?.name.clone())])
}
