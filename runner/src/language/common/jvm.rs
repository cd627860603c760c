//! Running compiled classes, in a fresh JVM or in a warm one, and reading its stack traces.

use std::fs;
use std::path::{Path, PathBuf};

use super::build::{Build, HAS_SERVERS};
use super::cache;
use super::crash_report::{
    CrashReport, first_line, first_own_line, from_last_line_with, is_raised_on_purpose,
};
use super::language::BuildRequest;
use super::runtime::{Allowance, Runtime};
use super::text_file::{TextFile, write_all};
use super::tool::Tool;
use crate::process::Launch;

/// For a [`Recipe`](super::language::Recipe): an uncaught exception, or a class that cannot be started.
pub(crate) const CRASH_LINE: &str = "^(Exception in thread |Error: Could not find or load )";

pub(crate) const JVM: Runtime = Runtime {
    commands: &["java"],
    time: Allowance { times: 2, plus: 1 },
    memory: Allowance { times: 2, plus: 16 },
    is_native: false,
    is_served_in_process: true,
};

const SERVER: &[TextFile] = &[
    TextFile { name: "GridiffHost.java", text: include_str!("../../../shims/GridiffHost.java") },
    TextFile { name: "GridiffClassFile.java", text: include_str!("../../../shims/GridiffClassFile.java") },
];

/// A compiled program.
pub(crate) struct Classes {
    /// The program's own classes, which a warm JVM resets for each run.
    pub(crate) folder: PathBuf,
    /// Classes that hold no state of the program, and so stay loaded.
    pub(crate) library: Option<PathBuf>,
    /// The class to launch, and its arguments.
    pub(crate) main: Vec<String>,
}

impl Classes {
    /// The build that runs them. It has a server if there is a Java compiler for that.
    pub(crate) fn build(&self, request: &BuildRequest) -> anyhow::Result<Build> {
        let jvm = jvm_for(request)?;
        let fresh = self.with_class_path(&jvm, &self.folder)?.args(&self.main);
        let mut build = Build::new(&request.source.name, JVM, fresh);
        if HAS_SERVERS && let Ok(host) = compile_java(SERVER, None) {
            // In a hunt of seconds, only the quick JIT compiler pays off.
            let server = self.with_class_path(&jvm, &host)?.args(["-XX:TieredStopAtLevel=1", "GridiffHost"]);
            build.server = Some(server.args([&self.folder]).args(&self.main));
        }
        Ok(build)
    }

    /// The JVM with this folder and the library as its class path.
    fn with_class_path(&self, jvm: &Launch, folder: &Path) -> anyhow::Result<Launch> {
        let mut entries = vec![folder];
        if let Some(library) = &self.library {
            entries.push(library);
        }
        Ok(jvm.clone().args(["-cp"]).args([std::env::join_paths(entries)?]))
    }
}

fn jvm_for(request: &BuildRequest) -> anyhow::Result<Launch> {
    let java = Tool::find("JAVA", &["java"])?;
    let mut jvm = java.launch.args(["-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8"]);
    if !request.options.is_for_package {
        jvm = jvm.args(["-DONLINE_JUDGE=true"]);
    }
    Ok(jvm.args(memory_flags(request.memory_mb)))
}

/// Compiles the files, and returns the folder of their classes.
pub(crate) fn compile_java(files: &[TextFile], library: Option<&Path>) -> anyhow::Result<PathBuf> {
    const FLAGS: [&str; 5] =
        ["-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn"];
    let mut javac = Tool::find("JAVAC", &["javac"])?.with_args(FLAGS);
    if let Some(library) = library {
        javac = javac.with_args([Path::new("-cp"), library]);
    }
    let folder = cache::get_or_make(&[&javac.identity(), &format!("{files:?}")], |folder| {
        write_all(files, folder)?;
        fs::create_dir(folder.join("classes"))?;
        javac.with_args(["-d", "classes"]).run(folder, files.iter().map(|file| file.name))
    })?;
    Ok(folder.join("classes"))
}

/// The limit is on the resident size. So these flags leave nearly all of the heap open to one large array,
/// and have garbage collected before it can fill the limit.
fn memory_flags(memory_mb: u64) -> [String; 5] {
    /// The JVM takes no larger stack.
    const MOST_STACK_MB: u64 = 1024;
    /// About what the JVM itself takes, which no array can have anyway.
    const MOST_YOUNG_KB: u64 = 32 << 10;
    let memory_kb = memory_mb << 10;
    [
        format!("-Xmx{memory_mb}m"),
        format!("-Xms{}k", memory_kb / 2),
        format!("-Xmn{}k", (memory_kb / 8).min(MOST_YOUNG_KB)),
        format!("-Xss{}m", memory_mb.min(MOST_STACK_MB)),
        "-XX:MinHeapFreeRatio=20".into(),
    ]
}

/// A stack trace has the exception and then its frames, innermost first. Of a chain, the last cause is reported.
pub(crate) fn read_crash(stderr: &str, build: &Build) -> Option<CrashReport> {
    let trace = from_last_line_with(stderr, "Exception in thread \"")?;
    let trace = from_last_line_with(trace, "Caused by: ").unwrap_or(trace);
    let heading = first_line(trace);
    let (_, message) = heading.split_once("Caused by: ").or(heading.split_once("\" "))?;
    let exception = message.split(':').next()?;
    let line = first_own_line(trace, build);
    if exception.ends_with("StackOverflowError") {
        return Some(CrashReport::of_stack_overflow(message, line));
    }
    Some(CrashReport {
        is_out_of_memory: message.contains("OutOfMemoryError"),
        is_deliberate: is_raised_on_purpose(exception, "throw", build.code_at(line)),
        ..CrashReport::at_line(exception, message, line)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stack_trace_names_its_last_cause_and_the_users_line() {
        let stderr = "Exception in thread \"main\" java.lang.ExceptionInInitializerError
Caused by: java.lang.IndexOutOfBoundsException: Index 0 out of bounds for length 0
\tat java.base/java.util.ArrayList.get(ArrayList.java:427)
\tat Main.<clinit>(Main.java:2)\n";
        let build = Build::recorded("Main.java", "");
        assert_eq!(
            read_crash(stderr, &build).unwrap().describe(&build),
            "Main.java:2: java.lang.IndexOutOfBoundsException: Index 0 out of bounds for length 0"
        );
    }
}
