//! Lists of symbols, such as "lowercase English letters and `?`" or "0, 1, or 2".

use crate::statement::math::{Cursor, Token};

const LOWER: &str = "abcdefghijklmnopqrstuvwxyz";
const UPPER: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Words that name characters.
const CLASSES: [(&str, &str); 7] = [
    ("lowercase lower small", LOWER),
    ("uppercase upper capital", UPPER),
    ("digit digits", "0123456789"),
    ("space spaces", " "),
    ("period periods dot dots", "."),
    ("question", "?"),
    ("asterisk asterisks", "*"),
];

/// Alone they mean both cases.
const LETTERS: &str = "letter letters alphabet alphabets";

/// Words that may stand between the symbols.
const JOINTS: &str = ", and or either only english latin case character characters special strings following : from between symbol symbols";

/// Signs that copied text does not tell from symbols.
const SIGNS: &str = ". - + * / < > = ( ) | ^ [ ] : %";

impl Cursor<'_> {
    /// At least one symbol, each once.
    pub(super) fn symbols(&mut self) -> Option<Vec<String>> {
        let (mut ahead, mut list) = (*self, List::default());
        loop {
            if ahead.attempt(|ahead| list.read_item(ahead)).is_some() {
                *self = ahead;
            } else if ahead.skip_any(JOINTS).is_none() {
                return Some(list.finish()).filter(|symbols| !symbols.is_empty());
            }
        }
    }

    /// A literal, a number, a letter, or a sign that stands alone.
    pub(super) fn symbol(&mut self) -> Option<String> {
        self.attempt(|ahead| {
            let first = ahead.take()?;
            let is_alone = ahead.rest.is_empty() || { *ahead }.skip_any(", and or . in is occurs").is_some();
            let symbol = match (first, ahead.peek()) {
                (Token::Literal(literal), _) => return Some(literal.clone()),
                (Token::Sign(sign), _) => {
                    (is_alone && SIGNS.split(' ').any(|one| one == *sign)).then(|| sign.to_string())
                }
                (Token::Word(word), _) if word.len() == 1 && (is_alone || !ahead.lexicon.knows(word)) => {
                    Some(word.clone())
                }
                (Token::Number(number), _) => Some(number.to_string()),
                _ => None,
            };
            let negative = || match (first, ahead.take()?) {
                (Token::Sign("-"), Token::Number(number)) => Some(format!("-{number}")),
                _ => None,
            };
            let symbol = symbol.or_else(negative)?;
            (!matches!(ahead.peek(), Some(Token::Subscript(_) | Token::Superscript(_)))).then_some(symbol)
        })
    }

    /// Such as `a`-`z`, "1 through 9", "between 1 and 9" or "1, …, 9".
    fn range(&mut self) -> Option<Vec<String>> {
        let joints = if self.skip("between") { "and" } else { "- ~ to through …" };
        let first = self.symbol()?;
        self.skip(",");
        self.skip_any(joints)?;
        self.skip(",");
        let ends = Some([first, self.symbol()?]).filter(|[first, last]| is_same_class(first, last))?;
        let [first, last] = ends.map(|end| end.parse::<char>().ok());
        Some((first?..=last?).map(String::from).collect()).filter(|range: &Vec<_>| range.len() > 1)
    }
}

#[derive(Default)]
struct List {
    symbols: Vec<String>,
    /// The characters that words such as "digits" name.
    class: Vec<String>,
    has_case: bool,
    has_letters: bool,
}

impl List {
    fn read_item(&mut self, cursor: &mut Cursor) -> Option<()> {
        let in_brackets = |ahead: &mut Cursor| {
            let close = if ahead.skip_any("( {")? == "(" { ")" } else { "}" };
            ahead.symbols().filter(|_| ahead.skip(close))
        };
        if !self.class.is_empty() && cursor.skip_any("sign signs mark marks").is_some() {
            return Some(());
        }
        if let Some(range) = cursor.attempt(Cursor::range).or_else(|| cursor.attempt(in_brackets)) {
            self.symbols.extend(range);
        } else if let Some((_, characters)) = CLASSES.iter().find(|class| cursor.skip_any(class.0).is_some())
        {
            self.has_case |= characters.starts_with(char::is_alphabetic);
            self.class.extend(characters.chars().map(String::from));
        } else if cursor.skip_phrase("of english|latin alphabet") || cursor.skip_phrase("in|from set") {
            // These say only where the symbols come from.
        } else if cursor.skip_any(LETTERS).is_some() {
            self.has_letters = true;
        } else if cursor.skip_any("characters character").is_none() {
            let is_closing = cursor.peek() == Some(&Token::Sign(")")) && !self.symbols.contains(&"(".into());
            self.symbols.push(cursor.symbol().filter(|_| !is_closing)?);
        }
        Some(())
    }

    /// In "the digits `0` and `1`", the symbols say more exactly which are meant.
    fn finish(mut self) -> Vec<String> {
        let is_letter = |symbol: &String| LOWER.contains(symbol) || UPPER.contains(symbol);
        if self.has_letters && !self.has_case && !self.symbols.iter().any(is_letter) {
            self.class.splice(..0, LOWER.chars().chain(UPPER.chars()).map(String::from));
        }
        self.class.retain(|named| !self.symbols.iter().any(|listed| is_same_class(named, listed)));
        let mut all = Vec::new();
        for symbol in self.class.into_iter().chain(self.symbols) {
            if !all.contains(&symbol) {
                all.push(symbol);
            }
        }
        all
    }
}

fn is_same_class(one: &str, other: &str) -> bool {
    CLASSES.iter().any(|class| class.1.contains(one) && class.1.contains(other))
}
