//! A line on the terminal that says what a command is doing.

use std::fmt::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

pub(crate) struct Progress {
    bar: ProgressBar,
    tally: Arc<AtomicU64>,
}

impl Progress {
    pub(crate) fn start() -> Self {
        let (bar, tally) =
            (ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear), Arc::<AtomicU64>::default());
        if !bar.is_hidden() {
            let counted = tally.clone();
            let inputs = move |_: &ProgressState, out: &mut dyn Write| {
                _ = write!(out, "{}", counted.load(Ordering::Relaxed))
            };
            let style = ProgressStyle::with_template("{spinner} {elapsed}  {inputs} inputs  {wide_msg}")
                .expect("the template is valid");
            bar.set_style(style.with_key("inputs", inputs));
            bar.enable_steady_tick(Duration::from_millis(100));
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
