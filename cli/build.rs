//! Links release builds statically on Linux, where the C library allows it.
//!
//! Loading two shared libraries takes longer than solving a full-size Gravity grid. The usual switch,
//! `crt-static`, is a compiler flag that a package cannot set for `cargo install`. So the linker is
//! offered stand-ins for the shared libraries, which name the static ones. A trial program decides
//! whether that works here; if not, or with `GRIDIFF_LINK_DYNAMICALLY` set, the link is the usual one.
//!
//! The same link gathers the code of `gridiff solve`, which is otherwise spread over 6 MB. That saves a
//! quarter of its page faults.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

const OPT_OUT: &str = "GRIDIFF_LINK_DYNAMICALLY";

/// Needs threads and unwinding, the two things that a static C library may get wrong.
const TRIAL: &str = "fn main() { assert!(std::thread::spawn(|| panic!()).join().is_err()) }";

/// A linker script. Its patterns are parts of mangled names, and one that matches nothing does no harm.
const SOLVE_SECTION: &str = "SECTIONS { .text.solve : {
    *(.text.main .text.*7gridiff4main* .text.*7gridiff5print* .text.*8commands5solve*)
    *(.text.*7builtin5solve* .text.*8registry7builtin* .text.*6puzzle6PUZZLE*)
    *(.text.*gridiff_solvers* .text.*7memmap2* .text.*10std_detect*)
    *(.text.*3std2io5stdio* .text.*3std4sync* .text.*3std3sys* .text.*3std3env*)
} } INSERT AFTER .text;";

fn static_link_args() -> Option<Vec<String>> {
    let (target, folder) = (env::var("TARGET").ok()?, PathBuf::from(env::var_os("OUT_DIR")?));
    let is_plain = env::var("CARGO_ENCODED_RUSTFLAGS").is_ok_and(|flags| flags.is_empty())
        && env::var_os(OPT_OUT).is_none();
    if !is_plain
        || env::var("PROFILE").ok()? != "release"
        || !target.ends_with("-linux-gnu")
        || env::var("HOST").ok()? != target
    {
        return None;
    }
    for library in ["gcc_s", "c", "m", "dl", "pthread", "rt", "util"] {
        let archive = if library == "gcc_s" { "gcc_eh" } else { library };
        fs::write(
            folder.join(format!("lib{library}.so")),
            format!("GROUP(-l:lib{archive}.a -l:libgcc_eh.a -l:libgcc.a -l:libc.a)"),
        )
        .ok()?;
    }
    fs::write(folder.join("trial.rs"), TRIAL).ok()?;
    fs::write(folder.join("solve.ld"), SOLVE_SECTION).ok()?;
    let plain = vec![format!("-L{}", folder.to_str()?), "-static".into(), "-no-pie".into()];
    let gathering = [&plain[..], &[format!("-T{}/solve.ld", folder.to_str()?)]].concat();
    let rustc = env::var_os("RUSTC")?;
    // Not every linker takes such a script.
    [gathering, plain].into_iter().find(|args| {
        let succeeds = |command: &mut Command| command.output().is_ok_and(|output| output.status.success());
        let args = args.iter().map(|arg| format!("-Clink-arg={arg}"));
        succeeds(Command::new(&rustc).current_dir(&folder).arg("trial.rs").args(args))
            && succeeds(&mut Command::new(folder.join("trial")))
    })
}

fn main() {
    println!("cargo::rerun-if-env-changed={OPT_OUT}");
    for arg in static_link_args().unwrap_or_default() {
        println!("cargo::rustc-link-arg-bins={arg}");
    }
}
