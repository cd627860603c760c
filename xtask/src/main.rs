//! `cargo xtask`.

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match xtask::Xtask::parse().run() {
        Ok(xtask::Status::Clean) => ExitCode::SUCCESS,
        Ok(xtask::Status::Faulty) => ExitCode::from(1),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
