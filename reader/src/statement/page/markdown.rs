//! Markdown with TeX. It may hold HTML, so all of it is read as HTML.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::statement::patterns::regex;

pub(super) fn to_html(markdown: &str) -> String {
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    // After a blank line, an indented tag would start a block of code.
    let markdown = regex!(r"(?m)^[ \t]+(</?(li|ul|ol|p|div)\b)").replace_all(markdown, "$1");
    let mut open_items = 0;
    let events = Parser::new_ext(&markdown, options).flat_map(|event| {
        open_items += usize::from(event == Event::Start(Tag::Item));
        open_items -= usize::from(event == Event::End(TagEnd::Item));
        match event {
            // `&lt;` stays as it is, since converters leave it in formulas and in code.
            Event::InlineMath(tex) | Event::DisplayMath(tex) => {
                vec![Event::InlineHtml(format!("<var>{}</var>", tex.replace('<', "&lt;")).into())]
            }
            Event::Code(code) => {
                vec![Event::InlineHtml(
                    format!("<code>{}</code>", code.replace("&amp;", "&").replace('<', "&lt;")).into(),
                )]
            }
            Event::SoftBreak if open_items == 0 => vec![Event::HardBreak],
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(ref label))) => {
                let side = label.trim_end_matches(|letter: char| letter.is_ascii_digit());
                let heading = ["input", "output"].contains(&side).then(|| format!("<h3>Sample {side}</h3>"));
                heading.map(|heading| Event::Html(heading.into())).into_iter().chain([event]).collect()
            }
            event => vec![event],
        }
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}
