//! Go, in a fresh process for each run: its runtime has threads and so cannot be forked, but it starts quickly.

use std::fs;

use super::common::build::Build;
use super::common::crash_report::{CrashReport, first_own_line};
use super::common::language::{BuildRequest, Language, Recipe, is_one_of};
use super::common::runtime::{Allowance, Runtime};
use super::common::tokens::Syntax;
use super::common::tool::Tool;
use super::common::{cache, native};

pub(super) const GO: Language = Language {
    name: "Go",
    claims: |extension, interpreter| is_one_of(extension, &["go"]) && interpreter.is_none(),
    runtimes: &[RUNTIME],
    syntax: Syntax::BRACES,
    build,
    build_sanitized: None,
    has_driver: false,
    read_crash,
    companions: |_, _| Ok(vec![]),
    recipe: |_| {
        let crash_line = Some("^(panic|fatal error): ");
        Some(Recipe { crash_line, ..Recipe::compiled(FILE, "go build -o program main.go") })
    },
};

const RUNTIME: Runtime = Runtime {
    commands: &["go"],
    time: Allowance { times: 1, plus: 2 },
    memory: Allowance { times: 1, plus: 512 },
    ..Runtime::NATIVE
};

/// The name of the source's copy. `go build` would ignore a name such as `_a.go` or `a_test.go`.
const FILE: &str = "main.go";

fn build(&BuildRequest { source, .. }: &BuildRequest) -> anyhow::Result<Build> {
    // A build downloads nothing, and needs no C compiler.
    let go = Tool::find("GO", &["go"])?.with_env("GOTOOLCHAIN", "local").with_env("CGO_ENABLED", "0");
    let folder = cache::get_or_make(&[&go.identity(), &source.text], |folder| {
        fs::write(folder.join(FILE), &source.text)?;
        // Without the mode, a package other than `main` would give an archive and no error.
        go.run(folder, ["build", "-buildmode=exe", "-o", "program", FILE])
            .map_err(|error| source.named_in(&error, &format!("./{FILE}")))
    })?;
    Ok(Build { traced_as: FILE.into(), ..native::linked(source, RUNTIME, &folder) })
}

/// A line with `panic:` or `fatal error:` comes first, and then each goroutine's frames, innermost first.
fn read_crash(stderr: &str, build: &Build) -> Option<CrashReport> {
    let (heading, frames) = stderr.split_once("\n\ngoroutine ")?;
    let message =
        heading.lines().rfind(|line| line.starts_with("panic: ") || line.starts_with("fatal error: "))?;
    let line = first_own_line(frames, build);
    if message == "fatal error: stack overflow" {
        return Some(CrashReport::of_stack_overflow(message, line));
    }
    if message.starts_with("fatal error: ") {
        let is_out_of_memory = message.contains("out of memory");
        return Some(CrashReport { is_out_of_memory, ..CrashReport::at_any_line(message, message, line) });
    }
    let is_accident = message.starts_with("panic: runtime error");
    Some(CrashReport {
        is_deliberate: !is_accident && build.code_at(line).contains("panic("),
        ..CrashReport::at_line("panic", message, line)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_deliberate_unless_the_runtime_caused_it() {
        let build = Build::recorded("my.go", "func main() {\nif rows[0] > 9 { panic(\"rows\") }\n}");
        let crash = |message| {
            let frames = "goroutine 1 [running]:\nmain.main()\n\t/cache/my.go:2 +0x1d\n";
            read_crash(&format!("panic: {message}\n\n{frames}"), &build).unwrap()
        };
        assert_eq!(crash("rows").describe(&build), "my.go:2: panic: rows");
        assert!(crash("rows").is_deliberate);
        assert!(!crash("runtime error: index out of range [0] with length 0").is_deliberate);
    }
}
