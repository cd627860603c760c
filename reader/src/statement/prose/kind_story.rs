//! What each kind of query does to a collection, by what the statement tells of it.

use super::listed_kinds::kinds_in;
use crate::statement::grammar::ORDINALS;
use crate::statement::math::{Lexicon, readable};
use crate::statement::patterns::{any_wording, regex};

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

/// Those of the kinds that the sentence names, as in "type 2", "the second kind" and "pop".
pub(crate) fn kinds_named_in(sentence: &str, kinds: &[String]) -> Vec<String> {
    let reference = any_wording![
        r"\b(?:type|query|operation)[ -](\d)\b",
        r"\b(?<ordinal>first|second|third|fourth|fifth) (?:type|kind)\b",
        r"^if \w+ ?= ?(\d)",
        r"(\w\w+)",
    ];
    let mut named = Vec::new();
    for found in reference.captures_iter(&sentence.replace('`', "")) {
        let word = found.iter().skip(1).flatten().next().map_or("", |word| word.as_str());
        let kind = match found.name("ordinal") {
            Some(_) => ORDINALS
                .split(' ')
                .skip(1)
                .position(|ordinal| ordinal == word)
                .and_then(|place| kinds.get(place)),
            None => kinds.iter().find(|kind| *kind == word),
        };
        named.extend(kind.cloned());
    }
    named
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
            r"(?i)\b(all|every|each|if|clear|copies|times|replace|change|assign|min\(|two|three|both|[b-z] [a-z]{3,}s|(first|last|top) [a-z])\b"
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
        let mut named = kinds_named_in(sentence, kinds);
        if named.is_empty() {
            let tells = |story: &&Self| story.sentences.iter().any(|own| own == sentence);
            named.extend(stories.iter().filter(tells).map(|story| story.first.clone()));
        }
        named
    }
}
