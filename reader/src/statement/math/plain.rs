//! One spelling for quotes, contractions and raised or lowered letters, before a sentence is split into tokens.

use regex_lite::Captures;

use crate::statement::patterns::regex;

/// Also writes `10⁵` as `10^{5}`, and `A₁` as `A_{1}`.
pub(super) fn in_plain_spelling(text: &str) -> String {
    let text = text
        .replace(['′', '’', '‘'], "'")
        .replace(['“', '”'], "\"")
        .replace("$ $000", "000")
        .replace(r"\_", "_")
        .replace(['«', '»'], "\"")
        .replace(r"\not \in", "∉")
        .replace(r"\not\in", "∉")
        .replace(r", \cdot,", ", …,")
        .replace("'th ", "-th ")
        .replace("won't", "will not")
        .replace("can't", "cannot")
        .replace("n't", " not");
    let text = regex!(r"\b([Tt]here|[Ii]t)'s\b").replace_all(&text, "$1 is");
    let text = regex!(r"([a-z]{3})'s\b").replace_all(&text, "$1");
    // The dash of a range of characters is no minus.
    let text = regex!(r"(^|[ (])([aA]|[01])[–-]([zZ9])($|[ ,.)])").replace_all(&text, "$1\"$2-$3\"$4");
    let text =
        regex!(r"\b(\w) ?(?:\\mid|∣) ?(\w)($|[$),;.])").replace_all(&text, r"$1 \text{ divides } $2$3");
    // The marks of footnotes, and a script that is empty.
    let text = regex!(r"\^\{? ?(\\text\{)?(\\d?dagger|\\ast|[†‡∗])\}*|[_^]\{ ?\}|†").replace_all(&text, "");
    let raised = |run: &Captures| format!("^{{{}}}", enlarged(&run[0], "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-"));
    let lowered =
        |run: &Captures| format!("_{{{}}}", enlarged(&run[0], "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ", "0123456789+-ijkmn"));
    let text = regex!("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+").replace_all(&text, raised);
    regex!("[₀-₉₊₋ᵢⱼₖₘₙ]+").replace_all(&text, lowered).into_owned()
}

/// Each letter of `small` stands for the one at the same place in `plain`.
fn enlarged(run: &str, small: &str, plain: &str) -> String {
    let places = run.chars().filter_map(|letter| small.chars().position(|one| one == letter));
    places.filter_map(|place| plain.chars().nth(place)).collect()
}
