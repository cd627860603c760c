//! The crates that judges supply to a Rust solution, built through one Cargo project in the cache.

use std::fs::{self, File};
use std::path::Path;

use anyhow::Context;

use super::common::text_file::{TextFile, write_all};
use super::common::tokens::Syntax;
use super::common::tool::Tool;
use super::common::{cache, native};

/// AtCoder's, which include LeetCode's, each with the version that goes with the edition of 2021. Only these are ever
/// downloaded, whatever a source names.
const PACKAGES: &str = "ac-library-rs@0.1 alga@0.9 amplify@3 amplify_derive@2 amplify_num@0.4 argio@0.2 ascii@1 az@1 \
    bitset-fixed@0.1 bitvec@1 bstr@1 btreemultimap@0.1 counter@0.5 easy-ext@1 either@1 fixedbitset@0.4 getrandom@0.2 \
    glidesort@0.1 hashbag@0.1 im-rc@15 indexing@0.4 indexmap@2 itertools@0.11 itertools-num@0.1 lazy_static@1 libm@0.2 \
    maplit@1 memoise@0.3 multimap@0.9 multiversion@0.7 nalgebra@0.32 ndarray@0.15 num@0.4 num-bigint@0.4 \
    num-complex@0.4 num-derive@0.4 num-integer@0.1 num-iter@0.1 num-rational@0.4 num-traits@0.2 omniswap@0.1 \
    once_cell@1 ordered-float@3 pathfinding@4 permutohedron@0.2 petgraph@0.6 proconio@0.4+derive rand@0.8+small_rng \
    rand_chacha@0.3 rand_core@0.6 rand_distr@0.4 rand_hc@0.3 rand_pcg@0.3 recur-fn@2 regex@1 rustc-hash@1 \
    smallvec@1+const_generics static_assertions@1 superslice@1 tap@1 text_io@0.1 varisat@0.2";

#[derive(Debug, PartialEq)]
pub(super) struct Package {
    name: &'static str,
    version: &'static str,
    feature: Option<&'static str>,
}

impl Package {
    fn all() -> impl Iterator<Item = Self> {
        PACKAGES.split(' ').map(|entry| {
            let (name, rest) = entry.split_once('@').expect("each has a version");
            match rest.split_once('+') {
                Some((version, feature)) => Self { name, version, feature: Some(feature) },
                None => Self { name, version: rest, feature: None },
            }
        })
    }

    /// Those that the source names.
    pub(super) fn used_in(text: &str, syntax: &Syntax) -> Vec<Self> {
        let tokens = [&[";"], &syntax.tokens(text)[..], &[";"]].concat();
        let is_used = |name: &str| {
            let is_own_module = tokens.windows(2).any(|pair| pair == ["mod", name]);
            let is_path = |four: &[&str]| match *four {
                ["use" | "crate", used, ..] => used == name,
                [before, used, ":", ":"] => used == name && before != ":" && before != ".",
                _ => false,
            };
            !is_own_module && tokens.windows(4).any(is_path)
        };
        Self::all()
            .filter(|package| is_used(&package.name.trim_end_matches("-rs").replace('-', "_")))
            .collect()
    }

    /// Its line in a manifest. The newer edition goes with the newest versions, whose features may be others.
    fn dependency(&self, edition: &str) -> String {
        let is_newest = edition != EDITIONS[0];
        let version = if is_newest { "*" } else { self.version };
        let features = self.feature.filter(|&feature| !is_newest || feature == "derive");
        format!("{} = {{ version = {version:?}, features = {:?} }}\n", self.name, features.as_slice())
    }
}

/// Tried in turn.
pub(super) const EDITIONS: [&str; 2] = ["2021", "2024"];

/// Builds the files, the first of which has `main`, as `program` in the folder. `flags` are for rustc.
pub(super) fn build(
    files: &[TextFile],
    packages: &[Package],
    flags: &[String],
    folder: &Path,
) -> anyhow::Result<()> {
    let cargo = Tool::find("CARGO", &["cargo"])?;
    let project = cache::lasting_folder("cargo")?;
    // Builds take turns, since they share the project for the sake of the crates that it has compiled.
    let lock = File::create(project.join("lock"))?;
    lock.lock().context("cannot lock the Cargo project")?;
    let sources = tempfile::tempdir_in(&project)?;
    write_all(files, sources.path())?;
    let main = sources.path().join(files[0].name);
    native::first_success(&EDITIONS, |edition| {
        fs::write(project.join("Cargo.toml"), manifest(&main, packages, edition))?;
        // Cargo would keep the versions that the other edition has chosen.
        if let Err(error) = fs::remove_file(project.join("Cargo.lock"))
            && error.kind() != std::io::ErrorKind::NotFound
        {
            return Err(error.into());
        }
        let fetch = cargo.with_args(["fetch", "--quiet"]);
        if *edition != EDITIONS[0] || fetch.run(&project, ["--offline"]).is_err() {
            fetch.run(&project, [""; 0]).context("cannot download its crates")?;
        }
        let build = ["rustc", "--quiet", "--offline", "--release", "--target-dir", "target", "--"];
        cargo.with_args(build).run(&project, flags)
    })?;
    fs::copy(project.join("target/release/program"), folder.join("program"))?;
    Ok(())
}

fn manifest(main: &Path, packages: &[Package], edition: &str) -> String {
    let main = toml_edit::Value::from(&*main.to_string_lossy());
    let dependencies: String = packages.iter().map(|package| package.dependency(edition)).collect();
    format!(
        "[workspace]\n[package]\nname = 'program'\nedition = '{edition}'\n\
         [[bin]]\nname = 'program'\npath = {main}\n[dependencies]\n{dependencies}"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crate_is_known_by_the_paths_that_start_with_it() {
        let text = "use ac_library::Dsu; use std::num::Wrapping; mod rand {} // use regex::Regex;\n\
                    #[proconio::fastout] fn main() { let counter = rand::new(); num_traits::zero(); }";
        let names: Vec<_> =
            Package::used_in(text, &Syntax::BRACES).iter().map(|package| package.name).collect();
        assert_eq!(names, ["ac-library-rs", "num-traits", "proconio"]);
    }
}
