//! The cache of builds. Each is a folder, named by the digest of all that went into it.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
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

/// How many hexadecimal digits a build's name has.
const DIGEST_DIGITS: usize = 2 * sha1_smol::DIGEST_LENGTH;

fn path_in_variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn root() -> anyhow::Result<PathBuf> {
    if let Some(root) = path_in_variable("GRIDIFF_CACHE") {
        return Ok(root);
    }
    if let Some(caches) = path_in_variable("XDG_CACHE_HOME") {
        return Ok(caches.join("gridiff"));
    }
    let home = path_in_variable("HOME").context("there is no home folder; set GRIDIFF_CACHE")?;
    Ok(home.join(".cache/gridiff"))
}

/// A folder of the cache, which is made if need be.
pub(crate) fn lasting_folder(name: &str) -> anyhow::Result<PathBuf> {
    let folder = std::path::absolute(root()?.join(name))?;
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
    let cache = lasting_folder("builds")?;
    let key = format!("{} {ingredients:?}", env!("CARGO_PKG_VERSION"));
    let build = cache.join(sha1_smol::Sha1::from(key).digest().to_string());
    if is_intact(&build) {
        // In a cache that cannot be written, builds only expire sooner.
        _ = mark_as_used(&build);
        return Ok(build);
    }
    remove_unused(&cache);
    let draft = tempfile::Builder::new()
        .prefix(DRAFT)
        .tempdir_in(&cache)
        .with_context(|| format!("cannot write in {}; set GRIDIFF_CACHE", cache.display()))?;
    make(draft.path())?;
    fs::write(draft.path().join(DIGEST_FILE), digest(draft.path())?)?;
    publish(draft.path(), &build, &cache)?;
    Ok(build)
}

/// Whether another process has asked this about the same ingredients.
pub(crate) fn was_wanted_earlier(ingredients: &[&str]) -> anyhow::Result<bool> {
    const ASKER: &str = "first-asker";
    // In a container, each process may have the same id.
    static THIS_PROCESS: LazyLock<String> = LazyLock::new(|| format!("{:?}", SystemTime::now()));
    let folder = get_or_make(&[&[ASKER], ingredients].concat(), |folder| {
        Ok(fs::write(folder.join(ASKER), &*THIS_PROCESS)?)
    })?;
    Ok(fs::read_to_string(folder.join(ASKER))? != *THIS_PROCESS)
}

fn mark_as_used(build: &Path) -> io::Result<()> {
    File::open(build)?.set_modified(SystemTime::now())
}

/// Makes the draft the build. Another gridiff may have made the same build meanwhile, or may do so at any step.
fn publish(draft: &Path, build: &Path, cache: &Path) -> io::Result<()> {
    if build.exists() && !is_intact(build) {
        let bin = tempfile::Builder::new().prefix(DRAFT).tempdir_in(cache)?;
        // If it is still in the way, the next step fails.
        _ = fs::rename(build, bin.path().join("damaged"));
    }
    match fs::rename(draft, build) {
        Err(error) if !is_intact(build) => Err(error),
        _ => Ok(()),
    }
}

fn is_intact(build: &Path) -> bool {
    let Ok(saved) = fs::read_to_string(build.join(DIGEST_FILE)) else { return false };
    digest(build).is_ok_and(|digest| digest == saved)
}

/// A digest of the names, contents and modes of all files under a folder.
fn digest(folder: &Path) -> anyhow::Result<String> {
    /// A precompiled header takes longer to read than to use, so its size and age stand for its contents.
    const MOST_READ_BYTES: u64 = 32 << 20;
    let mut all = sha1_smol::Sha1::new();
    for path in list_folder(folder)? {
        let metadata = path.metadata()?;
        let contents = if metadata.is_dir() {
            digest(&path)?.into_bytes()
        } else if metadata.len() > MOST_READ_BYTES {
            format!("{} {:?}", metadata.len(), metadata.modified()?).into_bytes()
        } else {
            fs::read(&path)?
        };
        let is_executable = metadata.mode() & 0o100 != 0;
        all.update(format!("{} {is_executable} {}\n", file_name(&path), contents.len()).as_bytes());
        all.update(&contents);
    }
    Ok(all.digest().to_string())
}

/// Removes all but that many of the builds that have a file of this name, those first that were used longest ago.
pub(crate) fn keep_newest_with(name: &str, count: usize) {
    let Ok(Ok(entries)) = lasting_folder("builds").map(fs::read_dir) else { return };
    let mut builds: Vec<_> = entries.flatten().filter(|entry| entry.path().join(name).exists()).collect();
    builds.sort_by_cached_key(age_of);
    for build in builds.iter().skip(count) {
        _ = fs::remove_dir_all(build.path());
    }
}

/// Tidying up is a courtesy, so a folder that cannot be removed stays.
fn remove_unused(cache: &Path) {
    let Ok(entries) = fs::read_dir(cache) else { return };
    for entry in entries.flatten() {
        let Some(lifetime) = lifetime_of(&entry.file_name().to_string_lossy()) else { continue };
        if age_of(&entry).is_some_and(|age| age > lifetime) {
            _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// `None` for a name that we did not give.
fn lifetime_of(name: &str) -> Option<Duration> {
    if name.starts_with(DRAFT) {
        Some(DRAFT_LIFETIME)
    } else if name.len() == DIGEST_DIGITS && name.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        Some(BUILD_LIFETIME)
    } else {
        None
    }
}

fn age_of(entry: &fs::DirEntry) -> Option<Duration> {
    let modified = entry.metadata().ok()?.modified().ok()?;
    modified.elapsed().ok()
}
