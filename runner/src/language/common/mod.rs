//! The types that describe a language, and the helpers from which the languages' builds are made.

pub(super) mod build;
pub(super) mod cache;
pub(super) mod companions;
pub(super) mod crash_report;
pub(super) mod design_class;
pub(super) mod entry_point;
pub(super) mod flags;
pub(super) mod jvm;
pub(super) mod language;
pub(super) mod native;
pub(super) mod outline;
pub(super) mod runtime;
pub(super) mod sanitizer;
pub(super) mod source;
pub(super) mod text_file;
pub(super) mod tokens;
pub(super) mod tool;
