//! Reads a sentence clause by clause.

use super::clause::Clause;
use super::fact::Fact;
use super::pattern::SlotValues;
use super::phrases::{FILLERS, Meaning, PHRASES};
use crate::statement::math::{Cursor, Expr, Lexicon, Scope, Token, readable};
use crate::statement::patterns::regex;

/// No constraint is longer, and a longer sentence is not tried.
const MOST_TOKENS: usize = 200;

pub(crate) struct Sentence {
    /// As a person would write it.
    pub(crate) text: String,
    /// All that it states if it is understood, and else what its start states.
    pub(crate) facts: Vec<Fact>,
    pub(crate) is_understood: bool,
}

/// The sentences of a line.
pub(crate) fn sentences(line: &str) -> Vec<&str> {
    let mut start = 0;
    let mut sentences = Vec::new();
    for found in regex!(r"`[^`]*`|\$[^$]*\$|[ .]\. |\b(?:i\. ?e|e\. ?g)\.|\.( +)(?:[A-Z]|[a-z][ \d_]|\B)")
        .captures_iter(line)
    {
        if let Some(gap) = found.get(1)
            && starts_sentence(&line[gap.end()..])
        {
            sentences.push(&line[start..gap.start()]);
            start = gap.end();
        }
    }
    if start < line.len() {
        sentences.push(&line[start..]);
    }
    sentences
}

/// A copy does not mark a name, which may stand first.
fn starts_sentence(text: &str) -> bool {
    !text.starts_with(char::is_lowercase) || regex!(r"^[a-z]( (is|are)\b|_|\d,\d=)").is_match(text)
}

fn is_order(token: &Token) -> bool {
    matches!(token, Token::Sign("<=" | "<" | "!=" | ">=" | ">"))
}

/// In signs, or in words that name what they limit.
fn is_limit(bracket: &[Token]) -> bool {
    let has_name = bracket.iter().any(|token| matches!(token, Token::Word(word) if word.len() == 1));
    bracket.iter().any(|token| is_order(token) || has_name && token.is_one_of("exceed"))
}

/// The brackets that have a comparison, and all other tokens.
pub(crate) fn split_brackets(tokens: &[Token], lexicon: &Lexicon) -> (Vec<Vec<Token>>, Vec<Token>) {
    let mut cursor = Cursor::new(tokens, lexicon);
    let mut brackets = Vec::new();
    let mut rest = Vec::new();
    while let Some(token) = cursor.peek() {
        if let Some(inner) = cursor.attempt(|ahead| ahead.bracket().filter(|inner| is_limit(inner))) {
            brackets.push(inner.to_vec());
        } else {
            rest.push(token.clone());
            cursor.take();
        }
    }
    (brackets, rest)
}

pub(crate) fn tokens_of(text: &str, lexicon: &Lexicon) -> Vec<Token> {
    // A period after a space is a symbol, as in "is # or .".
    match text.strip_suffix('.') {
        Some(rest) if !rest.ends_with("or ") && !rest.ends_with("and ") => lexicon.tokens(rest),
        _ => lexicon.tokens(text),
    }
}

impl Sentence {
    pub(crate) fn read(text: &str, lexicon: &Lexicon) -> Self {
        Self::of_tokens(text, &tokens_of(text, lexicon), lexicon)
    }

    /// Whether its start states something, and its rest is not understood.
    pub(crate) fn is_partly_read(&self) -> bool {
        !self.is_understood && !self.facts.is_empty()
    }

    /// Takes the names that have no scope for those of this one.
    pub(crate) fn put_in_scope(&mut self, scope: &Scope) {
        for fact in self.facts.iter_mut().filter(|fact| !fact.has_scope()) {
            *fact = fact.in_scope(scope);
        }
    }

    /// One of which nothing is understood.
    pub(crate) fn unread(text: String) -> Self {
        Self { text, facts: vec![], is_understood: false }
    }

    /// Reads a part of the sentence, or what stands for it.
    pub(crate) fn of_tokens(text: &str, tokens: &[Token], lexicon: &Lexicon) -> Self {
        let mut reader = ClauseReader {
            cursor: Cursor::new(tokens, lexicon),
            clause: Clause::default(),
            facts: vec![],
            kinds: vec![],
            scoped: 0,
        };
        let is_understood = tokens.len() <= MOST_TOKENS && reader.run().is_some();
        reader.scope_new_facts();
        Self { text: readable(text), facts: reader.facts, is_understood }
    }

    /// Each pair of brackets that has a comparison, read as a sentence.
    pub(crate) fn brackets_in(text: &str, lexicon: &Lexicon) -> Vec<Self> {
        let tokens = tokens_of(text, lexicon);
        let (brackets, _) = split_brackets(&tokens[..tokens.len().min(MOST_TOKENS)], lexicon);
        brackets.iter().map(|inner| Self::of_tokens(text, inner, lexicon)).collect()
    }

    /// The formulas of a sentence that also tells other things.
    pub(crate) fn formulas_in(text: &str, lexicon: &Lexicon) -> Vec<Self> {
        Self::formulas_among(text, &tokens_of(text, lexicon), lexicon)
    }

    pub(crate) fn formulas_among(text: &str, tokens: &[Token], lexicon: &Lexicon) -> Vec<Self> {
        let (formulas, _) = Self::split_formulas(text, tokens, lexicon);
        formulas
    }

    /// The formulas among the tokens, and the other tokens. A comparison in no formula is one that is not understood.
    pub(crate) fn split_formulas(text: &str, tokens: &[Token], lexicon: &Lexicon) -> (Vec<Self>, Vec<Token>) {
        let part = |facts, is_understood| Self { text: readable(text), facts, is_understood };
        if tokens.len() > MOST_TOKENS {
            return (vec![part(vec![], false)], vec![]);
        }
        let mut cursor = Cursor::new(tokens, lexicon);
        let mut formulas = Vec::new();
        let mut others = Vec::new();
        while let Some(token) = cursor.peek() {
            if let Some(facts) = cursor.formula() {
                // A number right after a formula is a part of it that was not read, as in `n ≤ 1 234`.
                let is_whole = !matches!(cursor.peek(), Some(Token::Number(_) | Token::Decimal(..)));
                formulas.push(part(facts, is_whole));
                continue;
            }
            if is_order(token) {
                formulas.push(part(vec![], false));
            }
            others.push(token.clone());
            cursor.take();
        }
        (formulas, others)
    }
}

struct ClauseReader<'a> {
    cursor: Cursor<'a>,
    clause: Clause,
    facts: Vec<Fact>,
    /// The kinds of line that the words at the cursor are about, if they are not about all.
    kinds: Vec<String>,
    /// So many of the facts have their scope.
    scoped: usize,
}

impl ClauseReader<'_> {
    fn run(&mut self) -> Option<()> {
        while !self.cursor.rest.is_empty() {
            if let Some(facts) = self.cursor.formula() {
                // It is what is said of the subject in "N is such that N < 9".
                self.clause.is_described |= !facts.is_empty() && !self.clause.subjects.is_empty();
                self.facts.extend(facts);
            } else if let Some((meaning, slots)) = self.longest_phrase() {
                if meaning == Meaning::ForKinds {
                    self.turn_to_kinds(slots)?;
                    continue;
                }
                if meaning == Meaning::SoIs {
                    self.clause.subjects.extend(self.cursor.attempt(subjects)?);
                }
                self.clause.hear(meaning, slots);
            } else if let Some(subjects) = self.cursor.attempt(subjects) {
                if self.clause.is_complete() {
                    let following = self.clause.following();
                    self.end_clause()?;
                    self.clause = following;
                }
                self.clause.subjects.extend(subjects);
            } else if self.cursor.skip_any(FILLERS).is_none() {
                // What was said before the strange word still holds, unless that word is its subject.
                if !self.clause.subjects.is_empty() {
                    self.end_clause()?;
                }
                return None;
            }
        }
        self.end_clause()
    }

    /// "For type 1" stands before what it is about, or else after it.
    fn turn_to_kinds(&mut self, slots: SlotValues) -> Option<()> {
        if self.clause.is_complete() {
            self.end_clause()?;
        }
        let follows_its_facts = self.kinds.is_empty() && self.facts.len() > self.scoped;
        if !follows_its_facts {
            self.scope_new_facts();
        }
        self.kinds = slots.symbols;
        if follows_its_facts {
            self.scope_new_facts();
            self.kinds.clear();
        }
        self.facts.extend(slots.subject.map(Fact::IsTag));
        self.scoped = self.facts.len();
        Some(())
    }

    fn scope_new_facts(&mut self) {
        if !self.kinds.is_empty() {
            let new = self.facts.split_off(self.scoped);
            for kind in &self.kinds {
                self.facts.extend(new.iter().map(|fact| fact.in_scope(&Scope::Kind(kind.clone()))));
            }
        }
        self.scoped = self.facts.len();
    }

    fn longest_phrase(&mut self) -> Option<(Meaning, SlotValues)> {
        // An argument may be called `points` or `tree`.
        let is_name =
            matches!(self.cursor.peek(), Some(Token::Word(word)) if self.cursor.lexicon.knows(word));
        let start = self.cursor;
        let mut longest = None;
        for &(pattern, meaning) in PHRASES {
            if is_name && !matches!(meaning, Meaning::Occur(_)) && !pattern.starts_with("<count>") {
                continue;
            }
            let mut ahead = start;
            let Some(slots) = ahead.phrase(pattern) else { continue };
            if longest.is_none() || ahead.rest.len() < self.cursor.rest.len() {
                self.cursor = ahead;
                longest = Some((meaning, slots));
            }
        }
        longest
    }

    fn end_clause(&mut self) -> Option<()> {
        std::mem::take(&mut self.clause).finish(&mut self.facts)
    }
}

/// Expressions of known names. A bare index may stand among them, as in "for every (i, j)".
fn subjects(cursor: &mut Cursor) -> Option<Vec<Expr>> {
    if let [Token::Literal(name), _, ..] = cursor.rest
        && cursor.lexicon.knows(name)
    {
        cursor.take();
        return Some(vec![Expr::name(name)]);
    }
    let mut subjects = cursor.exprs()?;
    let is_named =
        |expr: &Expr| expr.terms().any(|term| cursor.lexicon.knows(&term.name) || !term.indices.is_empty());
    subjects.retain(is_named);
    if subjects.is_empty() { None } else { Some(subjects) }
}
