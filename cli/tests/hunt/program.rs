//! Right solutions, and the edits that give them mistakes and quirks.

use std::fs;
use std::path::Path;

pub(crate) struct Program {
    pub(crate) puzzle: &'static str,
    pub(crate) path: &'static str,
    pub(crate) source: Vec<u8>,
}

pub(crate) fn cpp() -> Program {
    Program::load("dream", "dream.cpp")
}

pub(crate) fn c() -> Program {
    Program::load("gravity", "gravity.c")
}

pub(crate) fn python() -> Program {
    Program::load("dream", "dream.py")
}

pub(crate) fn java() -> Program {
    Program::load("dream", "Main.java")
}

pub(crate) fn rust() -> Program {
    Program::load("gravity", "gravity.rs")
}

/// A C statement that appends to the file in `$LOG`. The arguments are those of `printf`. It needs `stdlib.h`.
pub(crate) fn log(arguments: &str) -> String {
    format!(r#"{{ FILE *log = fopen(getenv("LOG"), "a"); fprintf(log, {arguments}); fclose(log); }}"#)
}

impl Program {
    pub(crate) fn load(puzzle: &'static str, path: &'static str) -> Self {
        let source = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs").join(path));
        Self { puzzle, path, source: source.unwrap() }
    }

    pub(crate) fn saved_as(self, path: &'static str) -> Self {
        Self { path, ..self }
    }

    pub(crate) fn prepend(mut self, bytes: impl AsRef<[u8]>) -> Self {
        self.source = [bytes.as_ref(), &self.source].concat();
        self
    }

    pub(crate) fn define(self, definition: &str) -> Self {
        self.prepend(format!("#define {definition}\n"))
    }

    pub(crate) fn include(self, header: &str) -> Self {
        self.prepend(format!("#include <{header}>\n"))
    }

    pub(crate) fn replace(mut self, old: &str, new: &str) -> Self {
        let start = self.find(old);
        self.source.splice(start..start + old.len(), new.bytes());
        self
    }

    /// Runs `code` first in `main`.
    pub(crate) fn first(self, code: &str) -> Self {
        let comment = if self.path.ends_with(".py") { "#" } else { "//" };
        self.replace(&format!("{comment} The tests put code here."), code)
    }

    /// Replaces the statement that prints `answer`.
    pub(crate) fn printing(self, code: &str) -> Self {
        let statement = match self.path.rsplit('.').next() {
            Some("py") => "print(answer)",
            Some("java") => "System.out.println(answer);",
            Some("rs") => r#"println!("{answer}");"#,
            _ => r#"printf("%d\n", answer);"#,
        };
        self.replace(statement, code)
    }

    /// Where `text` is, as `FILE:LINE`.
    pub(crate) fn location(&self, text: &str) -> String {
        let line = self.source[..self.find(text)].split(|&byte| byte == b'\n').count();
        format!("{}:{line}", self.path)
    }

    /// Insists on a single match, so that an edit cannot miss and leave a test with nothing to test.
    fn find(&self, text: &str) -> usize {
        let windows = self.source.windows(text.len()).enumerate();
        let starts: Vec<_> = windows.filter(|(_, w)| *w == text.as_bytes()).map(|(start, _)| start).collect();
        assert_eq!(starts.len(), 1, "matches of {text:?} in {}", self.path);
        starts[0]
    }
}
