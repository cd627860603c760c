//! Embeds every `<puzzle>/<group>/NAME.{in,ans}` pair, so that adding a case needs no code.

use std::fmt::Write;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// None if there is no such folder. One that cannot be read is an error, or its cases would silently be missing.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = match fs::read_dir(folder) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => vec![],
        listed => listed?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?,
    };
    paths.sort();
    Ok(paths)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    println!("cargo::rerun-if-changed=.");
    let mut table = String::from("&[\n");
    for folder in entries(&root)? {
        let puzzle = folder.file_name().unwrap_or_default();
        for group in ["samples", "regressions", "coverage"] {
            for input in entries(&folder.join(group))
                .map_err(|error| format!("cannot read {}: {error}", folder.join(group).display()))?
            {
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
