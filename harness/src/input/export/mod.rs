//! A schema in other languages, for problem packages.

mod cpp;
mod cpp_checks;
mod cpp_memory;
pub(crate) mod cpp_text;
mod latex;

pub use self::latex::latex_escape;
