//! Where a pack goes, and in which format.

use std::path::PathBuf;

use anyhow::ensure;
use gridiff_runner::{Package, PackageFormat};

#[derive(clap::Args)]
pub(super) struct Destination {
    /// The folder to write, which must be empty or absent, or a new NAME.zip
    #[arg(long, value_name = "DIR")]
    pub(super) out: PathBuf,
    /// The judge that is to import it [default: domjudge for a zip, otherwise legacy]
    #[arg(long, conflicts_with = "flat")]
    format: Option<FormatFlag>,
    /// Write only NAME.in and NAME.out, for `oj test`
    #[arg(long)]
    flat: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum FormatFlag {
    /// The Kattis/ICPC format as Kattis installs it
    Legacy,
    /// The current Kattis/ICPC format, for BAPCtools
    #[value(name = "2025-09")]
    Icpc2025,
    /// A zip with a statement that DOMjudge shows
    Domjudge,
    /// Tests, a validator by testlib's conventions and solutions, to upload to Polygon
    Polygon,
}

impl Destination {
    fn is_zip(&self) -> bool {
        self.out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
            && !self.out.is_dir()
    }

    /// Refuses at once what would otherwise fail when all tests are made.
    pub(super) fn check(&self) -> anyhow::Result<()> {
        if self.is_zip() {
            ensure!(!self.out.exists(), "{} exists; remove it, or choose another name", self.out.display());
            return Ok(());
        }
        ensure!(
            self.format != Some(FormatFlag::Domjudge),
            "DOMjudge imports a zip, so --out must be NAME.zip"
        );
        Package::check_vacant(&self.out)
    }

    /// `None` for the tests alone.
    pub(super) fn format(&self) -> Option<PackageFormat> {
        if self.flat {
            return None;
        }
        let usual = if self.is_zip() { FormatFlag::Domjudge } else { FormatFlag::Legacy };
        Some(match self.format.unwrap_or(usual) {
            FormatFlag::Legacy => PackageFormat::Legacy,
            FormatFlag::Icpc2025 => PackageFormat::Icpc2025,
            FormatFlag::Domjudge => PackageFormat::Domjudge,
            FormatFlag::Polygon => PackageFormat::Polygon,
        })
    }

    pub(super) fn write(&self, package: &Package) -> anyhow::Result<()> {
        if self.is_zip() { package.write_zip(&self.out) } else { package.write(&self.out) }
    }
}
