//! How a run went wrong, and where shrinking may go from there.

/// What is wrong with a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Verdict {
    WrongAnswer,
    Crash,
    Timeout,
    Memory,
    BadOutput,
    Flaky,
}

impl Verdict {
    /// Whether a run with this verdict went as far as a limit allows. That is costly, and load or a shortcut
    /// may cause it.
    pub fn is_at_a_limit(self) -> bool {
        matches!(self, Self::Timeout | Self::Memory)
    }

    /// The name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong-answer",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Memory => "memory",
            Self::BadOutput => "bad-output",
            Self::Flaky => "flaky",
        }
    }
}

/// What tells two bugs with one verdict apart. It is the same for every input that shows one bug.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Signature {
    #[default]
    None,
    /// A timeout that a faster machine may not have: the run ended, not far beyond the limit. Such a failure holds
    /// all that was printed.
    Marginal,
    /// The checker failed as it read the output, which a bug of its own may have caused too.
    Unparsed,
    /// A recursion went too deep, in any language.
    StackOverflow,
    /// A panic in Rust code that we called, with its file, line and column.
    Panic(String),
    /// A process ended by this signal, and said nothing of the cause.
    Signal(i32),
    /// The same with this exit status.
    Status(i32),
    /// One bad access gets many kinds of report from AddressSanitizer, so none is told apart.
    BadAccess,
    /// Any other kind of failure by its name, such as an exception's type and line.
    Named(String),
}

/// A verdict with its particulars.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The verdict.
    pub verdict: Verdict,
    pub signature: Signature,
    /// A sentence for a person, or nothing.
    pub detail: String,
    /// What was printed up to then.
    pub printed: String,
}

impl Failure {
    /// A failure without signature or output.
    pub fn new(verdict: Verdict, detail: impl Into<String>) -> Self {
        Self { verdict, signature: Signature::None, detail: detail.into(), printed: String::new() }
    }

    pub fn signed(self, signature: Signature) -> Self {
        Self { signature, ..self }
    }

    pub fn is_marginal(&self) -> bool {
        self.signature == Signature::Marginal
    }

    /// The one rule for "may a shrink go there": whether it would still show this bug. It is symmetric.
    pub fn may_shrink_to(&self, other: &Self) -> bool {
        // Which limit a runaway program meets first is chance.
        let are_runaways = self.verdict.is_at_a_limit() && other.verdict.is_at_a_limit();
        are_runaways || (self.verdict == other.verdict && self.signature == other.signature)
    }
}
