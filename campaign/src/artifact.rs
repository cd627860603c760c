//! The files that a fuzzer, `verify` or `crosscheck` writes when something fails.

use std::path::Path;

use crate::tools;

/// libFuzzer starts an artifact's name with what it saw.
const ARTIFACT_PREFIXES: [&str; 6] = ["crash-", "timeout-", "oom-", "leak-", "slow-unit-", "minimized-from-"];

/// Whether a fuzzer, `verify` or `crosscheck` wrote the file.
pub fn is_artifact(path: &Path) -> bool {
    let is_among_artifacts = folders(path).get(1).is_some_and(|folder| folder == "artifacts");
    ARTIFACT_PREFIXES.iter().any(|prefix| tools::file_name(path).starts_with(prefix))
        && (path.extension().is_none() || is_among_artifacts)
}

/// Whether the file holds a fuzzer's bytes, as an artifact or in a corpus.
pub fn is_from_fuzzer(path: &Path) -> bool {
    is_artifact(path) || tools::is_sha1(&tools::file_name(path))
}

/// Whether the file was written because something failed on it. A slow input on a busy machine is no failure.
pub fn records_failure(path: &Path) -> bool {
    is_artifact(path) && !tools::file_name(path).starts_with("slow-unit-")
}

/// The names of the file's folder, of the one above, and so on.
pub fn folders(path: &Path) -> Vec<String> {
    let path = std::path::absolute(path).unwrap_or(path.into());
    path.ancestors().skip(1).map(tools::file_name).collect()
}
