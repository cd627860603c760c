//! Reads a sentence that promises something: as a whole, or else clause by clause.

use super::cues::without_glosses;
use super::idle::promises_nothing;
use super::properties::{self, Hint, HintSource};
use super::restatements::{split_restatement, without_restatements};
use super::statements::Statements;
use crate::statement::grammar::Sentence;
use crate::statement::math::{Lexicon, readable};
use crate::statement::patterns::regex;

/// No more of a sentence's joints are tried, since each doubles the time.
const MOST_JOINTS: usize = 5;

pub(super) struct PromiseReader<'a> {
    pub(super) lexicon: &'a Lexicon,
    /// Reads a clause whose subject is "it" or "the string", if the statement tells what these are.
    pub(super) with_subject: &'a dyn Fn(&str) -> Option<Sentence>,
}

/// The same in words that the grammar has.
fn reworded(sentence: &str) -> String {
    let rewordings = [
        (regex!(r"\bneither (.*) nor (.*) exceeds?\b"), "$1 and $2 does not exceed"),
        (regex!(r"\b(first|second|third|fourth)-(type|kind)\b"), "$1 $2"),
        (regex!(r"\b([Tt]ype)-(\$?\d)"), "$1 $2"),
        (regex!(r"\b(odd|even)-length\b"), "$1 length"),
        (regex!(r"\b(lower|upper) case\b"), "${1}case"),
        (regex!(r"^There (?:is|are) no pairs? .* such that (\$[^=$]*)=([^=$]*\$)"), "$1≠$2"),
        (regex!(r"\bone or more\b"), "at least one"),
        (regex!(r" ?\(ASCII (code )?\$?\d+\$?\)"), ""),
    ];
    let mut sentence = without_restatements(&without_glosses(sentence));
    for (wording, plain) in rewordings {
        sentence = wording.replace_all(&sentence, plain).into_owned();
    }
    sentence
}

impl PromiseReader<'_> {
    /// Adds what the sentence says and returns `true`, if all of it is understood.
    pub(super) fn read(&self, sentence: &str, into: &mut Statements) -> bool {
        let said = self.clauses(&reworded(sentence), MOST_JOINTS);
        let Some(mut said) = said.or_else(|| self.restatement(sentence)) else { return false };
        let text = readable(sentence);
        for clause in &mut said.certain {
            clause.text.clone_from(&text);
        }
        into.certain.append(&mut said.certain);
        into.hints.append(&mut said.hints);
        true
    }

    /// What follows "i.e." says the same as the one clause before it, and often more exactly.
    fn restatement(&self, sentence: &str) -> Option<Statements> {
        let (first, again) = split_restatement(sentence)?;
        if regex!(r"\b(and|or|if|not)\b|[,;]").is_match(first) {
            return None;
        }
        self.clauses(&reworded(again), MOST_JOINTS).filter(|said| !said.facts().is_empty())
    }

    fn clauses(&self, text: &str, joints: usize) -> Option<Statements> {
        if let Some(said) = self.clause(text) {
            return Some(said);
        }
        // What a condition or a denial is about would be lost.
        if regex!(r"(?i)\b(if|when|unless|either|neither|or|such that)\b")
            .is_match(text.split(" and ").next()?)
        {
            return None;
        }
        let joint = regex!(r"[,;]? and (also )?(that )?|[,;] (also )?(that )?");
        for (tried, found) in joint.find_iter(text).take(joints).enumerate() {
            let before = &text[..found.start()];
            let after = &text[found.end()..];
            let is_outside_formulas = before.matches(['$', '(', ')']).count().is_multiple_of(2);
            if is_outside_formulas
                && let Some(mut said) =
                    self.clause(before).filter(|said| !said.facts().is_empty() || !said.hints.is_empty())
                && let Some(mut more) = self.clauses(after, joints - tried - 1)
            {
                said.certain.append(&mut more.certain);
                said.hints.append(&mut more.hints);
                return Some(said);
            }
        }
        None
    }

    fn clause(&self, text: &str) -> Option<Statements> {
        let mut said = Statements::default();
        let whole = Sentence::read(text, self.lexicon);
        let plain = readable(text);
        if whole.is_understood {
            said.certain.push(whole);
        } else if let Some(sentence) = (self.with_subject)(text) {
            said.certain.push(sentence);
        } else if let Some(claims) = properties::promised(&plain) {
            let hint = |property| Hint { sentence: plain.clone(), property, source: HintSource::Promise };
            said.hints.extend(claims.into_iter().map(hint));
        } else if !promises_nothing(&plain) || regex!(r"[≤<]|\b(can|possible)\b").is_match(&plain) {
            // After "it is guaranteed that", what can be done is a promise.
            return None;
        }
        Some(said)
    }
}
