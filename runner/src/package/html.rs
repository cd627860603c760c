//! HTML from the little LaTeX that our own statements use, for a judge that takes no LaTeX.

/// Commands without an argument, and what each stands for.
const SIGNS: &[(&str, &str)] = &[
    ("begin{itemize}", "<ul>"),
    ("end{itemize}", "</ul>"),
    ("begin{enumerate}", "<ol>"),
    ("end{enumerate}", "</ol>"),
    ("item", "<li>"),
    ("lfloor", "&lfloor;"),
    ("rfloor", "&rfloor;"),
    ("le", "&le;"),
    ("ne", "&ne;"),
    ("cdot", "&middot;"),
    ("times", "&times;"),
    ("sum", "&sum;"),
];

/// What opens a group, and the element for it.
const GROUPS: &[(&str, &str)] =
    &[("\\texttt{", "code"), ("\\textit{", "i"), ("\\section*{", "h2"), ("^{", "sup")];

pub(super) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub(super) fn from_latex(mut latex: &str) -> String {
    let (mut html, mut open) = (String::new(), Vec::new());
    while let Some(letter) = latex.chars().next() {
        let after = &latex[letter.len_utf8()..];
        let group = GROUPS.iter().find_map(|&(start, element)| Some((element, latex.strip_prefix(start)?)));
        let (piece, rest) = match (letter, group) {
            (_, Some((element, rest))) => {
                open.push(element);
                (format!("<{element}>"), rest)
            }
            ('}', _) => (open.pop().map_or(String::new(), |element| format!("</{element}>")), after),
            ('\\', _) => command(after),
            ('$', _) => (String::new(), after),
            ('\n', _) if after.starts_with('\n') => ("\n<p>".into(), after),
            _ => (escape(&letter.to_string()), after),
        };
        html += &piece;
        latex = rest;
    }
    html
}

/// Takes the text after a backslash. Any other command, such as `\min` or `\#`, stands for its own name.
fn command(latex: &str) -> (String, &str) {
    if let Some((code, rest)) = latex.strip_prefix("symbol{").and_then(|rest| rest.split_once('}')) {
        return (format!("&#{code};"), rest);
    }
    let sign = SIGNS.iter().find_map(|&(name, sign)| Some((sign.into(), latex.strip_prefix(name)?)));
    sign.unwrap_or((String::new(), latex))
}

#[cfg(test)]
mod tests {
    use gridiff_harness::input::latex_escape;

    use super::*;

    #[test]
    fn formulas_and_lists_become_html_and_a_users_text_stays_text() {
        let latex = r"\begin{itemize}\item $\textit{k} \le \min(2^{\textit{n}}, 9)$ \texttt{\#}\end{itemize}";
        assert_eq!(
            from_latex(latex),
            "<ul><li> <i>k</i> &le; min(2<sup><i>n</i></sup>, 9) <code>#</code></ul>"
        );
        assert_eq!(from_latex(&latex_escape("<b>$\\le")), "&#60;b&#62;&#36;&#92;le");
    }
}
