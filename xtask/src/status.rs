//! How a command ends.

/// What a command that ran to its end has to say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// Nothing is wrong.
    Clean,
    /// Something is.
    Faulty,
}

impl Status {
    pub(crate) fn faulty_if(is_faulty: bool) -> Self {
        if is_faulty { Self::Faulty } else { Self::Clean }
    }
}
