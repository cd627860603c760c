//! C and C++, with the fork server linked in.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::bail;
use gridiff_reader::Judge;

use super::common::build::{Build, BuildOptions, HAS_SERVERS};
use super::common::companions::{Companion, follow_imports};
use super::common::crash_report::{
    CrashReport, first_line, first_own_line, from_last_line_with, is_raised_on_purpose,
};
use super::common::flags::Flags;
use super::common::language::{BuildRequest, Language, Recipe, is_one_of};
use super::common::native::Shim;
use super::common::runtime::Runtime;
use super::common::sanitizer::RECOVERED_CHECKS;
use super::common::source::Source;
use super::common::text_file::{TextFile, write_all};
use super::common::tokens::Syntax;
use super::common::tool::Tool;
use super::common::{cache, native};
use super::driver;

pub(super) const C: Language = Language {
    name: "C",
    claims: |extension, interpreter| extension == "c" && interpreter.is_none(),
    runtimes: &[Runtime::NATIVE],
    syntax: Syntax::BRACES,
    build: |request| C_DIALECT.build(request),
    build_sanitized: Some(|request| C_DIALECT.build_sanitized(request)),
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
    build: |request| CPP_DIALECT.build(request),
    build_sanitized: Some(|request| CPP_DIALECT.build_sanitized(request)),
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

/// Stands in for GCC's catch-all header with a compiler that lacks it.
const STDCXX_H: &str = include_str!("../../shims/stdc++.h");

/// Tried first in its place, where that is allowed.
const LEAN_STDCXX_H: &str = include_str!("../../shims/lean_stdc++.h");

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

/// What differs between building C and building C++.
struct Dialect {
    compiler: fn() -> anyhow::Result<Tool>,
    /// The environment variable with the user's own flags.
    flags_variable: &'static str,
    /// The value of the compiler's `-x`.
    language: &'static str,
    /// Tried in turn, since each standard breaks some code of the others.
    standards: &'static [&'static str],
    /// Tried before those where only the time to compile matters.
    quickest_standard: Option<&'static str>,
    /// Tried first for AtCoder.
    newest_standard: &'static str,
    /// That of Kattis.
    package_standard: &'static str,
    /// Flags that accept what older compilers, and so the judges, let pass.
    leniencies: &'static [&'static str],
}

const C_DIALECT: Dialect = Dialect {
    compiler: native::c_compiler,
    flags_variable: "CFLAGS",
    language: "c",
    standards: &["-std=gnu11", "-std=gnu2x"],
    quickest_standard: None,
    newest_standard: "-std=gnu2x",
    package_standard: "-std=gnu17",
    leniencies: &[
        "-Wno-implicit-function-declaration",
        "-Wno-implicit-int",
        "-Wno-int-conversion",
        "-Wno-incompatible-pointer-types",
        "-Wno-return-mismatch",
        "-Wno-declaration-missing-parameter-type",
    ],
};

const CPP_DIALECT: Dialect = Dialect {
    compiler: || Tool::find("CXX", &["g++", "c++", "clang++"]),
    flags_variable: "CXXFLAGS",
    language: "c++",
    // GCC 9 knows C++20 only by its draft's name.
    standards: &["-std=gnu++2a", "-std=gnu++17", "-std=gnu++2b", "-std=gnu++14"],
    // The library's headers are far longer in C++20.
    quickest_standard: Some("-std=gnu++17"),
    newest_standard: "-std=gnu++2b",
    package_standard: "-std=gnu++2b",
    leniencies: &[],
};

/// AtCoder's flags, beside the standard. Older compilers do not know all of them.
const ATCODER_FLAGS: [&str; 3] = ["-DATCODER", "-march=native", "-ftrivial-auto-var-init=zero"];

/// The C library's functions whose effect lies in the kernel, where the persistent mode cannot take it back, or
/// whose result depends on the runs before.
const BEYOND_MEMORY: &str = "signal sigaction sigprocmask sigaltstack alarm setitimer timer_create chdir umask \
    setrlimit setrlimit64 prlimit mmap mmap64 mprotect syscall fork clock clock_gettime getrusage times fcntl";

/// The object file, which is removed once it is linked.
const OBJECT: &str = "program.o";

/// The folders in which the two versions of `bits/stdc++.h` are put.
const FALLBACK_HEADERS: &str = "fallback";
const LEAN_HEADERS: &str = "lean";

/// What differs between the plain build and the one with sanitizers.
#[derive(Clone, Copy, Debug)]
struct BuildKind {
    /// For compiling and for linking.
    flags: &'static [&'static str],
    prefers_static: bool,
}

/// An object file has each name that it needs, with a zero byte after it.
fn can_persist(object: &[u8]) -> bool {
    let names: Vec<_> = BEYOND_MEMORY.split(' ').map(str::as_bytes).collect();
    let is_beyond_memory = |text: &[u8]| names.iter().any(|name| text.ends_with(name));
    !object.split(|&byte| byte == 0).any(is_beyond_memory)
}

fn knows_flag(compiler: &Tool, flag: &str, folder: &Path) -> bool {
    compiler.run(folder, [flag, "-fsyntax-only", "-x", "c", "/dev/null"]).is_ok()
}

impl Dialect {
    fn recipe(&self, compiler: &str, file: &str) -> Recipe {
        let leniencies: String = self.leniencies.iter().flat_map(|flag| [" ", flag]).collect();
        let attempt = |standard| format!("{compiler} -O2 {standard}{leniencies} -I. -o program {file} -lm");
        let attempts: Vec<_> = self.standards.iter().map(attempt).collect();
        Recipe::compiled(file, format!("{{ {}; }}", attempts.join(" || ")))
    }

    fn build(&self, request: &BuildRequest) -> anyhow::Result<Build> {
        let flags = if request.options.is_unoptimized { &["-O0"] } else { &["-O2"] };
        // A static program has fewer pages to map, and so forks much faster.
        self.compile(request, BuildKind { flags, prefers_static: HAS_SERVERS })
    }

    fn build_sanitized(&self, request: &BuildRequest) -> anyhow::Result<Build> {
        let build = self.compile(request, BuildKind { flags: SANITIZER_FLAGS, prefers_static: false })?;
        // Looking up source lines takes a tenth of a second, so only the confirming run does it.
        let quick_options = format!("{SANITIZER_OPTIONS}:symbolize=0");
        Ok(Build {
            fresh: build.fresh.env("ASAN_OPTIONS", SANITIZER_OPTIONS),
            server: build.server.map(|server| server.env("ASAN_OPTIONS", quick_options)),
            ..build
        })
    }

    /// A function gets a second try with Clang: LeetCode's solutions use what only that compiler takes.
    fn compile(&self, request: &BuildRequest, kind: BuildKind) -> anyhow::Result<Build> {
        let usual = (self.compiler)()?;
        let plan = CompilePlan::new(self, request, kind)?;
        let error = match plan.build(&usual) {
            Ok(build) => return Ok(build),
            Err(error) => error,
        };
        if request.options.call.is_none() {
            return Err(error);
        }
        match Tool::find("CXX", &["clang++-20", "clang++-19", "clang++-18", "clang++"]) {
            Ok(clang) if clang.path() == usual.path() => Err(error),
            Ok(clang) => plan.build(&clang),
            Err(_) => bail!(
                "{error:#}\nIf LeetCode builds this source, install Clang 18 or later, which is then tried too."
            ),
        }
    }

    /// The flags of the standards to try, in turn.
    fn standards_for(&self, options: &BuildOptions) -> Vec<&'static str> {
        if options.is_for_package {
            return vec![self.package_standard];
        }
        let mut standards = Vec::new();
        if let Some(stated) = options.standard {
            standards.push(stated);
        }
        if options.is_unoptimized
            && let Some(quickest) = self.quickest_standard
        {
            standards.push(quickest);
        }
        if options.judge == Some(Judge::AtCoder) {
            standards.push(self.newest_standard);
        }
        standards.extend(self.standards);
        standards
    }

    fn judge_flags(&self, options: &BuildOptions) -> Vec<&'static str> {
        let mut flags = vec!["-DONLINE_JUDGE"];
        if options.defines_boj {
            flags.push("-DBOJ");
        }
        flags.extend(self.leniencies);
        flags
    }
}

/// All that goes into one build, but the compiler.
struct CompilePlan<'a> {
    source: &'a Source,
    options: &'a BuildOptions,
    /// The value of the compiler's `-x`.
    language: &'static str,
    kind: BuildKind,
    /// What the compiler gets in place of the source's text.
    text: String,
    driver_headers: &'static [TextFile<'static>],
    /// Tried in turn.
    flag_choices: Vec<Vec<&'static str>>,
    judge_flags: Vec<&'static str>,
    user_flags: Flags,
}

impl<'a> CompilePlan<'a> {
    fn new(dialect: &Dialect, request: &BuildRequest<'a>, kind: BuildKind) -> anyhow::Result<Self> {
        let &BuildRequest { source, options, .. } = request;
        let mut plan = Self {
            source,
            options,
            language: dialect.language,
            kind,
            text: source.text.clone(),
            driver_headers: &[],
            flag_choices: dialect.standards_for(options).into_iter().map(|flag| vec![flag]).collect(),
            judge_flags: dialect.judge_flags(options),
            user_flags: Flags::of(dialect.flags_variable)?,
        };
        if let Some(call) = &options.call {
            plan.text = driver::cpp::program(&source.text, call)?;
            plan.driver_headers = driver::cpp::HEADERS;
            plan.flag_choices = driver::cpp::FLAG_CHOICES.iter().map(|flags| flags.to_vec()).collect();
        }
        if options.judge == Some(Judge::Codeforces) {
            // Windows' name for the same format, which glibc takes for a width of 64.
            plan.text = plan.text.replace("%I64", "%ll");
        }
        Ok(plan)
    }

    fn is_for_atcoder(&self) -> bool {
        self.options.judge == Some(Judge::AtCoder)
    }

    fn tries_lean_headers(&self) -> bool {
        self.options.allows_lean_headers && self.text.contains("bits/stdc++.h")
    }

    /// Compiles and links, unless the cache has the result.
    fn build(&self, compiler: &Tool) -> anyhow::Result<Build> {
        let settings = format!(
            "{} {:?} {:?} {:?} {:?} {} {} {BEYOND_MEMORY}",
            compiler.identity(),
            self.kind.flags,
            self.flag_choices,
            self.judge_flags,
            self.user_flags.words,
            self.tries_lean_headers(),
            self.is_for_atcoder()
        );
        let header_folders = [&self.options.includes[..], &self.user_flags.header_folders].concat();
        let user_headers = headers(self.source, &header_folders)?;
        let mut ingredients =
            vec![&*settings, native::FORK_SERVER, native::PERSISTENT_MODE, &self.source.name, &self.text];
        ingredients.extend([STDCXX_H, LEAN_STDCXX_H]);
        ingredients.extend(self.driver_headers.iter().map(|header| header.text));
        ingredients.extend(user_headers.iter().map(|header| &*header.text));

        let folder = cache::get_or_make(&ingredients, |folder| {
            self.write_headers(folder)?;
            self.compile(compiler, folder)?;
            self.link(compiler, folder)?;
            Ok(fs::remove_file(folder.join(OBJECT))?)
        })?;
        Ok(native::linked(self.source, Runtime::NATIVE, &folder))
    }

    fn write_headers(&self, folder: &Path) -> std::io::Result<()> {
        for (name, header) in [(FALLBACK_HEADERS, STDCXX_H), (LEAN_HEADERS, LEAN_STDCXX_H)] {
            let bits = folder.join(name).join("bits");
            fs::create_dir_all(&bits)?;
            fs::write(bits.join("stdc++.h"), header)?;
        }
        write_all(self.driver_headers, folder)
    }

    /// The compiler with the flags that compiling and linking share.
    fn with_shared_flags(&self, compiler: &Tool) -> Tool {
        compiler.with_args(self.kind.flags).with_args(["-w", "-pthread"])
    }

    fn compile(&self, compiler: &Tool, folder: &Path) -> anyhow::Result<()> {
        let file = native::save_source(self.source, &self.text, folder)?;
        let mut compile =
            self.with_shared_flags(compiler).with_args([Path::new("-iquote"), &self.source.folder]);
        for include in &self.options.includes {
            compile = compile.with_args([Path::new("-I"), include]);
        }
        compile = compile.with_args(&self.judge_flags);
        if self.is_for_atcoder() {
            compile =
                compile.with_args(ATCODER_FLAGS.iter().filter(|flag| knows_flag(compiler, flag, folder)));
        }
        let attempt = |flags: &[&str], header_flags: [&str; 2]| {
            let args = ["-c", "-o", OBJECT, "-x", self.language, &file];
            compile
                .with_args(flags)
                .with_args(header_flags)
                .with_args(args)
                .run(folder, &self.user_flags.words)
        };
        // An error here may only mean that a header is missing.
        if self.tries_lean_headers() && attempt(&self.flag_choices[0], ["-isystem", LEAN_HEADERS]).is_ok() {
            return Ok(());
        }
        native::first_success(&self.flag_choices, |flags| attempt(flags, ["-idirafter", FALLBACK_HEADERS]))
    }

    fn link(&self, compiler: &Tool, folder: &Path) -> anyhow::Result<()> {
        let mut dynamic = self.with_shared_flags(compiler).with_args(["-o", "program", OBJECT]);
        match native::add_server_object(compiler, folder) {
            Ok(server) => dynamic = dynamic.with_args([server]),
            Err(error) => Shim::ForkServer.record_lack(&error, folder)?,
        }
        let mut links = Vec::new();
        if self.kind.prefers_static {
            let mut statically = dynamic.with_args(["-static"]);
            if can_persist(&fs::read(folder.join(OBJECT))?) {
                match native::with_persistent_mode(&statically, compiler) {
                    Ok(persistent) => statically = persistent,
                    Err(error) => Shim::PersistentMode.record_lack(&error, folder)?,
                }
            }
            links.push(statically);
        }
        // Not every system has the static libraries.
        links.push(dynamic);
        native::first_success(&links, |link| link.with_args(["-lm"]).run(folder, &self.user_flags.words))
    }
}

/// The user's own headers that the source includes, directly or through each other.
fn headers(source: &Source, includes: &[PathBuf]) -> anyhow::Result<Vec<Companion>> {
    let mut roots = vec![source.folder.as_path()];
    roots.extend(includes.iter().map(PathBuf::as_path));
    follow_imports(source, &roots, |includer| {
        let mut paths = Vec::new();
        for name in includer.text.lines().filter_map(included_name) {
            paths.push(includer.folder.join(name));
            paths.extend(roots.iter().map(|root| root.join(name)));
        }
        paths
    })
}

/// `None` also for a standard header such as `<queue>`, whose name the user's executable may have.
fn included_name(line: &str) -> Option<&str> {
    let operand = line.trim().strip_prefix('#')?.trim().strip_prefix("include")?.trim();
    let name = operand.split(['"', '<', '>']).nth(1)?;
    let is_standard = operand.starts_with('<') && !name.contains(['.', '/']);
    if is_standard { None } else { Some(name) }
}

/// libstdc++ names the type of an uncaught exception and, on the next line, its message; but no source line.
fn read_exception(stderr: &str, build: &Build) -> Option<CrashReport> {
    let report = from_last_line_with(stderr, "terminate called after throwing")?;
    let message = report.lines().take(2).map(str::trim).collect::<Vec<_>>().join(", ");
    let exception = first_line(report).split('\'').nth(1).unwrap_or("exception");
    Some(CrashReport {
        is_out_of_memory: message.contains("bad_alloc"),
        is_deliberate: is_raised_on_purpose(exception, "throw", build.code_at(None)),
        ..CrashReport::at_any_line(exception, &message, None)
    })
}

fn read_failed_assertion(stderr: &str, build: &Build) -> Option<CrashReport> {
    let report = from_last_line_with(stderr, ": Assertion `")?;
    let (_, assertion) = first_line(report).split_once(": Assertion ")?;
    let message = format!("assertion {assertion}");
    Some(CrashReport {
        is_deliberate: true,
        ..CrashReport::at_line("assertion", &message, first_own_line(report, build))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_assertion_names_its_line() {
        let build = Build::recorded("my.c", "");
        let report =
            read_failed_assertion("program: my.c:2: main: Assertion `1 > 2' failed.\n", &build).unwrap();
        assert_eq!(report.describe(&build), "my.c:2: assertion `1 > 2' failed.");
        assert!(report.is_deliberate);
    }

    #[test]
    fn an_exception_is_deliberate_if_the_source_throws_its_type() {
        let stderr = "terminate called after throwing an instance of 'std::out_of_range'\n  what():  rows\n";
        let crash = |source| read_exception(stderr, &Build::recorded("my.cpp", source)).unwrap();
        assert!(crash("").message.ends_with("'std::out_of_range', what():  rows"));
        assert!(crash("throw out_of_range(\"rows\");").is_deliberate);
        assert!(!crash("throw logic_error(\"out_of_range\");").is_deliberate);
    }

    #[test]
    fn a_file_with_the_name_of_a_standard_header_is_not_that_header() {
        let (_folder, source) = Source::among(&[("queue.cpp", "#include <queue>"), ("queue", "\x7fELF")]);
        assert!(headers(&source, &[]).unwrap().is_empty());
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_shim_that_does_not_compile_gets_a_note_also_from_the_cache() {
        // The time keeps the first build from coming from the cache too.
        let text = format!("int main() {{}} // {:?}", std::time::SystemTime::now());
        let (_folder, source) = Source::among(&[("my.c", &text)]);
        let request = BuildRequest { source: &source, options: &BuildOptions::default(), memory_mb: 256 };
        let kind = BuildKind { flags: &[], prefers_static: false };
        let plan = CompilePlan::new(&C_DIALECT, &request, kind).unwrap();
        let script = r#"case "$*" in *shim.c*) echo no headers; exit 1;; esac; exec cc "$@""#;
        let compiler = Tool::named("sh").unwrap().with_args(["-c", script, "sh"]);
        for _ in 0..2 {
            let build = plan.build(&compiler).unwrap();
            assert!(build.server.is_none());
            assert!(build.note.is_some_and(|note| note.ends_with("fork server was not built: no headers")));
        }
    }

    #[test]
    fn headers_are_followed_through_include_folders_and_circles() {
        let (folder, source) = Source::among(&[
            ("my.c", "#include <stdio.h>\n # include \"sub/near.h\""),
            ("sub/near.h", "#include \"beside.h\"\n#include <far.h>"),
            ("sub/beside.h", "#include \"near.h\""),
            ("inc/far.h", ""),
            ("unused.h", ""),
        ]);
        let found = headers(&source, &[folder.path().join("inc")]).unwrap();
        let paths: Vec<_> = found.into_iter().map(|header| header.path).collect();
        assert_eq!(paths, ["sub/near.h", "sub/beside.h", "far.h"].map(Path::new));
    }
}
