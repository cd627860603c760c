//! A line on the terminal that says what a command is doing.

use std::fmt::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

const TICK: Duration = Duration::from_millis(100);

pub(crate) struct Progress {
    bar: ProgressBar,
    tally: Arc<AtomicU64>,
}

impl Progress {
    pub(crate) fn start() -> Self {
        let bar = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        let tally = Arc::new(AtomicU64::new(0));
        if !bar.is_hidden() {
            bar.set_style(style(tally.clone()));
            bar.enable_steady_tick(TICK);
        }
        Self { bar, tally }
    }

    pub(crate) fn tally(&self) -> &AtomicU64 {
        &self.tally
    }

    pub(crate) fn announce(&self, what: &str) {
        self.bar.set_message(what.to_string());
    }

    pub(crate) fn note(&self, note: &str) {
        self.bar.suspend(|| eprintln!("note: {note}"));
    }

    pub(crate) fn finish(&self) {
        self.bar.finish_and_clear();
    }
}

fn style(tally: Arc<AtomicU64>) -> ProgressStyle {
    let write_inputs = move |_: &ProgressState, out: &mut dyn Write| {
        // indicatif takes no error here, and writes to a string.
        _ = write!(out, "{}", tally.load(Ordering::Relaxed));
    };
    ProgressStyle::with_template("{spinner} {elapsed}  {inputs} inputs  {wide_msg}")
        .expect("the template is valid")
        .with_key("inputs", write_inputs)
}
