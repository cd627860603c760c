//! What the story says of the input's values. Its definitions and its task say nothing of them.

use super::properties::{self, Hint};
use super::statements::Statements;
use crate::statement::grammar::{Chain, Fact, Sentence};
use crate::statement::math::{Comparator, Expr, Lexicon, readable};
use crate::statement::patterns::{any_wording, regex};

/// The part of a sentence that states how things are: none of a definition, and none from the first word of a
/// question or a condition on.
fn stated_part(sentence: &str) -> &str {
    let definition = any_wording![
        r"^(an?|the) [^,]* (is|are) (an?|any|the|defined)\b",
        r"\b(called|call|said to|say that|defined?|definition|considered|recall|remind\w*|example)\b",
        r"\b(instance|e\.g|means|iff|only if)\b",
    ];
    let not_stated = any_wording![
        r"\b(return|sort|find|print|output|determine|count|calculate|compute|check|decide|construct)\b",
        r"\b(answer|help|task|goal|how (many|much)|what|if|when|whenever|whether|unless|until|while)\b",
        r"\b(must|should|wants?|wanted|wonders?|likes?|needs?|ha(s|ve) to|would|will|may|might)\b",
        r"\b(operations?|choose|chooses|select|pick|make|let|suppose|consider|such that|asks?|asked)\b",
    ];
    if definition.is_match(sentence) {
        return "";
    }
    match not_stated.find(sentence) {
        Some(found) => &sentence[..found.start()],
        None => sentence,
    }
}

/// Whether it limits a value on both sides, as in "John has N (1 ≤ N ≤ 100) cows".
fn is_limit(fact: &Fact) -> bool {
    let Some(chain) = fact.as_chain() else { return false };
    let [_, _, .., last] = &chain.sides[..] else { return false };
    let has_large_bound = last[0].constant().is_some_and(|bound| bound > 2);
    chain.is_ascending() && has_large_bound
}

/// `constraints` are all the sentences of the input section and the constraints, which make the same words in the
/// story no news.
pub(super) fn read(story: &[String], constraints: &str, lexicon: &Lexicon, into: &mut Statements) {
    for sentence in story {
        let mut brackets = Sentence::brackets_in(sentence, lexicon);
        brackets.retain(|bracket| bracket.facts.iter().any(is_limit));
        into.possible.extend(brackets);
        into.possible.extend(named_lengths(sentence, lexicon));
    }
    let mut setting = Setting::Plain;
    for sentence in story {
        read_sentence(sentence, setting, constraints, lexicon, into);
        setting = setting.after(sentence);
    }
}

/// As in "a string S of length N" and "a length N string S", where the input need not have N.
fn named_lengths(sentence: &str, lexicon: &Lexicon) -> Vec<Sentence> {
    let wording = regex!(
        r"\bstring (?<name>\w)\b(?: = [^.]*?)? of length (?<length>\w)(?:$|[,.]| [a-z.(])|\blength[ -](?<early_length>\w) string (?<late_name>\w)\b"
    );
    let text = readable(sentence);
    let mut lengths = Vec::new();
    for found in wording.captures_iter(&text) {
        let [name, length] = [["name", "late_name"], ["length", "early_length"]]
            .map(|[one, other]| found.name(one).or(found.name(other)).map_or("", |group| group.as_str()));
        if lexicon.knows(name) && regex!(r"(?i)\bgiven\b").is_match(&text) {
            lengths.push(Sentence {
                text: text.clone(),
                ..Sentence::read(&format!("$|{name}| = {length}$"), lexicon)
            });
        }
    }
    lengths
}

/// What the sentences above one make of it.
#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Plain,
    /// What follows a colon is mostly the conditions of a definition or of the task.
    AfterList,
    /// It is among such conditions, of which so many more may come.
    InConditions(usize),
}

impl Setting {
    fn after(self, sentence: &str) -> Self {
        const MOST_CONDITIONS: usize = 4;
        let asks = regex!(
            r"(?i)\b(if|when|such that|so that|called|call|must|should|satisf\w+|conditions?|rules?)\b"
        );
        let leads_in = sentence.ends_with(':') || sentence.contains("following condition");
        match self {
            _ if leads_in
                && asks.is_match(sentence)
                && !regex!(r"(?i)\b(given|guaranteed|input)\b[^.]*$").is_match(sentence) =>
            {
                Self::InConditions(MOST_CONDITIONS)
            }
            Self::InConditions(left @ 2..) => Self::InConditions(left - 1),
            Self::Plain if !leads_in => Self::Plain,
            _ => Self::AfterList,
        }
    }
}

fn read_sentence(
    sentence: &str,
    setting: Setting,
    constraints: &str,
    lexicon: &Lexicon,
    into: &mut Statements,
) {
    let text = readable(sentence);
    let stated = stated_part(sentence);
    let mut rest = readable(stated).replace('`', "");
    for claim in claims(&rest, lexicon) {
        into.certain.push(Sentence { text: text.clone(), ..Sentence::read(&claim.reworded, lexicon) });
        rest = rest.replace(&claim.clause, "");
    }

    if regex!(r"(?i)^(you are|given|there|we have|it is known|here|note|also)\b|\bwhere\b").is_match(&rest) {
        for formula in Sentence::formulas_in(stated, lexicon) {
            if formula.facts.iter().all(is_order) {
                into.possible.push(Sentence { text: text.clone(), ..formula });
            }
        }
    }

    let is_all_stated = stated == sentence;
    let promised = if is_all_stated { properties::promised(&text).unwrap_or_default() } else { vec![] };
    let is_plain_statement =
        setting == Setting::Plain && is_all_stated && promised.is_empty() && !rest.contains(['≤', '<']);
    let mut hinted = [properties::mentioned(&rest), promised].concat();
    let mut restriction = restriction_in(&rest);
    if restriction.is_none() && is_plain_statement {
        for clause in rest.split(", and ") {
            match properties::promised(clause) {
                Some(claims) => hinted.extend(claims),
                None => restriction = restriction.or_else(|| general_truth(clause)),
            }
        }
    }
    for property in hinted {
        into.hints.push(Hint { sentence: text.clone(), property, source: properties::HintSource::Story });
    }
    if restriction.is_some_and(|cue| !constraints.contains(&cue))
        && !matches!(setting, Setting::InConditions(_))
    {
        into.certain.push(Sentence::unread(text));
    }
}

/// Whether it compares values. Most equations of a story define a name instead.
fn is_order(fact: &Fact) -> bool {
    fact.as_chain().is_some_and(|chain| !chain.relations.contains(&Comparator::Equal) || fixes_element(chain))
}

/// Such as `a_1 = 1`.
fn fixes_element(chain: &Chain) -> bool {
    let is_element = |side: &[Expr]| {
        side[0].as_term().is_some_and(|term| term.indices.iter().any(|index| index.constant().is_some()))
    };
    matches!(&chain.sides[..], [element, value] if is_element(element) && value[0].constant().is_some())
}

/// A clause that says what one of the input's values is like.
struct StoryClaim {
    clause: String,
    /// In the form "N is odd".
    reworded: String,
}

fn claims(stated: &str, lexicon: &Lexicon) -> Vec<StoryClaim> {
    let predicate = regex!(
        r"(?i)(?:^|\bwhere |\b(?:known|note|know|given) that |\band |[,(] ?)((\w+)(?:_\S+)? (?:is|are) (?:always |an? )*(?:odd|even|prime|multiple of|divisible by|power of|perfect square|palindrome|at (?:most|least)|(?:not |strictly )?(?:less|greater|smaller|larger) than (?:or equal to )?(?:\d+|\w\b))\b[^,.;)]*?)(?:[,.;)]| and |$)"
    );
    let attribute = regex!(
        r"(?i)\b(odd|even|prime|(?:regular|correct|balanced|valid) (?:bracket|parenthes[ie]s) (?:sequence|string)) (?:positive )?(?:(?:integer|number)s? )*(\w+)\b"
    );
    let is_name = |word: &str| lexicon.knows(word) || lexicon.knows(word.split('_').next().unwrap_or(word));
    let mut claims = Vec::new();
    if regex!(r"(?i)^(in|on|for) .*\bwhere\b|\b(but|not known|had)\b").is_match(stated) {
        return claims;
    }
    for found in predicate.captures_iter(stated).filter(|found| is_name(&found[2])) {
        claims.push(StoryClaim { clause: found[1].into(), reworded: found[1].into() });
    }
    if regex!(r"(?i)\b(given|has|have|there (is|are)|got)\b").is_match(stated) {
        for found in attribute.captures_iter(stated).filter(|found| is_name(&found[2])) {
            claims.push(StoryClaim {
                clause: found[0].into(),
                reworded: format!("${}$ is {}", &found[2], &found[1]),
            });
        }
    }
    for found in
        regex!(r"\b(\w+) of (odd|even) length\b").captures_iter(stated).filter(|found| is_name(&found[1]))
    {
        let reworded = format!("${}$ has {} length", &found[1], &found[2]);
        claims.push(StoryClaim { clause: found[0].into(), reworded });
    }
    claims
}

/// The word by which the clause says something exact of all things of a kind, and not of how the game goes on.
fn general_truth(clause: &str) -> Option<String> {
    let subject = regex!(
        r"(?i)^(\w+, |and |but )?(it('s| is) known that|we know that|no|none|nobody|all|at (least|most)|exactly|the (number|sum|total|first|last)|there (is|are) (at (least|most)|no|always))\b|(\bnot|n't) all\b"
    );
    let cue = regex!(
        r"(?i)\b(always|never|at (least|most)|exactly|exceeds?|\w+er than|(less|more) than|multiple of|divisible|odd|even|primes?|same|equal)\b"
    );
    let is_on_the_game = regex!(
        r"(?i)\b(can|cannot|could|possible|necessarily|moves?|turn|players?|time|second|step|after|then|allowed|process|equals? to|adds?|answer|output)\b|can't"
    );
    if !subject.is_match(clause) || is_on_the_game.is_match(clause) {
        return None;
    }
    let mut cues = cue.find_iter(clause).map(|found| found.as_str().to_lowercase());
    cues.find(|word| word != "other than" && word != "rather than")
}

/// The word, in lower case, by which the sentence restricts the input in a way that no rule states.
fn restriction_in(stated: &str) -> Option<String> {
    let is_about_input = regex!(
        r"(?i)^(you are (also )?given|given|there (is|are)|we have|all|no|the number of|it is known|it's known|(also,? )?note that|here)\b|\b(has|have) (an?|\w) "
    );
    let cue = regex!(
        r"(?i)\b(primes?|coprime|convex|collinear|palindrome|divisible|descending|decreasing|non-increasing)\b|\b(odd|even) (number|length|integer|size)|\b(?:is|are) (?:always |all )?(odd|even)\b|\b(power) of (?:two|2)\b|\b(?:regular|correct|balanced|valid) (bracket|parenthes)|\b(no three)\b|\b(?:no two|do not|don't|never)\b.*\b(intersect|overlap|touch|adjacent|cross)"
    );
    // These restrict in any sentence that states how things are.
    let strong_cue = any_wording![
        r"\b(?:there are|given|has|have)\b.* (non-?overlapping|non-?intersecting|disjoint|rotated) \w",
        r"\b(?:is|are) (surrounded) by walls",
        r"^.*\b(?:each|every) \w+ (?:appears|occurs) (?:exactly |at most |at least )?(once|twice|\w+ times)",
        r"\bgiven\b[^,]* (alternating|skew-symmetric|antisymmetric|invertible|nonsingular|triangular) matrix",
        r"\bgiven\b[^,]* (bipartite|planar|strongly connected|biconnected|cactus|tournament)(?: \w+)? graph",
        r"\bgiven\b[^,]* (monic|irreducible|square-?free) polynomial",
        r"\bgiven\b[^,]* (primitive root|quadratic residue)",
    ];
    let found = match cue.captures(stated) {
        Some(found) if is_about_input.is_match(stated) => found,
        _ => strong_cue.captures(stated)?,
    };
    let word = found.iter().skip(1).flatten().next()?;
    Some(word.as_str().to_lowercase())
}
