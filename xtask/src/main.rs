//! `cargo xtask`.

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    gridiff_campaign::exit_code(xtask::Xtask::parse().run())
}
