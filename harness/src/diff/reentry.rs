//! How a worker gets to a test's closures: it is the same test, started again. It passes over the test's earlier calls
//! of `test` and `prove`, with the results that they had, and serves at the one that started it.

use std::cell::RefCell;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::serve::Parent;
use crate::worker::{Launch, Outcome};

thread_local! {
    /// How this test's calls have ended. Each test has a thread of its own.
    static OUTCOMES: RefCell<Vec<Outcome>> = const { RefCell::new(Vec::new()) };
}

/// What this process is to do at one call.
pub(super) enum Duty {
    Repeat(Outcome),
    Serve(&'static Parent),
    /// With workers, if they can get here.
    Lead(Option<Reentry>),
}

pub(super) struct Reentry {
    program: PathBuf,
    /// `None` for a program's `main`, as in a documentation test.
    test: Option<String>,
    earlier: Vec<Outcome>,
}

/// Each call of this is followed by one of [`leave`], unless the test panics.
pub(super) fn enter() -> Duty {
    let earlier = OUTCOMES.with_borrow(Vec::clone);
    OUTCOMES.with_borrow_mut(|outcomes| outcomes.push(Err("it has panicked".into())));
    let Some(parent) = Parent::of_this_process() else { return Duty::Lead(Reentry::to_this_call(earlier)) };
    match parent.earlier.get(earlier.len()) {
        Some(outcome) => Duty::Repeat(outcome.clone()),
        None => Duty::Serve(parent),
    }
}

pub(super) fn leave(outcome: &Outcome) {
    OUTCOMES.with_borrow_mut(|outcomes| {
        outcomes.pop();
        outcomes.push(outcome.clone());
    });
}

impl Reentry {
    /// `None` on a thread that the program itself has started.
    fn to_this_call(earlier: Vec<Outcome>) -> Option<Self> {
        let program = env::current_exe().ok()?;
        let test = match std::thread::current().name()? {
            "main" => None,
            // Rust's test harness names each thread after its test, and Cargo keeps tests in this folder.
            name if program.parent()?.ends_with("deps") => Some(name.into()),
            _ => return None,
        };
        Some(Self { program, test, earlier })
    }

    fn args(&self) -> Vec<OsString> {
        match &self.test {
            Some(test) => [test, "--exact", "--include-ignored", "--nocapture"].map(OsString::from).into(),
            None => env::args_os().skip(1).collect(),
        }
    }

    /// A worker never gets to the end of the test, so what it makes on its way goes to `scratch`.
    pub(super) fn launch(&self, scratch: &Path) -> Launch {
        let launch = Launch { earlier: self.earlier.clone(), ..Launch::new(&self.program, self.args()) };
        launch.with_env("TMPDIR", scratch)
    }

    /// The same test, which Cargo builds with AddressSanitizer if need be.
    pub(super) fn sanitized_launch(&self, scratch: &Path) -> Result<Launch, String> {
        let (Some(_), Some(root), Some(build)) = (
            &self.test,
            env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from),
            self.program.ancestors().nth(2),
        ) else {
            return Err("it needs AddressSanitizer, and so a test that Cargo runs".into());
        };
        let program = crate::files::file_name(&self.program);
        let stem = program.rsplit_once('-').map_or(&*program, |(stem, _hash)| stem);
        let is_test = |name: &String| {
            ["{}.rs", "{}/main.rs"]
                .iter()
                .any(|form| root.join("tests").join(form.replace("{}", name)).exists())
        };
        let which = match [stem.into(), stem.replace('_', "-")].into_iter().find(is_test) {
            Some(name) => format!("--test={name}"),
            None => "--tests".into(),
        };
        let mut args: Vec<_> =
            ["test", "--quiet", "--target=host-tuple", &which, "--target-dir"].map(OsString::from).into();
        args.extend([build.join("address").into(), "--".into()]);
        args.extend(self.args());
        let cargo = env::var_os("CARGO").unwrap_or("cargo".into());
        let launch = Launch {
            program: cargo.into(),
            args,
            folder: Some(root),
            is_sanitized: true,
            ..self.launch(scratch)
        };
        Ok(launch.with_env("RUSTC_BOOTSTRAP", "1").with_env("CARGO_ENCODED_RUSTFLAGS", "-Zsanitizer=address"))
    }
}
