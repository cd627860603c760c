//! Rust, with the fork server linked in.

use super::common::build::Build;
use super::common::crash_report::{CrashReport, first_line, first_own_line, from_last_line_with};
use super::common::flags::words_of;
use super::common::language::{BuildRequest, Language, Recipe, is_one_of};
use super::common::native::Shim;
use super::common::runtime::{Allowance, Runtime};
use super::common::text_file::{TextFile, write_all};
use super::common::tokens::Syntax;
use super::common::tool::Tool;
use super::common::{cache, native};
use super::crates::{self, EDITIONS, Package};
use super::driver;

pub(super) const RUST: Language = Language {
    name: "Rust",
    claims: |extension, interpreter| is_one_of(extension, &["rs"]) && interpreter.is_none(),
    runtimes: &[RUNTIME],
    syntax: Syntax::BRACES,
    build,
    build_sanitized: None,
    has_driver: true,
    read_crash,
    companions: |_, _| Ok(vec![]),
    recipe: |_| Some(Recipe::compiled("main.rs", "rustc -O --edition 2021 -o program main.rs")),
};

const RUNTIME: Runtime = Runtime { memory: Allowance { times: 1, plus: 16 }, ..Runtime::NATIVE };

fn build(&BuildRequest { source, options, .. }: &BuildRequest) -> anyhow::Result<Build> {
    let rustc = Tool::find("RUSTC", &["rustc"])?;
    let mut text = source.text.clone();
    let mut modules = Vec::new();
    if let Some(call) = options.call() {
        text = driver::rust::program(&source.text, call)?;
        modules.extend(driver::rust::MODULES);
    }
    let packages = Package::used_in(&source.text, &driver::rust::SYNTAX);
    let mut flags = words_of("RUSTFLAGS")?;
    flags.push("-Awarnings".into());
    let settings = format!("{} {flags:?} {modules:?} {packages:?}", rustc.identity());
    let folder = cache::get_or_make(&[&settings, native::FORK_SERVER, &source.name, &text], |folder| {
        match native::c_compiler().and_then(|compiler| native::add_server_object(&compiler, folder)) {
            Ok(server) => flags.push(format!("-Clink-arg={}", folder.join(server).display())),
            Err(error) => Shim::ForkServer.record_lack(&error, folder)?,
        }
        if !packages.is_empty() {
            let files = [&[TextFile { name: &source.name, text: &text }], &modules[..]].concat();
            return crates::build(&files, &packages, &flags, folder);
        }
        write_all(&modules, folder)?;
        let file = native::save_source(source, &text, folder)?;
        let rustc = rustc.with_args(&flags).with_args(["-O", "--crate-name=program", "-o", "program", &file]);
        native::first_success(&EDITIONS, |edition| rustc.run(folder, ["--edition", edition]))
    })?;
    Ok(native::linked(source, RUNTIME, &folder))
}

fn read_crash(stderr: &str, build: &Build) -> Option<CrashReport> {
    read_panic(stderr, build).or_else(|| read_abort(stderr))
}

fn read_panic(stderr: &str, build: &Build) -> Option<CrashReport> {
    /// Parts of the standard library's own panics, which can also happen within an `assert!`.
    const ACCIDENTS: [&str; 3] = ["index out of bounds", "called `", "attempt to"];
    let report = from_last_line_with(stderr, " panicked at ")?;
    let message = report.lines().nth(1).unwrap_or_default();
    let line = first_own_line(first_line(report), build);
    let is_accident = ACCIDENTS.iter().any(|words| message.contains(words));
    let can_panic_on_purpose = ["assert", "panic!"].iter().any(|name| build.code_at(line).contains(name));
    Some(CrashReport {
        is_deliberate: can_panic_on_purpose && !is_accident,
        ..CrashReport::at_line("panic", &format!("panic: {message}"), line)
    })
}

/// When the stack or the heap runs out, the runtime aborts without a panic.
fn read_abort(stderr: &str) -> Option<CrashReport> {
    let line_with = |marker| from_last_line_with(stderr, marker).map(first_line);
    if let Some(message) = line_with("has overflowed its stack") {
        return Some(CrashReport::of_stack_overflow(message, None));
    }
    let message = line_with("memory allocation of")?;
    Some(CrashReport { is_out_of_memory: true, ..CrashReport::at_any_line("runtime", message, None) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_deliberate_unless_the_library_caused_it() {
        let build = Build::recorded("my.rs", "fn main() {\nassert!(rows[0] < 9);\n}");
        let crash =
            |message| read_crash(&format!("\nthread 'main' (7) panicked at my.rs:2:1:\n{message}\n"), &build);
        let asserted = crash("assertion failed: rows[0] < 9").unwrap();
        assert_eq!(asserted.describe(&build), "my.rs:2: panic: assertion failed: rows[0] < 9");
        assert!(asserted.is_deliberate);
        assert!(!crash("index out of bounds: the len is 0 but the index is 0").unwrap().is_deliberate);
    }
}
