//! Markdown with TeX. It may hold HTML, so all of it is read as HTML.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::statement::patterns::regex;

pub(super) fn to_html(markdown: &str) -> String {
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    // After a blank line, an indented tag would start a block of code.
    let markdown = regex!(r"(?m)^[ \t]+(</?(li|ul|ol|p|div)\b)").replace_all(markdown, "$1");
    let mut open_items = 0;
    let mut events = Vec::new();
    for event in Parser::new_ext(&markdown, options) {
        match &event {
            Event::Start(Tag::Item) => open_items += 1,
            Event::End(TagEnd::Item) => open_items -= 1,
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))) => {
                let side = label.trim_end_matches(|letter: char| letter.is_ascii_digit());
                if ["input", "output"].contains(&side) {
                    events.push(Event::Html(format!("<h3>Sample {side}</h3>").into()));
                }
            }
            _ => {}
        }
        events.push(match event {
            Event::InlineMath(tex) | Event::DisplayMath(tex) => element("var", &tex),
            Event::Code(code) => element("code", &code.replace("&amp;", "&")),
            Event::SoftBreak if open_items == 0 => Event::HardBreak,
            event => event,
        });
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    html
}

/// `&lt;` stays as it is, since converters leave it in formulas and in code.
fn element(name: &str, text: &str) -> Event<'static> {
    Event::InlineHtml(format!("<{name}>{}</{name}>", text.replace('<', "&lt;")).into())
}
