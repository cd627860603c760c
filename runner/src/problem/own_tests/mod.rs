//! The tests that contestants' tools keep: the folders of online-judge-tools and atcoder-cli, and cph's files.

mod adding;
mod cph;
mod folder;
mod listing;

pub(super) use self::folder::TestFiles;
pub use self::listing::OwnTests;
