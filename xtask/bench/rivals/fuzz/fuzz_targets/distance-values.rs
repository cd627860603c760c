#![no_main]

#[allow(unused)]
#[path = "../../tests/rates.rs"]
mod diff;

gridiff_harness::fuzz_target!(diff::distance_values());
