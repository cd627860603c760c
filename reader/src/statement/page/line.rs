//! One line of a page.

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PageLine {
    pub(crate) text: String,
    pub(crate) style: LineStyle,
    /// The blanks before its text, which may be a part of a sample.
    pub(super) indent: usize,
    /// Whether only a line break ends it, and not the end of a paragraph or an item.
    pub(crate) has_soft_break: bool,
    /// A number for each element of the page around it, the outermost first.
    pub(super) elements: Vec<usize>,
    /// Whether a reader of the page does not see it at once, as with a spoiler.
    pub(super) is_aside: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LineStyle {
    Heading,
    Prose,
    /// In a code block or a quotation.
    Verbatim,
    /// In copied text, which does not show the style.
    Unknown,
    /// A blank line of copied text or of a code block.
    Blank,
    /// After a code block or a quotation, even an empty one. It has no text.
    BlockEnd,
}

impl PageLine {
    /// A whole sentence in its place.
    pub(crate) fn with_text(&self, text: String) -> Self {
        Self { text, has_soft_break: false, ..self.clone() }
    }
    /// Without the characters of no width that web pages add, and with plain spaces.
    pub(super) fn new(text: &str, style: LineStyle) -> Self {
        let text = text.replace(['\u{200b}', '\u{2060}', '\u{2061}', '\u{feff}', '\u{1a}'], "");
        let text = text.replace(char::is_whitespace, " ");
        let indent = text.len() - text.trim_start().len();
        let text = text.trim().to_string();
        Self {
            style: if text.is_empty() && style != LineStyle::BlockEnd { LineStyle::Blank } else { style },
            text,
            indent,
            has_soft_break: style == LineStyle::Unknown,
            elements: vec![],
            is_aside: false,
        }
    }

    /// The same line with ASCII in place of full-width and mathematical letters and digits.
    pub(super) fn in_plain_letters(&self) -> Self {
        Self { text: self.text.chars().map(plain).collect(), ..self.clone() }
    }
}

/// Unicode's compatibility mapping would also flatten `10⁵` to `105`.
pub(super) fn plain(letter: char) -> char {
    const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    let code = letter as usize;
    match code {
        0xff01..=0xff5e => char::from((code - 0xfee0) as u8),
        0x1d400..=0x1d6a3 => char::from(LETTERS[(code - 0x1d400) % LETTERS.len()]),
        0x1d7ce..=0x1d7ff => char::from(b'0' + ((code - 0x1d7ce) % 10) as u8),
        0x210e => 'h',
        _ => letter,
    }
}
