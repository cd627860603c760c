//! A bar on a terminal, and a line each minute in a log.

use std::sync::atomic::{AtomicU64, Ordering};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub struct Progress {
    bar: ProgressBar,
    unit: &'static str,
    logged_minute: AtomicU64,
}

impl Progress {
    pub fn new(total: u64, unit: &'static str) -> Self {
        let style = ProgressStyle::with_template("{bar:24} {wide_msg}").expect("the template is valid");
        Self {
            bar: ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear),
            unit,
            logged_minute: AtomicU64::new(0),
        }
    }

    pub fn show(&self, done: u64, note: &str) {
        let line = format!("{done}/{} {}  {note}", self.bar.length().unwrap_or(0), self.unit);
        let minute = self.bar.elapsed().as_secs() / 60;
        if self.bar.is_hidden() && self.logged_minute.swap(minute, Ordering::Relaxed) < minute {
            eprintln!("{}", line.trim_end());
        }
        self.bar.set_position(done);
        self.bar.set_message(line);
    }
}
