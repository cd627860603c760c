//! Sentences from lines, which may break anywhere.

use crate::statement::grammar::sentences;
use crate::statement::page::{LineStyle, PageLine};
use crate::statement::patterns::regex;

/// Whether a line that breaks off without a stop goes on in the next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Breaks {
    /// As in running text.
    Usually,
    /// As in a list of constraints, whose items often have no stop.
    OnlyMidPhrase,
}

fn goes_on(line: &str, next: &str, breaks: Breaks) -> bool {
    let is_open = line.matches('(').count() > line.matches(')').count() && !line.contains(['`', '"', '\'']);
    let ends_mid_phrase = regex!(
        r"(?i)([,≤<=≥>×—–-]|\\(le|leq|times|cdot)\$?|\b(a|an|and|are|at|be|between|by|contains?|exceed|from|in|is|least|most|not|of|or|than|that|the|to|with))$"
    );
    let starts_mid_phrase =
        regex!(r"^([a-z]{2,}[ ,.]|\$?\(\$?[^,]*([≤<]|\\le)|\$?[≤<=×—–]|\$?\\(le|times|cdot))");
    let has_stop = regex!(r"[.:;!?。]$|(?i)\b(format|follows)$").is_match(line);
    let is_next_item = regex!(r"^([•・◦]|[-*] |\d+[.)] )").is_match(next);
    let is_words = regex!(r"[A-Za-z]{2,} .*[a-z]{2,}").is_match(line);
    let is_running = breaks == Breaks::Usually && is_words;
    let starts_with_name = regex!(r"^[a-z]\w* ?([\[=<≤]|\.\w|is |are |consists? |contains? )").is_match(next);
    !has_stop
        && !is_next_item
        && (is_open
            || is_running
            || ends_mid_phrase.is_match(line)
            || starts_mid_phrase.is_match(next) && !starts_with_name)
}

/// The lines, each joined with those that it goes on in.
pub(super) fn joined(lines: &[PageLine], breaks: Breaks) -> Vec<PageLine> {
    let mut joined: Vec<PageLine> = Vec::new();
    for line in lines {
        match joined.last_mut() {
            Some(last)
                if last.has_soft_break
                    && matches!(line.style, LineStyle::Prose | LineStyle::Unknown)
                    && goes_on(&last.text, &line.text, breaks) =>
            {
                last.text = format!("{} {}", last.text, line.text);
                last.has_soft_break = line.has_soft_break;
            }
            _ => joined.push(line.clone()),
        }
    }
    joined
}

/// Parts a sentence that goes on from one line of the input to the next.
pub(super) fn one_for_each_line(sentence: &str) -> Vec<String> {
    let joint = regex!(
        r"(?:[,;:]|,? and|,? while) ((?:the )?(?:second|third|fourth|next|last) (?:line|one) (?:contains|has|consists)|the (?:second|third|fourth) is\b|(?:finally|followed by) (?:a line|\S+ lines)|each of the (?:next|following) \S+ lines|it is guaranteed that|[Ii]f \S+ ?= ?\S+ then [^.]*? follows?\b)"
    );
    // Some translations call a line a string.
    let misnamed = regex!(
        r"\b(first|second|third|sole|only|single|next|is a) string( contain(s|ing) .*\b(integer|number))"
    );
    let sentence = &*misnamed.replace(sentence, "$1 line$2");
    let mut parts = Vec::new();
    let mut start = 0;
    for found in joint.captures_iter(sentence) {
        let whole = found.get(0).expect("a match has a whole");
        let rest = found.get(1).expect("the group is not optional");
        let before = &sentence[start..whole.start()];
        // As in "for each query, it is guaranteed that".
        if rest.as_str().starts_with("it is") && !before.contains("line") {
            continue;
        }
        // One word, such as "Finally", is no sentence.
        if before.contains(' ') {
            parts.push(before.to_string());
        }
        start = rest.start();
    }
    parts.push(sentence[start..].to_string());
    parts
}

/// Without the marks of a list.
pub(super) fn sentences_of<'a>(lines: impl IntoIterator<Item = &'a PageLine>) -> Vec<String> {
    let all = lines.into_iter().flat_map(|line| sentences(&line.text));
    all.map(|sentence| regex!("^([•・◦]|[-*] )").replace(sentence, "").into_owned()).collect()
}
