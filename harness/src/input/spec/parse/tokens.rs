//! One line of the notation as tokens.

use std::fmt;

use crate::input::spec::expr::Expr;
use crate::input::spec::literal::{Literal, Symbols};

pub(super) type Parsed<T> = Result<T, String>;

/// Longer signs first. Each with the sign that it stands for.
const SIGNS: [(&str, &str); 27] = [
    ("**", "^"),
    ("<=", "<="),
    (">=", ">="),
    ("!=", "!="),
    ("==", "="),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("×", "*"),
    ("·", "*"),
    ("−", "-"),
    ("<", "<"),
    (">", ">"),
    ("=", "="),
    ("+", "+"),
    ("-", "-"),
    ("*", "*"),
    ("/", "/"),
    ("%", "%"),
    ("^", "^"),
    ("(", "("),
    (")", ")"),
    ("[", "["),
    ("]", "]"),
    (",", ","),
    (":", ":"),
    ("|", "|"),
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Name(String),
    Number(i128),
    Decimal {
        digits: i128,
        places: u32,
    },
    /// What stood in quotes.
    Text(String),
    /// The words between braces.
    Set(Vec<String>),
    Sign(&'static str),
}

impl Token {
    /// Whether it is this sign or this word.
    fn is(&self, wanted: &str) -> bool {
        match self {
            Self::Sign(sign) => *sign == wanted,
            Self::Name(name) => name == wanted,
            _ => false,
        }
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "`{name}`"),
            Self::Number(number) => write!(f, "`{number}`"),
            &Self::Decimal { digits, places } => write!(f, "`{}`", Expr::Decimal { digits, places }),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Set(_) => f.write_str("a set"),
            Self::Sign(sign) => write!(f, "`{sign}`"),
        }
    }
}

/// A cursor over the tokens of a line.
pub(super) struct Tokens {
    /// Each with whether it touches the one before.
    tokens: Vec<(Token, bool)>,
    next: usize,
}

impl Tokens {
    pub(super) fn of(mut line: &str) -> Parsed<Self> {
        let mut tokens = Vec::new();
        loop {
            let mut rest = line.trim_start();
            if rest.is_empty() || rest.starts_with("//") {
                return Ok(Self { tokens, next: 0 });
            }
            let is_touching = rest.len() == line.len() && !tokens.is_empty();
            tokens.push((token(&mut rest)?, is_touching));
            line = rest;
        }
    }

    pub(super) fn peek(&self) -> Option<&Token> {
        self.ahead(0)
    }

    fn ahead(&self, by: usize) -> Option<&Token> {
        self.tokens.get(self.next + by).map(|token| &token.0)
    }

    pub(super) fn rest(&self) -> impl Iterator<Item = &Token> {
        self.tokens[self.next..].iter().map(|token| &token.0)
    }

    /// Whether no blank stands before the next token.
    pub(super) fn is_touching(&self) -> bool {
        self.tokens.get(self.next).is_some_and(|token| token.1)
    }

    pub(super) fn take(&mut self) -> Option<Token> {
        let token = self.peek()?.clone();
        self.next += 1;
        Some(token)
    }

    /// Whether the next token is this sign or this word.
    pub(super) fn is_at(&self, wanted: &str) -> bool {
        self.is_ahead(0, wanted)
    }

    pub(super) fn is_ahead(&self, by: usize, wanted: &str) -> bool {
        self.ahead(by).is_some_and(|token| token.is(wanted))
    }

    /// Whether any token that is left is this sign or this word.
    pub(super) fn has(&self, wanted: &str) -> bool {
        self.rest().any(|token| token.is(wanted))
    }

    /// Moves past the sign or word, if it is next.
    pub(super) fn skip(&mut self, wanted: &str) -> bool {
        let is_there = self.is_at(wanted);
        if is_there {
            self.next += 1;
        }
        is_there
    }

    pub(super) fn expect(&mut self, wanted: &str) -> Parsed<()> {
        if self.skip(wanted) { Ok(()) } else { Err(self.unexpected(&format!("`{wanted}`"))) }
    }

    pub(super) fn expect_all(&mut self, wanted: &[&str]) -> Parsed<()> {
        for each in wanted {
            self.expect(each)?;
        }
        Ok(())
    }

    pub(super) fn expect_end(&self) -> Parsed<()> {
        if self.peek().is_none() { Ok(()) } else { Err(self.unexpected("the end of the line")) }
    }

    pub(super) fn name(&mut self) -> Parsed<String> {
        let Some(Token::Name(name)) = self.peek().cloned() else { return Err(self.unexpected("a name")) };
        self.next += 1;
        Ok(name)
    }

    /// A text in quotes, or a whole number.
    pub(super) fn literal(&mut self) -> Parsed<Literal> {
        let is_negative = self.skip("-");
        let literal = match self.peek() {
            Some(Token::Number(0)) if is_negative => Literal::Text("-0".into()),
            Some(&Token::Number(number)) if is_negative => Literal::Number(-number),
            Some(&Token::Number(number)) => Literal::Number(number),
            Some(Token::Text(text)) if !is_negative => Literal::Text(text.clone()),
            _ => return Err(self.unexpected("a number or a symbol in quotes")),
        };
        self.next += 1;
        Ok(literal)
    }

    /// What follows `in`.
    pub(super) fn symbols(&mut self) -> Parsed<Symbols> {
        let symbols = match self.peek() {
            Some(Token::Text(text)) => Symbols::Characters(text.clone()),
            Some(Token::Set(words)) => Symbols::Words(words.clone()),
            _ => return Err(self.unexpected("characters in quotes or words in braces")),
        };
        self.next += 1;
        Ok(symbols)
    }

    /// One item or more, with commas between them.
    pub(super) fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.skip(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub(super) fn unexpected(&self, wanted: &str) -> String {
        match self.peek() {
            Some(token) => format!("expected {wanted}, found {token}"),
            None => format!("expected {wanted} at the end of the line"),
        }
    }
}

/// Takes the token with which the text starts.
fn token(text: &mut &str) -> Parsed<Token> {
    if let Some((written, sign)) = SIGNS.into_iter().find(|sign| text.starts_with(sign.0)) {
        *text = &text[written.len()..];
        return Ok(Token::Sign(sign));
    }
    if text.starts_with('"') {
        return quoted(text).map(Token::Text);
    }
    if text.starts_with('{') {
        return set(text).map(Token::Set);
    }
    if let Some(decimal) = decimal(text) {
        return Ok(decimal);
    }
    let end = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len());
    let (word, rest) = text.split_at(end);
    if word.is_empty() {
        return Err(format!(
            "{:?} has no meaning here: symbols stand in double quotes, and `//` starts a comment",
            text.chars().next().unwrap_or(' ')
        ));
    }
    *text = rest;
    if word.starts_with(|first: char| first.is_ascii_digit()) {
        number(word).map(Token::Number)
    } else {
        Ok(Token::Name(word.into()))
    }
}

/// Takes digits with one point among them, if the text starts so.
fn decimal(text: &mut &str) -> Option<Token> {
    let end = text.find(|letter: char| !letter.is_ascii_digit() && letter != '.').unwrap_or(text.len());
    let (whole, fraction) = text[..end].split_once('.')?;
    if whole.is_empty() || fraction.is_empty() {
        return None;
    }
    let digits = format!("{whole}{fraction}").parse().ok()?;
    *text = &text[end..];
    Some(Token::Decimal { digits, places: fraction.len() as u32 })
}

/// Digits, or digits with a power of ten as in `2e5`.
fn number(word: &str) -> Parsed<i128> {
    let plain = word.replace('_', "");
    let (digits, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
    let value = || digits.parse::<i128>().ok()?.checked_mul(10i128.checked_pow(exponent.parse().ok()?)?);
    value().ok_or_else(|| format!("`{word}` is no whole number; a product is written as in `2 * N`"))
}

fn quoted(text: &mut &str) -> Parsed<String> {
    let mut letters = text[1..].chars();
    let mut content = String::new();
    loop {
        match letters.next() {
            Some('"') => break,
            Some('\\') => content.extend(letters.next().map(unescaped)),
            Some(letter) => content.push(letter),
            None => return Err("this quote is not closed".into()),
        }
    }
    *text = letters.as_str();
    Ok(content)
}

fn unescaped(letter: char) -> char {
    match letter {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        '0' => '\0',
        other => other,
    }
}

fn set(text: &mut &str) -> Parsed<Vec<String>> {
    let mut words = Vec::new();
    while words.is_empty() || text.starts_with(',') {
        *text = text[1..].trim_start();
        if text.starts_with('"') {
            words.push(quoted(text)?);
        } else {
            let (word, rest) = text.split_at(text.find([',', '}']).unwrap_or(text.len()));
            if word.split_once("..").is_some_and(|(first, _)| first.trim().parse::<i64>().is_ok()) {
                return Err("a set lists each of its words; a range is written as in `1 <= A <= 5`".into());
            }
            words.push(word.trim().into());
            *text = rest;
        }
        *text = text.trim_start();
    }
    *text = text.strip_prefix('}').ok_or("this brace is not closed")?;
    Ok(words)
}
