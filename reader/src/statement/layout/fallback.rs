//! Rules from the samples, for what a statement leaves open.

#[derive(Clone, PartialEq)]
pub(crate) struct Fallback {
    /// What it limits: a name, or a length such as `|S|`.
    pub(crate) subject: String,
    pub(crate) limit: Limit,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Limit {
    AtLeast(i64),
    AtMost(i64),
    /// Any other line of a schema.
    Line(String),
}

impl Fallback {
    /// The least and the greatest of the values.
    pub(super) fn bounds(subject: &str, values: impl Iterator<Item = i64> + Clone) -> [Self; 2] {
        let (least, most) = (values.clone().min().unwrap_or(1), values.max().unwrap_or(1));
        [Limit::AtLeast(least), Limit::AtMost(most)].map(|limit| Self { subject: subject.into(), limit })
    }

    /// Both bounds of a subject share a line.
    pub(crate) fn lines(fallbacks: &[Self]) -> Vec<String> {
        let are_bounds = |one: &Self, next: &Self| {
            one.subject == next.subject
                && matches!((&one.limit, &next.limit), (Limit::AtLeast(_), Limit::AtMost(_)))
        };
        let line = |chunk: &[Self]| {
            chunk.iter().fold(chunk[0].subject.clone(), |line, fallback| match &fallback.limit {
                Limit::AtLeast(least) => format!("{least} <= {line}"),
                Limit::AtMost(most) => format!("{line} <= {most}"),
                Limit::Line(whole) => whole.clone(),
            })
        };
        fallbacks.chunk_by(are_bounds).map(line).collect()
    }
}
