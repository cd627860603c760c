//! Tokens, and the many ways to write each sign.

use regex_lite::Captures;

use crate::statement::patterns::regex;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token {
    /// An English word or a name.
    Word(String),
    Number(i128),
    /// Its digits as a whole number, and the power of ten that divides them.
    Decimal(i128, i128),
    /// What stands in quotes or as code, or a character that is no sign.
    Literal(String),
    Sign(&'static str),
    Subscript(Vec<Token>),
    Superscript(Vec<Token>),
}

impl Token {
    /// Whether it is this sign or word. A word of one letter must have the same case.
    pub(super) fn is(&self, wanted: &str) -> bool {
        match self {
            Self::Sign(sign) => *sign == wanted,
            Self::Word(word) => word == wanted || word.len() > 1 && word.eq_ignore_ascii_case(wanted),
            _ => false,
        }
    }

    /// Whether it is one of the words, in the very same case. They stand apart by spaces.
    pub(crate) fn is_exactly_one_of(&self, words: &str) -> bool {
        matches!(self, Self::Word(word) if words.split(' ').any(|one| one == word))
    }

    /// Whether it is a long dash, which is no minus.
    pub(crate) fn is_dash(&self) -> bool {
        matches!(self, Self::Literal(literal) if literal == "—")
    }

    /// Whether it is one of the signs or words, which stand apart by spaces.
    pub(crate) fn is_one_of(&self, words: &str) -> bool {
        words.split(' ').any(|word| self.is(word))
    }
}

/// Each sign with its spellings, apart by spaces. The first spelling is the one to show.
const SIGNS: [(&str, &str); 33] = [
    ("=>", r"⇒ ⟹ \Rightarrow \implies \Longrightarrow \to"),
    ("<=", r"≤ <= ≦ ⩽ \le \leq \leqq \leqslant"),
    (">=", r"≥ >= ≧ ⩾ \ge \geq \geqq \geqslant"),
    ("!=", r"≠ != \ne \neq \not="),
    ("<", r"< ＜ \lt"),
    (">", r"> ＞ \gt"),
    ("=", "= =="),
    ("∉", r"∉ \notin"),
    ("+", "+"),
    ("-", "- − –"),
    ("*", r"× * · ⋅ ∗ \times \cdot \ast"),
    ("/", r"/ ÷ \div"),
    ("%", r"% \% \bmod \mod"),
    ("(", "( （"),
    (")", ") ）"),
    ("⌈", r"⌈ \lceil"),
    ("⌉", r"⌉ \rceil"),
    ("⌊", r"⌊ \lfloor"),
    ("⌋", r"⌋ \rfloor"),
    ("[", r"[ \lbrack"),
    ("]", r"] \rbrack"),
    ("{", r"{ \{ \lbrace"),
    ("}", r"} \} \rbrace"),
    ("|", r"| ∣ \lvert \rvert \vert \mid"),
    (",", ", ， 、"),
    (";", ";"),
    (":", ":"),
    (".", "."),
    ("…", r"… .. ⋯ ⋮ ︙ \dots \ldots \cdots \dotsc \dotsb \vdots \ddots"),
    ("∈", r"∈ \in"),
    ("∑", r"∑ Σ \sum"),
    ("~", r"~ \sim"),
    ("^", r"\wedge"),
];

/// The sign with which the text starts, and the length of its spelling.
pub(super) fn sign_at(text: &str) -> Option<(&'static str, usize)> {
    let spellings =
        SIGNS.iter().flat_map(|&(sign, spellings)| spellings.split(' ').map(move |one| (sign, one)));
    let is_whole = |spelling: &str| {
        let is_letter = |letter: char| letter.is_ascii_alphabetic();
        !(spelling.ends_with(is_letter) && text[spelling.len()..].starts_with(is_letter))
    };
    let found = spellings.filter(|(_, spelling)| text.starts_with(spelling) && is_whole(spelling));
    found.map(|(sign, spelling)| (sign, spelling.len())).max_by_key(|&(_, len)| len)
}

/// The first spelling of the sign that a command of TeX stands for.
fn shown(command: &str) -> &str {
    for (_, spellings) in SIGNS {
        if spellings.split(' ').any(|spelling| spelling == command) {
            return spellings.split(' ').next().unwrap_or_default();
        }
    }
    if [r"\min", r"\max"].contains(&command) { &command[1..] } else { command }
}

/// Code this short is a symbol, which needs its backticks to stand out.
const MOST_SYMBOL_BYTES: usize = 3;

/// A sentence as a person would write it without TeX.
pub(crate) fn readable(sentence: &str) -> String {
    let text = regex!(r"\\(left|right|displaystyle|limits|mathrm|mathit|text|rm|enspace)\b|\\[ ,;:!()]|\$")
        .replace_all(sentence, "");
    let text = regex!(r"\\(?:texttt|mathtt)\{([^{}]*)\}").replace_all(&text, "`$1`");
    let text = regex!(r"\\d?frac\{([^{}]*)\}\{([^{}]*)\}").replace_all(&text, "$1/$2");
    let text =
        regex!(r"\\([a-zA-Z]+|[{}%])").replace_all(&text, |found: &Captures| shown(&found[0]).to_string());
    let text = regex!(r"([_^])\{(\w+)\}").replace_all(&text, "$1$2");
    let text = regex!("`([^`]*)`").replace_all(&text, |found: &Captures| {
        let (with_marks, [code]) = found.extract();
        if code.len() > MOST_SYMBOL_BYTES { code.to_string() } else { with_marks.to_string() }
    });
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace(r"\_", "_")
}
