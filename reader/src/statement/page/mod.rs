//! From a file to the sections of a statement, whatever its markup.
//!
//! In the text that comes out, `$` stands around TeX and backticks around code, as in Markdown.

mod copied;
mod headings;
mod html;
mod line;
mod markdown;
mod public;
mod samples;
mod sections;
mod tex;
mod typeset;

pub(super) use self::line::{LineStyle, PageLine};
pub use self::public::{Passage, PublicStatement};
pub use self::samples::Sample;
pub use self::sections::Markup;
pub(super) use self::sections::Page;
