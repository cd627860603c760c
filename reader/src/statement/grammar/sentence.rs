//! Reads a sentence clause by clause.

use super::clause::Clause;
use super::fact::Fact;
use super::pattern::Slots;
use super::phrases::{FILLERS, Meaning, PHRASES};
use crate::statement::math::{Cursor, Expr, Lexicon, Token, readable};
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
    for found in regex!(r"`[^`]*`|\$[^$]*\$|[ .]\. |\b(?:i\.e|e\.g)\.|\.( +)(?:[A-Z]|\B)").captures_iter(line)
    {
        if let Some(gap) = found.get(1).filter(|gap| !line[gap.end()..].starts_with(char::is_lowercase)) {
            sentences.push(&line[std::mem::replace(&mut start, gap.end())..gap.start()]);
        }
    }
    sentences.extend(Some(&line[start..]).filter(|last| !last.is_empty()));
    sentences
}

fn is_order(token: &Token) -> bool {
    matches!(token, Token::Sign("<=" | "<" | "!=" | ">=" | ">"))
}

/// The brackets that have a comparison, and all other tokens.
pub(crate) fn split_brackets(tokens: &[Token], lexicon: &Lexicon) -> (Vec<Vec<Token>>, Vec<Token>) {
    let (mut cursor, mut brackets, mut rest) = (Cursor::new(tokens, lexicon), Vec::new(), Vec::new());
    while !cursor.rest.is_empty() {
        match cursor.attempt(|ahead| ahead.bracket().filter(|inner| inner.iter().any(is_order))) {
            Some(inner) => brackets.push(inner.to_vec()),
            None => rest.extend(cursor.take().cloned()),
        }
    }
    (brackets, rest)
}

pub(crate) fn tokens_of(text: &str, lexicon: &Lexicon) -> Vec<Token> {
    // A period after a space is a symbol, as in "is # or .".
    lexicon.tokens(
        text.strip_suffix('.')
            .filter(|rest| !rest.ends_with("or ") && !rest.ends_with("and "))
            .unwrap_or(text),
    )
}

impl Sentence {
    pub(crate) fn read(text: &str, lexicon: &Lexicon) -> Self {
        Self::of_tokens(text, &tokens_of(text, lexicon), lexicon)
    }

    /// One of which nothing is understood.
    pub(crate) fn unread(text: String) -> Self {
        Self { text, facts: vec![], is_understood: false }
    }

    /// Reads a part of the sentence, or what stands for it.
    pub(crate) fn of_tokens(text: &str, tokens: &[Token], lexicon: &Lexicon) -> Self {
        let mut reader =
            Reader { cursor: Cursor::new(tokens, lexicon), clause: Clause::default(), facts: vec![] };
        let is_understood = tokens.len() <= MOST_TOKENS && reader.run().is_some();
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
        Self::split_formulas(text, tokens, lexicon).0
    }

    /// The formulas among the tokens, and the other tokens. A comparison in no formula is one that is not understood.
    pub(crate) fn split_formulas(text: &str, tokens: &[Token], lexicon: &Lexicon) -> (Vec<Self>, Vec<Token>) {
        let part = |facts, is_understood| Self { text: readable(text), facts, is_understood };
        if tokens.len() > MOST_TOKENS {
            return (vec![part(vec![], false)], vec![]);
        }
        let (mut cursor, mut formulas, mut others) = (Cursor::new(tokens, lexicon), Vec::new(), Vec::new());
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
            others.extend(cursor.take().cloned());
        }
        (formulas, others)
    }
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    clause: Clause,
    facts: Vec<Fact>,
}

impl Reader<'_> {
    fn run(&mut self) -> Option<()> {
        while !self.cursor.rest.is_empty() {
            if let Some(facts) = self.cursor.formula() {
                // It is what is said of the subject in "N is such that N < 9".
                self.clause.is_described |= !facts.is_empty();
                self.facts.extend(facts);
            } else if let Some((meaning, slots)) = self.longest_phrase() {
                if meaning == Meaning::SoIs {
                    self.clause.subjects.extend(self.cursor.attempt(subjects)?);
                }
                self.clause.hear(meaning, slots);
            } else if let Some(subjects) = self.cursor.attempt(subjects) {
                if self.clause.is_complete() {
                    self.end_clause()?;
                }
                self.clause.subjects.extend(subjects);
            } else if self.cursor.skip_any(FILLERS).is_none() {
                return self.end_clause().and(None);
            }
        }
        self.end_clause()
    }

    fn longest_phrase(&mut self) -> Option<(Meaning, Slots)> {
        // An argument may be called `points` or `tree`.
        let is_name =
            matches!(self.cursor.peek(), Some(Token::Word(word)) if self.cursor.lexicon.knows(word));
        let matches = PHRASES.iter().filter_map(|&(pattern, meaning)| {
            let mut ahead = self.cursor;
            let slots = ahead.phrase(pattern)?;
            let is_subject = is_name && !matches!(meaning, Meaning::Occur(_));
            (!is_subject).then_some((ahead, meaning, slots))
        });
        let (ahead, meaning, slots) = matches.min_by_key(|found| found.0.rest.len())?;
        self.cursor = ahead;
        Some((meaning, slots))
    }

    fn end_clause(&mut self) -> Option<()> {
        std::mem::take(&mut self.clause).finish(&mut self.facts)
    }
}

/// Expressions of known names. A bare index may stand among them, as in "for every (i, j)".
fn subjects(cursor: &mut Cursor) -> Option<Vec<Expr>> {
    if let Some(Token::Literal(name)) = cursor.peek().filter(|_| cursor.rest.len() > 1)
        && cursor.lexicon.knows(name)
    {
        return cursor.take().map(|_| vec![Expr::name(name)]);
    }
    let mut subjects = cursor.exprs()?;
    let is_named =
        |expr: &Expr| expr.terms().any(|term| cursor.lexicon.knows(&term.name) || !term.indices.is_empty());
    subjects.retain(is_named);
    Some(subjects).filter(|subjects| !subjects.is_empty())
}
