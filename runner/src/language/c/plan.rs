//! One build of a C or C++ source: compiling it with the judge's flags, and linking it with the servers.

use std::fs;
use std::path::{Path, PathBuf};

use super::dialect::Dialect;
use super::headers::{atcoder_library, headers};
use super::{catch_all, precompiled, testlib};
use crate::language::common::build::{Build, BuildOptions, HAS_SERVERS, Role};
use crate::language::common::flags::Flags;
use crate::language::common::language::BuildRequest;
use crate::language::common::native::Shim;
use crate::language::common::runtime::Runtime;
use crate::language::common::source::Source;
use crate::language::common::text_file::{TextFile, write_all};
use crate::language::common::tool::Tool;
use crate::language::common::{cache, native};
use crate::language::driver;

/// The C library's functions whose effect lies in the kernel, where the persistent mode cannot take it back, or
/// whose result depends on the runs before.
const BEYOND_MEMORY: &str = "signal sigaction sigprocmask sigaltstack alarm setitimer timer_create chdir umask \
    setrlimit setrlimit64 prlimit mmap mmap64 mprotect syscall fork clock clock_gettime getrusage times fcntl";

/// The object file, which is removed once it is linked.
const OBJECT: &str = "program.o";

/// What differs between the plain build and the one with sanitizers.
#[derive(Clone, Copy, Debug)]
pub(super) struct BuildKind {
    /// For compiling and for linking.
    pub(super) flags: &'static [&'static str],
    pub(super) is_sanitized: bool,
}

/// All that goes into one build, but the compiler.
pub(super) struct CompilePlan<'a> {
    pub(super) source: &'a Source,
    /// What the compiler gets in place of the source's text.
    pub(super) text: String,
    options: &'a BuildOptions,
    dialect: &'a Dialect,
    kind: BuildKind,
    driver_headers: &'static [TextFile<'static>],
    /// A generator's testlib, changed to tell its draws.
    testlib: Option<String>,
    /// Tried in turn. Each starts with a standard.
    flag_choices: Vec<Vec<&'static str>>,

    user_flags: Flags,
}

impl<'a> CompilePlan<'a> {
    pub(super) fn new(
        dialect: &'a Dialect,
        request: &BuildRequest<'a>,
        kind: BuildKind,
    ) -> anyhow::Result<Self> {
        let &BuildRequest { source, options, .. } = request;
        let mut plan = Self {
            source,
            text: source.text.clone(),
            options,
            dialect,
            kind,
            driver_headers: &[],
            testlib: None,
            flag_choices: dialect.standards_for(options).into_iter().map(|flag| vec![flag]).collect(),
            user_flags: Flags::of(dialect.flags_variable)?,
        };
        match &options.role {
            Role::Function(call) => {
                plan.text = driver::cpp::program(&source.text, call)?;
                plan.driver_headers = driver::cpp::HEADERS;
                plan.flag_choices = driver::cpp::flag_choices(&source.text);
            }
            Role::Generator => {
                plan.testlib = testlib::telling_draws(&headers(source, &plan.header_folders())?)
            }
            Role::Program | Role::Helper(_) => {}
        }
        if options.environment().is_windows {
            // Windows' name for the same format, which glibc takes for a width of 64.
            plan.text = plan.text.replace("%I64", "%ll");
        }
        Ok(plan)
    }

    fn header_folders(&self) -> Vec<PathBuf> {
        let mut folders = [&self.options.includes[..], &self.user_flags.header_folders].concat();
        folders.extend(atcoder_library(self.source));
        folders
    }

    /// A judge's compiler would refuse what needs a header that the lean one lacks, so the solution itself gets all.
    fn tries_lean_headers(&self) -> bool {
        (self.options.is_trusted || self.kind.is_sanitized) && self.text.contains(catch_all::NAME)
    }

    /// Compiles and links, unless the cache has the result.
    pub(super) fn build(&self, compiler: &Tool) -> anyhow::Result<Build> {
        let settings = format!(
            "{} {:?} {:?} {:?} {:?} {:?} {} {BEYOND_MEMORY}",
            compiler.identity(),
            self.kind.flags,
            self.flag_choices,
            self.options.environment().macros,
            self.options.environment().flags,
            self.user_flags.words,
            self.tries_lean_headers(),
        );
        let user_headers = headers(self.source, &self.header_folders())?;
        let mut ingredients =
            vec![&*settings, native::FORK_SERVER, native::PERSISTENT_MODE, &self.source.name, &self.text];
        ingredients.extend([catch_all::FALLBACK.text, catch_all::LEAN.text]);
        ingredients.extend(self.driver_headers.iter().map(|header| header.text));
        ingredients.extend(self.testlib.as_deref());
        ingredients.extend(user_headers.iter().map(|header| &*header.text));
        let folder = cache::get_or_make(&ingredients, |folder| {
            write_all(&[catch_all::FALLBACK, catch_all::LEAN], folder)?;
            write_all(self.driver_headers, folder)?;
            if let Some(text) = &self.testlib {
                fs::write(folder.join(testlib::NAME), text)?;
            }
            self.compile(compiler, folder)?;
            self.link(compiler, folder)?;
            Ok(fs::remove_file(folder.join(OBJECT))?)
        })?;
        Ok(native::linked(self.source, Runtime::NATIVE, &folder))
    }

    /// The compiler with the flags that compiling and linking share.
    fn with_shared_flags(&self, compiler: &Tool) -> Tool {
        compiler.with_args(self.kind.flags).with_args(["-w", "-pthread"])
    }

    /// The compiler with all flags that decide what the standard headers mean, but the standard.
    fn as_the_judges(&self, compiler: &Tool, folder: &Path) -> Tool {
        let environment = self.options.environment();
        let known = environment.flags.iter().filter(|flag| knows_flag(compiler, flag, folder));
        let compiler = self.with_shared_flags(compiler).with_args(self.dialect.leniencies);
        let mut compiler = compiler.with_args(environment.macros).with_args(known);
        // A generator's own testlib must not come before the changed one.
        if self.testlib.is_some() {
            compiler = compiler.with_args(["-I", "."]);
        }
        for include in &self.options.includes {
            compiler = compiler.with_args([Path::new("-I"), include]);
        }
        compiler
    }

    fn compile(&self, compiler: &Tool, folder: &Path) -> anyhow::Result<()> {
        let file = native::save_source(self.source, &self.text, folder)?;
        let mut compiler = self.as_the_judges(compiler, folder);
        if let Some(library) = atcoder_library(self.source) {
            compiler = compiler.with_args([Path::new("-idirafter"), &library]);
        }
        // The library's unused functions take longer to optimize than all else. An allocator must stay visible.
        if self.text.contains("<atcoder/") && !self.text.contains("operator new") {
            compiler = compiler.with_args(["-fwhole-program"]);
        }
        let attempt = |flags: &[&str], header_flag: &str, header_path: &Path| {
            let mut compile = compiler.with_args([Path::new("-iquote"), &self.source.folder]);
            compile = compile.with_args([Path::new(header_flag), header_path]).with_args(flags);
            compile
                .with_args(["-c", "-o", OBJECT, "-x", self.dialect.language, &file])
                .run(folder, &self.user_flags.words)
        };
        // An error in these two may only be due to their headers.
        let usual = &self.flag_choices[0];
        let is_built = match self.precompiled_header(&compiler)? {
            Some(header) => attempt(usual, "-include", &header).is_ok(),
            None => {
                self.tries_lean_headers()
                    && attempt(usual, "-isystem", catch_all::LEAN_FOLDER.as_ref()).is_ok()
            }
        };
        if is_built {
            return Ok(());
        }
        native::first_success(&self.flag_choices, |flags| {
            attempt(flags, "-idirafter", catch_all::FALLBACK_FOLDER.as_ref())
        })
    }

    /// A sanitized build is ended with its hunt, so it would seldom see a header through.
    fn precompiled_header(&self, compiler: &Tool) -> anyhow::Result<Option<PathBuf>> {
        if self.kind.is_sanitized || self.testlib.is_some() || self.dialect.language == "c" {
            return Ok(None);
        }
        let usual = &self.flag_choices[0];
        let includes = if usual.contains(&catch_all::NAME) {
            vec![format!("#include <{}>\n", catch_all::NAME)]
        } else {
            precompiled::leading_includes(&self.text)
        };
        let start = Source {
            name: self.source.name.clone(),
            folder: self.source.folder.clone(),
            text: includes.concat(),
        };
        let contents: String =
            headers(&start, &self.header_folders())?.into_iter().map(|header| header.text).collect();
        let compiler = compiler.with_args([usual[0]]).with_args(&self.user_flags.words);
        Ok(precompiled::header_for(&includes, &contents, &compiler))
    }

    fn link(&self, compiler: &Tool, folder: &Path) -> anyhow::Result<()> {
        let mut dynamic = self.with_shared_flags(compiler).with_args(["-o", "program", OBJECT]);
        match native::add_server_object(compiler, folder) {
            Ok(server) => dynamic = dynamic.with_args([server]),
            Err(error) => Shim::ForkServer.record_lack(&error, folder)?,
        }
        let mut links = Vec::new();
        // A static program has fewer pages to map, and so forks much faster.
        if HAS_SERVERS && !self.kind.is_sanitized {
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

/// An object file has each name that it needs, with a zero byte after it.
fn can_persist(object: &[u8]) -> bool {
    let names: Vec<_> = BEYOND_MEMORY.split(' ').map(str::as_bytes).collect();
    let is_beyond_memory = |text: &[u8]| names.iter().any(|name| text.ends_with(name));
    !object.split(|&byte| byte == 0).any(is_beyond_memory)
}

fn knows_flag(compiler: &Tool, flag: &str, folder: &Path) -> bool {
    compiler.run(folder, [flag, "-fsyntax-only", "-x", "c", "/dev/null"]).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::c::dialect::C_DIALECT;

    #[test]
    #[cfg(target_os = "linux")]
    fn a_shim_that_does_not_compile_gets_a_note_also_from_the_cache() {
        // The time keeps the first build from coming from the cache too.
        let text = format!("int main() {{}} // {:?}", std::time::SystemTime::now());
        let (_folder, source) = Source::among(&[("my.c", &text)]);
        let request = BuildRequest { source: &source, options: &BuildOptions::default(), memory_mb: 256 };
        let kind = BuildKind { flags: &[], is_sanitized: true };
        let plan = CompilePlan::new(&C_DIALECT, &request, kind).unwrap();
        let script = r#"case "$*" in *shim.c*) echo no headers; exit 1;; esac; exec cc "$@""#;
        let compiler = Tool::named("sh").unwrap().with_args(["-c", script, "sh"]);
        for _ in 0..2 {
            let build = plan.build(&compiler).unwrap();
            assert!(build.server.is_none());
            assert!(build.notes.iter().any(|note| note.ends_with("fork server was not built: no headers")));
        }
    }
}
