//! What a sentence of the input section says of the values, beyond where they stand.

use super::cues;
use super::idle::promises_nothing;
use super::input_sentence::{InputSentence, Placement};
use super::items::{LineItem, is_running};
use super::properties::{self, Hint, HintSource};
use super::quoted::symbols_in;
use super::statements::Statements;
use crate::statement::grammar::{Fact, Sentence};
use crate::statement::math::{Comparator, Cursor, Lexicon, Token, readable};
use crate::statement::patterns::regex;

/// A promise with this many words beside its formulas says more than they do.
const WORDY_PROMISE: usize = 8;

impl InputSentence {
    /// For a sentence that the grammar does not understand as a whole.
    pub(super) fn read_in_pieces(&self, lexicon: &Lexicon, into: &mut Statements) {
        let text = readable(&self.text);
        let is_idle = self.place.is_none() && promises_nothing(&text);
        let unread = self.read_items_and_brackets(lexicon, into);
        let (formulas, words) = Sentence::split_formulas(&self.text, &unread, lexicon);
        let has_limits = formulas.iter().any(is_limit);
        for formula in formulas {
            let counts = if formula.is_understood { is_limit(&formula) } else { !is_idle };
            if counts {
                into.certain.push(formula);
            }
        }
        if is_idle {
            return;
        }

        let mut words = words_of(&words);
        if self.has_only_limited_numbers() || cues::explains_a_case(&text) {
            words = cues::outright_claims(&words);
        } else if !self.items.is_empty() && !self.brackets.is_empty() {
            words = cues::beyond_limits(&words);
        }
        let is_conditional = regex!(r"(?i)\b(if|when|otherwise)\b").is_match(&text);
        let has_symbols = !symbols_in(&[&self.text]).is_empty();
        let is_explained = self.place.is_some()
            || !self.scopes.is_empty()
            || has_symbols
            || cues::explains(&text)
            || has_limits && !is_conditional;
        if !is_explained || says_more(&text, &words, has_limits) {
            into.certain.push(Sentence::unread(text));
            return;
        }
        for property in properties::mentioned(&words) {
            into.hints.push(Hint { sentence: text.clone(), property, source: HintSource::Explanation });
        }
    }

    fn has_only_limited_numbers(&self) -> bool {
        let is_number = |item: &LineItem| item.length.is_none() && !item.is_text;
        let has_numbers = !self.items.is_empty() && self.items.iter().all(is_number);
        has_numbers
            && !self.brackets.is_empty()
            && self.place == Some(Placement::Line)
            && self.scopes.len() == 1
    }

    /// Returns the tokens that are left unread.
    fn read_items_and_brackets(&self, lexicon: &Lexicon, into: &mut Statements) -> Vec<Token> {
        let mut unread = Vec::new();
        match self.claim_in_gloss(lexicon) {
            Some(claim) => into.certain.push(claim),
            None => unread.extend_from_slice(&self.gloss),
        }
        for item in &self.items {
            unread.extend(item.read(self, lexicon, into));
        }
        for inner in &self.brackets {
            let bracket = Sentence::of_tokens(&self.text, inner, lexicon);
            if bracket.is_understood {
                into.certain.push(bracket);
            } else if says_what_a_value_is(inner, lexicon) {
                into.certain.push(bracket);
                into.possible.extend(Sentence::formulas_among(&self.text, inner, lexicon));
            } else {
                unread.push(Token::Sign(";"));
                unread.extend_from_slice(inner);
            }
        }
        unread
    }

    /// In "n — a positive integer", what seems to explain says more.
    fn claim_in_gloss(&self, lexicon: &Lexicon) -> Option<Sentence> {
        if self.gloss.iter().take(2).any(|token| token.is_one_of("where")) {
            let claim = Sentence::of_tokens(&self.text, &self.gloss, lexicon);
            let only_explains =
                self.items.is_empty() || self.gloss.iter().any(|token| token.is_one_of("length"));
            return if claim.is_understood && !only_explains { Some(claim) } else { None };
        }
        let [item] = &self.items[..] else { return None };
        let (first, said) = self.gloss.split_first()?;
        if !first.is_dash() || !said.iter().any(|token| token.is_exactly_one_of("integer string")) {
            return None;
        }
        let words = words_of(said);
        if cues::explains(&words) || words.contains(" of ") {
            return None;
        }
        let claim = Sentence::of_tokens(&self.text, &[&item.subjects(), said].concat(), lexicon);
        if claim.is_understood { Some(claim) } else { None }
    }
}

impl LineItem {
    /// Its names as the subjects of a sentence, each with a comma after it.
    pub(super) fn subjects(&self) -> Vec<Token> {
        let mut tokens = Vec::new();
        for term in &self.terms {
            tokens.push(Token::Word(term.name.clone()));
            if let [index] = &term.indices[..]
                && !is_running(index)
                && self.length.is_none()
            {
                tokens.push(Token::Subscript(Lexicon::default().formula_tokens(&index.to_string())));
            }
            tokens.push(Token::Sign(","));
        }
        tokens
    }

    fn may_be_zero_by(&self, formula: &[Token]) -> bool {
        let is_own = |name: &String| self.terms.iter().any(|term| term.name == *name);
        formula.windows(3).any(
            |three| matches!(three, [Token::Number(0), Token::Sign("<="), Token::Word(name)] if is_own(name)),
        )
    }

    /// Adds what is said of it, and returns the words after it if these say nothing that the grammar knows.
    fn read(&self, sentence: &InputSentence, lexicon: &Lexicon, into: &mut Statements) -> Vec<Token> {
        let text = &sentence.text;
        let mut claim = self.subjects();
        // What is said of the array on each of several lines holds for each alone.
        if let ([Token::Word(_), _], Some(Placement::Lines(count))) = (&claim[..], &sentence.place)
            && self.length.as_ref().is_some_and(|length| length != count || sentence.twist.keeps_rows())
            && !self.is_text
        {
            claim.insert(1, Token::Subscript(vec![Token::Word("i".into())]));
        }
        claim.push(Token::Word(if self.is_text { "string" } else { "integer" }.into()));
        // The letters of "n lowercase letters" are what it consists of.
        let has_letters = self.is_text && self.length.is_some() && self.attributes.len() > 1;
        if has_letters || self.attributes == [Token::Word("digits".into())] {
            claim.push(Token::Word("of".into()));
        }
        claim.extend_from_slice(&self.attributes);
        // Bounds say more exactly how small it may be.
        if sentence.brackets.iter().any(|inner| self.may_be_zero_by(inner)) {
            claim.retain(|token| !token.is_one_of("positive"));
        }
        // As in "n letters `B` or `W`".
        let lists_symbols = self.is_text && matches!(self.trailing.first(), Some(Token::Literal(_)));
        let joint = if lists_symbols { lexicon.tokens("consisting of") } else { vec![] };
        let whole = Sentence::of_tokens(text, &[&claim[..], &joint, &self.trailing].concat(), lexicon);
        if whole.is_understood {
            into.certain.push(whole);
            return vec![];
        }
        let mut after_bracket = Cursor::new(&self.trailing, lexicon);
        if let Some(inner) = after_bracket.bracket() {
            let with_bracket = Sentence::of_tokens(text, &[&claim[..], inner].concat(), lexicon);
            if with_bracket.is_understood {
                into.certain.push(with_bracket);
                return after_bracket.rest.into();
            }
        }
        into.possible.push(whole);
        into.certain.push(Sentence::of_tokens(text, &claim, lexicon));
        self.trailing.clone()
    }
}

/// As in "(1 ≤ n ≤ 9, n is lucky)". In "(1 ≤ n ≤ 9, n is the number of days)" it only explains.
fn says_what_a_value_is(bracket: &[Token], lexicon: &Lexicon) -> bool {
    let is_name = |token: &Token| matches!(token, Token::Word(name) if lexicon.knows(name));
    let has_verb = bracket.windows(2).any(|pair| is_name(&pair[0]) && pair[1].is_one_of("is are has have"));
    has_verb && !bracket.iter().any(|token| token.is_one_of("number length size where if"))
}

/// In the input section an equation is no limit, but names a case, as in "if t = 1".
fn is_limit(formula: &Sentence) -> bool {
    let is_equation =
        |fact: &Fact| fact.as_chain().is_none_or(|chain| chain.relations == [Comparator::Equal]);
    formula.facts.len() > 1 || !formula.facts.iter().all(is_equation)
}

/// Whether the words of the sentence that are left unread may restrict a value.
fn says_more(text: &str, words: &str, has_limits: bool) -> bool {
    if cues::is_promise(text) {
        return !has_limits || words.split(' ').count() >= WORDY_PROMISE;
    }
    // Japanese and Korean are not split into words.
    if regex!(r"[\u{3040}-\u{d7af}]").is_match(text) {
        let outside_brackets = regex!(r"\([^()]*[≤<][^()]*\)").replace_all(text, "");
        return cues::restricts(&outside_brackets);
    }
    cues::restricts(words)
}

/// The tokens as the cues expect them, with `_` for those that no cue looks at.
fn words_of(tokens: &[Token]) -> String {
    let mut words = Vec::new();
    for token in tokens {
        words.push(match token {
            Token::Subscript(_) => continue,
            Token::Word(word) => word.clone(),
            Token::Number(number) => number.to_string(),
            Token::Literal(literal) if literal == "▣" => "picture".into(),
            Token::Literal(literal) if !literal.is_ascii() => literal.clone(),
            Token::Sign("/") => "/".into(),
            _ => "_".into(),
        });
    }
    words.join(" ")
}
