//! Embeds every `<puzzle>/<group>/NAME.{in,ans}` pair, so that adding a case needs no code.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|e| e.path()).collect();
    paths.sort();
    paths
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    println!("cargo::rerun-if-changed=.");
    let mut table = String::from("&[\n");
    for folder in entries(&root) {
        let puzzle = folder.file_name().unwrap_or_default();
        for group in ["samples", "regressions", "coverage"] {
            for input in entries(&folder.join(group)) {
                if input.extension().is_some_and(|extension| extension == "in") {
                    let (name, answer) = (input.file_stem().unwrap_or_default(), input.with_extension("ans"));
                    writeln!(
                        table,
                        "Case {{ puzzle: {puzzle:?}, group: {group:?}, name: {name:?}, \
                         input: include_str!({input:?}), answer: include_str!({answer:?}) }},"
                    )?;
                }
            }
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("cases.rs"), table + "]")?)
}
