//! The input section, sentence by sentence: which lines it describes, and what else each sentence says.

use super::cues::restricts;
use super::description::Describer;
use super::input_sentence::InputSentence;
use super::items::LineItem;
use super::promises::PromiseReader;
use super::statements::Statements;
use super::twist::Twist;
use crate::statement::grammar::{Fact, Sentence, tokens_of};
use crate::statement::layout::{Format, Node};
use crate::statement::math::{Cursor, Lexicon, Scope, Token};
use crate::statement::patterns::regex;

/// A longer section is read only in the plainest way.
const MOST_TWISTED_SENTENCES: usize = 30;
/// So many twists that each change the format are tried in pairs.
const MOST_PAIRED_TWISTS: usize = 40;
/// Each format that fits takes a whole reading.
const MOST_FORMATS: usize = 4;

#[derive(Clone)]
pub(crate) struct InputSection {
    sentences: Vec<InputSentence>,
}

impl InputSection {
    /// For a section beside a drawn format, whose sentences only explain that.
    pub(super) fn explaining(texts: &[String], lexicon: &Lexicon) -> Self {
        Self { sentences: texts.iter().map(|text| InputSentence::new(text, lexicon)).collect() }
    }

    /// The plainest reading, without our names for the items that have none: no other layout has these.
    pub(super) fn beside_other_layout(texts: &[String], lexicon: &Lexicon) -> Self {
        let (mut sentences, _) = Describer::new(texts, lexicon, &[]).describe(&[]);
        for sentence in &mut sentences {
            sentence.give_up_items(|item| item.is_unnamed);
        }
        Self { sentences }
    }

    /// The readings whose formats fit, the plainest first. The lexicon has the names that the statement limits.
    pub(super) fn describing(
        texts: &[String],
        lexicon: &Lexicon,
        listed_kinds: &[Node],
        fits: &dyn Fn(&Format) -> bool,
    ) -> Vec<(Self, Format)> {
        let describer = Describer::new(texts, lexicon, listed_kinds);
        let mut search = FormatSearch { describer: &describer, fits, misfits: vec![], readings: vec![] };
        search.try_twists(&[]);
        if texts.len() <= MOST_TWISTED_SENTENCES {
            search.try_few_twists(texts.len());
        }
        let mut readings = search.readings;
        // What looks like a list of kinds may be none.
        if readings.is_empty() && !listed_kinds.is_empty() {
            readings = Self::describing(texts, lexicon, &[], fits);
        }
        readings.truncate(MOST_FORMATS);
        readings
    }

    pub(super) fn read(&self, lexicon: &Lexicon, reword: &dyn Fn(&str) -> String, into: &mut Statements) {
        for (index, sentence) in self.sentences.iter().enumerate() {
            let mut said = Statements::default();
            let with_subject = &|text: &str| read_with_subject(text, &self.sentences[..index], lexicon);
            let is_read = sentence.place.is_none()
                && PromiseReader { lexicon, with_subject }.read(&reword(&sentence.text), &mut said);
            if !is_read {
                sentence.read_in_pieces(lexicon, &mut said);
            }
            into.certain.extend(in_scopes(said.certain, &sentence.scopes));
            into.possible.extend(in_scopes(said.possible, &sentence.scopes));
            into.hints.extend(said.hints);
        }
    }

    pub(super) fn read_with_last_subject(&self, text: &str, lexicon: &Lexicon) -> Option<Sentence> {
        read_with_subject(text, &self.sentences, lexicon)
    }
}

/// Of several kinds that one sentence lists, each need not have each name.
fn in_scopes(mut sentences: Vec<Sentence>, scopes: &[Scope]) -> Vec<Sentence> {
    if let [scope] = scopes {
        for sentence in &mut sentences {
            sentence.put_in_scope(scope);
        }
    }
    sentences
}

struct FormatSearch<'a> {
    describer: &'a Describer<'a>,
    fits: &'a dyn Fn(&Format) -> bool,
    misfits: Vec<Format>,
    readings: Vec<(InputSection, Format)>,
}

impl FormatSearch<'_> {
    /// Each twist alone, and then, if nothing fits, any two.
    fn try_few_twists(&mut self, sentences: usize) {
        let mut effective = Vec::new();
        for twist in Twist::OTHERS {
            for index in 0..sentences {
                if self.try_twists(&[(index, twist)]) {
                    effective.push((index, twist));
                }
            }
        }
        effective.truncate(MOST_PAIRED_TWISTS);
        for (position, &later) in effective.iter().enumerate() {
            for &earlier in &effective[..position] {
                if self.readings.is_empty() && earlier.0 != later.0 {
                    self.try_twists(&[earlier, later]);
                }
            }
        }
    }

    /// Returns whether they give a new format.
    fn try_twists(&mut self, twists: &[(usize, Twist)]) -> bool {
        let (sentences, Some(format)) = self.describer.describe(twists) else { return false };
        let mut known = self.misfits.iter().chain(self.readings.iter().map(|(_, known)| known));
        if known.any(|known| known.has_lines_of(&format)) {
            return false;
        }
        if (self.fits)(&format) {
            self.readings.push((InputSection { sentences }, format));
        } else {
            self.misfits.push(format);
        }
        true
    }
}

/// Reads a sentence whose subject is "it" or "the string", as being about the items of earlier sentences.
fn read_with_subject(text: &str, earlier: &[InputSentence], lexicon: &Lexicon) -> Option<Sentence> {
    let mut tokens = tokens_of(text, lexicon);
    let mut has_subject = false;
    for at in (0..tokens.len()).rev() {
        let items = items_meant_by(&tokens, at, earlier);
        if items.is_empty() {
            continue;
        }
        let is_named = Cursor::new(&tokens[at + 1..], lexicon).term().is_some();
        if !is_named {
            tokens.splice(at..=at, items.into_iter().flat_map(LineItem::subjects));
            has_subject = true;
        }
    }
    tokens.retain(|token| !token.is_one_of("this these those"));
    let sentence = Sentence::of_tokens(text, &tokens, lexicon);
    if has_subject && sentence.is_understood {
        Some(sentence)
    } else {
        read_as_of_last_text(text, earlier, lexicon)
    }
}

/// Reads "the rule consists only of letters" as being about the last string, whatever the story calls that.
fn read_as_of_last_text(text: &str, earlier: &[InputSentence], lexicon: &Lexicon) -> Option<Sentence> {
    let found =
        regex!(r"^([a-zA-Z' ]+?) ((?:only )?(?:consists?|contains?|is made|is composed|is either)\b.*)")
            .captures(text)?;
    let last = earlier.iter().rfind(|sentence| sentence.items.iter().any(|item| item.is_text))?;
    if restricts(&found[1].replace("guaranteed", ""))
        || regex!(r"\b(not?|first|second|last|some)\b").is_match(&found[1])
    {
        return None;
    }
    let mut tokens: Vec<_> =
        last.items.iter().filter(|item| item.is_text).flat_map(LineItem::subjects).collect();
    tokens.extend(tokens_of(&found[2], lexicon));
    let sentence = Sentence::of_tokens(text, &tokens, lexicon);
    let lists_symbols = sentence.facts.iter().any(|fact| matches!(fact, Fact::OneOf(..)));
    if sentence.is_understood && lists_symbols { Some(sentence) } else { None }
}

/// The items of earlier sentences for which the token at this index stands.
fn items_meant_by<'s>(tokens: &[Token], at: usize, earlier: &'s [InputSentence]) -> Vec<&'s LineItem> {
    let token = &tokens[at];
    if token.is_one_of("string strings word words line lines row rows name names text pattern patterns") {
        return earlier
            .iter()
            .rev()
            .flat_map(|sentence| &sentence.items)
            .filter(|item| item.is_text || item.is_unnamed && item.attributes.is_empty())
            .collect();
    }
    let is_dummy = tokens.get(at + 2).is_some_and(|later| later.is_one_of("guaranteed"));
    let is_pronoun = token.is_one_of("it its they them their") && !is_dummy;
    let is_opening = |token: &Token| {
        token.is_one_of("all each every of this these those given it is guaranteed that input")
    };
    let is_first_noun = token.is_one_of("numbers integers elements values number integer element")
        && tokens[..at].iter().all(is_opening);
    match earlier.iter().rfind(|sentence| !sentence.items.is_empty()) {
        Some(last) if is_pronoun || is_first_noun => last.items.iter().collect(),
        _ => vec![],
    }
}
