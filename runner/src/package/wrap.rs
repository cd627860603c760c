//! A problem's own programs, as files of a package. Kattis' conventions differ from testlib's, so
//! validators and checkers get `build` and `run` scripts that translate.

use std::path::{Component, Path, PathBuf};

use anyhow::{bail, ensure};

use super::file::PackageFile;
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

/// A program in UTF-8 with Unix line ends. The paths of its files start at its own folder.
pub(super) struct PackedSource {
    /// The source itself, under a plain name.
    pub(super) main: PackageFile,
    /// The headers or modules that it needs.
    pub(super) companions: Vec<PackageFile>,
    pub(super) recipe: Recipe,
}

impl PackedSource {
    pub(super) fn read(path: &Path, includes: &[PathBuf]) -> anyhow::Result<Self> {
        let source = Source::read(path)?;
        let Some(recipe) = Language::of(path).and_then(|language| language.recipe(&source)) else {
            bail!(
                "{} cannot go into a package: it must be C, C++, Go, Java, JavaScript, Kotlin, Python or Rust source",
                path.display()
            );
        };
        let main = PackageFile::new(&recipe.file, with_unix_lines(&source.text));
        let mut packed = Self { main, companions: vec![], recipe };
        for other in companions(&source, includes)? {
            ensure!(
                other.path.components().all(|part| matches!(part, Component::Normal(_))),
                "{} cannot go into a package: it includes {}, which is outside its folder",
                path.display(),
                other.path.display()
            );
            packed
                .companions
                .push(PackageFile::new(other.path.to_string_lossy(), with_unix_lines(&other.text)));
        }
        // Without it, the usual guard around `freopen` would read a file that the package's judge does not have.
        if is_c_or_cpp(path) && packed.mentions("ONLINE_JUDGE") {
            packed.main.text.insert_str(0, "#ifndef ONLINE_JUDGE\n#define ONLINE_JUDGE 1\n#endif\n");
        }
        Ok(packed)
    }

    fn mentions(&self, word: &str) -> bool {
        self.main.text.contains(word) || self.companions.iter().any(|file| file.text.contains(word))
    }

    /// Adds `build` and `run`. The latter is the `script`, which may call `program` and `has_crashed`.
    pub(super) fn with_scripts(mut self, script: &str) -> Self {
        let Recipe { build, run: program, crash_line, .. } = &self.recipe;
        let has_crashed = match crash_line {
            Some(line) => format!("grep -Eq '{line}' \"$1\""),
            None => "false".into(),
        };
        let build = format!("#!/bin/sh\ncd \"$(dirname \"$0\")\" && {build}\n");
        let run = format!(
            "#!/bin/sh\nhere=$(dirname \"$0\")\nprogram() {{ {program} \"$@\"; }}\n\
             has_crashed() {{ {has_crashed}; }}\n{script}"
        );
        self.companions.push(PackageFile::script("build", build));
        self.companions.push(PackageFile::script("run", run));
        self
    }

    pub(super) fn in_folder(self, folder: &str) -> Vec<PackageFile> {
        let mut files = vec![self.main];
        files.extend(self.companions);
        for file in &mut files {
            file.path = format!("{folder}/{}", file.path);
        }
        files
    }
}
