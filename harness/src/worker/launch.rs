//! How to start a worker.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use super::line::WORKER_VARIABLE;
use super::wire::wired;
use crate::check::RunMode;

/// What a call of `test` or `prove` came to: its number of inputs, or its complaint.
pub type Outcome = Result<u64, String>;

#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub env: Vec<(String, OsString)>,
    /// Where it runs, if not here.
    pub folder: Option<PathBuf>,
    /// Whether the program is built with AddressSanitizer.
    pub is_sanitized: bool,
    /// For a test: how its calls before the one that is to serve have ended.
    pub earlier: Vec<Outcome>,
}

wired! { struct Launch { program, args, env, folder, is_sanitized, earlier } }

impl Launch {
    pub fn new<A: Into<OsString>>(program: impl Into<PathBuf>, args: impl IntoIterator<Item = A>) -> Self {
        Self { program: program.into(), args: args.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// A fuzz target. One that cannot be a worker ends at once.
    pub fn of_fuzz_target(program: impl Into<PathBuf>) -> Self {
        Self::new(program, ["-runs=0"])
    }

    pub fn with_env(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.env.push((name.into(), value.into()));
        self
    }

    pub(super) fn command(&self, mode: RunMode) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.args).envs(self.env.iter().cloned()).env(WORKER_VARIABLE, "1");
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        // Naming source lines takes ten times as long as the rest of a run.
        let symbolize = u8::from(mode == RunMode::Confirmed);
        add_sanitizer_options(
            &mut command,
            &format!("detect_leaks=0:quarantine_size_mb=16:symbolize={symbolize}"),
        );
        command
    }
}

/// Gives AddressSanitizer these options, and then the user's, which win.
pub fn add_sanitizer_options(command: &mut Command, options: &str) {
    // Rust links some symbols twice on purpose, and few machines have LLVM's symbolizer.
    let mut all = OsString::from(format!("detect_odr_violation=0:allow_addr2line=1:{options}:"));
    all.push(std::env::var_os("ASAN_OPTIONS").unwrap_or_default());
    command.env("ASAN_OPTIONS", all);
}
