//! Constraints from the samples, for what a statement leaves open.

use gridiff_harness::input::spec::{self, Constraint, Origin, Relation};

/// The subject of a bound is a name, or a length such as `|S|`.
#[derive(Clone)]
pub(crate) enum Fallback {
    AtLeast(spec::Expr, i64),
    AtMost(spec::Expr, i64),
    Other {
        /// What it is about, if the statement has a name for that.
        name: Option<String>,
        constraint: Constraint,
    },
}

impl Fallback {
    pub(crate) fn origin() -> Origin {
        Origin::Guess("only the samples show this".into())
    }

    /// The least and the greatest of the values. Without any, both are 1.
    pub(super) fn bounds(subject: spec::Expr, values: &[i64]) -> [Self; 2] {
        let least = values.iter().copied().min().unwrap_or(1);
        let most = values.iter().copied().max().unwrap_or(1);
        [Self::AtLeast(subject.clone(), least), Self::AtMost(subject, most)]
    }

    /// The name whose values or whose length it limits.
    pub(crate) fn name(&self) -> Option<&str> {
        match self {
            Self::AtLeast(subject, _) | Self::AtMost(subject, _) => subject.names().first().copied(),
            Self::Other { name, .. } => name.as_deref(),
        }
    }

    /// The same, unless it is a bound on a length.
    pub(crate) fn name_of_values(&self) -> Option<&str> {
        match self {
            Self::AtLeast(subject, _) | Self::AtMost(subject, _) => subject.as_name(),
            Self::Other { name, .. } => name.as_deref(),
        }
    }

    /// Both bounds of a subject become one constraint.
    pub(crate) fn constraints(fallbacks: &[Self]) -> Vec<Constraint> {
        let number = |value: &i64| spec::Expr::Number((*value).into());
        let mut constraints = Vec::new();
        let mut rest = fallbacks;
        while let Some(fallback) = rest.split_off_first() {
            constraints.push(match fallback {
                Self::AtLeast(subject, least) => match rest {
                    [Self::AtMost(same, most), later @ ..] if same == subject => {
                        rest = later;
                        Constraint::between(number(least), subject.clone(), number(most))
                    }
                    _ => Constraint::comparison(number(least), Relation::AtMost, subject.clone()),
                },
                Self::AtMost(subject, most) => {
                    Constraint::comparison(subject.clone(), Relation::AtMost, number(most))
                }
                Self::Other { constraint, .. } => constraint.clone(),
            });
        }
        constraints
    }
}
