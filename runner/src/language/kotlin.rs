//! Kotlin, in a warm JVM.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::common::build::Build;
use super::common::cache;
use super::common::crash_report::CrashReport;
use super::common::jvm::{self, CRASH_LINE, Classes, JVM};
use super::common::language::{BuildRequest, Language, Recipe, is_one_of};
use super::common::runtime::Runtime;
use super::common::tokens::Syntax;
use super::common::tool::Tool;
use crate::files::{file_name, list_folder};

pub(super) const KOTLIN: Language = Language {
    name: "Kotlin",
    claims: |extension, interpreter| is_one_of(extension, &["kt"]) && interpreter.is_none(),
    runtimes: &[RUNTIME],
    syntax: Syntax::BRACES,
    build,
    build_sanitized: None,
    has_driver: false,
    read_crash,
    companions: |_, _| Ok(vec![]),
    recipe: |_| {
        Some(Recipe {
            main_class: None,
            file: FILE.into(),
            build: "kotlinc -include-runtime -d program.jar Main.kt".into(),
            run: "java -jar \"$here/program.jar\"".into(),
            crash_line: Some(CRASH_LINE),
        })
    },
};

const RUNTIME: Runtime = Runtime { commands: &["kotlin"], ..JVM };

/// The name of the source's copy, as on the judges. A class is named after it.
const FILE: &str = "Main.kt";

fn build(request: &BuildRequest) -> anyhow::Result<Build> {
    let source = request.source;
    let kotlinc = Tool::find("KOTLINC", &["kotlinc"])?.with_args([
        "-J-XX:-UsePerfData",
        "-J-XX:TieredStopAtLevel=1",
        "-nowarn",
    ]);
    let folder = compile(&kotlinc, &source.text, "classes").map_err(|error| source.named_in(&error, FILE))?;
    let main = main_class(&folder)?.context("there is no function `main`")?;
    // Only the compiler knows where its standard library is, and it packs that into a jar with any source.
    let library = compile(&kotlinc.with_args(["-include-runtime"]), "", "library.jar")?;
    let build = Classes { folder, library: Some(library), main: vec![main] }.build(request)?;
    Ok(Build { traced_as: FILE.into(), runtime: RUNTIME, ..build })
}

/// Compiles the text into a folder or a jar named `output`, and returns its path.
fn compile(kotlinc: &Tool, text: &str, output: &str) -> anyhow::Result<PathBuf> {
    let folder = cache::get_or_make(&[&kotlinc.identity(), text], |folder| {
        fs::write(folder.join(FILE), text)?;
        kotlinc.run(folder, ["-d", output, FILE])
    })?;
    Ok(folder.join(output))
}

/// The full name of a top-level class in the folder that has a `main` method.
/// The source does not show it plainly: packages, `@JvmName` and `@JvmStatic` all change it.
fn main_class(folder: &Path) -> anyhow::Result<Option<String>> {
    for path in list_folder(folder)? {
        let name = file_name(&path);
        if path.is_dir() {
            if let Some(class) = main_class(&path)? {
                return Ok(Some(format!("{name}.{class}")));
            }
        } else if let Some(class) = name.strip_suffix(".class") {
            let is_nested = class.contains('$');
            if !is_nested && has_main_method(&fs::read(&path)?) {
                return Ok(Some(class.into()));
            }
        }
    }
    Ok(None)
}

fn has_main_method(class_file: &[u8]) -> bool {
    /// The method's name and type as a class file's constants, each after its length.
    const NAME: &[u8] = b"\0\x04main";
    const TYPE: &[u8] = b"\0\x16([Ljava/lang/String;)V";
    let has = |constant: &[u8]| class_file.windows(constant.len()).any(|part| part == constant);
    has(NAME) && has(TYPE)
}

fn read_crash(stderr: &str, build: &Build) -> Option<CrashReport> {
    const CHECKS: [&str; 3] = ["require(", "check(", "error("];
    if build.runtime != RUNTIME {
        return None;
    }
    let report = jvm::read_crash(stderr, build)?;
    // Code that is inlined from the library gets line numbers past the end of the file.
    let line = report.line.filter(|&line| !build.source_line(line).is_empty());
    let is_failed_check = report.message.starts_with("java.lang.Illegal")
        && CHECKS.iter().any(|check| build.code_at(line).contains(check));
    Some(CrashReport { line, is_deliberate: report.is_deliberate || is_failed_check, ..report })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn crash(exception: &str, line: u32) -> CrashReport {
        let stderr = format!("Exception in thread \"main\" {exception}\n\tat MainKt.main(Main.kt:{line})\n");
        let source = "fun main() {\nrequire(rows.first { it > 0 } < 9)\n}";
        read_crash(&stderr, &Build { runtime: RUNTIME, ..Build::recorded(FILE, source) }).unwrap()
    }

    #[test]
    fn a_failed_requirement_is_deliberate() {
        assert!(crash("java.lang.IllegalArgumentException: Failed requirement.", 2).is_deliberate);
        assert!(!crash("java.lang.NullPointerException", 2).is_deliberate);
    }

    #[test]
    fn a_line_of_inlined_code_is_not_the_users() {
        let line = |line| crash("java.util.NoSuchElementException", line).line;
        assert_eq!(line(2), Some(2));
        assert_eq!(line(6), None);
    }
}
