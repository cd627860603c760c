//! How a run went wrong, and when two runs show the same bug.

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
    /// Whether a run with this verdict went as far as a limit allows. That is costly, and load or a shortcut may cause it.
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

/// A verdict with its particulars.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The verdict.
    pub verdict: Verdict,
    /// Tells two bugs with one verdict apart, such as a signal or an exception's type and line.
    pub signature: String,
    /// A sentence for a person, or nothing.
    pub detail: String,
    /// What was printed up to then.
    pub printed: String,
}

impl Failure {
    /// The signature of a crash in which a recursion went too deep, in any language.
    pub const STACK_OVERFLOW: &str = "stack overflow";

    /// The signature of a timeout that a faster machine may not have: the run ended, not far beyond the limit.
    /// Such a failure holds all that was printed.
    pub const MARGINAL: &str = "marginal";

    /// Whether it has the signature [`MARGINAL`](Self::MARGINAL).
    pub fn is_marginal(&self) -> bool {
        self.signature == Self::MARGINAL
    }

    /// A failure without signature or output.
    pub fn new(verdict: Verdict, detail: impl Into<String>) -> Self {
        Self { verdict, signature: String::new(), detail: detail.into(), printed: String::new() }
    }

    /// The one rule for "the same bug": shrinking may go from one failure to another only if this holds.
    pub fn is_same_kind(&self, other: &Self) -> bool {
        // Which limit a runaway program meets first is chance.
        let are_runaways = self.verdict.is_at_a_limit() && other.verdict.is_at_a_limit();
        are_runaways || (self.verdict, &self.signature) == (other.verdict, &other.signature)
    }
}
