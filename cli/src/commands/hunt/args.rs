//! The arguments of `gridiff hunt`.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use gridiff_runner::Options;

use crate::locate::GivenArgs;

/// How long to search, if neither `--time` nor `--cases` says.
pub(super) const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Find the smallest input on which a solution is wrong
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridiff hunt statement.md my.py --reference brute.py
  xclip -o | gridiff hunt - my.cpp
  gridiff hunt gen.py my.cpp --reference brute.py
  gridiff hunt test/ my.rs --judge atcoder
  gridiff hunt dream my.cpp
  gridiff hunt 5827 Main.java --all --out cases
  gridiff hunt dream my.py --from big.in
  gridiff hunt gravity --cmd './a.out --quiet'

Exit status: 0 no fault found, 1 a fault, 2 it could not run, 3 undecided: the report asks what would settle it.

The solution runs with your rights: this is not a sandbox.")]
pub(crate) struct HuntCommand {
    #[arg(value_name = "PROBLEM", help = crate::locate::HELP)]
    pub(super) puzzle: String,
    /// C, C++, Go, Java, JavaScript, Kotlin, Python, Rust or TypeScript source, or an executable
    #[arg(required_unless_present = "cmd", conflicts_with = "cmd")]
    pub(super) solution: Option<PathBuf>,
    /// Run this shell command instead
    #[arg(long, value_name = "COMMAND")]
    pub(super) cmd: Option<String>,
    /// How long to search; the whole hunt takes at most 3 times as long [default: 10s]
    #[arg(long, value_parser = duration)]
    pub(super) time: Option<Duration>,
    /// Stop searching after this many inputs, whatever the time
    #[arg(long, value_name = "N")]
    pub(super) cases: Option<NonZeroU64>,
    /// Replay a hunt [default: a new seed]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Shrink this failing input instead of searching
    #[arg(long, value_name = "FILE")]
    pub(super) from: Option<PathBuf>,
    /// Go on after a fault, and report the distinct ones
    #[arg(long)]
    pub(super) all: bool,
    /// Print one JSON object
    #[arg(long)]
    pub(super) json: bool,
    /// Save each fault's .in, .ans and .svg here, and try the saved ones first. A tool's test folder or .prob file gets it as a test
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    /// Generate no input with more cells or elements
    #[arg(long, value_name = "N", help_heading = "Running")]
    pub(super) max_cells: Option<NonZeroUsize>,
    /// CPU time for one input [default: the judge's]
    #[arg(long, value_name = "TIME", value_parser = duration, help_heading = "Running")]
    pub(super) time_limit: Option<Duration>,
    /// Memory for one input [default: the judge's]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..1 << 20), help_heading = "Running")]
    pub(super) memory_limit: Option<u64>,
    /// Run the source with this command, such as pypy3 or node
    #[arg(long, value_name = "COMMAND", conflicts_with = "cmd", help_heading = "Running")]
    pub(super) interpreter: Option<String>,
    /// Do not run C and C++ under sanitizers
    #[arg(long, help_heading = "Running")]
    pub(super) no_sanitizers: bool,
    /// Runs at once [default: one for each core, up to 24]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), help_heading = "Running")]
    pub(super) jobs: Option<u16>,
    #[command(flatten)]
    pub(super) given: GivenArgs,
}

impl HuntCommand {
    /// A problem's options, with what the flags say of the solution.
    pub(super) fn with_flags(&self, mut options: Options) -> Options {
        options.time_limit = self.time_limit;
        options.memory_limit_mb = self.memory_limit;
        options.build.interpreter.clone_from(&self.interpreter);
        options
    }

    /// `None` if only the number of inputs ends the search.
    pub(super) fn search_time(&self) -> Option<Duration> {
        if self.time.is_none() && self.cases.is_none() { Some(DEFAULT_TIME) } else { self.time }
    }
}

/// `10s`, `1m 30s`, `250ms`, or a bare number of seconds.
fn duration(text: &str) -> Result<Duration, String> {
    const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);
    let time = if let Ok(seconds) = text.parse()
        && let Ok(time) = Duration::try_from_secs_f64(seconds)
    {
        time
    } else {
        humantime::parse_duration(text).map_err(|error| error.to_string())?
    };
    if time.is_zero() || time > LONGEST {
        return Err("it must be above 0 and within a year".into());
    }
    Ok(time)
}
