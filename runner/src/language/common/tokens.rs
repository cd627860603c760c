//! Source text as words, literals and single signs. That is enough to find declarations without a parser.

/// Each token is a slice of its source. Comments and blanks are left out.
pub(crate) type Tokens<'a> = &'a [&'a str];

/// How a language writes the text that is not code. Each pair is an opening and its closing mark.
pub(crate) struct Syntax {
    pub(crate) comments: &'static [(&'static str, &'static str)],
    /// Literals without escapes.
    pub(crate) raw_strings: &'static [(&'static str, &'static str)],
    /// The marks around literals with escapes, longest first.
    pub(crate) quotes: &'static [&'static str],
    /// Whether `/` may open a regular expression.
    pub(crate) has_patterns: bool,
    /// Whether `#` opens a line for the preprocessor, which is left out as a comment is.
    pub(crate) has_directives: bool,
}

impl Syntax {
    /// That of Java, from which the other languages with braces differ little.
    pub(crate) const BRACES: Self = Self {
        comments: &[("//", "\n"), ("/*", "*/")],
        raw_strings: &[],
        quotes: &["\"\"\"", "\""],
        has_patterns: false,
        has_directives: false,
    };

    pub(crate) fn tokens<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let mut tokens = Vec::new();
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            if let Some(after) = self.after_comment(rest) {
                rest = after.trim_start();
                continue;
            }
            let after = self.after_token(rest, tokens.last().copied());
            tokens.push(&rest[..rest.len() - after.len()]);
            rest = after.trim_start();
        }
        tokens
    }

    fn after_comment<'a>(&self, text: &'a str) -> Option<&'a str> {
        if let Some(after) = after_span(text, self.comments) {
            return Some(after);
        }
        if self.has_directives
            && let Some(directive) = text.strip_prefix('#')
        {
            return Some(after_unescaped(directive, "\n"));
        }
        None
    }

    fn after_token<'a>(&self, text: &'a str, previous: Option<&str>) -> &'a str {
        if let Some(after) = self.after_literal(text, previous) {
            return after;
        }
        if is_word(text) {
            return text.trim_start_matches(is_word_letter);
        }
        after_first_letter(text)
    }

    fn after_literal<'a>(&self, text: &'a str, previous: Option<&str>) -> Option<&'a str> {
        if let Some(after) = after_span(text, self.raw_strings) {
            return Some(after);
        }
        for quote in self.quotes {
            if let Some(inside) = text.strip_prefix(quote) {
                return Some(after_unescaped(inside, quote));
            }
        }
        if self.has_patterns
            && previous.is_none_or(expects_operand)
            && let Some(inside) = text.strip_prefix('/')
        {
            return Some(after_unescaped(inside, "/"));
        }
        after_character(text)
    }
}

fn expects_operand(token: &str) -> bool {
    token == "return" || "(,=:[!&|?{;".contains(token)
}

fn after_first_letter(text: &str) -> &str {
    let mut letters = text.chars();
    letters.next();
    letters.as_str()
}

/// What follows the closing mark, if the text starts with an opening one. A span that is not closed takes all.
fn after_span<'a>(text: &'a str, marks: &[(&str, &str)]) -> Option<&'a str> {
    for (open, close) in marks {
        if let Some(inside) = text.strip_prefix(open) {
            let (_, after) = inside.split_once(close).unwrap_or_default();
            return Some(after);
        }
    }
    None
}

/// What follows the first `close` that no backslash escapes.
fn after_unescaped<'a>(mut text: &'a str, close: &str) -> &'a str {
    while !text.is_empty() && !text.starts_with(close) {
        if let Some(escaped) = text.strip_prefix('\\') {
            // A line break of two letters is escaped as a whole.
            text = escaped.strip_prefix('\r').unwrap_or(escaped);
        }
        text = after_first_letter(text);
    }
    text.strip_prefix(close).unwrap_or(text)
}

/// What follows a literal such as `'{'`. Other apostrophes are signs, as in `&'a str` and `1'000`.
fn after_character(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('\'')?;
    if inside.starts_with('\\') {
        return Some(after_unescaped(inside, "'"));
    }
    after_first_letter(inside).strip_prefix('\'')
}

pub(crate) fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '$'
}

pub(crate) fn is_word(token: &str) -> bool {
    token.starts_with(is_word_letter)
}

/// Where a token starts in its source. `None` for a token that is not from there.
pub(crate) fn offset_in(text: &str, token: &str) -> Option<usize> {
    let offset = token.as_ptr().addr().checked_sub(text.as_ptr().addr())?;
    if offset < text.len() { Some(offset) } else { None }
}

/// The tokens that no bracket encloses, with their indices. The outermost brackets are among them.
pub(crate) fn outermost<'a>(tokens: Tokens<'a>) -> impl Iterator<Item = (usize, &'a str)> {
    let mut depth = 0_usize;
    tokens.iter().copied().enumerate().filter(move |&(_, token)| {
        if is_closing_bracket(token) {
            depth = depth.saturating_sub(1);
        }
        let is_outermost = depth == 0;
        if is_opening_bracket(token) {
            depth += 1;
        }
        is_outermost
    })
}

fn is_opening_bracket(token: &str) -> bool {
    matches!(token, "(" | "[" | "{")
}

fn is_closing_bracket(token: &str) -> bool {
    matches!(token, ")" | "]" | "}")
}

/// What the bracket that is the first token encloses, and what follows its partner.
pub(crate) fn split_bracket(tokens: Tokens<'_>) -> Option<(Tokens<'_>, Tokens<'_>)> {
    if !is_opening_bracket(tokens.first()?) {
        return None;
    }
    let (close, _) = outermost(tokens).nth(1)?;
    Some((&tokens[1..close], &tokens[close + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_literal_is_one_token_and_a_lone_apostrophe_opens_none() {
        let tokens = Syntax::BRACES.tokens(r#"f('{', "\"}" /* ) */, '\'', 1'000) // ("#);
        assert_eq!(tokens, ["f", "(", "'{'", ",", r#""\"}""#, ",", r"'\''", ",", "1", "'", "000", ")"]);
    }

    #[test]
    fn a_slash_opens_a_pattern_only_where_an_operand_may_stand() {
        let tokens = Syntax { has_patterns: true, ..Syntax::BRACES }.tokens("a / f(/[(]/) / b");
        assert_eq!(tokens, ["a", "/", "f", "(", "/[(]/", ")", "/", "b"]);
    }

    #[test]
    fn a_directive_goes_on_after_a_backslash() {
        let syntax = Syntax { has_directives: true, ..Syntax::BRACES };
        assert_eq!(syntax.tokens("#define A \\\r\n { \\\n (\nint"), ["int"]);
    }
}
