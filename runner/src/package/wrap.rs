//! A problem's own programs, as files of a package. Kattis' conventions differ from testlib's, so
//! validators and checkers get `build` and `run` scripts that translate.

use std::path::{Path, PathBuf};

use anyhow::bail;

use super::File;
use crate::build::companions;
use crate::source::Source;

/// A validator exits with 42 or 43.
pub(super) const VALIDATE: &str = "program && exit 42\nexit 43\n";

/// A checker gets the input's and the answer's files and a feedback folder, and the output on standard input.
pub(super) const CHECK: &str = r#"cat > "$3/output"
program "$1" "$3/output" "$2" 2> "$3/judgemessage.txt"
case $? in 0) exit 42 ;; 1 | 2 | 4 | 7 | 8) exit 43 ;; *) exit 1 ;; esac
"#;

/// The source in UTF-8 under a plain name, and the headers or modules that it needs.
pub(super) fn sources(
    path: &Path,
    includes: &[PathBuf],
    folder: &str,
) -> anyhow::Result<(String, Vec<File>)> {
    let source = Source::read(path)?;
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let name = if extension == "java" { source.name.clone() } else { format!("main.{extension}") };
    let others = companions(&source, includes).into_iter().map(|other| (other.name, other.text));
    let files = [(name.clone(), source.text)]
        .into_iter()
        .chain(others)
        .map(|(name, text)| File::new(format!("{folder}/{name}"), text));
    Ok((name, files.collect()))
}

pub(super) fn scripted(
    path: &Path,
    includes: &[PathBuf],
    folder: &str,
    script: &str,
) -> anyhow::Result<Vec<File>> {
    let (name, mut files) = sources(path, includes, folder)?;
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    let (build, program) = match extension {
        "cpp" | "cc" | "cxx" => ("c++ -O2 -std=gnu++20 -I. -o program main.*", "\"$here/program\"".into()),
        "c" => ("cc -O2 -I. -o program main.c -lm", "\"$here/program\"".into()),
        "rs" => ("rustc -O --edition 2021 -o program main.rs", "\"$here/program\"".into()),
        "py" => ("true", "python3 \"$here/main.py\"".into()),
        "java" => {
            ("javac -encoding UTF-8 -d . ./*.java", format!("java -cp \"$here\" {}", shlex::try_quote(stem)?))
        }
        _ => bail!(
            "{} cannot go into a package: it must be C, C++, Python, Java or Rust source",
            path.display()
        ),
    };
    let run = format!("#!/bin/sh\nhere=$(dirname \"$0\")\nprogram() {{ {program} \"$@\"; }}\n{script}");
    for (name, text) in [("build", format!("#!/bin/sh\ncd \"$(dirname \"$0\")\" && {build}\n")), ("run", run)]
    {
        files.push(File { is_script: true, ..File::new(format!("{folder}/{name}"), text) });
    }
    Ok(files)
}
