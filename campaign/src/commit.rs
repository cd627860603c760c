//! Which code a result is about.

use std::path::Path;
use std::process::Command;

use crate::tools;

const DIGEST_LEN: usize = 8;

/// The commit that is checked out. A digest of the changes on top of it, or without git of the sources,
/// follows a `+`.
pub(crate) fn of(checkout: &Path, sources: &[&str]) -> anyhow::Result<String> {
    let git = |args: &[&str]| {
        let output = Command::new("git").args(args).current_dir(checkout).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_string())
    };
    // A folder that the repository around it ignores is no part of its commits.
    let is_tracked = git(&["ls-files"]).is_some_and(|files| !files.is_empty());
    let (Some(commit), true) = (git(&["rev-parse", "HEAD"]), is_tracked) else {
        let mut digests = String::new();
        for source in sources {
            digests += &digest(&checkout.join(source))?;
        }
        return Ok(format!("unknown+{}", &tools::sha1(digests)[..DIGEST_LEN]));
    };
    // A host's first build may complete that lock file.
    let mut changes = git(&["diff", "HEAD", "--", ":/", ":(exclude)fuzz/Cargo.lock"]).unwrap_or_default();
    for new in git(&["ls-files", "-z", "--others", "--exclude-standard", "*.rs"])
        .unwrap_or_default()
        .split_terminator('\0')
    {
        changes += &digest(&checkout.join(new))?;
    }
    if changes.is_empty() {
        return Ok(commit);
    }
    Ok(format!("{commit}+{}", &tools::sha1(changes)[..DIGEST_LEN]))
}

/// Of a Rust file, or of all such under a folder.
fn digest(path: &Path) -> anyhow::Result<String> {
    let mut digests = String::new();
    for file in tools::rust_files(path)? {
        digests += &tools::sha1(tools::read(&file)?);
    }
    Ok(digests)
}
