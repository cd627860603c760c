//! From a user's file or command to something that can be launched, and from its crash to a report.
//!
//! Each language is one file that defines a [`Language`]. To add one, write that file, declare it here and
//! list it in `registry.rs`. What several languages need is in `common/`, and what function-style solutions
//! need is in `driver/`.

mod c;
mod common;
mod crates;
mod driver;
mod go;
mod java;
mod javascript;
mod kotlin;
mod plain;
mod python;
mod registry;
mod rust;
mod typescript;

pub(crate) use self::c::is_c_or_cpp;
pub use self::common::build::BuildOptions;
pub(crate) use self::common::build::{Build, Call, Role};
pub(crate) use self::common::cache::lasting_folder;
pub(crate) use self::common::crash_report::{CrashReport, shortened};
pub(crate) use self::common::entry_point::NothingToCall;
pub(crate) use self::common::language::{Language, Recipe};
pub(crate) use self::common::runtime::Runtime;
pub(crate) use self::common::sanitizer::SanitizerReports;
pub(crate) use self::common::source::Source;
pub(crate) use self::common::tokens::{Syntax, Tokens, is_word, offset_in};
pub(crate) use self::common::tool::is_on_path;
pub(crate) use self::python::helper_function;
pub(crate) use self::registry::{build_command, build_file, build_sanitized, companions, read_crash};
