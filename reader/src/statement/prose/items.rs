//! The values that one sentence puts on a line, as in "two integers n and m" or "n distinct integers a_1, …, a_n".

use crate::statement::math::{Cursor, Expr, Lexicon, Term, Token};

pub(super) const VERBS: &str = "contains contain containing consists consist consisting has have is are gives give holds \
    includes include describes describe follow follows given starts begins characterized described written present will be";
const COUNTS: &str = "zero one two three four five six seven eight nine ten";
const NUMBERS: &str = "integer integers number numbers value values elements";
const LETTERS: &str = "characters letters digits symbols chars";
const STRINGS: &str = "string strings word words";
/// No more words stand between a count and its noun.
const MOST_ADJECTIVES: usize = 4;

/// Values of one sort that stand side by side.
#[derive(Clone)]
pub(super) struct Item {
    /// As the sentence writes them.
    pub(super) terms: Vec<Term>,
    /// The length, if it is one array.
    pub(super) length: Option<Expr>,
    pub(super) is_text: bool,
    /// Whether the statement has no name for it, so that its term is ours.
    pub(super) is_unnamed: bool,
    /// Its adjectives and its noun.
    pub(super) attributes: Vec<Token>,
    /// What follows its names, up to a dash or the next item.
    pub(super) trailing: Vec<Token>,
}

impl Item {
    /// One that has a name and no noun.
    fn bare(term: Term, length: Option<Expr>) -> Self {
        Self {
            terms: vec![term],
            length,
            is_text: false,
            is_unnamed: false,
            attributes: vec![],
            trailing: vec![],
        }
    }
}

/// A count, adjectives and a noun.
struct Phrase {
    count: Option<Expr>,
    words: Vec<Token>,
    is_string: bool,
    is_letters: bool,
}

impl Cursor<'_> {
    /// A number in words or digits, or an expression of the names that are declared.
    pub(super) fn count(&mut self, declared: &[String]) -> Option<Expr> {
        if let Some(word) = self.skip_any(COUNTS) {
            return COUNTS
                .split(' ')
                .position(|count| count == word)
                .map(|count| Expr::Number(count as i128));
        }
        let is_count = |expr: &Expr| {
            !matches!(expr, Expr::Symbol(_) | Expr::Dots | Expr::Tuple(_))
                && expr.terms().all(|term| declared.contains(&term.name))
        };
        self.attempt(|ahead| ahead.expr().filter(is_count))
    }

    fn noun_phrase(&mut self, declared: &[String]) -> Option<Phrase> {
        self.attempt(|ahead| {
            ahead.skip("exactly");
            let count = ahead.count(declared);
            let start = ahead.rest;
            for _ in 0..=MOST_ADJECTIVES {
                let (is_string, is_letters) =
                    (ahead.skip_any(STRINGS).is_some(), ahead.skip_any(LETTERS).is_some());
                if is_string || is_letters || ahead.skip_any(NUMBERS).is_some() {
                    ahead.skip_any("number numbers");
                    let words = start[..start.len() - ahead.rest.len()].to_vec();
                    let is_counted = count.is_some() || !is_letters;
                    return is_counted.then_some(Phrase { count, words, is_string, is_letters });
                }
                let grammar = [VERBS, COUNTS, "of and or in on with by to then line lines each"];
                let is_grammar = grammar.iter().any(|words| { *ahead }.skip_any(words).is_some());
                let is_adjective = matches!(ahead.take()?, Token::Word(word) if word.len() > 2);
                if is_grammar || !is_adjective {
                    return None;
                }
            }
            None
        })
    }

    /// Names with commas and "and" between them, and the length of the last run such as `a_1, …, a_n` among them.
    fn names(&mut self) -> (Vec<Term>, Option<Expr>) {
        let (start, mut terms) = (self.rest, Vec::new());
        while let Some(more) = self.attempt(|ahead| {
            if !terms.is_empty() {
                ahead.skip(",");
                ahead.skip("and");
            }
            let first = ahead.attempt(Cursor::run).or_else(|| ahead.term())?;
            let is_ordinal = ahead.rest.starts_with(&[Token::Sign("-"), Token::Word("th".into())]);
            (!is_ordinal).then_some(first)
        }) {
            terms.push(more);
        }
        let taken = &start[..start.len() - self.rest.len()];
        (terms, length_of_run(taken, self.lexicon))
    }

    /// Such as `a_1, a_2, …, a_n`, with or without commas.
    fn run(&mut self) -> Option<Term> {
        let first = self.term().filter(|term| !term.indices.is_empty())?;
        loop {
            self.skip(",");
            if self.skip("…") {
                self.skip(",");
                return first.through(&self.term()?);
            }
            self.term().filter(|term| term.name == first.name)?;
        }
    }
}

fn length_of_run(tokens: &[Token], lexicon: &Lexicon) -> Option<Expr> {
    let dots = tokens.iter().rposition(|token| *token == Token::Sign("…"))?;
    let mut after = Cursor::new(&tokens[dots + 1..], lexicon);
    after.skip(",");
    let last = after.term()?;
    let start = tokens.iter().position(|token| *token == Token::Word(last.name.clone()))?;
    let first = Cursor::new(&tokens[start..], lexicon).term()?;
    let (from, to) = first.indices.iter().zip(&last.indices).find(|(from, to)| from != to)?;
    Some(to.plus(1 - from.constant()?))
}

/// Whether what follows only says what the values mean.
fn is_at_gloss(mut cursor: Cursor) -> bool {
    let has_comma = cursor.skip(",");
    let is_dash = matches!(cursor.peek(), Some(Token::Literal(dash)) if dash == "—");
    is_dash
        || cursor
            .skip_any("- : where denoting representing describing indicating meaning specifying")
            .is_some()
        || has_comma && cursor.skip_any("number length size amount").is_some()
}

/// Reads one sentence's items, after the words that say on which line they are.
pub(super) struct ItemReader<'a> {
    pub(super) cursor: Cursor<'a>,
    /// The names of earlier lines.
    pub(super) declared: Vec<String>,
    /// The terms that the sentence's own brackets limit, and that no earlier line has.
    pub(super) limited: Vec<Term>,
    pub(super) items: Vec<Item>,
    /// The words that belong to no item.
    pub(super) gloss: Vec<Token>,
}

impl ItemReader<'_> {
    pub(super) fn run(&mut self) {
        let mut is_in_gloss = false;
        while !self.cursor.rest.is_empty() {
            is_in_gloss |= !self.items.is_empty() && is_at_gloss(self.cursor);
            if self
                .permutation()
                .or_else(|| self.counted_item(is_in_gloss))
                .or_else(|| self.named_string(is_in_gloss))
                .is_some()
            {
                is_in_gloss = false;
            } else if self.bare_name(is_in_gloss).is_none() {
                let token = self.cursor.take().cloned();
                match self.items.last_mut() {
                    Some(item) if !is_in_gloss => item.trailing.extend(token),
                    _ => self.gloss.extend(token),
                }
            }
        }
        self.name_the_rest();
    }

    fn is_taken(&self, term: &Term) -> bool {
        self.declared.contains(&declaration(term))
    }

    fn push(&mut self, item: Item) {
        self.declared.extend(item.terms.iter().map(declaration));
        self.items.push(item);
    }

    /// The line's first item, as in "a permutation of the integers from 1 to n".
    fn permutation(&mut self) -> Option<()> {
        let mut ahead = self.cursor;
        ahead.skip_phrase("permutation of integers|numbers? from").then_some(())?;
        (ahead.take()? == &Token::Number(1) && ahead.skip("to") && self.items.is_empty()).then_some(())?;
        let length = ahead.count(&self.declared)?;
        self.cursor = ahead;
        self.items.push(Item {
            attributes: vec![Token::Word("permutation".into())],
            ..Item::bare(Term::default(), Some(length))
        });
        Some(())
    }

    /// A string under another noun, as in "the message s of length n".
    fn named_string(&mut self, is_in_gloss: bool) -> Option<()> {
        let mut ahead = self.cursor;
        let term = ahead
            .term()
            .filter(|term| term.name.len() == 1 && term.indices.is_empty() && !self.is_taken(term))?;
        let is_text = ahead
            .rest
            .iter()
            .any(|token| matches!(token, Token::Word(word) if LETTERS.split(' ').any(|noun| noun == word)));
        let has_length = { ahead }.skip_phrase("of length") || { ahead }.skip_phrase(",? consisting");
        (is_text && has_length && !is_in_gloss && self.items.is_empty()).then_some(())?;
        self.cursor = ahead;
        self.push(Item { is_text, ..Item::bare(term, None) });
        Some(())
    }

    fn counted_item(&mut self, is_in_gloss: bool) -> Option<()> {
        let mut ahead = self.cursor;
        let phrase = ahead.noun_phrase(&self.declared)?;
        let last = self.items.last();
        let previous = if is_in_gloss {
            self.gloss.last()
        } else {
            last.map_or(self.gloss.last(), |item| item.trailing.last())
        };
        let follows = |words: &str| matches!(previous, Some(Token::Word(word)) if words.split(' ').any(|one| one == word));
        // In "a string of n letters" and "the length of the string s", the phrase is about something else.
        let is_joined = follows("and then by follow follows") || previous == Some(&Token::Sign(","));
        if last.is_some() && !is_joined || follows("of") && self.gloss.len() > 1 && phrase.count.is_none() {
            return None;
        }
        let is_definition = phrase.count.is_none() && !phrase.is_string && { ahead }.skip("of");
        let (mut terms, run_length) = ahead
            .attempt(|ahead| {
                ahead.skip_phrase(",? separated by single? space|spaces");
                ahead.skip_any(": - ,");
                if matches!(ahead.peek(), Some(Token::Literal(dash)) if dash == "—") {
                    ahead.take();
                }
                let names = ahead.names();
                let is_new =
                    |term: &Term| !self.is_taken(term) || term.indices.iter().any(|index| !is_running(index));
                let is_index = |term: &Term| {
                    term.indices.is_empty() && ["i", "j"].contains(&&*term.name) && names.0.len() == 1
                };
                (!names.0.is_empty() && names.0.iter().all(|term| is_new(term) && !is_index(term)))
                    .then_some(names)
            })
            .unwrap_or_default();
        if is_definition || terms.is_empty() && (is_in_gloss || last.is_some() && phrase.count.is_none()) {
            return None;
        }
        let few = phrase
            .count
            .as_ref()
            .and_then(Expr::constant)
            .filter(|&count| count == 1 || count <= 10 && !phrase.is_letters);
        let has_run = terms.iter().any(is_run);
        let length = match few {
            Some(count) if count == 1 || !has_run && (terms.len() != 1 || terms[0].indices.is_empty()) => {
                None
            }
            _ => phrase.count.clone().or(run_length),
        };
        let wanted = if length.is_some() { 1 } else { few.unwrap_or(1) as usize };
        if terms.len() > wanted && phrase.count.is_some() {
            terms.truncate(wanted);
        }
        // The missing names may come later, in the gloss or the brackets.
        terms.resize(terms.len().max(wanted), Term::default());
        self.cursor = ahead;
        let mut attributes = phrase.words;
        // Digits that have bounds are numbers.
        let has_bounds = self.limited.iter().any(|limited| limited.name == terms[0].name);
        let are_numbers =
            has_bounds && attributes.pop_if(|noun| *noun == Token::Word("digits".into())).is_some();
        self.push(Item {
            terms,
            length,
            is_text: phrase.is_string || phrase.is_letters && !are_numbers,
            is_unnamed: false,
            attributes,
            trailing: vec![],
        });
        Some(())
    }

    /// A name that no noun announces. It fills a gap of an earlier item, or is an item itself.
    fn bare_name(&mut self, is_in_gloss: bool) -> Option<()> {
        let mut ahead = self.cursor;
        let term = ahead.attempt(Cursor::run).or_else(|| ahead.term()).filter(|term| !self.is_taken(term))?;
        let taken = &self.cursor.rest[..self.cursor.rest.len() - ahead.rest.len()];
        // In "the length of a", the name is that of an array which another sentence has.
        if !term.indices.iter().any(is_running) && self.declared.contains(&format!("{}_", term.name)) {
            return None;
        }
        // In "a string of length n", the input need not state the length.
        let is_after_length =
            |item: &Item| item.is_text && item.trailing.last() == Some(&Token::Word("length".into()));
        if self.items.last().is_some_and(is_after_length) {
            self.declared.push(declaration(&term));
            return None;
        }
        let is_limited = self.limited.iter().any(|limited| limited.name == term.name);
        let is_known = self.limited.is_empty() && self.cursor.lexicon.knows(&term.name);
        if let Some(gap) = self.first_gap() {
            let is_array = self.items[gap.0].length.is_some();
            if !(is_limited || is_known || is_array && !term.indices.is_empty()) {
                return None;
            }
            self.declared.push(declaration(&term));
            self.items[gap.0].terms[gap.1] = term;
        } else if is_limited || (is_known || is_run(&term)) && !is_in_gloss {
            let length = length_of_run(taken, self.cursor.lexicon);
            self.push(Item::bare(term, length));
        } else {
            return None;
        }
        self.cursor = ahead;
        Some(())
    }

    /// The first term that has no name yet, as the indices of its item and of itself.
    fn first_gap(&self) -> Option<(usize, usize)> {
        let gap_in = |item: &Item| item.terms.iter().position(|term| term.name.is_empty());
        self.items.iter().enumerate().find_map(|(index, item)| Some((index, gap_in(item)?)))
    }

    /// Fills the gaps with the names that only the brackets have, and then with names of our own.
    fn name_the_rest(&mut self) {
        for term in self.limited.clone() {
            if self.is_taken(&term) {
                continue;
            }
            match self.first_gap() {
                Some((item, place)) => self.items[item].terms[place] = term.clone(),
                None if self.items.is_empty() || self.items.iter().all(|item| item.attributes.is_empty()) => {
                    self.items.push(Item::bare(term.clone(), None));
                }
                None => {}
            }
            self.declared.push(declaration(&term));
        }
        while let Some((item, place)) = self.first_gap() {
            let stem = if self.items[item].is_text { "text" } else { "value" };
            let mut names = (1..).map(|number| format!("{stem}{number}"));
            let name = names.find(|name| !self.declared.contains(name)).expect("the numbers do not end");
            self.items[item].terms[place] = Term::named(&name);
            self.items[item].is_unnamed = true;
            self.declared.push(name);
        }
    }
}

/// A number `w` and an array `w_i` are two values.
pub(super) fn declaration(term: &Term) -> String {
    if is_run(term) || term.indices.iter().any(is_running) {
        format!("{}_", term.name)
    } else {
        term.flattened()
    }
}

fn is_run(term: &Term) -> bool {
    term.indices.iter().any(|index| matches!(index, Expr::From(_)))
}

/// Whether the index stands for any element.
pub(super) fn is_running(index: &Expr) -> bool {
    matches!(index, Expr::From(_)) || index.terms().any(|term| ["i", "j"].contains(&&*term.name))
}
