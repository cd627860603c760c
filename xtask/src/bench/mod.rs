//! `cargo xtask bench`.

mod solvers;

use crate::Status;

/// Time the solvers against C++ peers, as whole processes
#[derive(clap::Args)]
pub(crate) struct Bench {
    #[command(flatten)]
    solvers: solvers::Options,
}

impl Bench {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        self.solvers.run()?;
        Ok(Status::Clean)
    }
}
