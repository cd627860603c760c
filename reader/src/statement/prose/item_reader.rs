//! Reads one sentence's items, after the words that say on which line they are.

use super::items::{LineItem, declaration, is_run, is_running};
use super::nouns::{COLLECTIONS, LETTERS, NameList, NounPhrase, length_of_run};
use crate::statement::math::{Cursor, Expr, MathTerm, Token};

/// More values than this are an array, even if a constant counts them.
const MOST_SINGLE_VALUES: i128 = 10;

pub(super) struct ItemReader<'a> {
    cursor: Cursor<'a>,
    /// The terms that the sentence's own brackets limit, and that no earlier line has.
    limited: Vec<MathTerm>,
    /// Whether the words at the cursor only say what the values mean.
    is_in_gloss: bool,
    /// How many of the names are those of earlier lines.
    inherited: usize,
    /// The names of earlier lines, and of the items so far.
    pub(super) declared: Vec<String>,
    pub(super) items: Vec<LineItem>,
    /// The words that belong to no item.
    pub(super) gloss: Vec<Token>,
}

/// The place of a term that has no name yet.
struct NameGap {
    item: usize,
    term: usize,
}

impl<'a> ItemReader<'a> {
    pub(super) fn new(cursor: Cursor<'a>, declared: Vec<String>, limited: Vec<MathTerm>) -> Self {
        Self {
            cursor,
            limited,
            is_in_gloss: false,
            inherited: declared.len(),
            declared,
            items: vec![],
            gloss: vec![],
        }
    }

    /// Unless `has_items_in_gloss`, the first words that only explain end the items.
    pub(super) fn run(&mut self, has_items_in_gloss: bool) {
        while let Some(token) = self.cursor.peek() {
            self.is_in_gloss |= !self.items.is_empty() && is_at_gloss(self.cursor);
            if self.is_in_gloss && !has_items_in_gloss {
                self.gloss.extend_from_slice(self.cursor.rest);
                break;
            }
            let item = self.permutation().or_else(|| self.spelling()).or_else(|| self.collection());
            let item = item.or_else(|| self.counted_item()).or_else(|| self.named_string());
            if let Some(item) = item {
                self.push(item);
                self.is_in_gloss = false;
            } else if !self.take_bare_name() {
                self.cursor.take();
                match self.items.last_mut() {
                    Some(item) if !self.is_in_gloss => item.trailing.push(token.clone()),
                    _ => self.gloss.push(token.clone()),
                }
            }
        }
        self.name_the_rest();
    }

    /// Gives a line of which nothing is said one value.
    pub(super) fn ensure_item(&mut self) {
        if self.items.is_empty() {
            self.push(LineItem::bare(vec![MathTerm::unnamed()], None));
            self.name_the_rest();
        }
    }

    /// `later` single values stand between the array's length and the array.
    pub(super) fn make_last_an_array(&mut self, later: usize) {
        let Some(last) = self.items.last_mut() else { return };
        let own: Vec<_> = last.terms.iter().map(declaration).collect();
        let mut singles = self
            .declared
            .iter()
            .filter(|name| !name.is_empty() && !name.ends_with('_') && !own.contains(name));
        if last.terms.len() == 1 && last.length.is_none() && !last.is_text {
            last.length = singles.nth_back(later).map(|name| Expr::name(name));
        }
    }

    fn is_taken(&self, term: &MathTerm) -> bool {
        self.declared.contains(&declaration(term))
    }

    fn is_limited(&self, term: &MathTerm) -> bool {
        self.limited.iter().any(|limited| limited.name == term.name)
    }

    fn push(&mut self, item: LineItem) {
        self.declared.extend(item.terms.iter().map(declaration));
        self.items.push(item);
    }

    /// The line's first item, as in "a permutation of the integers from 1 to n".
    fn permutation(&mut self) -> Option<LineItem> {
        let mut ahead = self.cursor;
        if !self.items.is_empty() || !ahead.skip_phrase("permutation of integers|numbers? from") {
            return None;
        }
        if *ahead.take()? != Token::Number(1) {
            return None;
        }
        ahead.expect("to")?;
        let length = ahead.count(&self.declared)?;
        self.cursor = ahead;
        let attributes = vec![Token::Word("permutation".into())];
        Some(LineItem { attributes, ..LineItem::bare(vec![MathTerm::unnamed()], Some(length)) })
    }

    /// The line's first item, as in "a sequence of n letters" and "a sequence of characters s_1 s_2 … s_n".
    fn spelling(&mut self) -> Option<LineItem> {
        let mut ahead = self.cursor;
        let mut attributes = ahead.noun_among("sequence line")?;
        attributes.pop();
        ahead.expect("of")?;
        let mut length = ahead.attempt(Cursor::term).map(Expr::Term);
        let letters = ahead.noun_among(LETTERS)?;
        if !self.items.is_empty() {
            return None;
        }
        ahead.skip_phrase("without spaces");
        let NameList { mut terms, run_length } =
            ahead.attempt(|ahead| self.new_names(ahead, false)).unwrap_or_default();
        terms.resize(1, MathTerm::unnamed());
        terms[0].indices.clear();
        if letters.len() > 1 || letters[0].is_one_of("digits") {
            attributes.extend(
                [Token::Word("consisting".into()), Token::Word("of".into())].into_iter().chain(letters),
            );
        }
        length = length.or(run_length);
        attributes.extend(self.length_words(length));
        self.cursor = ahead;
        Some(LineItem { is_text: true, attributes, ..LineItem::bare(terms, None) })
    }

    /// "Of length n". The input need not state that.
    fn length_words(&mut self, length: Option<Expr>) -> Vec<Token> {
        let Some(name) = length.as_ref().and_then(Expr::as_name) else { return vec![] };
        self.declared.push(name.into());
        [",", "of", "length", name]
            .map(|word| if word == "," { Token::Sign(",") } else { Token::Word(word.into()) })
            .into()
    }

    /// As in "an array a of length n" and "a sorted sequence t_1, …, t_n".
    fn collection(&mut self) -> Option<LineItem> {
        let mut ahead = self.cursor;
        let mut attributes = ahead.noun_among(COLLECTIONS)?;
        if !self.items.is_empty() {
            return None;
        }
        let mut names = ahead.attempt(|ahead| self.new_names(ahead, true)).unwrap_or_default();
        let mut length = names.run_length.take();
        if ahead.skip_phrase(",? of length|size") {
            length = Some(ahead.count(&self.declared)?);
        } else if let Some(phrase) = ahead.attempt(|ahead| {
            let is_joined = ahead.skip_phrase(",? consisting? of")
                || ahead.peek().is_some_and(Token::is_dash) && ahead.take().is_some();
            if is_joined { ahead.noun_phrase(&self.declared) } else { None }
        }) {
            if phrase.is_string || phrase.is_letters {
                return None;
            }
            length = phrase.count.or(length);
            attributes.extend(phrase.words);
        }
        if let Some(later) = ahead.attempt(|ahead| self.new_names(ahead, true)) {
            names.terms = later.terms;
            length = length.or(later.run_length);
        }
        names.terms.resize(1, MathTerm::unnamed());
        attributes.retain(|word| !word.is_one_of("list"));
        let item = LineItem { attributes, ..LineItem::bare(names.terms, Some(length?)) };
        self.cursor = ahead;
        Some(item)
    }

    /// The line's first item as a string under another noun, as in "the message s of length n".
    fn named_string(&mut self) -> Option<LineItem> {
        if !self.items.is_empty() {
            return None;
        }
        let mut ahead = self.cursor;
        let term = ahead.term()?;
        let is_new_letter = term.name.len() == 1 && term.indices.is_empty() && !self.is_taken(&term);
        let is_text = ahead.rest.iter().any(|token| token.is_exactly_one_of(LETTERS));
        let mut beyond = ahead;
        let has_length = beyond.skip_phrase("of length") || beyond.skip_phrase(",? consisting");
        if !is_new_letter || !is_text || !has_length {
            return None;
        }
        self.cursor = ahead;
        Some(LineItem { is_text, ..LineItem::bare(vec![term], None) })
    }

    /// A noun phrase, and any names after it.
    fn counted_item(&mut self) -> Option<LineItem> {
        let mut ahead = self.cursor;
        let phrase = ahead.noun_phrase(&self.declared)?;
        let is_definition = phrase.count.is_none() && !phrase.is_string && ahead.is_at_any("of");
        if is_definition || self.is_about_something_else(&phrase) {
            return None;
        }
        let may_repeat_names =
            !self.is_in_gloss && (phrase.count.is_some() || self.items.is_empty() && self.gloss.is_empty());
        let names = ahead.attempt(|ahead| self.new_names(ahead, may_repeat_names)).unwrap_or_default();
        let needs_name = self.is_in_gloss || !self.items.is_empty() && phrase.count.is_none();
        if needs_name && names.terms.is_empty() {
            return None;
        }
        self.cursor = ahead;
        Some(self.item_of(phrase, names))
    }

    /// As the second noun is in "a string of n letters" and "the length of the string s".
    fn is_about_something_else(&self, phrase: &NounPhrase) -> bool {
        let previous = match self.items.last() {
            Some(item) if !self.is_in_gloss => item.trailing.last(),
            _ => self.gloss.last(),
        };
        let follows = |words| previous.is_some_and(|token| token.is_exactly_one_of(words));
        let is_joined = follows("and then by follow follows") || previous == Some(&Token::Sign(","));
        !self.items.is_empty() && !is_joined
            || follows("of") && self.gloss.len() > 1 && phrase.count.is_none()
    }

    /// The names after a noun, unless one of them is an index or belongs to another value: of this line, or
    /// unless `may_repeat` of any.
    fn new_names(&self, cursor: &mut Cursor, may_repeat: bool) -> Option<NameList> {
        cursor.skip_phrase(",? separated by single? space|spaces");
        cursor.skip_any(": - , are");
        if cursor.peek().is_some_and(Token::is_dash) {
            cursor.take();
        }
        // As in "an integer 1 ≤ n ≤ 9", whose formula is still to be read.
        let mut bounded = *cursor;
        let names = if bounded.expr().is_some_and(|least| least.constant().is_some())
            && bounded.skip_any("< <=").is_some()
        {
            bounded.bounded_names()
        } else if let Some(names) = cursor.after("(", |inner| {
            let names = inner.names();
            inner.expect(")")?;
            Some(names)
        }) {
            names
        } else {
            let mut named = *cursor;
            let names = named.names();
            // So is that of "an integer g ∈ {0, 1}".
            if !named.is_at_any("∈ <= >=") {
                *cursor = named;
            }
            names
        };
        let taken = &self.declared[if may_repeat { self.inherited } else { 0 }..];
        let is_new = |term: &MathTerm| {
            !taken.contains(&declaration(term)) || term.indices.iter().any(|index| !is_running(index))
        };
        match &names.terms[..] {
            [] => None,
            [only] if only.indices.is_empty() && ["i", "j"].contains(&&*only.name) => None,
            terms if terms.iter().all(is_new) => Some(names),
            _ => None,
        }
    }

    fn item_of(&self, phrase: NounPhrase, NameList { mut terms, run_length }: NameList) -> LineItem {
        let constant = phrase.count.as_ref().and_then(Expr::constant);
        let few = constant.filter(|&count| count == 1 || count <= MOST_SINGLE_VALUES && !phrase.is_letters);
        let names_array =
            terms.iter().any(is_run) || matches!(&terms[..], [only] if !only.indices.is_empty());
        let length = match few {
            Some(count) if count == 1 || !names_array => None,
            _ => phrase.count.clone().or(run_length),
        };
        let wanted = if length.is_some() { 1 } else { few.unwrap_or(1) as usize };
        if phrase.count.is_some() {
            terms.truncate(wanted);
        }
        // The missing names may come later, in the gloss or the brackets.
        terms.resize(terms.len().max(wanted), MathTerm::unnamed());

        let mut attributes = phrase.words;
        // Digits that have bounds are numbers.
        let has_bounds = self.is_limited(&terms[0]);
        let are_numbers = has_bounds && attributes.last() == Some(&Token::Word("digits".into()));
        if are_numbers {
            attributes.pop();
        }
        let is_text = phrase.is_string || phrase.is_letters && !are_numbers;
        // "A lowercase letter" lists its symbols, and "a letter" does not.
        match &attributes[..] {
            [only]
                if only.is_one_of("letter letters char chars") || only.is_one_of("digit") && has_bounds =>
            {
                attributes.clear()
            }
            [.., noun] if noun.is_one_of("letter digit") => attributes.insert(0, Token::Word("is".into())),
            _ => {}
        }
        LineItem { is_text, attributes, ..LineItem::bare(terms, length) }
    }

    /// Moves past a name that no noun announces, if it fills a gap of an earlier item or is an item itself.
    fn take_bare_name(&mut self) -> bool {
        let mut ahead = self.cursor;
        let Some(term) = ahead.run_or_term() else { return false };
        // In "the length of a", the name is that of an array which another sentence has.
        if self.is_taken(&term) || self.declared.contains(&format!("{}_", term.name)) {
            return false;
        }
        // In "a string of length n", the input need not state the length.
        let is_after_length = |item: &LineItem| {
            item.is_text
                && (item.trailing.last() == Some(&Token::Word("length".into())) || ahead.is_at_any(LETTERS))
        };
        if self.items.last().is_some_and(is_after_length) {
            self.declared.push(declaration(&term));
            return false;
        }
        let is_limited = self.is_limited(&term);
        let is_known = self.limited.is_empty() && self.cursor.lexicon.knows(&term.name);
        if let Some(gap) = self.first_gap() {
            let names_array = self.items[gap.item].length.is_some() && !term.indices.is_empty();
            if !is_limited && !is_known && !names_array {
                return false;
            }
            self.fill(gap, term);
        } else if is_limited || (is_known || is_run(&term)) && !self.is_in_gloss {
            let length = length_of_run(ahead.taken_since(self.cursor), self.cursor.lexicon);
            self.push(LineItem::bare(vec![term], length));
        } else {
            return false;
        }
        self.cursor = ahead;
        true
    }

    fn first_gap(&self) -> Option<NameGap> {
        self.items.iter().enumerate().find_map(|(index, item)| {
            let term = item.terms.iter().position(|term| term.is_unnamed())?;
            Some(NameGap { item: index, term })
        })
    }

    fn fill(&mut self, gap: NameGap, term: MathTerm) {
        self.declared.push(declaration(&term));
        self.items[gap.item].terms[gap.term] = term;
    }

    /// Fills the gaps with the names that only the brackets have, and then with names of our own.
    fn name_the_rest(&mut self) {
        for term in self.limited.clone() {
            if self.is_taken(&term) {
                continue;
            }
            if let Some(gap) = self.first_gap() {
                self.fill(gap, term);
            } else if self.items.iter().all(|item| item.attributes.is_empty()) {
                self.push(LineItem::bare(vec![term], None));
            } else {
                self.declared.push(declaration(&term));
            }
        }
        while let Some(gap) = self.first_gap() {
            let stem = if self.items[gap.item].is_text { "text" } else { "value" };
            let mut names = (1..).map(|number| format!("{stem}{number}"));
            let name = names.find(|name| !self.declared.contains(name)).expect("the numbers do not end");
            self.items[gap.item].is_unnamed = true;
            self.fill(gap, MathTerm::named(&name));
        }
    }
}

/// Whether what follows only says what the values mean.
fn is_at_gloss(mut cursor: Cursor) -> bool {
    let has_comma = cursor.skip(",");
    cursor.peek().is_some_and(Token::is_dash)
        || matches!(cursor.rest, [Token::Sign("-"), Token::Word(word), ..] if word.len() > 1)
        || cursor.is_at_any(": where denoting representing describing indicating meaning specifying")
        || has_comma && cursor.is_at_any("number length size amount")
}
