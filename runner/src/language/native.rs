//! C, C++, Rust and ready executables, with the fork server linked in or preloaded.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::flags::{Flags, words_of};
use super::tool::Tool;
use super::{Build, BuildOptions, HAS_SERVERS, Runtime, cache};
use crate::files::file_name;
use crate::language::Language;
use crate::language::sanitizer::RECOVERED_CHECKS;
use crate::language::source::Source;
use crate::process::Launch;

const FORK_SERVER: &str = include_str!("../../shims/fork_server.c");
const STDCXX_H: &str = include_str!("../../shims/stdc++.h");

const SANITIZERS: &[&str] = &[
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

/// C or C++.
pub(super) struct Dialect {
    variable: &'static str,
    compilers: &'static [&'static str],
    flags_variable: &'static str,
    language: &'static str,
    /// Tried in turn, since each standard breaks some code of the others.
    standards: &'static [&'static str],
    /// What older compilers, and so the judges, let pass.
    leniencies: &'static [&'static str],
}

const C: Dialect = Dialect {
    variable: "CC",
    compilers: &["gcc", "cc", "clang"],
    flags_variable: "CFLAGS",
    language: "c",
    standards: &["-std=gnu11", "-std=gnu2x"],
    leniencies: &[
        "-Wno-implicit-function-declaration",
        "-Wno-implicit-int",
        "-Wno-int-conversion",
        "-Wno-incompatible-pointer-types",
        "-Wno-return-mismatch",
        "-Wno-declaration-missing-parameter-type",
    ],
};

const CPP: Dialect = Dialect {
    variable: "CXX",
    compilers: &["g++", "c++", "clang++"],
    flags_variable: "CXXFLAGS",
    language: "c++",
    // GCC 9 knows C++20 only by its draft's name.
    standards: &["-std=gnu++2a", "-std=gnu++17", "-std=gnu++2b", "-std=gnu++14"],
    leniencies: &[],
};

impl Dialect {
    pub(super) fn of(path: &Path) -> Option<&'static Self> {
        match Language::of(path)? {
            Language::C => Some(&C),
            Language::Cpp => Some(&CPP),
            _ => None,
        }
    }

    fn compiler(&self) -> anyhow::Result<Tool> {
        Tool::find(self.variable, self.compilers)
    }

    pub(super) fn build(
        &self,
        source: &Source,
        options: &BuildOptions,
        is_sanitized: bool,
    ) -> anyhow::Result<Build> {
        let (compiler, Flags { words: own_flags, header_folders }) =
            (self.compiler()?, Flags::of(self.flags_variable));
        let plain = [if options.is_unoptimized { "-O0" } else { "-O2" }];
        let mode = if is_sanitized { SANITIZERS } else { &plain };
        let headers = super::companions(source, &[&options.includes[..], &header_folders].concat());
        let standards: Vec<_> = options.standard.iter().chain(self.standards).copied().collect();
        let defines = ["-DONLINE_JUDGE"].into_iter().chain(options.defines_boj.then_some("-DBOJ"));
        let judges_flags: Vec<_> = defines.chain(self.leniencies.iter().copied()).collect();
        let recipe = format!(
            "{} {mode:?} {standards:?} {judges_flags:?} {own_flags:?} {FORK_SERVER}",
            compiler.identity()
        );
        let ingredients: Vec<&str> = [&recipe, &source.name, &source.text]
            .into_iter()
            .chain(headers.iter().map(|h| &h.text))
            .map(|text| &**text)
            .collect();
        let folder = cache::get_or_make(&ingredients, |folder| {
            fs::create_dir_all(folder.join("fallback/bits"))?;
            fs::write(folder.join("fallback/bits/stdc++.h"), STDCXX_H)?;
            let file = copy(source, folder)?;
            let base = Tool(compiler.0.clone().args(mode).args(["-w", "-pthread"]));
            let includes = options.includes.iter().flat_map(|folder| [Path::new("-I"), folder]);
            let compile = Tool(
                base.0
                    .clone()
                    .args(["-iquote".as_ref(), source.folder.as_path()])
                    .args(includes)
                    .args(&judges_flags),
            );
            first_success(&standards, |standard| {
                let fixed =
                    [standard, "-idirafter", "fallback", "-c", "-o", "program.o", "-x", self.language, &file];
                compile.run(folder, fixed.into_iter().chain(own_flags.iter().map(String::as_str)))
            })?;
            let server = compile_server(&compiler, folder, &["-c", "-o", "server.o"]).map(|()| "server.o");
            // A static program has fewer pages to map, and so forks much faster.
            first_success(
                if is_sanitized || !HAS_SERVERS { &["-lm"] } else { &["-static", "-lm"] },
                |how| {
                    let fixed = ["-o", "program", "program.o"].into_iter().chain(server).chain([how, "-lm"]);
                    base.run(folder, fixed.chain(own_flags.iter().map(String::as_str)))
                },
            )?;
            Ok(fs::remove_file(folder.join("program.o"))?)
        })?;
        let mut build = linked(source, &folder);
        if is_sanitized {
            // Naming source lines takes a tenth of a second, so only the confirming run does it.
            build.fresh = build.fresh.env("ASAN_OPTIONS", SANITIZER_OPTIONS);
            build.server = build
                .server
                .map(|server| server.env("ASAN_OPTIONS", format!("{SANITIZER_OPTIONS}:symbolize=0")));
        }
        Ok(build)
    }
}

pub(super) fn rust(source: &Source) -> anyhow::Result<Build> {
    let (rustc, own_flags) = (Tool::find("RUSTC", &["rustc"])?, words_of("RUSTFLAGS"));
    let recipe = format!("{} {own_flags:?} {FORK_SERVER}", rustc.identity());
    let folder = cache::get_or_make(&[&recipe, &source.name, &source.text], |folder| {
        let file = copy(source, folder)?;
        let server = C.compiler().ok().and_then(|cc| compile_server(&cc, folder, &["-c", "-o", "server.o"]));
        let compile = Tool(rustc.0.clone().args(server.map(|()| "-Clink-arg=server.o")).args(&own_flags));
        first_success(&["2021", "2024"], |edition| {
            compile.run(
                folder,
                ["--edition", edition, "-O", "-Awarnings", "--crate-name=program", "-o", "program", &file],
            )
        })
    })?;
    Ok(Build { runtime: Runtime::Rust, ..linked(source, &folder) })
}

/// A program that is statically linked ignores the preloaded server, and so falls back by itself.
pub(super) fn executable(path: &Path) -> anyhow::Result<Build> {
    let mut start = Vec::new();
    File::open(path)?.take(200).read_to_end(&mut start)?;
    let first_line = String::from_utf8_lossy(&start)
        .lines()
        .next()
        .filter(|line| line.starts_with("#!"))
        .map(Runtime::named_in);
    let fresh = Launch::new([std::path::absolute(path)?]).env("PYTHONDONTWRITEBYTECODE", "1");
    let library = (HAS_SERVERS && start.starts_with(b"\x7fELF")).then(server_library).flatten();
    let server = library.map(|library| fresh.clone().env("LD_PRELOAD", library));
    Ok(Build { server, ..Build::plain(&file_name(path), first_line.unwrap_or(Runtime::Native), fresh) })
}

fn server_library() -> Option<PathBuf> {
    let cc = C.compiler().ok()?;
    let make = |folder: &Path| {
        compile_server(&cc, folder, &["-shared", "-o", "server.so"]).ok_or(anyhow::anyhow!("no server"))
    };
    Some(cache::get_or_make(&[&cc.identity(), FORK_SERVER], make).ok()?.join("server.so"))
}

fn compile_server(compiler: &Tool, folder: &Path, output: &[&str]) -> Option<()> {
    fs::write(folder.join("fork-server.txt"), FORK_SERVER).ok().filter(|()| HAS_SERVERS)?;
    compiler.run(folder, ["-O1", "-fPIC", "-x", "c", "fork-server.txt"].iter().chain(output)).ok().map(drop)
}

/// Saves the source under its own name, so that the compiler's messages speak of it.
fn copy(source: &Source, folder: &Path) -> std::io::Result<String> {
    fs::write(folder.join(&source.name), &source.text)?;
    Ok(if source.name.starts_with(['-', '@']) { format!("./{}", source.name) } else { source.name.clone() })
}

fn linked(source: &Source, folder: &Path) -> Build {
    let fresh = Launch::new([folder.join("program")]).env("RUST_BACKTRACE", "0");
    Build {
        server: folder.join("server.o").exists().then(|| fresh.clone()),
        ..Build::plain(&source.name, Runtime::Native, fresh)
    }
}

/// Tries each choice. If all fail, the first one's error is the one to show.
fn first_success(choices: &[&str], attempt: impl Fn(&str) -> anyhow::Result<String>) -> anyhow::Result<()> {
    attempt(choices[0])
        .or_else(|error| choices[1..].iter().find_map(|choice| attempt(choice).ok()).ok_or(error))
        .map(drop)
}
