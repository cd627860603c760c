//! What libFuzzer has been asked to do, and the flags that it gets by default.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use super::target::FuzzLimits;
use crate::worker::os;

/// It is set once a target has its default flags, and so also in the processes that libFuzzer starts.
const RESTARTED_VARIABLE: &str = "GRIDIFF_RESTARTED";

pub(super) struct Invocation {
    args: Vec<OsString>,
}

impl Invocation {
    pub(super) fn of_this_process() -> Self {
        Self { args: env::args_os().skip(1).collect() }
    }

    fn paths(&self) -> impl Iterator<Item = &Path> {
        self.args.iter().filter(|arg| !arg.as_encoded_bytes().starts_with(b"-")).map(Path::new)
    }

    /// Whether it looks for new inputs, where `cargo fuzz run FILE`, `tmin` and `cmin` run those that they are given.
    pub(super) fn is_search(&self) -> bool {
        const OTHER_MODES: [&str; 4] = ["-merge", "-set_cover_merge", "-minimize_crash", "-cleanse_crash"];
        let is_other_mode = |arg: &OsString| {
            OTHER_MODES.iter().any(|flag| arg.as_encoded_bytes().starts_with(flag.as_bytes()))
        };
        !self.args.iter().any(is_other_mode) && !self.paths().any(Path::is_file)
    }

    pub(super) fn corpus(&self) -> Option<&Path> {
        self.paths().next()
    }

    pub(super) fn has_defaults(&self) -> bool {
        env::var_os(RESTARTED_VARIABLE).is_some()
    }

    /// libFuzzer takes flags only from its command line, so the process starts again. The user's own come later, and
    /// so win. Returns only if that fails.
    pub(super) fn restart(&self, limits: FuzzLimits) -> std::io::Error {
        let mut command = match env::current_exe() {
            Ok(program) => Command::new(program),
            Err(error) => return error,
        };
        let FuzzLimits { seconds, megabytes, bytes } = limits;
        command.args([
            format!("-timeout={seconds}"),
            format!("-report_slow_units={seconds}"),
            format!("-rss_limit_mb={megabytes}"),
        ]);
        // With `--jobs`, these two would not count as failures.
        command.args(["-ignore_timeouts=0", "-ignore_ooms=0"]);
        // A file that is run or minimized would be cut to this length.
        if !self.paths().any(Path::is_file) {
            command.arg(format!("-max_len={bytes}"));
        }
        os::restart(command.args(&self.args).env(RESTARTED_VARIABLE, "1"))
    }
}
