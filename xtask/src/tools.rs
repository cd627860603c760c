//! Files and child processes, with this checkout as the place to run Cargo.

use std::path::Path;
use std::process::Command;

pub(crate) use gridiff_campaign::tools::*;

/// The top of the checkout.
pub(crate) fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the checkout")
}

pub(crate) fn cargo() -> Command {
    cargo_in(checkout())
}

/// Builds `ROOT/bin/gridiff` from a checkout, as a user's `cargo install` does.
pub(crate) fn install(checkout: &Path, root: &Path) -> anyhow::Result<()> {
    eprintln!("Building gridiff for release.");
    output(cargo_in(checkout).args(["install", "--quiet", "--locked", "--path", "cli", "--root"]).arg(root))?;
    Ok(())
}
