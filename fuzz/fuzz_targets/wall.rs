//! Every solver against the reference. Written by `cargo xtask regen`.

#![no_main]

use std::sync::LazyLock;

static LINEUP: LazyLock<gridiff_harness::Lineup> = LazyLock::new(|| gridiff_fuzz::lineup("wall"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridiff_fuzz::report(LINEUP.fuzz_grid(bytes)));
