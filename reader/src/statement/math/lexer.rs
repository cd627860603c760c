//! From a sentence to tokens. TeX, code and plain text give the same ones.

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
        Lexer { lexicon: self, rest: &with_plain_scripts(text), tokens: vec![], depth: 0 }.run(mode)
    }
}

/// Writes `10⁵` as `10^{5}`, and `A₁` as `A_{1}`.
fn with_plain_scripts(text: &str) -> String {
    let scripts = [
        (regex!("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+"), '^', "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-"),
        (regex!("[₀-₉₊₋ᵢⱼₖₘₙ]+"), '_', "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ", "0123456789+-ijkmn"),
    ];
    scripts.iter().fold(
        text.replace(['′', '’', '‘'], "'")
            .replace(['“', '”'], "\"")
            .replace("$ $000", "000")
            .replace(r"\_", "_")
            .replace("'th ", "-th ")
            .replace("won't", "will not")
            .replace("can't", "cannot")
            .replace("n't", " not"),
        |text, &(run, mark, small, plain)| {
            let enlarged =
                |letter| small.chars().zip(plain.chars()).find(|pair| pair.0 == letter).map(|pair| pair.1);
            let script = |found: &regex_lite::Captures| {
                format!("{mark}{{{}}}", found[0].chars().filter_map(enlarged).collect::<String>())
            };
            run.replace_all(&text, script).into_owned()
        },
    )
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
                '\'' if mode == Mode::Prose
                    && regex!(r"^'s?( [a-z]{2}|[.,] )").is_match(self.rest)
                    && self.follows_word() =>
                {
                    self.take(regex!("^'s?"));
                }
                '"' | '\'' if let Some(quoted) = self.enclosed(&self.rest[..1], &self.rest[..1]) => {
                    self.tokens.push(Token::Literal(quoted.replace('`', "")));
                    self.skip_plural();
                }
                '{' if is_tex => {
                    let group = self.group(mode);
                    self.inline(group, if group.contains(r"\rm") { Mode::Code } else { mode });
                }
                '_' | '^' if self.is_at_script(mode) => {
                    self.skip(1);
                    let group = self.group(if first == '^' { Mode::Tex } else { mode });
                    self.tokens.push(match first {
                        '_' => Token::Subscript(self.lex(group, Mode::Subscript)),
                        _ => Token::Superscript(self.lex(group, Mode::Tex)),
                    });
                }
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

    fn follows_word(&self) -> bool {
        matches!(self.tokens.last(), Some(Token::Word(word)) if word.len() > 2 && word.ends_with('s'))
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
        match self.depth < MOST_DEPTH {
            true => Lexer { lexicon: self.lexicon, rest, tokens: vec![], depth: self.depth + 1 }.run(mode),
            false => vec![Token::Literal(rest.into())],
        }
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
        if self.lexicon.has_formulas_as_code || is_quoted || regex!(r"[\w|] ?[<≤=]=? ?[\w|-]").is_match(code)
        {
            return self.inline(code, Mode::Code);
        }
        self.tokens.push(Token::Literal(code.into()));
        self.skip_plural();
    }

    /// Outside TeX, a `_` or `^` that touches nothing is a symbol.
    fn is_at_script(&self, mode: Mode) -> bool {
        mode == Mode::Tex || regex!(r"^.[\w{(-]").is_match(self.rest)
    }

    /// What braces enclose, or else one number, letter or command. Outside TeX, a whole word.
    fn group(&mut self, mode: Mode) -> &'a str {
        self.rest = self.rest.trim_start();
        let Some(open) = self.rest.chars().next().filter(|&open| open == '{' || open == '(') else {
            return match mode {
                Mode::Tex | Mode::Subscript => self.take(regex!(r"^(-?\d+|\\[a-zA-Z]+(\{[^{}]*\})?|.)")),
                Mode::Prose | Mode::Code => self.take(regex!(r"^-?[a-zA-Z\d]*")),
            };
        };
        let (close, mut depth) = (if open == '{' { '}' } else { ')' }, 0);
        let end = self.rest.find(|letter| {
            depth += i32::from(letter == open) - i32::from(letter == close);
            depth == 0
        });
        let (group, rest) =
            end.map_or((&self.rest[1..], ""), |end| (&self.rest[1..end], &self.rest[end + 1..]));
        self.rest = rest;
        group
    }

    fn command(&mut self, mode: Mode) {
        match self.take(regex!(r"^\\([a-zA-Z]+|.?)")).trim_start_matches('\\') {
            "" | " " | "," | ";" | "!" | "quad" | "qquad" | "left" | "right" | "big" | "displaystyle"
            | "limits" | "rm" => {}
            "hspace" | "color" | "textcolor" => _ = self.group(Mode::Tex),
            "frac" | "dfrac" | "tfrac" => {
                let [above, below] =
                    [(); 2].map(|()| self.group(Mode::Tex)).map(|part| self.lex(part, Mode::Tex));
                let signs = |signs: &[&'static str]| signs.iter().copied().map(Token::Sign).collect();
                self.tokens.extend(
                    [signs(&["(", "("]), above, signs(&[")", "/", "("]), below, signs(&[")", ")"])].concat(),
                );
            }
            "mathrm" | "text" | "textrm" | "mathit" | "textit" | "mathbf" | "textbf" | "bm"
            | "operatorname" => {
                let group = self.group(Mode::Tex);
                self.tokens.extend(self.lex(group, if mode == Mode::Subscript { mode } else { Mode::Code }));
            }
            "texttt" | "mathtt" => {
                let literal = self.group(Mode::Tex).replace('\\', "");
                self.tokens.push(Token::Literal(literal));
            }
            "not" if !self.take(regex!(r"^ *=")).is_empty() => self.tokens.push(Token::Sign("!=")),
            name if name.starts_with(char::is_alphabetic) => self.tokens.push(Token::Word(name.into())),
            escaped => self.tokens.push(Token::Literal(escaped.into())),
        }
    }

    fn number(&mut self, mode: Mode) {
        let written = match mode {
            Mode::Subscript => self.take(regex!(r"^\d+")),
            // At the end of a comparison, two numbers in a row are one.
            _ if self.tokens.last() == Some(&Token::Sign("<=")) && regex!(r"^\d{1,3}( \d{3})+ ?([),;.]|$)").is_match(self.rest) => {
                self.take(regex!(r"^\d{1,3}( \d{3})+"))
            }
            _ => self.take(regex!(
                r"^([1-9]\d{0,2}((,|\{,\}|\\,|')\d{3}\b|(,? |,? ?\\[ ;:]|~|\.)000\b)+|[1-9]\d{0,2}(\.\d{3}){2,}\b|\d+(\.\d+)?(e\d\d?\b)?)"
            )),
        };
        let (mut mantissa, exponent) = written.split_once('e').unwrap_or((written, "0"));
        // Nobody writes a limit with three zeros after the point, so these dots part thousands.
        let without_dots = mantissa.replace('.', "");
        if mantissa.ends_with(".000") && !mantissa.starts_with('0') || mantissa.matches('.').count() > 1 {
            mantissa = &without_dots;
        }
        let digits = mantissa.chars().filter_map(|digit| digit.to_digit(10));
        let whole =
            digits.fold(0i128, |so_far, digit| so_far.saturating_mul(10).saturating_add(digit.into()));
        let places = mantissa.split_once('.').map_or(0, |(_, places)| places.len() as u32);
        let exponent = exponent.parse().unwrap_or(0u32);
        self.tokens.push(match exponent.checked_sub(places) {
            Some(zeros) => Token::Number(whole.saturating_mul(10i128.saturating_pow(zeros))),
            None => Token::Decimal(whole, 10i128.saturating_pow(places - exponent)),
        });
        self.take(regex!(r"^'s\b"));
    }

    fn word(&mut self, mode: Mode) {
        let whole = regex!(r"^\w+").find(self.rest).map_or("", |found| found.as_str());
        let word = match mode {
            _ if self.lexicon.knows(whole) => self.take(regex!(r"^\w+")),
            Mode::Tex | Mode::Subscript => self.take(regex!(r"^[a-zA-Z]+'*")),
            Mode::Prose | Mode::Code => self.take(regex!(r"^([a-zA-Z]'+\B|[a-zA-Z][a-zA-Z\d]*('[ts]\b)?)")),
        };
        let follows_sign = matches!(self.tokens.last(), Some(Token::Sign(sign)) if !".,;:([".contains(sign));
        let is_product = word.chars().all(|letter| self.lexicon.knows(&letter.to_string()))
            && (mode != Mode::Prose || follows_sign || word == word.to_uppercase());
        if !self.lexicon.knows(word) && (is_product || mode == Mode::Subscript) {
            let letters = regex!("[a-zA-Z]'*").find_iter(word);
            return self.tokens.extend(letters.map(|letter| Token::Word(letter.as_str().into())));
        }
        if mode != Mode::Prose || self.tokens.last() == Some(&Token::Sign(".")) {
            return self.tokens.push(Token::Word(word.into()));
        }
        if word.len() > 2 && !self.lexicon.knows(word) {
            // "Non-negative" is one word, and "length-3" has no minus.
            let tail = self.take(regex!(r"^(-([a-zA-Z]{3,})?)*")).replace('-', "");
            self.tokens
                .extend((!word.eq_ignore_ascii_case("the")).then(|| Token::Word(format!("{word}{tail}"))));
        } else if !self.is_article(word) {
            self.tokens.push(Token::Word(word.into()));
        }
    }

    /// Articles are dropped, so that no phrase need list them. In copied text, `a` may be a name instead.
    fn is_article(&self, word: &str) -> bool {
        let verb = regex!(r"^ (and|are|consists?|contains?|has|represents?|through)\b");
        ["a", "an"].contains(&&*word.to_lowercase())
            && regex!(r"^ ([a-zA-Z]{3}|[$`]|\d)").is_match(self.rest)
            && !verb.is_match(self.rest)
    }
}
