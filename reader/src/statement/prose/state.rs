//! What each kind of query does to a collection, and what a sentence promises of that.

use super::listed_kinds::kinds_in;
use crate::statement::math::{Lexicon, readable};
use crate::statement::patterns::regex;

/// After the sentence that starts a kind's story, at most so many more belong to it.
const MOST_FURTHER_SENTENCES: usize = 2;

/// What a statement tells of one kind of query, or of one method.
#[derive(Clone)]
pub(crate) struct KindStory {
    first: String,
    sentences: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effect {
    /// One value.
    Adds,
    /// One value.
    Removes,
    Asks,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum StatePromise {
    NotEmpty,
    Present,
    Absent,
    /// A value of the query is at most the number that the collection has.
    WithinSize,
}

impl StatePromise {
    pub(crate) fn of(sentence: &str) -> Option<Self> {
        let wordings = [
            (
                regex!(
                    r"(?i)\b(not (be )?|non-?)empty\b|\bat least one (element|ball|number|integer|value|item)\b|\bcalls to .* are valid"
                ),
                Self::NotEmpty,
            ),
            (
                regex!(
                    r"(?i)\b(not|n't) (yet |already |currently )?(exist|be|contained|present|belong|occur)?\w* ?(in|to) (the |[A-Z]\b)"
                ),
                Self::Absent,
            ),
            (
                regex!(
                    r"(?i)\b(exists?|existing|contained|present|belongs?|is|be) (in|to) (the |[A-Z]\b)|\bat least one `?[a-z]`? is\b"
                ),
                Self::Present,
            ),
            (
                regex!(
                    r"(?i)\b(not greater than|not exceed|at most|or equal to) the (current )?(length|size|number of elements)|\b(length|size) of \S+( \S+)? is at least `?[a-z]\b|\bhas at least `?[a-z]`? (elements|numbers)"
                ),
                Self::WithinSize,
            ),
        ];
        let says_more = regex!(r"(?i)\b(distinct|different|unique|sum|path|edge|range|two|after)\b");
        if says_more.is_match(sentence) {
            return None;
        }
        wordings.into_iter().find(|(wording, _)| wording.is_match(sentence)).map(|(_, promise)| promise)
    }
}

/// The first word of the kind whose story the sentence starts.
fn kind_started_by(sentence: &str) -> Option<String> {
    if let [only] = &kinds_in(sentence, &Lexicon::default())[..] {
        return only.first_word().map(String::from);
    }
    let head = regex!(r"^(?:(?:Type|Query|Operation|Event) `?(\d)`? ?[:.]|[\w\[\]<>]+ (\w+)\()");
    let text = readable(sentence).replace('`', "");
    let found = head.captures(&text)?;
    Some(found.get(1).or(found.get(2))?.as_str().into())
}

impl KindStory {
    pub(super) fn all_in(sentences: &[String]) -> Vec<Self> {
        let mut stories: Vec<Self> = Vec::new();
        for sentence in sentences {
            if let Some(first) = kind_started_by(sentence) {
                stories.push(Self { first, sentences: vec![readable(sentence)] });
            } else if let Some(last) = stories.last_mut()
                && last.sentences.len() <= MOST_FURTHER_SENTENCES
            {
                last.sentences.push(readable(sentence));
            }
        }
        stories
    }

    /// `None` unless the sentences that start its stories plainly tell of one effect.
    pub(crate) fn effect(stories: &[Self], first: &str) -> Option<Effect> {
        let cues = [
            (regex!(r"(?i)\b(add|addition|insert|append|push|put|write|enqueue)(e?s)?\b"), Effect::Adds),
            (
                regex!(r"(?i)\b(remove|removal|delete|erase|pop|dequeue|take out|throw)(e?s)?\b"),
                Effect::Removes,
            ),
            (
                regex!(
                    r"(?i)\b(print|output|find|return|report|search|get|retrieve|peek|answer|count|check)(e?s)?\b"
                ),
                Effect::Asks,
            ),
        ];
        let is_not_one = regex!(
            r"(?i)\b(all|every|each|if|clear|copies|times|replace|change|assign|min\(|[a-z] (elements|balls|numbers))\b"
        );
        let own = stories.iter().filter(|story| story.first == first);
        let text = own.map(|story| &*story.sentences[0]).collect::<Vec<_>>().join(" ");
        let effects: Vec<_> =
            cues.iter().filter(|(cue, _)| cue.is_match(&text)).map(|&(_, effect)| effect).collect();
        match effects[..] {
            [Effect::Asks] => Some(Effect::Asks),
            [change] | [change, Effect::Asks] if !is_not_one.is_match(&text) => Some(change),
            _ => None,
        }
    }

    /// Those of the kinds that the sentence names, or else the one in whose story it stands.
    pub(crate) fn kinds_meant_by(sentence: &str, stories: &[Self], kinds: &[String]) -> Vec<String> {
        const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
        let plain = sentence.replace('`', "");
        let mut named = Vec::new();
        let reference = regex!(
            r"(?i)\b(?:type|query|operation)[ -](\d)\b|\b(\w+) (?:type|kind)\b|^if \w+ ?= ?(\d)|(\w\w+)"
        );
        for found in reference.captures_iter(&plain) {
            let word = found.iter().skip(1).flatten().next().map_or("", |word| word.as_str());
            let place = ORDINALS.iter().position(|ordinal| found.get(2).is_some() && word == *ordinal);
            let kind = place.and_then(|place| kinds.get(place)).or(kinds.iter().find(|kind| *kind == word));
            named.extend(kind.cloned());
        }
        if named.is_empty() {
            let tells = |story: &&Self| story.sentences.iter().any(|own| own == sentence);
            named.extend(stories.iter().filter(tells).map(|story| story.first.clone()));
        }
        named
    }
}
