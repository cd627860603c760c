//! The sanitized build, which is made beside the plain one and the first part of the search.

use std::cell::OnceCell;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::Duration;

use gridiff_harness::check::is_cut_off;
use gridiff_runner::{Options, Program};

type Built = anyhow::Result<Option<Arc<Program>>>;

pub(super) struct Sanitized {
    builder: Option<JoinHandle<()>>,
    receiver: Receiver<Built>,
    built: OnceCell<Built>,
}

impl Sanitized {
    /// Starts to build the file, if there is one.
    pub(super) fn start(path: Option<&Path>, options: &Options) -> Self {
        let ((sender, receiver), path, options) =
            (mpsc::channel(), path.map(Path::to_path_buf), options.clone());
        let build =
            move || path.map_or(Ok(None), |path| Ok(Program::try_sanitized(&path, &options)?.map(Arc::new)));
        Self {
            builder: Some(std::thread::spawn(move || _ = sender.send(build()))),
            receiver,
            built: OnceCell::new(),
        }
    }

    /// Waits for the build until the hunt cuts that off.
    pub(super) fn wait(&self) -> Option<Arc<Program>> {
        let built = self.built.get_or_init(|| {
            loop {
                match self.receiver.recv_timeout(Duration::from_millis(10)) {
                    Ok(built) => return built,
                    Err(RecvTimeoutError::Timeout) if !is_cut_off() => {}
                    Err(RecvTimeoutError::Disconnected) => anyhow::bail!("its build ended unexpectedly"),
                    Err(RecvTimeoutError::Timeout) => {
                        anyhow::bail!("it was not ready in time; a longer --time waits for it")
                    }
                }
            }
        });
        built.as_ref().ok()?.clone()
    }

    /// Why the hunt had to do without it, or what it found that is no fault.
    pub(super) fn notes(&self) -> Vec<String> {
        match self.built.get() {
            Some(Err(error)) => {
                let cause = crate::blame::excerpt(format!("{error:#}").trim(), 3);
                vec![format!("Nothing ran under sanitizers, for lack of the build with them: {cause}")]
            }
            Some(Ok(Some(program))) => program.notes(),
            Some(Ok(None)) | None => vec![],
        }
    }
}

impl Drop for Sanitized {
    /// Stops a compiler that is still at work, and with it every later run: the hunt is over.
    fn drop(&mut self) {
        gridiff_runner::interrupt_flag().store(true, Ordering::Relaxed);
        self.builder.take().map(JoinHandle::join);
    }
}
