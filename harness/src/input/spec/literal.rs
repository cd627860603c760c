//! Values as a schema writes them.

use std::fmt::{self, Display, Write};

/// One value, or a piece of fixed text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Literal {
    Number(i128),
    /// In quotes.
    Text(String),
}

/// What follows `in`, simplest first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symbols {
    /// As in `".#a-z"`, with its ranges. An array of them is written without spaces.
    Characters(String),
    /// As in `{0, -1, 1}`.
    Words(Vec<String>),
}

impl Literal {
    /// As it stands in an input.
    pub fn written(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.clone(),
        }
    }
}

impl Symbols {
    /// These characters, with runs such as `a-z` shortened. A dash goes last unless it is first, since it would
    /// make a range of its neighbours.
    pub fn characters(all: &[char]) -> Self {
        let mut others = all.to_vec();
        let dash = all.iter().rposition(|&letter| letter == '-').filter(|&index| index > 0);
        if let Some(index) = dash {
            others.remove(index);
        }
        let mut text = String::new();
        for run in others.chunk_by(|&one, &next| is_range(one, next) && one as u32 + 1 == next as u32) {
            match *run {
                [first, _, _, .., last] => text.extend([first, '-', last]),
                _ => text.extend(run),
            }
        }
        if dash.is_some() {
            text.push('-');
        }
        Self::Characters(text)
    }

    /// Each symbol, with the ranges written out.
    pub fn each(&self) -> Vec<String> {
        match self {
            Self::Characters(text) => written_out(text).into_iter().map(String::from).collect(),
            Self::Words(words) => words.clone(),
        }
    }
}

fn is_range(first: char, last: char) -> bool {
    first.is_ascii_alphanumeric() && last.is_ascii_alphanumeric() && first < last
}

fn written_out(text: &str) -> Vec<char> {
    let letters: Vec<char> = text.chars().collect();
    let mut rest = &letters[..];
    let mut all = Vec::new();
    loop {
        match *rest {
            [first, '-', last, ..] if is_range(first, last) => {
                all.extend(first..=last);
                rest = &rest[3..];
            }
            [letter, ..] => {
                all.push(letter);
                rest = &rest[1..];
            }
            [] => return all,
        }
    }
}

/// Text between double quotes.
pub(super) struct Quoted<'a>(pub(super) &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_char('"')?;
        for letter in self.0.chars() {
            match letter {
                '"' | '\\' | '\n' | '\r' | '\t' | '\0' => write!(f, "{}", letter.escape_debug())?,
                _ => f.write_char(letter)?,
            }
        }
        f.write_char('"')
    }
}

/// The items with a separator between them.
pub(super) fn joined<T: Display>(items: &[T], separator: &str) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(separator)
}

impl Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => Quoted(text).fmt(f),
        }
    }
}

impl Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Characters(text) => Quoted(text).fmt(f),
            Self::Words(words) => {
                let words: Vec<_> = words.iter().map(|word| word_of_set(word)).collect();
                write!(f, "{{{}}}", words.join(", "))
            }
        }
    }
}

fn word_of_set(word: &str) -> String {
    let has_plain_letters = word.chars().all(|letter| letter.is_alphanumeric() || "-+.#".contains(letter));
    if has_plain_letters && !word.is_empty() && !word.contains("..") {
        word.into()
    } else {
        Quoted(word).to_string()
    }
}
