//! A page's HTML, as the judge sent it or as a browser saved it after typesetting the formulas.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::line::{LineStyle, PageLine};
use crate::statement::patterns::regex;

/// What an element does to the text within it.
#[derive(Clone, Copy, PartialEq)]
enum Effect {
    None,
    Hides,
    /// It is a typeset formula. Only its source, where it has one, is shown.
    Typeset,
    /// The text stands between these marks.
    Marks(&'static str, &'static str),
    Block(Option<LineStyle>),
    /// A block whose line breaks count.
    Preformatted,
}

const VOID: [&str; 9] = ["br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"];

/// No statement nests deeper. Past this, tags that were never closed are forgotten.
const MOST_DEPTH: usize = 200;

pub(super) fn lines(html: &str) -> Vec<PageLine> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let is_bilingual = regex!(r#"class\s*=\s*["']?[^>]*\blang-en\b"#).is_match(html);
    let mut collector = LineCollector { is_bilingual, ..LineCollector::default() };
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => collector.open(&tag),
            Token::EndTag(tag) => collector.close(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => collector.text(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    collector.end_line();
    collector.lines
}

struct OpenElement {
    name: String,
    effect: Effect,
    number: usize,
    is_aside: bool,
}

fn attribute(tag: &StartTag<()>, name: &str) -> String {
    tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value).into()).unwrap_or_default()
}

fn is_aside(name: &str, tag: &StartTag<()>) -> bool {
    let is_hidden = tag.attributes.contains_key(&b"hidden"[..])
        || attribute(tag, "style").replace(' ', "").contains("display:none");
    let is_language = attribute(tag, "class").contains("lang-");
    let is_chrome = regex!("(?i)spoiler|editorial|comment|sidebar|navbar|footer")
        .is_match(&(attribute(tag, "class") + &attribute(tag, "id")));
    ["aside", "details"].contains(&name) || is_chrome && name != "body" || is_hidden && !is_language
}

#[derive(Default)]
struct LineCollector {
    is_bilingual: bool,
    open: Vec<OpenElement>,
    /// How many elements have been opened.
    opened: usize,
    line: String,
    /// Whether a tag has just ended a line, as in `1<br>`. A line break right after it only lays out the HTML.
    follows_break: bool,
    lines: Vec<PageLine>,
}

impl LineCollector {
    fn is_within(&self, effect: Effect) -> bool {
        self.open.iter().any(|open| open.effect == effect)
    }

    fn effect_of(&self, name: &str, tag: &StartTag<()>) -> Effect {
        let attribute = |name| attribute(tag, name);
        let has_class = |wanted: &str| attribute("class").split(' ').any(|class| class == wanted);
        let formula =
            if self.is_within(Effect::Marks("$", "$")) { Effect::None } else { Effect::Marks("$", "$") };
        match name {
            "script" if attribute("type").starts_with("math/tex") => formula,
            "script" | "style" | "title" | "nav" | "footer" | "button" | "select" | "s" | "del" => {
                Effect::Hides
            }
            "textarea" | "template" | "noscript" | "iframe" => Effect::Hides,
            _ if has_class("tex-span") => formula,
            _ if attribute("class").starts_with("MathJax") || has_class("btn-copy") => Effect::Hides,
            _ if self.is_bilingual && has_class("lang-ja") => Effect::Hides,
            _ if has_class("katex") => Effect::Typeset,
            "var" | "annotation" => formula,
            "code" | "tt" if !self.is_within(Effect::Preformatted) => Effect::Marks("`", "`"),
            _ if has_class("tex-font-style-tt") => Effect::Marks("`", "`"),
            "sup" => Effect::Marks("^{", "}"),
            "sub" => Effect::Marks("_{", "}"),
            "pre" => Effect::Preformatted,
            "blockquote" => Effect::Block(Some(LineStyle::Verbatim)),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Effect::Block(Some(LineStyle::Heading)),
            "br" | "dd" | "div" | "dt" | "hr" | "li" | "p" | "section" | "td" | "th" | "ul" => {
                Effect::Block(None)
            }
            _ => Effect::None,
        }
    }

    fn open(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        let effect = self.effect_of(&name, tag);
        let is_aside = is_aside(&name, tag);
        if matches!(effect, Effect::Block(_) | Effect::Preformatted) || is_aside && effect != Effect::Hides {
            if name == "br" {
                self.break_line();
            } else {
                self.end_line();
            }
        }
        // Older statements have pictures for formulas, which must not vanish from a sentence unnoticed.
        if name == "img"
            && (attribute(tag, "class").contains("formula") || self.line.trim_end().ends_with(['(', ',']))
        {
            self.text("▣");
        }
        if !VOID.contains(&&*name) && !tag.self_closing {
            self.open.drain(..self.open.len().saturating_sub(MOST_DEPTH));
            self.opened += 1;
            self.open.push(OpenElement { name, effect, number: self.opened, is_aside });
            if let Effect::Marks(start, _) = effect {
                self.text(start);
            }
        }
    }

    /// Ends the line, but not its paragraph.
    fn break_line(&mut self) {
        let next = self.lines.len();
        self.keep_blank_line();
        self.end_line();
        if let Some(ended) = self.lines.get_mut(next) {
            ended.has_soft_break = true;
        }
        self.follows_break = true;
    }

    /// Also closes what was left open within the element.
    fn close(&mut self, name: &str) {
        let Some(depth) = self.open.iter().rposition(|open| open.name == name) else { return };
        while self.open.len() > depth {
            let OpenElement { effect, is_aside, number, .. } = self.open[self.open.len() - 1];
            match effect {
                Effect::Marks(_, end) => self.text(end),
                Effect::Preformatted | Effect::Block(Some(LineStyle::Verbatim)) => {
                    self.end_line();
                    self.push(PageLine::new("", LineStyle::BlockEnd));
                }
                Effect::Block(_) => {
                    // Codeforces gives each line of a sample an element, and a blank line an empty one.
                    if self.lines.last().is_some_and(|last| !last.elements.contains(&number)) {
                        self.keep_blank_line();
                    }
                    self.end_line();
                    self.follows_break = true;
                }
                Effect::None if is_aside => self.end_line(),
                _ => {}
            }
            self.open.pop();
        }
    }

    fn text(&mut self, mut text: &str) {
        let is_source = self.open.iter().any(|open| open.name == "annotation");
        if self.is_within(Effect::Hides) || self.is_within(Effect::Typeset) && !is_source {
            return;
        }
        let keeps_breaks = self.is_within(Effect::Preformatted);
        if keeps_breaks && self.follows_break {
            text = text.strip_prefix('\n').unwrap_or(text);
        }
        self.follows_break = false;
        for (index, part) in text.split(|letter| letter == '\n' && keeps_breaks).enumerate() {
            if index > 0 {
                self.keep_blank_line();
                self.end_line();
            }
            self.line.push_str(part);
        }
    }

    /// Before a line break. A blank line counts only below the first line of a preformatted block.
    fn keep_blank_line(&mut self) {
        let is_below_first = self
            .lines
            .last()
            .is_some_and(|last| matches!(last.style, LineStyle::Verbatim | LineStyle::Blank));
        if self.is_within(Effect::Preformatted) && is_below_first && self.line.trim().is_empty() {
            self.push(PageLine::new("", LineStyle::Blank));
        }
    }

    fn end_line(&mut self) {
        let style = self.open.iter().rev().find_map(|open| match open.effect {
            Effect::Block(style) => style,
            Effect::Preformatted => Some(LineStyle::Verbatim),
            _ => None,
        });
        let line = PageLine::new(&std::mem::take(&mut self.line), style.unwrap_or(LineStyle::Prose));
        if line.style != LineStyle::Blank {
            self.push(line);
        }
    }

    fn push(&mut self, line: PageLine) {
        let elements = self.open.iter().filter(|open| !["html", "body"].contains(&&*open.name));
        let elements = elements.map(|open| open.number).collect();
        let is_aside = self.open.iter().any(|open| open.is_aside);
        self.lines.push(PageLine { elements, is_aside, ..line });
    }
}
