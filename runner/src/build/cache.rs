//! Builds, kept by the digest of all that went into them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Context;

/// A build that nobody has used for this long is removed.
const KEPT: Duration = Duration::from_secs(30 * 24 * 3600);

fn folder() -> anyhow::Result<PathBuf> {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let standard = || {
        Some(variable("XDG_CACHE_HOME").or(variable("HOME").map(|home| home.join(".cache")))?.join("gridiff"))
    };
    let root =
        variable("GRIDIFF_CACHE").or_else(standard).context("there is no home folder; set GRIDIFF_CACHE")?;
    let folder = std::path::absolute(root.join("builds"))?;
    fs::create_dir_all(&folder)
        .with_context(|| format!("cannot make {}; set GRIDIFF_CACHE", folder.display()))?;
    Ok(folder)
}

/// The folder of the build with these ingredients. If there is none, `make` fills a new one, which
/// appears whole or not at all.
pub(super) fn get_or_make(
    ingredients: &[&str],
    make: impl FnOnce(&Path) -> anyhow::Result<()>,
) -> anyhow::Result<PathBuf> {
    let cache = folder()?;
    let build = cache.join(
        sha1_smol::Sha1::from(format!("{} {ingredients:?}", env!("CARGO_PKG_VERSION"))).digest().to_string(),
    );
    if build.is_dir() {
        _ = File::open(&build).and_then(|folder| folder.set_modified(SystemTime::now()));
        return Ok(build);
    }
    remove_unused(&cache);
    let draft = tempfile::tempdir_in(&cache)
        .with_context(|| format!("cannot write in {}; set GRIDIFF_CACHE", cache.display()))?;
    make(draft.path())?;
    // Another gridiff may have made the same build meanwhile.
    fs::rename(draft.path(), &build).or_else(|error| if build.is_dir() { Ok(()) } else { Err(error) })?;
    Ok(build)
}

fn remove_unused(cache: &Path) {
    for entry in fs::read_dir(cache).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_ours = name.len() == 40 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
        let age = entry
            .metadata()
            .and_then(|metadata| metadata.modified())
            .ok()
            .and_then(|time| time.elapsed().ok());
        if is_ours && age.is_some_and(|age| age > KEPT) {
            _ = fs::remove_dir_all(entry.path());
        }
    }
}
