//! Problem packages: the same [`contents`], laid out as [`kattis`], [`domjudge`] or [`polygon`] wants them.

mod assembled;
mod contents;
mod domjudge;
mod file;
mod format;
mod html;
mod kattis;
mod polygon;
mod rules;
mod solutions;
mod statement;
mod submission;
mod wrap;
mod write;

pub use self::assembled::Package;
pub use self::contents::{NamedTest, Submissions};
pub use self::format::PackageFormat;
pub use self::submission::WrongSolution;
