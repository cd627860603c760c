//! Lists of symbols, such as "lowercase English letters and `?`" or "0, 1, or 2".

use gridiff_harness::input::spec::Symbols;

use crate::statement::math::{Cursor, Token};
use crate::statement::patterns::regex;

const LOWER: &str = "abcdefghijklmnopqrstuvwxyz";
const UPPER: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Words that name characters.
const CLASSES: [(&str, &str); 12] = [
    ("comma commas", ","),
    ("underscore underscores", "_"),
    ("exclamation", "!"),
    ("plus", "+"),
    ("hyphen hyphens", "-"),
    ("lowercase lower small", LOWER),
    ("uppercase upper capital large", UPPER),
    ("digit digits", "0123456789"),
    ("space spaces", " "),
    ("period periods dot dots", "."),
    ("question", "?"),
    ("asterisk asterisks", "*"),
];

/// Words for one symbol each.
const NAMED: [(&str, &str); 4] = [("zeros zeroes", "0"), ("ones", "1"), ("opening", "("), ("closing", ")")];
/// Alone they mean both cases.
const LETTERS: &str = "letter letters alphabet alphabets";

/// Words that may stand between the symbols.
const JOINTS: &str = ", and or either only english latin case character characters special strings following : from between symbol symbols parentheses brackets";

/// Signs that copied text does not tell from symbols.
const SIGNS: &str = ". - + * / < > = ( ) | ^ [ ] : %";

impl Cursor<'_> {
    /// At least one symbol, each once.
    pub(super) fn symbols(&mut self) -> Option<Vec<String>> {
        let mut ahead = *self;
        let mut list = SymbolList::default();
        loop {
            if ahead.attempt(|ahead| list.read_item(ahead)).is_some() {
                *self = ahead;
            } else if ahead.skip_any(JOINTS).is_none() {
                break;
            }
        }
        let symbols = list.finish();
        if symbols.is_empty() { None } else { Some(symbols) }
    }

    fn symbols_in_brackets(&mut self) -> Option<Vec<String>> {
        let close = self.open_bracket()?;
        let symbols = self.symbols()?;
        self.expect(close)?;
        Some(symbols)
    }

    /// A literal, a number, a letter, or a sign that stands alone.
    pub(crate) fn symbol(&mut self) -> Option<String> {
        self.attempt(|ahead| {
            let first = ahead.take()?;
            let is_alone = ahead.rest.is_empty() || ahead.is_at_any(", and or . in is occurs");
            if let Some((_, symbol)) = NAMED.iter().find(|(names, _)| first.is_one_of(names)) {
                ahead.skip_any("bracket brackets parenthesis parentheses");
                return Some(symbol.to_string());
            }
            let symbol = match first {
                Token::Literal(literal) => return Some(literal.clone()),
                Token::Sign(sign) if is_alone && first.is_one_of(SIGNS) => sign.to_string(),
                Token::Sign("-") if let Some(Token::Number(number)) = ahead.peek() => {
                    ahead.take();
                    format!("-{number}")
                }
                Token::Word(word) if word.len() == 1 && (is_alone || !ahead.lexicon.knows(word)) => {
                    word.clone()
                }
                Token::Number(number) if !ahead.is_at_any("<= <") => number.to_string(),
                _ => return None,
            };
            let has_script = matches!(ahead.peek(), Some(Token::Subscript(_) | Token::Superscript(_)));
            if has_script { None } else { Some(symbol) }
        })
    }

    /// Such as `a`-`z`, "1 through 9", "between 1 and 9" or "1, …, 9".
    fn range(&mut self) -> Option<Vec<String>> {
        let joints = if self.skip("between") { "and" } else { "- ~ to through …" };
        let first = self.symbol()?;
        self.skip(",");
        self.skip_any(joints)?;
        self.skip(",");
        self.skip_any("or and");
        let last = self.symbol()?;
        if !is_same_class(&first, &last) {
            return None;
        }
        let first: char = first.parse().ok()?;
        let last: char = last.parse().ok()?;
        if first >= last {
            return None;
        }
        Some((first..=last).map(String::from).collect())
    }
}

#[derive(Default)]
struct SymbolList {
    symbols: Vec<String>,
    /// The characters that words such as "digits" name.
    class: Vec<String>,
    has_case: bool,
    has_letters: bool,
}

impl SymbolList {
    fn read_item(&mut self, cursor: &mut Cursor) -> Option<()> {
        if !self.class.is_empty() && cursor.skip_any("sign signs mark marks").is_some() {
            return Some(());
        }
        if cursor.skip_phrase("and / or") || cursor.skip_phrase("one of") {
            // A joint, and no symbol.
        } else if let Some(range) = cursor.attempt(Cursor::range) {
            self.symbols.extend(range);
        } else if let Some(symbols) = cursor.attempt(Cursor::symbols_in_brackets) {
            self.symbols.extend(symbols);
        } else if let Some((_, characters)) = CLASSES.iter().find(|(names, _)| cursor.is_at_any(names)) {
            cursor.take();
            self.has_case |= characters.starts_with(char::is_alphabetic);
            self.class.extend(characters.chars().map(String::from));
        } else if cursor.skip_phrase("of english|latin alphabet") || cursor.skip_phrase("in|from set|string")
        {
            // These say only where the symbols come from.
        } else if cursor.skip_any(LETTERS).is_some() {
            self.has_letters = true;
        } else if cursor.skip_any("characters character").is_none() {
            let is_closing = cursor.peek() == Some(&Token::Sign(")")) && !self.symbols.contains(&"(".into());
            if is_closing {
                return None;
            }
            let symbol = cursor.symbol()?;
            match regex!(r"^(\w)-(\w)$").captures(&symbol) {
                Some(ends) if is_same_class(&ends[1], &ends[2]) => {
                    self.symbols.extend(Symbols::Characters(symbol.clone()).each())
                }
                _ => self.symbols.push(symbol),
            }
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
    CLASSES.iter().any(|(_, characters)| characters.contains(one) && characters.contains(other))
}
