//! The solutions of a package, as files in the folders of their verdicts.

use std::collections::HashSet;
use std::path::Path;

use super::contents::Contents;
use super::file::PackageFile;
use super::format::PackageFormat;
use super::wrap::PackedSource;
use crate::language::{Language, Syntax, offset_in};

const BUILT_IN: &str = "solution";
const REFERENCE: &str = "reference";

impl Contents<'_> {
    pub(super) fn has_accepted_solution(&self) -> bool {
        self.puzzle.expertise.statement.is_some() || self.accepted_source().is_some()
    }

    fn accepted_source(&self) -> Option<&Path> {
        self.submissions.accepted.as_deref().filter(|path| Language::of(path).is_some())
    }

    /// All solutions under `parent`, the right ones first.
    pub(super) fn solutions(&self, parent: &str) -> anyhow::Result<Vec<PackageFile>> {
        let mut shelf = SolutionShelf { contents: self, files: vec![], java_files: HashSet::new() };
        // Polygon wants one right solution marked as the main one.
        let mut verdict = if self.format == PackageFormat::Polygon { "main" } else { "accepted" };
        if let Some(built_in) = self.puzzle.expertise.statement {
            shelf
                .files
                .push(PackageFile::new(format!("{parent}/{verdict}/{BUILT_IN}.cpp"), built_in.solution));
            verdict = "accepted";
        }
        if let Some(path) = self.accepted_source() {
            shelf.add(path, &format!("{parent}/{verdict}"), REFERENCE)?;
        }

        let mut taken = HashSet::from([BUILT_IN, REFERENCE].map(String::from));
        for solution in &self.submissions.wrong {
            let name = first_free(&plain_name(&solution.path), |name| !taken.contains(name));
            shelf.add(&solution.path, &format!("{parent}/{}", solution.folder), &name)?;
            taken.insert(name);
        }
        Ok(shelf.files)
    }
}

struct SolutionShelf<'a> {
    contents: &'a Contents<'a>,
    files: Vec<PackageFile>,
    /// The names of the Java sources so far, without their extension.
    java_files: HashSet<String>,
}

impl SolutionShelf<'_> {
    /// Puts a solution in a folder of its own, with the entry point that the format starts.
    fn add(&mut self, path: &Path, parent: &str, name: &str) -> anyhow::Result<()> {
        let mut source = PackedSource::read(path, &self.contents.own.includes)?;
        match self.contents.format {
            PackageFormat::Icpc2025 => add_entry_point(&mut source),
            PackageFormat::Polygon => self.name_uniquely(&mut source, name),
            PackageFormat::Legacy | PackageFormat::Domjudge => {}
        }
        self.files.extend(source.in_folder(&format!("{parent}/{name}")));
        Ok(())
    }

    /// Polygon has all solutions in one folder.
    fn name_uniquely(&mut self, source: &mut PackedSource, name: &str) {
        let Some((stem, extension)) = source.recipe.file.split_once('.') else { return };
        if source.recipe.main_class.is_none() {
            source.main.path = format!("{name}.{extension}");
            return;
        }
        // Java's file must be named after its class, so a name that is taken changes in the source too.
        let mut class = stem.to_string();
        if self.java_files.contains(stem) {
            let text = &source.main.text;
            class = first_free(stem, |name| !self.java_files.contains(name) && !text.contains(name));
            source.main = PackageFile::new(format!("{class}.{extension}"), renamed(text, stem, &class));
        }
        self.java_files.insert(class);
    }
}

/// The format of 2025 starts `__main__.py`, or the class `Main`.
fn add_entry_point(source: &mut PackedSource) {
    let Some((stem, extension)) = source.recipe.file.split_once('.') else { return };
    if extension == "py" {
        source.main.path = "__main__.py".into();
    } else if let Some(class) = &source.recipe.main_class
        && stem != "Main"
        && class != "Main"
    {
        let main = format!(
            "public static void main(String[] arguments) throws Throwable {{ {class}.main(arguments); }}"
        );
        source
            .companions
            .push(PackageFile::new("Main.java", format!("public class Main {{\n    {main}\n}}\n")));
    }
}

/// The file's name as the formats allow it: letters, digits and inner underscores.
fn plain_name(path: &Path) -> String {
    let stem = gridiff_harness::files::file_stem(path);
    let name = stem.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    let name = name.trim_matches('_');
    if name.len() > 1 { name.into() } else { "wrong".into() }
}

/// The first of `name`, `name_2`, `name_3` and so on that is free.
fn first_free(name: &str, is_free: impl Fn(&str) -> bool) -> String {
    let mut candidate = name.to_string();
    let mut number = 1;
    while !is_free(&candidate) {
        number += 1;
        candidate = format!("{name}_{number}");
    }
    candidate
}

/// Java source with another name for an identifier. Comments and strings stay as they are.
fn renamed(text: &str, old: &str, new: &str) -> String {
    let mut renamed = String::new();
    let mut copied = 0;
    for token in Syntax::BRACES.tokens(text).into_iter().filter(|&token| token == old) {
        let start = offset_in(text, token).expect("the token is from this text");
        renamed += &text[copied..start];
        renamed += new;
        copied = start + old.len();
    }
    renamed + &text[copied..]
}

#[cfg(test)]
mod tests {
    use gridiff_harness::check::{Outcome, Puzzle, Subject};
    use gridiff_harness::input::Schema;

    use super::*;
    use crate::package::contents::Submissions;
    use crate::package::submission::WrongSolution;
    use crate::problem::sources::Sources;

    struct Silent;

    impl Subject for Silent {
        fn run(&self, _text: &str) -> Outcome {
            Outcome::Printed(String::new())
        }
    }

    #[test]
    fn java_solutions_of_one_name_get_different_classes_on_polygon() {
        let java = |class: &str| {
            format!(
                "public class {class} {{ public static void main(String[] a) {{ new {class}(); log(\"Main\"); }} }}\n"
            )
        };
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("Main.java");
        std::fs::write(&path, java("Main")).unwrap();
        let wrong = || WrongSolution { path: path.clone(), folder: "rejected" };
        let contents = Contents {
            format: PackageFormat::Polygon,
            puzzle: &Puzzle::new("p", Schema::opaque(), Box::new(Silent)),
            own: &Sources::default(),
            samples: &[],
            tests: &[],
            submissions: &Submissions { accepted: Some(path.clone()), wrong: vec![wrong(), wrong()] },
        };
        let files = contents.solutions("solutions").unwrap();
        let files: Vec<_> = files.iter().map(|file| (&*file.path, file.text.clone())).collect();
        let expected = [
            ("solutions/main/reference/Main.java", java("Main")),
            ("solutions/rejected/Main/Main_2.java", java("Main_2")),
            ("solutions/rejected/Main_2/Main_3.java", java("Main_3")),
        ];
        assert_eq!(files, expected);
    }
}
