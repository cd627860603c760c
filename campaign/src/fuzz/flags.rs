//! How code is compiled for libFuzzer.

use crate::project::Sanitizer;

/// With the sanitizer, these are the flags of `cargo fuzz run` 0.13 in its order.
pub fn rust_flags(sanitizer: Sanitizer, host: &str) -> Vec<&'static str> {
    let mut flags = vec![
        "-Cpasses=sancov-module",
        "-Cllvm-args=-sanitizer-coverage-level=4",
        "-Cllvm-args=-sanitizer-coverage-inline-8bit-counters",
        "-Cllvm-args=-sanitizer-coverage-pc-table",
    ];
    // Tracing comparisons finds magic numbers, but halves the speed. So it is left to the build that is slow anyway.
    if sanitizer == Sanitizer::Address {
        flags.push("-Cllvm-args=-sanitizer-coverage-trace-compares");
    }
    flags.extend(["--cfg", "fuzzing", "-Cllvm-args=-simplifycfg-branch-fold-threshold=0"]);
    if sanitizer == Sanitizer::Address {
        flags.push("-Zsanitizer=address");
    }
    if host.contains("-linux-") {
        flags.push("-Cllvm-args=-sanitizer-coverage-stack-depth");
    }
    flags.extend(["-Cdebug-assertions", "-Ccodegen-units=1"]);
    flags
}
