//! Written by `cargo xtask regen`.

#![no_main]

gridiff_harness::fuzz_target!(gridiff_fuzz::Fuzzer::new(env!("CARGO_BIN_NAME")));
