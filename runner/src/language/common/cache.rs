//! The cache of builds. Each is a folder, named by the digest of all that went into it.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Context;

use crate::files::{file_name, list_folder};

/// A build that nobody has used for this long is removed.
const BUILD_LIFETIME: Duration = Duration::from_secs(30 * 24 * 3600);

/// A draft of this age was left by a gridiff that was killed.
const DRAFT_LIFETIME: Duration = Duration::from_secs(24 * 3600);

/// Holds the digest of a build's other files, by which a damaged build is known.
const DIGEST_FILE: &str = ".seal";

/// Starts the name of a build that is being made.
const DRAFT: &str = "draft-";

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

/// The folder of the build with these ingredients. If it is missing or damaged, `make` fills a draft folder,
/// which becomes the build only once it is complete.
pub(crate) fn get_or_make(
    ingredients: &[&str],
    make: impl FnOnce(&Path) -> anyhow::Result<()>,
) -> anyhow::Result<PathBuf> {
    let cache = folder()?;
    let build = cache.join(
        sha1_smol::Sha1::from(format!("{} {ingredients:?}", env!("CARGO_PKG_VERSION"))).digest().to_string(),
    );
    if is_intact(&build) {
        _ = File::open(&build).and_then(|folder| folder.set_modified(SystemTime::now()));
        return Ok(build);
    }
    remove_unused(&cache);
    let draft = tempfile::Builder::new()
        .prefix(DRAFT)
        .tempdir_in(&cache)
        .with_context(|| format!("cannot write in {}; set GRIDIFF_CACHE", cache.display()))?;
    make(draft.path())?;
    fs::write(draft.path().join(DIGEST_FILE), digest(draft.path())?)?;
    // Another gridiff may have made the same build meanwhile, or may do so at any step.
    if build.exists() && !is_intact(&build) {
        let damaged = tempfile::Builder::new().prefix(DRAFT).tempdir_in(&cache)?;
        _ = fs::rename(&build, damaged.path().join("damaged"));
    }
    fs::rename(draft.path(), &build).or_else(|error| if is_intact(&build) { Ok(()) } else { Err(error) })?;
    Ok(build)
}

fn is_intact(build: &Path) -> bool {
    fs::read_to_string(build.join(DIGEST_FILE))
        .is_ok_and(|saved| digest(build).is_ok_and(|digest| digest == saved))
}

/// A digest of the names, contents and modes of all files under a folder.
fn digest(folder: &Path) -> anyhow::Result<String> {
    let mut all = sha1_smol::Sha1::new();
    for path in list_folder(folder)? {
        let contents = if path.is_dir() { digest(&path)?.into_bytes() } else { fs::read(&path)? };
        let is_executable = path.metadata()?.mode() & 0o100 != 0;
        all.update(format!("{} {is_executable} {}\n", file_name(&path), contents.len()).as_bytes());
        all.update(&contents);
    }
    Ok(all.digest().to_string())
}

fn remove_unused(cache: &Path) {
    for entry in fs::read_dir(cache).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_build = name.len() == 40 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
        let age = entry
            .metadata()
            .and_then(|metadata| metadata.modified())
            .ok()
            .and_then(|time| time.elapsed().ok());
        let lifetime =
            if name.starts_with(DRAFT) { Some(DRAFT_LIFETIME) } else { is_build.then_some(BUILD_LIFETIME) };
        if age.zip(lifetime).is_some_and(|(age, lifetime)| age > lifetime) {
            _ = fs::remove_dir_all(entry.path());
        }
    }
}
