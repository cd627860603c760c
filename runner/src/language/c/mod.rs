//! C and C++, with the fork server linked in.

mod catch_all;
mod crash;
mod dialect;
mod headers;
mod plan;
mod precompiled;
mod testlib;
mod windows;

use std::path::Path;

use anyhow::bail;

use self::crash::{read_exception, read_failed_assertion};
use self::dialect::{C_DIALECT, CPP_DIALECT, Dialect};
use self::headers::{headers, with_installation};
use self::plan::{BuildKind, CompilePlan};
use super::common::build::Build;
use super::common::language::{BuildRequest, Language, is_one_of};
use super::common::runtime::Runtime;
use super::common::sanitizer::RECOVERED_CHECKS;
use super::common::tokens::Syntax;
use super::common::tool::Tool;

pub(super) const C: Language = Language {
    name: "C",
    claims: |extension, interpreter| extension == "c" && interpreter.is_none(),
    runtimes: &[Runtime::NATIVE],
    syntax: Syntax::BRACES,
    build: |request| build(&C_DIALECT, request),
    build_sanitized: Some(|request| build_sanitized(&C_DIALECT, request)),
    has_driver: false,
    read_crash: read_failed_assertion,
    companions: headers,
    recipe: |_| Some(C_DIALECT.recipe("cc", "main.c")),
};

pub(super) const CPP: Language = Language {
    name: "C++",
    // A capital `.C` is C++, as it is for gcc.
    claims: |extension, interpreter| {
        (extension == "C" || is_one_of(extension, &["cpp", "cc", "cxx", "c++"])) && interpreter.is_none()
    },
    runtimes: &[Runtime::NATIVE],
    syntax: Syntax::BRACES,
    build: |request| build(&CPP_DIALECT, request),
    build_sanitized: Some(|request| build_sanitized(&CPP_DIALECT, request)),
    has_driver: true,
    read_crash: |stderr, build| {
        read_exception(stderr, build).or_else(|| read_failed_assertion(stderr, build))
    },
    companions: headers,
    recipe: |_| Some(CPP_DIALECT.recipe("c++", "main.cpp")),
};

pub(crate) fn is_c_or_cpp(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    [C, CPP].iter().any(|language| (language.claims)(&extension, None))
}

const SANITIZER_FLAGS: &[&str] = &[
    "-O1",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    RECOVERED_CHECKS,
    "-D_GLIBCXX_ASSERTIONS",
];

/// Leaks and `delete` for `delete[]` harm no submission.
const SANITIZER_OPTIONS: &str = "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:\
                                 detect_stack_use_after_return=0:allocator_may_return_null=1:handle_abort=1:print_legend=0";

fn build(dialect: &Dialect, request: &BuildRequest) -> anyhow::Result<Build> {
    let flags = if request.options.is_unoptimized { &["-O0"] } else { &["-O2"] };
    compile(dialect, request, BuildKind { flags, is_sanitized: false })
}

fn build_sanitized(dialect: &Dialect, request: &BuildRequest) -> anyhow::Result<Build> {
    let build = compile(dialect, request, BuildKind { flags: SANITIZER_FLAGS, is_sanitized: true })?;
    // Looking up source lines takes a tenth of a second, so only the confirming run does it.
    let quick_options = format!("{SANITIZER_OPTIONS}:symbolize=0");
    Ok(Build {
        fresh: build.fresh.env("ASAN_OPTIONS", SANITIZER_OPTIONS),
        server: build.server.map(|server| server.env("ASAN_OPTIONS", quick_options)),
        ..build
    })
}

fn compile(dialect: &Dialect, request: &BuildRequest, kind: BuildKind) -> anyhow::Result<Build> {
    let compiler = (dialect.compiler)()?;
    let plan = CompilePlan::new(dialect, request, kind)?;
    let built = if request.options.call().is_some() {
        build_function(&plan, &compiler)
    } else if request.options.environment().is_windows && !request.options.is_trusted {
        build_as_on_windows(plan, &compiler)
    } else {
        plan.build(&compiler)
    };
    built.map_err(with_installation)
}

/// A function gets a second try with Clang: LeetCode's solutions use what only that compiler takes.
fn build_function(plan: &CompilePlan, usual: &Tool) -> anyhow::Result<Build> {
    let error = match plan.build(usual) {
        Ok(build) => return Ok(build),
        Err(error) => error,
    };
    match Tool::find("CXX", &["clang++-20", "clang++-19", "clang++-18", "clang++"]) {
        Ok(clang) if clang.path() == usual.path() => Err(error),
        Ok(clang) => plan.build(&clang),
        Err(_) => {
            bail!(
                "{error:#}\nIf LeetCode builds this source, install Clang 18 or later, which is then tried too."
            )
        }
    }
}

fn build_as_on_windows(mut plan: CompilePlan, compiler: &Tool) -> anyhow::Result<Build> {
    let Some(narrowed) = windows::with_short_longs(&plan.text) else { return plan.build(compiler) };
    let name = &plan.source.name;
    let as_written = std::mem::replace(&mut plan.text, narrowed);
    if let Ok(mut build) = plan.build(compiler) {
        build.notes.push(format!("{name} was built with a `long` of 32 bits, as on its judge."));
        return Ok(build);
    }
    plan.text = as_written;
    let mut build = plan.build(compiler)?;
    build.notes.push(format!(
        "{name} uses `long`, which has 32 bits on its judge. It builds here only with 64, so an overflow may go unseen."
    ));
    Ok(build)
}
