//! Other ways to read a sentence of the input section than the plainest. The samples tell which is meant.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Twist {
    None,
    /// What follows a dash names no further value.
    GlossHasNoItems,
    /// It describes a line, though its words do not say so, or do not say what that holds.
    Line,
    NoLine,
    /// In "the next n lines contain n integers", each line has one.
    ArraysDown,
    /// Each value has a line of its own.
    AllDown,
    /// Its values go on in the line of the sentence before it.
    SameLine,
    /// Its last value is an array, as long as the number says that has so many others after it.
    Uncounted(usize),
}

impl Twist {
    pub(super) const OTHERS: [Self; 9] = [
        Self::GlossHasNoItems,
        Self::ArraysDown,
        Self::AllDown,
        Self::Line,
        Self::NoLine,
        Self::SameLine,
        Self::Uncounted(0),
        Self::Uncounted(1),
        Self::Uncounted(2),
    ];

    /// Whether an array stands on one line, even if there are as many lines as it has values.
    pub(super) fn keeps_rows(self) -> bool {
        !matches!(self, Self::ArraysDown | Self::AllDown)
    }

    pub(super) fn finds_line(self) -> bool {
        matches!(self, Self::Line | Self::SameLine | Self::Uncounted(_))
    }
}
