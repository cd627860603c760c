//! How a command ends.

use std::process::ExitCode;

/// For the end of a program's help.
pub const EXIT_STATUSES: &str = "Exit status: 0 all is well, 1 a fault was found, 2 the command failed.";

/// What a command that ran to its end has to say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// Nothing is wrong.
    Clean,
    /// Something is.
    Faulty,
}

impl Status {
    pub fn faulty_if(is_faulty: bool) -> Self {
        if is_faulty { Self::Faulty } else { Self::Clean }
    }
}

/// Prints an error.
pub fn exit_code(result: anyhow::Result<Status>) -> ExitCode {
    match result {
        Ok(Status::Clean) => ExitCode::SUCCESS,
        Ok(Status::Faulty) => ExitCode::from(1),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
