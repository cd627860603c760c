//! The files that a fuzzer, `verify` or `crosscheck` writes when something fails.

use std::path::Path;

use crate::tools;

/// libFuzzer starts an artifact's name with what it saw.
const ARTIFACT_PREFIXES: [&str; 6] = ["crash-", "timeout-", "oom-", "leak-", "slow-unit-", "minimized-from-"];

/// Whether a fuzzer, `verify` or `crosscheck` wrote the file.
pub(crate) fn is_artifact(path: &Path) -> bool {
    ARTIFACT_PREFIXES.iter().any(|prefix| tools::file_name(path).starts_with(prefix))
        && (path.extension().is_none() || folders(path).nth(1).is_some_and(|folder| folder == "artifacts"))
}

/// Whether the file was written because something failed on it. A slow input on a busy machine is no failure.
pub(crate) fn records_failure(path: &Path) -> bool {
    is_artifact(path) && !tools::file_name(path).starts_with("slow-unit-")
}

/// The names of the file's folder, of the one above, and so on.
pub(crate) fn folders(path: &Path) -> impl Iterator<Item = String> {
    let path = std::path::absolute(path).unwrap_or(path.into());
    path.ancestors().skip(1).map(tools::file_name).collect::<Vec<_>>().into_iter()
}
