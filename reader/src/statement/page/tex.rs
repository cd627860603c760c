//! A statement in LaTeX, as Kattis' and Polygon's packages have it. It becomes HTML, with its formulas as they are.

use std::collections::HashMap;

use regex_lite::Captures;

use crate::statement::patterns::regex;

/// No statement nests its groups deeper, and each level is a recursion.
const MOST_DEPTH: usize = 32;

pub(super) fn to_html(tex: &str) -> String {
    let uncommented = |found: &Captures| found.get(1).map_or("", |kept| kept.as_str()).to_string();
    let tex = regex!(r"(?s)(\\begin\{verbatim\}.*?\\end\{verbatim\}|\\verb\|[^|]*\||\\.)|%[^\n]*\n?[ \t]*")
        .replace_all(tex, uncommented);
    let tex = with_macros_expanded(&regex!(r"(?s)\\iffalse\b.*?\\fi\b").replace_all(&tex, ""));
    let mut converter = Converter { rest: &tex, html: "<p>".into() };
    converter.convert(0);
    converter.html
}

/// Those that stand for a short text, such as a limit, and have no arguments.
fn with_macros_expanded(tex: &str) -> String {
    let definition =
        regex!(r"\\(?:newcommand|def)\{?(\\[a-zA-Z]+)\}?\{((?:[^{}#]|\{[^{}#]{0,40}\}){0,40})\}");
    let mut bodies = HashMap::new();
    for found in definition.captures_iter(tex) {
        let (_, [name, body]) = found.extract();
        bodies.insert(name, body);
    }
    let expanded = |found: &Captures| bodies.get(&found[1]).map_or(&found[0], |body| *body).to_string();
    regex!(r"(\\[a-zA-Z]+)(?:\{\})?").replace_all(&definition.replace_all(tex, ""), expanded).into()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// What becomes of a command's arguments: each is dropped, or stands between two pieces of HTML.
fn arguments_of(command: &str) -> &'static [Option<(&'static str, &'static str)>] {
    const PLAIN: Option<(&str, &str)> = Some(("", ""));
    match command {
        "problemname" => &[Some(("<h1>", "</h1><p>"))],
        "section" | "subsection" | "subsubsection" | "paragraph" => &[Some(("<h2>", "</h2><p>"))],
        "texttt" | "t" => &[Some(("<code>", "</code>"))],
        "textsuperscript" => &[Some(("<sup>", "</sup>"))],
        "href" | "textcolor" => &[None, PLAIN],
        "illustration" => &[None, None, None],
        "footnote" => &[Some((" ", " "))],
        "includegraphics" | "label" | "ref" | "caption" | "vspace" | "hspace" | "usepackage"
        | "documentclass" | "input" | "color" => &[None],
        "newcommand" | "renewcommand" | "setlength" => &[None, None],
        _ => &[],
    }
}

/// What a command without arguments stands for.
fn html_of(command: &str) -> &str {
    match command {
        "InputFile" => "<h2>Input</h2><p>",
        "OutputFile" => "<h2>Output</h2><p>",
        "Note" | "Notes" => "<h2>Note</h2><p>",
        "Interaction" => "<h2>Interaction</h2><p>",
        "item" | "par" | "\\" | "newline" => "</p><p>",
        "ldots" | "dots" => "…",
        // Like a picture, another file is not read. In the input section that is a doubt.
        "input" => "<img class=\"formula\">",
        "textless" => "&lt;",
        "textgreater" => ">",
        "textbackslash" => "\\",
        "&" => "&amp;",
        "," | " " | ";" | "\n" => " ",
        "#" | "%" | "_" | "$" | "{" | "}" => command,
        _ => "",
    }
}

struct Converter<'a> {
    rest: &'a str,
    html: String,
}

impl<'a> Converter<'a> {
    fn convert(&mut self, depth: usize) {
        while let Some(first) = self.rest.chars().next() {
            if let Some(formula) = self.formula() {
                self.html += &format!("<var>{}</var>", escaped(&formula.replace(r"\$", "")));
            } else if let Some(found) = self.take(regex!(r"^\\([a-zA-Z]+|(?s:.))\*?")) {
                self.command(found[1..].trim_end_matches('*'), depth);
            } else if self.take(regex!(r"^\n[ \t]*\n")).is_some() {
                self.html += "</p><p>";
            } else if let Some(mark) = self.take(regex!("^(``|''|---?|[`~{}&])")) {
                self.html += match mark {
                    "``" | "''" => "\"",
                    "`" => "'",
                    "--" | "---" => "—",
                    "~" | "&" => " ",
                    _ => "",
                };
            } else {
                self.html += &escaped(&self.rest[..first.len_utf8()]);
                self.rest = &self.rest[first.len_utf8()..];
            }
        }
    }

    fn take(&mut self, pattern: &regex_lite::Regex) -> Option<&'a str> {
        let (taken, rest) = self.rest.split_at(pattern.find(self.rest)?.end());
        self.rest = rest;
        Some(taken)
    }

    /// Takes the text up to the mark, and the mark. Without one, all that is left.
    fn take_until(&mut self, end: &str) -> &'a str {
        let (taken, rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }

    fn formula(&mut self) -> Option<&'a str> {
        let marks = [("$$", "$$"), ("$", "$"), (r"\(", r"\)"), (r"\[", r"\]")];
        let (start, end) = marks.into_iter().find(|(start, _)| self.rest.starts_with(start))?;
        self.rest = &self.rest[start.len()..];
        if end == "$"
            && let Some(formula) = self.take(regex!(r"^(\\.|[^$\\])*\$"))
        {
            return formula.strip_suffix(end);
        }
        Some(self.take_until(end))
    }

    /// What the next braces enclose, after any option in square brackets.
    fn group(&mut self) -> &'a str {
        if self.take(regex!(r"^\s*(\[[^\]]*\]\s*)?\{")).is_none() {
            return "";
        }
        let text = self.rest;
        let mut depth = 1;
        for mark in regex!(r"\\.|[{}]").find_iter(text) {
            match mark.as_str() {
                "{" => depth += 1,
                "}" => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                self.rest = &text[mark.end()..];
                return &text[..mark.start()];
            }
        }
        std::mem::take(&mut self.rest)
    }

    fn command(&mut self, name: &str, depth: usize) {
        match name {
            "begin" => self.environment(),
            "end" => {
                self.group();
                self.html += "</p><p>";
            }
            "verb" if let Some(mark) = self.take(regex!("^.")) => {
                let code = self.take_until(mark);
                self.html += &format!("<code>{}</code>", escaped(code));
            }
            "exmp" => {
                for side in ["Input", "Output"] {
                    let lines = self.group().trim_start_matches('\n');
                    self.html += &format!("<h2>Sample {side}</h2><pre>{}</pre>", escaped(lines));
                }
            }
            _ => self.html += html_of(name),
        }
        for argument in arguments_of(name) {
            let group = self.group();
            if let Some((before, after)) = argument
                && depth < MOST_DEPTH
            {
                self.html += before;
                let rest = std::mem::replace(&mut self.rest, group);
                self.convert(depth + 1);
                self.rest = rest;
                self.html += after;
            }
        }
    }

    fn environment(&mut self) {
        let name = self.group();
        let end = format!(r"\end{{{name}}}");
        match name.trim_end_matches('*') {
            "figure" | "wrapfigure" | "tikzpicture" | "comment" => {
                self.take_until(&end);
            }
            "verbatim" | "lstlisting" => {
                let lines = self.take_until(&end);
                self.html += &format!("<pre>{}</pre>", escaped(lines));
            }
            "equation" | "align" | "displaymath" => {
                let formula = self.take_until(&end);
                self.html += &format!("<var>{}</var>", escaped(formula));
            }
            "problem" => {
                let [title, _, _, time, memory] = [(); 5].map(|()| escaped(self.group()));
                self.html += &format!("<h1>{title}</h1><p>Time limit: {time}</p><p>Memory limit: {memory}");
            }
            "tabular" | "minipage" => {
                self.group();
            }
            _ => {}
        }
        self.html += "</p><p>";
    }
}
