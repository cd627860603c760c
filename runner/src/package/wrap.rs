//! A problem's own programs, as files of a package. Kattis' conventions differ from testlib's, so
//! validators and checkers get `build` and `run` scripts that translate.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, ensure};

use super::file::File;
use crate::files::with_unix_lines;
use crate::language::{Language, Recipe, Source, companions, is_c_or_cpp};

/// A validator exits with 42 or 43.
pub(super) const VALIDATE: &str = "program && exit 42\nexit 43\n";

/// A checker gets the input's and the answer's files and a feedback folder, and the output on standard input.
/// That of a problem folder must see both outputs without their trailing blanks. Any status but 42 and 43 is a
/// judge's error. An output that is no text is wrong at once, since it would crash most checkers in Python.
/// The copies stay out of the feedback folder, whose size is limited.
pub(super) fn check(trims: bool) -> String {
    let copy = if trims { r#"printf %s "$(sed 's/[[:space:]]*$//')""# } else { "cat" };
    format!(
        r#"copy() {{ {copy}; }}
work=$(mktemp -d) || exit 1
trap 'rm -rf "$work"' EXIT
copy > "$work/output"
copy < "$2" > "$work/answer"
iconv -f UTF-8 -t UTF-8 < "$work/output" > /dev/null 2> "$3/judgemessage.txt"
[ $? = 1 ] && exit 43
program "$1" "$work/output" "$work/answer" 2> "$3/judgemessage.txt"
case $? in
    0) exit 42 ;;
    1 | 2 | 4 | 7 | 8) has_crashed "$3/judgemessage.txt" || exit 43 ;;
esac
exit 1
"#
    )
}

/// The source in UTF-8 with Unix line ends, under a plain name, and the headers or modules that it needs.
pub(super) fn sources(path: &Path, includes: &[PathBuf], folder: &str) -> anyhow::Result<Vec<File>> {
    Ok(sources_and_recipe(path, includes, folder)?.0)
}

pub(super) fn sources_and_recipe(
    path: &Path,
    includes: &[PathBuf],
    folder: &str,
) -> anyhow::Result<(Vec<File>, Recipe)> {
    let (source, recipe) = read(path)?;
    let mut files = vec![File::new(format!("{folder}/{}", recipe.file), with_unix_lines(&source.text))];
    for other in companions(&source, includes) {
        ensure!(
            other.path.components().all(|part| matches!(part, Component::Normal(_))),
            "{} cannot go into a package: it includes {}, which is outside its folder",
            path.display(),
            other.path.display()
        );
        files.push(File::new(format!("{folder}/{}", other.path.display()), with_unix_lines(&other.text)));
    }
    if is_c_or_cpp(path) {
        // Without it, the usual guard around `freopen` would read a file that the package's judge does not have.
        let is_named = files.iter().any(|file| file.text.contains("ONLINE_JUDGE"));
        if is_named {
            files[0].text.insert_str(0, "#ifndef ONLINE_JUDGE\n#define ONLINE_JUDGE 1\n#endif\n");
        }
    }
    Ok((files, recipe))
}

fn read(path: &Path) -> anyhow::Result<(Source, Recipe)> {
    let source = Source::read(path)?;
    let recipe = Language::of(path).and_then(|language| language.recipe(&source));
    recipe.map(|recipe| (source, recipe)).with_context(|| {
        format!(
            "{} cannot go into a package: it must be C, C++, Go, Java, JavaScript, Kotlin, Python or Rust source",
            path.display()
        )
    })
}

pub(super) fn scripted(
    path: &Path,
    includes: &[PathBuf],
    folder: &str,
    script: &str,
) -> anyhow::Result<Vec<File>> {
    let (mut files, Recipe { build, run: program, crash_line, .. }) =
        sources_and_recipe(path, includes, folder)?;
    let has_crashed = crash_line.map_or("false".into(), |line| format!("grep -Eq '{line}' \"$1\""));
    let run = format!(
        "#!/bin/sh\nhere=$(dirname \"$0\")\nprogram() {{ {program} \"$@\"; }}\n\
         has_crashed() {{ {has_crashed}; }}\n{script}"
    );
    for (name, text) in [("build", format!("#!/bin/sh\ncd \"$(dirname \"$0\")\" && {build}\n")), ("run", run)]
    {
        files.push(File { is_script: true, ..File::new(format!("{folder}/{name}"), text) });
    }
    Ok(files)
}
