//! Java, with a class of any name in a file of any name, in a warm JVM.

use std::path::Path;

use anyhow::Context;

use super::common::build::Build;
use super::common::jvm::{CRASH_LINE, Classes, JVM, compile_java, read_crash};
use super::common::language::{BuildRequest, Language, Recipe, is_one_of};
use super::common::source::Source;
use super::common::text_file::TextFile;
use super::common::tokens::Syntax;
use super::driver;

pub(super) const JAVA: Language = Language {
    name: "Java",
    claims: |extension, interpreter| is_one_of(extension, &["java"]) && interpreter.is_none(),
    runtimes: &[JVM],
    syntax: Syntax::BRACES,
    build,
    build_sanitized: None,
    has_driver: true,
    read_crash,
    companions: |_, _| Ok(vec![]),
    recipe,
};

fn build(request: &BuildRequest) -> anyhow::Result<Build> {
    let &BuildRequest { source, options, .. } = request;
    let LaunchNames { file, main, is_compact } = LaunchNames::of(&source.text);
    let compile = |text: &str, library: Option<&Path>| {
        compile_java(&[TextFile { name: &file, text }], library)
            .map_err(|error| source.named_in(&error, &file))
    };
    let classes = if let Some(call) = options.call() {
        let program = driver::java::program(&source.text, call)?;
        let library = compile_java(driver::java::LIBRARY, None)?;
        let folder = compile(&program.text, Some(&library))?;
        Classes { folder, library: Some(library), main: program.main }
    } else {
        let folder = compile(&source.text, None)?;
        let main = main.context("no class has a main method")?;
        Classes { folder, library: None, main: vec![main] }
    };
    let mut build = classes.build(request)?;
    build.traced_as = file;
    if is_compact {
        build.server = None;
    }
    Ok(build)
}

fn recipe(source: &Source) -> Option<Recipe> {
    let LaunchNames { file, main, .. } = LaunchNames::of(&source.text);
    let run = format!("java -cp \"$here\" {}", shlex::try_quote(main.as_deref().unwrap_or_default()).ok()?);
    Some(Recipe {
        file,
        build: "javac -encoding UTF-8 -d . ./*.java".into(),
        run,
        crash_line: Some(CRASH_LINE),
        main_class: main,
    })
}

/// How a source is compiled and launched.
#[derive(Debug, PartialEq)]
struct LaunchNames {
    /// The file name that javac insists on.
    file: String,
    /// The full name of the class to launch.
    main: Option<String>,
    /// Whether `main` stands outside any class, as Java 25 allows. The warm JVM cannot launch that.
    is_compact: bool,
}

impl LaunchNames {
    fn of(text: &str) -> Self {
        let Outline { package, public, main, is_compact } = Outline::of(text);
        if is_compact {
            // Such a source is the body of a class that is named after its file.
            return Self { file: "Main.java".into(), main: Some(format!("{package}Main")), is_compact };
        }
        Self {
            is_compact,
            file: format!("{}.java", public.or(main).unwrap_or("Main")),
            main: main.map(|main| format!("{package}{main}")),
        }
    }
}

/// The names that matter for compiling and launching a source file.
#[derive(Default)]
struct Outline<'a> {
    /// With its final dot, or empty.
    package: String,
    /// The public top-level class.
    public: Option<&'a str>,
    /// The top-level class with a `main` method; the public one or `Main` if there are several.
    main: Option<&'a str>,
    is_compact: bool,
}

impl<'a> Outline<'a> {
    fn of(text: &'a str) -> Self {
        let tokens = Syntax::BRACES.tokens(text);
        let mut outline = Self::default();
        let mut depth = 0;
        let mut class = None;
        let mut is_public = false;
        for (index, pair) in tokens.windows(2).enumerate() {
            match (depth, pair[0], pair[1]) {
                (_, "{", _) => depth += 1,
                (_, "}", _) => depth -= 1,
                (0, "package", _) => {
                    let name = tokens[index + 1..].iter().copied().take_while(|&token| token != ";");
                    outline.package = name.chain(["."]).collect();
                }
                (0, "public", _) => is_public = true,
                (0, "class" | "interface" | "enum" | "record", name) => {
                    class = Some(name);
                    if is_public && outline.public.is_none() {
                        outline.public = Some(name);
                    }
                    is_public = false;
                }
                (0, "void", "main") => outline.is_compact = true,
                (1, "void", "main") => {
                    let is_preferred = class == outline.public || class == Some("Main");
                    if is_preferred || outline.main.is_none() {
                        outline.main = class;
                    }
                }
                _ => {}
            }
        }
        outline
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(file: &str, main: Option<&str>, is_compact: bool) -> LaunchNames {
        LaunchNames { file: file.into(), main: main.map(Into::into), is_compact }
    }

    #[test]
    fn comments_and_literals_do_not_mislead() {
        let text = r#"// public class Old {
            package boj . gold; /* class X { void main() \*/
            class Io { char open = '{'; String quote = "\"}"; }
            public final class Dream { static class Main {} public static void main(String[] args) {} }"#;
        assert_eq!(LaunchNames::of(text), entry("Dream.java", Some("boj.gold.Dream"), false));
    }

    #[test]
    fn main_may_stand_outside_any_class() {
        let text = "record Cell(int row) {}\nvoid main() { IO.println(1); }";
        assert_eq!(LaunchNames::of(text), entry("Main.java", Some("Main"), true));
    }

    #[test]
    fn the_public_class_names_the_file_and_main_is_launched_wherever_it_is() {
        let text = "class Old { void main() {} } public class Io {} class Main { void main() {} }";
        assert_eq!(LaunchNames::of(text), entry("Io.java", Some("Main"), false));
        assert_eq!(LaunchNames::of("class Io {}"), entry("Main.java", None, false));
    }
}
