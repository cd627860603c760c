//! The judges' layouts.

/// How a package's files are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackageFormat {
    /// The `legacy` version of the Kattis/ICPC format.
    Legacy,
    /// Its version `2025-09`.
    Icpc2025,
    /// The `legacy` version, with the statement and the limits as DOMjudge imports them.
    Domjudge,
    /// Tests and programs to upload to Polygon, by testlib's conventions.
    Polygon,
}
