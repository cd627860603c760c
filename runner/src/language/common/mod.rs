//! The types that describe a language, and the helpers from which the languages' builds are made.

pub(super) mod build;
pub(super) mod cache;
pub(super) mod companions;
pub(super) mod crash_report;
pub(super) mod flags;
pub(super) mod language;
pub(super) mod native;
pub(super) mod runtime;
pub(super) mod sanitizer;
pub(super) mod source;
pub(super) mod tool;
