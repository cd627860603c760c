#![no_main]

#[allow(unused)]
#[path = "../../tests/diff.rs"]
mod diff;

gridiff_harness::fuzz_target!(diff::edit_distance());
