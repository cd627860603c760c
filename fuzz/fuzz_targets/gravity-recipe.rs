//! Written by `cargo xtask regen`.

#![no_main]

gridiff_fuzz::target!();
