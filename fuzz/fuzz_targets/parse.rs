//! Raw bytes to every puzzle's parsers.

#![no_main]

use std::sync::LazyLock;

use gridiff_harness::{BUILTINS, Lineup};

static LINEUPS: LazyLock<Vec<Lineup>> =
    LazyLock::new(|| BUILTINS.iter().map(|builtin| Lineup::new(builtin)).collect());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridiff_fuzz::report(LINEUPS.iter().try_for_each(|lineup| lineup.fuzz_text(bytes)));
});
