//! Java, with a class of any name in a file of any name.

use std::fs;

use anyhow::Context;

use super::tool::Tool;
use super::{Build, HAS_SERVERS, Runtime, cache};
use crate::language::source::Source;

const HOST: &str = include_str!("../../shims/GridiffHost.java");

/// The JVM takes no larger stack.
const MAX_STACK_MB: u64 = 1024;

/// About what the JVM itself takes, which no array can have anyway.
const MAX_YOUNG_KB: u64 = 32 << 10;

pub(super) fn build(source: &Source, memory_mb: u64) -> anyhow::Result<Build> {
    let (javac, java) = (Tool::find("JAVAC", &["javac"])?, Tool::find("JAVA", &["java"])?);
    let Entry { file, main, is_compact } = Entry::of(source);
    let compile = |file: &str, text: &str| {
        cache::get_or_make(&[&javac.identity(), text], |folder| {
            fs::write(folder.join(file), text)?;
            fs::create_dir(folder.join("classes"))?;
            javac
                .run(
                    folder,
                    [
                        "-J-XX:-UsePerfData",
                        "-J-XX:TieredStopAtLevel=1",
                        "-encoding",
                        "UTF-8",
                        "-nowarn",
                        "-d",
                        "classes",
                        file,
                    ],
                )
                .map(drop)
        })
        .map(|folder| folder.join("classes"))
    };
    let classes = compile(&file, &source.text)?;
    let main = main.context("no class has a main method")?;
    // What counts is the resident size. So nearly all of the heap is open to one large array, and garbage is
    // collected before it can fill the limit.
    let young_kb = (memory_mb << 7).min(MAX_YOUNG_KB);
    let memory = [
        format!("-Xmx{memory_mb}m"),
        format!("-Xms{}k", memory_mb << 9),
        format!("-Xmn{young_kb}k"),
        format!("-Xss{}m", memory_mb.min(MAX_STACK_MB)),
        "-XX:MinHeapFreeRatio=20".into(),
    ];
    let jvm = java
        .0
        .args(["-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=true"])
        .args(memory);
    let host = (HAS_SERVERS && !is_compact).then(|| compile("GridiffHost.java", HOST).ok()).flatten();
    Ok(Build {
        traced_as: file,
        // Classes that live for one run repay only the quick compiler.
        server: host.map(|host| {
            jvm.clone()
                .args(["-XX:TieredStopAtLevel=1", "-cp"])
                .args([&host])
                .args(["GridiffHost"])
                .args([&classes])
                .args([&main])
        }),
        ..Build::plain(&source.name, Runtime::Java, jvm.args(["-cp"]).args([&classes]).args([&main]))
    })
}

/// How a source is compiled and launched.
pub(crate) struct Entry {
    /// The file name that javac insists on.
    pub(crate) file: String,
    /// The full name of the class to launch.
    pub(crate) main: Option<String>,
    /// Whether `main` stands outside any class, as Java 25 allows. The warm JVM cannot launch that.
    is_compact: bool,
}

impl Entry {
    pub(crate) fn of(source: &Source) -> Self {
        let Outline { package, public, main, is_compact } = Outline::of(&source.text);
        // The file's name gives such a source its class, and its own classes lie within that.
        let (public, main) = if is_compact { (None, Some("Main")) } else { (public, main) };
        Self {
            is_compact,
            file: format!("{}.java", public.or(main).unwrap_or("Main")),
            main: main.map(|main| format!("{package}{main}")),
        }
    }
}

/// The names that matter for compiling and launching a source file.
#[derive(Debug, Default, PartialEq)]
struct Outline<'a> {
    /// With its final dot, or empty.
    package: String,
    public: Option<&'a str>,
    /// The top-level class with a `main` method; the public one or `Main` if there are several.
    main: Option<&'a str>,
    is_compact: bool,
}

impl<'a> Outline<'a> {
    fn of(text: &'a str) -> Self {
        let tokens = tokens(text);
        let (mut outline, mut depth, mut class, mut is_public) = (Self::default(), 0, None, false);
        for (index, pair) in tokens.windows(2).enumerate() {
            match (depth, pair[0], pair[1]) {
                (_, "{", _) => depth += 1,
                (_, "}", _) => depth -= 1,
                (0, "package", _) => {
                    outline.package = tokens[index + 1..]
                        .iter()
                        .copied()
                        .take_while(|&token| token != ";")
                        .chain(["."])
                        .collect()
                }
                (0, "public", _) => is_public = true,
                (0, "class" | "interface" | "enum" | "record", name) => {
                    class = Some(name);
                    outline.public = outline.public.or(class.filter(|_| std::mem::take(&mut is_public)));
                }
                (0, "void", "main") => outline.is_compact = true,
                (1, "void", "main")
                    if outline.main.is_none() || class == outline.public || class == Some("Main") =>
                {
                    outline.main = class
                }
                _ => {}
            }
        }
        outline
    }
}

/// Words and single signs, without comments and literals.
fn tokens(mut text: &str) -> Vec<&str> {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '$';
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let skipped = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
        if let Some((mut rest, close)) =
            skipped.iter().find_map(|(open, close)| Some((text.strip_prefix(open)?, close)))
        {
            while !rest.is_empty() && !rest.starts_with(close) {
                let mut letters = rest.chars();
                letters.nth(usize::from(first != '/' && rest.starts_with('\\')));
                rest = letters.as_str();
            }
            text = rest.strip_prefix(close).unwrap_or(rest);
            continue;
        }
        let len = if is_word(first) {
            text.find(|letter| !is_word(letter)).unwrap_or(text.len())
        } else {
            first.len_utf8()
        };
        tokens.extend(Some(&text[..len]).filter(|_| !first.is_whitespace()));
        text = &text[len..];
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::Outline;

    #[test]
    fn comments_and_literals_do_not_mislead() {
        let text = r#"// public class Old {
            package boj . gold; /* class X { void main() */
            class Io { char open = '{'; String quote = "\"}"; }
            public final class Dream { static class Main {} public static void main(String[] args) {} }"#;
        assert_eq!(
            Outline::of(text),
            Outline {
                package: "boj.gold.".into(),
                public: Some("Dream"),
                main: Some("Dream"),
                is_compact: false
            }
        );
    }

    #[test]
    fn main_may_stand_outside_any_class() {
        assert!(Outline::of("record Cell(int row) {}\nvoid main() { IO.println(1); }").is_compact);
    }
}
