//! What a campaign runs: targets, each in one build or both, and their shares of the time.

use crate::project::{Sanitizer, Target};

/// One target in one build.
#[derive(Clone)]
pub(super) struct Lane {
    /// In reports.
    pub(super) name: String,
    pub(super) target: Target,
    pub(super) sanitizer: Sanitizer,
    /// Whether the target also has a lane without the sanitizer.
    pub(super) is_extra: bool,
    /// Its share of the time, against the other lanes' weights.
    pub(super) weight: f64,
}

impl Lane {
    /// Only those of one build, if that is named.
    pub(super) fn all(targets: &[Target], sanitizer: Option<Sanitizer>) -> Vec<Self> {
        let mut lanes = Vec::new();
        for target in targets {
            lanes.push(Self {
                name: target.name.clone(),
                target: target.clone(),
                sanitizer: sanitizer.unwrap_or(Sanitizer::None),
                is_extra: false,
                weight: target.weight,
            });
        }
        for target in targets {
            if let (Some(weight), None) = (target.sanitized_weight, sanitizer) {
                let name = format!("{}+address", target.name);
                lanes.push(Self {
                    name,
                    target: target.clone(),
                    sanitizer: Sanitizer::Address,
                    is_extra: true,
                    weight,
                });
            }
        }
        lanes
    }
}
