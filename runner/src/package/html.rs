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
    let mut html = String::new();
    let mut open_elements = Vec::new();
    while let Some(letter) = latex.chars().next() {
        if let Some((element, rest)) = look_up(GROUPS, latex) {
            html += &format!("<{element}>");
            open_elements.push(element);
            latex = rest;
            continue;
        }
        latex = &latex[letter.len_utf8()..];
        match letter {
            '}' => {
                if let Some(element) = open_elements.pop() {
                    html += &format!("</{element}>");
                }
            }
            '\\' => latex = write_command(latex, &mut html),
            '$' => {}
            '\n' if latex.starts_with('\n') => html += "\n<p>",
            _ => html += &escape(&letter.to_string()),
        }
    }
    html
}

/// Takes the text after a backslash, and returns what is left of it. Any other command, such as `\min` or `\#`,
/// is left whole, and so stands for its own name.
fn write_command<'a>(latex: &'a str, html: &mut String) -> &'a str {
    if let Some((code, rest)) = latex.strip_prefix("symbol{").and_then(|rest| rest.split_once('}')) {
        *html += &format!("&#{code};");
        return rest;
    }
    if let Some((sign, rest)) = look_up(SIGNS, latex) {
        *html += sign;
        return rest;
    }
    latex
}

/// The HTML of the first entry that the text starts with, and the text after that start.
fn look_up<'a>(table: &[(&str, &'static str)], latex: &'a str) -> Option<(&'static str, &'a str)> {
    table.iter().find_map(|&(start, html)| Some((html, latex.strip_prefix(start)?)))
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
