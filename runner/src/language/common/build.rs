//! The options of a build, and its result.

use std::path::PathBuf;

use gridiff_harness::input::Callee;
use gridiff_reader::{Environment, Judge};

use super::runtime::Runtime;
use crate::process::Launch;

/// Servers rest on `/proc` and on forking without `exec`, which is sound only on Linux.
pub(crate) const HAS_SERVERS: bool = cfg!(target_os = "linux");

/// How to build.
#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// Runs the source with this command, such as `pypy3` or `node`.
    pub interpreter: Option<String>,
    /// Further folders of C and C++ headers.
    pub(crate) includes: Vec<PathBuf>,
    /// For a program whose build takes far longer than its runs, as with testlib.
    pub(crate) is_unoptimized: bool,
    /// For a problem's own program, which is never submitted. It need not be built just as the judge would, and it
    /// always gets its whole time: a brute force may be slow on a tiny input.
    pub(crate) is_trusted: bool,
    /// Whose compiler flags and settings to use, where they change what a program does.
    pub(crate) judge: Option<Judge>,
    /// Does as the judges of a package do: one standard, no `ONLINE_JUDGE` for a JVM, and only the contest's files.
    pub(crate) is_for_package: bool,
    /// The flag of the C or C++ standard to try first.
    pub(crate) standard: Option<&'static str>,
    pub(crate) role: Role,
}

impl BuildOptions {
    pub(crate) fn environment(&self) -> &'static Environment {
        self.judge.unwrap_or(Judge::Other).environment()
    }

    pub(crate) fn call(&self) -> Option<&Call> {
        if let Role::Function(call) = &self.role { Some(call) } else { None }
    }
}

/// What a source is built as.
#[derive(Clone, Debug, Default)]
pub(crate) enum Role {
    #[default]
    Program,
    /// A solution that a driver calls.
    Function(Call),
    /// A program that tells its random draws and takes ours, if its language lets it.
    Generator,
    /// A checker or a validator that is the Python function of this name.
    Helper(String),
}

/// How a judge calls a function-style solution.
///
/// The built program reads one line of JSON for each argument, or two lines for all calls of a class, and prints the
/// result as one line of JSON. It does so until its input ends.
#[derive(Clone, Debug)]
pub(crate) struct Call {
    /// With the statement's names. The solution's own may differ.
    pub(crate) callee: Callee,
    /// Whether a function that declares no type of result, and returns none, answers with its first argument.
    pub(crate) may_work_in_place: bool,
}

impl Call {
    /// Each driver writes this to standard error if it answers with the first argument.
    pub(crate) const IN_PLACE_MARK: &str = "gridiff: in place";
}

/// A program that is ready to run.
pub(crate) struct Build {
    /// The user's name for it.
    pub(crate) name: String,
    /// The file name that its stack traces use.
    pub(crate) traced_as: String,
    pub(crate) runtime: Runtime,
    /// Starts it for one run.
    pub(crate) fresh: Launch,
    /// Starts it as a server for many runs: under a fork server, or in a warm virtual machine.
    pub(crate) server: Option<Launch>,
    /// Its source code. Empty for a command or an executable.
    pub(crate) source: String,
    /// Whether our driver calls it.
    pub(crate) is_driven: bool,
    /// Whether a shell runs it.
    pub(crate) is_command: bool,
    /// The user's own file, if that is a script which runs as it is, and so knows its folder.
    pub(crate) script: Option<PathBuf>,
    /// Sentences on how it was built, such as why its runs are slower than they could be.
    pub(crate) notes: Vec<String>,
    /// For when a library is missing.
    pub(crate) installation: Option<Installation>,
}

/// The judges' libraries that a program imports, and the one command that installs them.
pub(crate) struct Installation {
    pub(crate) modules: Vec<&'static str>,
    pub(crate) command: String,
}

impl Build {
    /// A build without a server or source code.
    pub(crate) fn new(name: &str, runtime: Runtime, fresh: Launch) -> Self {
        Self {
            name: name.into(),
            traced_as: name.into(),
            runtime,
            fresh,
            server: None,
            source: String::new(),
            is_driven: false,
            is_command: false,
            script: None,
            notes: vec![],
            installation: None,
        }
    }

    /// The line with that number, counted from 1. Empty if there is none.
    pub(crate) fn source_line(&self, number: u32) -> &str {
        self.source.lines().nth((number as usize).saturating_sub(1)).unwrap_or_default()
    }

    /// The code that may have caused a crash: its line if that is known, or else the whole source.
    pub(crate) fn code_at(&self, line: Option<u32>) -> &str {
        match line {
            Some(line) => self.source_line(line),
            None => &self.source,
        }
    }

    /// A build that cannot be run, for tests that only read what a run has left.
    #[cfg(test)]
    pub(crate) fn recorded(name: &str, source: &str) -> Self {
        Self { source: source.into(), ..Self::new(name, Runtime::NATIVE, Launch::default()) }
    }
}
