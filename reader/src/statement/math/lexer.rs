//! From a sentence to tokens. TeX, code and plain text give the same ones.

use super::plain::in_plain_spelling;
use super::token::{Token, sign_at};
use crate::statement::patterns::regex;

/// What must be known of a statement to split its sentences.
#[derive(Clone, Default)]
pub(crate) struct Lexicon {
    /// The names of the input's values.
    pub(crate) names: Vec<String>,
    /// Whether all code is a formula, as on LeetCode. Elsewhere most of it is a symbol of the input.
    pub(crate) has_formulas_as_code: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Prose,
    Code,
    Tex,
    /// Each letter is a name, as in `S_{ij}`.
    Subscript,
}

/// No formula nests deeper, and each level is a recursion.
const MOST_DEPTH: usize = 16;

/// The ends of `1,234`, `1{,}234`, `1\,234` and `1'234`.
const THOUSANDS: &str = r"(,|\{,\}|\\,|')\d{3}\b";
/// The ends of `1 000`, `1\ 000`, `1~000` and `1.000`. Before other digits, these marks part two numbers.
const ROUND_THOUSANDS: &str = r"(,? |,? ?\\[ ;:]|~|\.)000\b";
/// `1.234.567`.
const DOTTED_MILLIONS: &str = r"[1-9]\d{0,2}(\.\d{3}){2,}\b";
/// `12`, `2.5` and `2e5`.
const PLAIN_NUMBER: &str = r"\d+(\.\d+)?(e\d\d?\b)?";

impl Lexicon {
    pub(crate) fn knows(&self, name: &str) -> bool {
        self.names.iter().any(|known| known == name)
    }

    pub(crate) fn tokens(&self, sentence: &str) -> Vec<Token> {
        self.lex(sentence, Mode::Prose)
    }

    /// For text without English in it.
    pub(crate) fn formula_tokens(&self, formula: &str) -> Vec<Token> {
        self.lex(formula, Mode::Code)
    }

    fn lex(&self, text: &str, mode: Mode) -> Vec<Token> {
        Lexer { lexicon: self, rest: &in_plain_spelling(text), tokens: vec![], depth: 0 }.run(mode)
    }
}

struct Lexer<'a> {
    lexicon: &'a Lexicon,
    rest: &'a str,
    tokens: Vec<Token>,
    depth: usize,
}

impl<'a> Lexer<'a> {
    fn run(mut self, mode: Mode) -> Vec<Token> {
        while let Some(first) = self.rest.chars().next() {
            let is_tex = matches!(mode, Mode::Tex | Mode::Subscript);
            match first {
                ' ' => self.skip(1),
                '~' if is_tex => self.skip(1),
                '$' if let Some(tex) = self.enclosed("$", "$") => self.inline(tex, Mode::Tex),
                '\\' if let Some(tex) = self.enclosed(r"\(", r"\)") => self.inline(tex, Mode::Tex),
                '`' if let Some(code) = self.enclosed("`", "`") => self.code(code),
                // An apostrophe after a word opens no quotation.
                '\'' if mode == Mode::Prose && self.is_at_possessive() => {
                    self.take(regex!("^'s?"));
                }
                '"' | '\'' if let Some(quoted) = self.enclosed(&self.rest[..1], &self.rest[..1]) => {
                    let inner = quoted.replace('`', "");
                    let typed = regex!(r"^\$\\(?:texttt|mathtt|text)\{(.*)\}\$$|^\$([\w+-]{1,2})\$$")
                        .replace(&inner, "$1$2");
                    self.tokens.push(Token::Literal(typed.replace(r"\#", "#")));
                    self.skip_plural();
                }
                '{' if is_tex => {
                    let group = self.group(mode);
                    self.inline(group, if group.contains(r"\rm") { Mode::Code } else { mode });
                }
                '_' | '^' if self.is_at_script(mode) => self.script(first, mode),
                '0'..='9' => self.number(mode),
                _ if first.is_ascii_alphabetic() => self.word(mode),
                _ if let Some((sign, len)) = sign_at(self.rest) => {
                    self.skip(len);
                    if sign == "…" {
                        self.rest = self.rest.trim_start_matches('.');
                    }
                    self.tokens.push(Token::Sign(sign));
                }
                '\\' => self.command(mode),
                _ => {
                    self.skip(first.len_utf8());
                    self.tokens.push(Token::Literal(first.into()));
                }
            }
        }
        self.tokens
    }

    fn script(&mut self, mark: char, mode: Mode) {
        self.skip(1);
        if mark == '^' {
            let group = self.group(Mode::Tex);
            self.tokens.push(Token::Superscript(self.lex(group, Mode::Tex)));
        } else {
            let group = self.group(mode);
            self.tokens.push(Token::Subscript(self.lex(group, Mode::Subscript)));
        }
    }

    /// As in "the players' scores".
    fn is_at_possessive(&self) -> bool {
        let follows_plural =
            matches!(self.tokens.last(), Some(Token::Word(word)) if is_long(word) && word.ends_with('s'));
        follows_plural && regex!(r"^'s?( [a-z]{2}|[.,] )").is_match(self.rest)
    }

    fn skip(&mut self, bytes: usize) {
        self.rest = &self.rest[bytes..];
    }

    fn take(&mut self, pattern: &regex_lite::Regex) -> &'a str {
        let (taken, rest) = self.rest.split_at(pattern.find(self.rest).map_or(0, |found| found.end()));
        self.rest = rest;
        taken
    }

    /// The ending in "`0`s" and "0's".
    fn skip_plural(&mut self) {
        self.take(regex!(r"^'?s\b"));
    }

    fn lex(&self, rest: &'a str, mode: Mode) -> Vec<Token> {
        if self.depth >= MOST_DEPTH {
            return vec![Token::Literal(rest.into())];
        }
        Lexer { lexicon: self.lexicon, rest, tokens: vec![], depth: self.depth + 1 }.run(mode)
    }

    fn inline(&mut self, text: &'a str, mode: Mode) {
        self.tokens.extend(self.lex(text, mode));
        self.skip_plural();
    }

    /// Takes the text between the marks, if it comes next.
    fn enclosed(&mut self, start: &str, end: &str) -> Option<&'a str> {
        let (inner, rest) = self.rest.strip_prefix(start)?.split_once(end)?;
        self.rest = rest;
        Some(inner)
    }

    fn code(&mut self, code: &'a str) {
        let is_quoted = regex!(r#"^('.+'|".+")$"#).is_match(code);
        let is_comparison = regex!(r"[\w|] ?[<≤=]=? ?[\w|-]").is_match(code);
        if self.lexicon.has_formulas_as_code || is_quoted || is_comparison {
            self.inline(code, Mode::Code);
        } else {
            self.tokens.push(Token::Literal(code.into()));
            self.skip_plural();
        }
    }

    /// Outside TeX, a `_` or `^` that touches nothing is a symbol.
    fn is_at_script(&self, mode: Mode) -> bool {
        let is_power =
            matches!(self.tokens.last(), Some(Token::Number(_))) && regex!(r"^\^ \w").is_match(self.rest);
        mode == Mode::Tex || is_power || regex!(r"^.[\w{(-]").is_match(self.rest)
    }

    /// What braces enclose, or else one number, letter or command. Outside TeX, a whole word.
    fn group(&mut self, mode: Mode) -> &'a str {
        self.rest = self.rest.trim_start();
        match (self.rest.chars().next(), mode) {
            (Some('{'), _) => self.bracketed('{', '}'),
            (Some('('), _) => self.bracketed('(', ')'),
            (_, Mode::Tex | Mode::Subscript) => self.take(regex!(r"^(-?\d+|\\[a-zA-Z]+(\{[^{}]*\})?|.)")),
            (_, Mode::Prose | Mode::Code) => self.take(regex!(r"^-?[a-zA-Z\d]*")),
        }
    }

    /// What the bracket that comes next encloses. If it is never closed, all that is left.
    fn bracketed(&mut self, open: char, close: char) -> &'a str {
        let text = self.rest;
        let mut depth = 0;
        for (index, letter) in text.char_indices() {
            if letter == open {
                depth += 1;
            } else if letter == close {
                depth -= 1;
            }
            if depth == 0 {
                self.rest = &text[index + 1..];
                return &text[1..index];
            }
        }
        self.rest = "";
        &text[1..]
    }

    fn command(&mut self, mode: Mode) {
        match self.take(regex!(r"^\\([a-zA-Z]+|.?)")).trim_start_matches('\\') {
            "" | " " | "," | ";" | ":" | "!" | "enspace" | "space" | "thinspace" | "quad" | "qquad"
            | "left" | "right" | "big" | "displaystyle" | "limits" | "rm" | "bf" | "it" => {}
            "hspace" | "color" | "textcolor" => {
                self.group(Mode::Tex);
            }
            "frac" | "dfrac" | "tfrac" => self.fraction(),
            "mathrm" | "text" | "textrm" | "mathit" | "textit" | "mathbf" | "textbf" | "bm"
            | "boldsymbol" | "operatorname" => {
                let group = self.group(Mode::Tex);
                self.tokens.extend(self.lex(group, if mode == Mode::Subscript { mode } else { Mode::Code }));
            }
            "texttt" | "mathtt" => {
                let literal = self.group(Mode::Tex).replace('\\', "");
                self.tokens.push(Token::Literal(literal));
            }
            "not" if let Some(rest) = self.rest.trim_start_matches(' ').strip_prefix('=') => {
                self.rest = rest;
                self.tokens.push(Token::Sign("!="));
            }
            name if name.starts_with(char::is_alphabetic) => self.tokens.push(Token::Word(name.into())),
            escaped => self.tokens.push(Token::Literal(escaped.into())),
        }
    }

    /// Gives the tokens of `((above)/(below))`.
    fn fraction(&mut self) {
        let above = self.group(Mode::Tex);
        let below = self.group(Mode::Tex);
        self.tokens.extend(["(", "("].map(Token::Sign));
        self.tokens.extend(self.lex(above, Mode::Tex));
        self.tokens.extend([")", "/", "("].map(Token::Sign));
        self.tokens.extend(self.lex(below, Mode::Tex));
        self.tokens.extend([")", ")"].map(Token::Sign));
    }

    fn number(&mut self, mode: Mode) {
        // At the end of a comparison, two numbers in a row are one: `N <= 1 500`.
        let is_spaced = self.tokens.last() == Some(&Token::Sign("<="))
            && regex!(r"^\d{1,3}( \d{3})+ ?([),;.]|$)").is_match(self.rest);
        let pattern = if mode == Mode::Subscript {
            regex!(r"^\d+")
        } else if is_spaced {
            regex!(r"^\d{1,3}( \d{3})+")
        } else {
            regex!(&format!(
                r"^([1-9]\d{{0,2}}({THOUSANDS}|{ROUND_THOUSANDS})+|{DOTTED_MILLIONS}|{PLAIN_NUMBER})"
            ))
        };
        let written = self.take(pattern);
        self.tokens.push(number_token(written));
        self.take(regex!(r"^'s\b"));
    }

    fn word(&mut self, mode: Mode) {
        let word = self.take_word(mode);
        let is_known = self.lexicon.knows(word);
        if !is_known && (mode == Mode::Subscript || self.is_product(word, mode)) {
            let letters = regex!("[a-zA-Z]'*").find_iter(word);
            self.tokens.extend(letters.map(|letter| Token::Word(letter.as_str().into())));
        } else if mode != Mode::Prose || self.tokens.last() == Some(&Token::Sign(".")) {
            // A formula has no English, and nor has the end of `s.length-1`.
            self.tokens.push(Token::Word(word.into()));
        } else if is_long(word) && !is_known {
            // "Non-negative" is one word, and "length-3" has no minus.
            let tail = self.take(regex!(r"^(-([a-zA-Z]{3,})?)*")).replace('-', "");
            if !word.eq_ignore_ascii_case("the") {
                self.tokens.push(Token::Word(format!("{word}{tail}")));
            }
        } else if !self.is_article(word) {
            self.tokens.push(Token::Word(word.into()));
        }
    }

    fn take_word(&mut self, mode: Mode) -> &'a str {
        let whole = regex!(r"^\w+");
        if whole.find(self.rest).is_some_and(|found| self.lexicon.knows(found.as_str())) {
            return self.take(whole);
        }
        match mode {
            Mode::Tex | Mode::Subscript => self.take(regex!(r"^[a-zA-Z]+'*")),
            // `x'`, `x1` or "it's".
            Mode::Prose | Mode::Code => self.take(regex!(r"^([a-zA-Z]'+\B|[a-zA-Z][a-zA-Z\d]*('[ts]\b)?)")),
        }
    }

    /// Whether each letter is a name, as in `HW`.
    fn is_product(&self, word: &str, mode: Mode) -> bool {
        let follows_operator =
            matches!(self.tokens.last(), Some(Token::Sign(sign)) if !".,;:([".contains(sign));
        // In prose, "an" is English even if `a` and `n` are names.
        let is_summed =
            self.tokens.last().is_some_and(|last| last.is("of")) && !word.starts_with(['a', 'i', 'o']);
        let precedes_sign = self.rest.starts_with(['≤', '<', ')']) && !word.starts_with(['i', 'o']);
        let may_be_formula = mode != Mode::Prose
            || follows_operator
            || precedes_sign
            || is_summed
            || word == word.to_uppercase();
        may_be_formula && word.chars().all(|letter| self.lexicon.knows(&letter.to_string()))
    }

    /// Articles are dropped, so that no phrase need list them. In copied text, `a` may be a name instead.
    fn is_article(&self, word: &str) -> bool {
        let verb = regex!(r"^ (and|are|consists?|contains?|has|represents?|through)\b");
        ["a", "an"].contains(&&*word.to_lowercase())
            && regex!(r"^ ([a-zA-Z]{3}|[$`]|\d)").is_match(self.rest)
            && !verb.is_match(self.rest)
    }
}

/// Whether it is longer than names and articles mostly are.
fn is_long(word: &str) -> bool {
    word.len() > 2
}

/// The number may have an exponent, and any marks between its thousands.
fn number_token(written: &str) -> Token {
    let (mantissa, exponent) = written.split_once('e').unwrap_or((written, "0"));
    let exponent: u32 = exponent.parse().expect("an exponent has one digit or two");
    // Nobody writes a limit with three zeros after the point, so these dots part thousands.
    let has_thousands =
        mantissa.ends_with(".000") && !mantissa.starts_with('0') || mantissa.matches('.').count() > 1;
    let places = match mantissa.split_once('.') {
        Some((_, places)) if !has_thousands => places.len() as u32,
        _ => 0,
    };
    let mut whole: i128 = 0;
    for digit in mantissa.chars().filter_map(|digit| digit.to_digit(10)) {
        whole = whole.saturating_mul(10).saturating_add(digit.into());
    }
    match exponent.checked_sub(places) {
        Some(zeros) => Token::Number(whole.saturating_mul(10i128.saturating_pow(zeros))),
        None => Token::Decimal(whole, 10i128.saturating_pow(places - exponent)),
    }
}
