//! Problem packages.

mod file;
mod kattis;
mod wrap;

pub use self::kattis::{NamedTest, Package};
