//! The kinds of input that a hunt tries, as reports name them.

/// A source of cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Stage {
    Stored,
    Enumerated,
    Small,
    Aimed,
    Medium,
    Thin,
    FullSize,
    Limits,
    Supplied,
    Sanitizers,
}

impl Stage {
    /// In the order of reports.
    pub(super) const ALL: [Self; 10] = [
        Self::Stored,
        Self::Supplied,
        Self::Enumerated,
        Self::Small,
        Self::Aimed,
        Self::Medium,
        Self::Thin,
        Self::FullSize,
        Self::Limits,
        Self::Sanitizers,
    ];

    /// The name in reports, which speak of grids only if the problem has any.
    pub fn name_for(self, has_grids: bool) -> &'static str {
        let either = |with_grids, without| if has_grids { with_grids } else { without };
        match self {
            Self::Stored => "stored cases",
            Self::Enumerated => either("every grid, smallest first", "every input, smallest first"),
            Self::Small => either("small random grids", "small random inputs"),
            Self::Aimed => "made from the source's numbers",
            Self::Medium => either("medium random grids", "medium random inputs"),
            Self::Thin => "thin grids",
            Self::FullSize => either("full-size grids", "full-size inputs"),
            Self::Limits => "costly inputs, for crashes and limits only",
            Self::Supplied => "the problem's own tests",
            Self::Sanitizers => "under sanitizers",
        }
    }
}
