//! Problem packages: the same [`contents`], laid out as [`kattis`], [`domjudge`] or [`polygon`] wants them.

mod contents;
mod domjudge;
mod file;
mod format;
mod html;
mod kattis;
mod polygon;
mod rules;
mod statement;
mod submission;
mod wrap;
mod write;

pub(crate) use self::contents::Contents;
pub use self::contents::{NamedTest, Submissions};
pub use self::format::{Package, PackageFormat};
pub use self::submission::WrongSolution;
