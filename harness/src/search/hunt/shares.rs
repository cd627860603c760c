//! The kinds of lane, and how much of a search each gets.
//!
//! Most bugs show on small inputs. So the small lanes, the enumeration and the bred inputs together get more than
//! half of the time, however wide the puzzle's limits are.

use super::stage::Stage;

/// A lane's weight in a search that is limited by time, and in one that is limited by a number of cases.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub(super) of_time: f64,
    pub(super) of_cases: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RunCost {
    Cheap,
    /// Its inputs can take far longer than a program's start.
    Costly,
}

#[derive(Clone, Copy)]
pub(super) struct LaneKind {
    pub(super) stage: Stage,
    pub(super) share: Share,
    pub(super) cost: RunCost,
    /// If not, the subject runs first, and the reference only if that fails. A brute force then sets no limit.
    pub(super) needs_answers: bool,
}

impl LaneKind {
    /// For each of that many lanes that have this kind's share between them.
    pub(super) fn split_among(self, lanes: usize) -> Self {
        let Share { of_time, of_cases } = self.share;
        Self { share: Share { of_time: of_time / lanes as f64, of_cases: of_cases / lanes as f64 }, ..self }
    }
}

#[rustfmt::skip]
pub(super) mod kinds {
    use super::RunCost::{self, Cheap, Costly};
    use super::{LaneKind, Share, Stage};

    const fn kind(stage: Stage, of_time: f64, of_cases: f64, cost: RunCost) -> LaneKind {
        LaneKind { stage, share: Share { of_time, of_cases }, cost, needs_answers: true }
    }

    const fn alone(stage: Stage, of_time: f64, of_cases: f64) -> LaneKind {
        LaneKind { needs_answers: false, ..kind(stage, of_time, of_cases, Costly) }
    }

    //                                                                          time   cases
    pub(crate) const FIRST:               LaneKind = kind(Stage::Stored,     1000.0, 1000.0, Cheap);
    pub(crate) const STORED:              LaneKind = kind(Stage::Stored,       40.0,  200.0, Cheap);
    pub(crate) const SUPPLIED:            LaneKind = kind(Stage::Supplied,     85.0,   85.0, Cheap);
    pub(crate) const ENUMERATED:          LaneKind = kind(Stage::Enumerated,    7.0,   25.0, Cheap);
    pub(crate) const UP_TO_4:             LaneKind = kind(Stage::Small,         4.0,    8.0, Cheap);
    pub(crate) const UP_TO_6:             LaneKind = kind(Stage::Small,         5.0,   13.0, Cheap);
    pub(crate) const UP_TO_9:             LaneKind = kind(Stage::Small,         7.0,   14.0, Cheap);
    pub(crate) const VARIED_SAMPLES:      LaneKind = kind(Stage::Small,        20.0,   20.0, Cheap);
    pub(crate) const BRED:                LaneKind = kind(Stage::Small,        50.0,   25.0, Costly);
    pub(crate) const KIN:                 LaneKind = kind(Stage::Small,       120.0,  120.0, Cheap);
    pub(crate) const CONSTANT_VALUES:     LaneKind = kind(Stage::Aimed,         5.0,    5.0, Cheap);
    pub(crate) const CONSTANT_LENGTHS:    LaneKind = kind(Stage::Aimed,         2.0,    1.0, Costly);
    pub(crate) const PLAIN_COLLISIONS:    LaneKind = kind(Stage::Aimed,        20.0,   10.0, Cheap);
    pub(crate) const COLLISIONS:          LaneKind = kind(Stage::Aimed,         5.0,    3.0, Cheap);
    pub(crate) const UP_TO_16:            LaneKind = kind(Stage::Medium,        6.0,    8.0, Cheap);
    pub(crate) const UP_TO_32:            LaneKind = kind(Stage::Medium,        5.0,    6.0, Cheap);
    pub(crate) const ALL_RUNGS:           LaneKind = kind(Stage::Medium,        8.0,    1.5, Costly);
    pub(crate) const MANY_CASES:          LaneKind = kind(Stage::Medium,        2.0,    1.0, Costly);
    pub(crate) const REGULAR:             LaneKind = kind(Stage::Medium,        4.0,    0.0, Costly);
    pub(crate) const THIN_RUNG:           LaneKind = kind(Stage::Thin,          0.5,    0.5, Costly);
    pub(crate) const THIN:                LaneKind = kind(Stage::Thin,          3.0,    5.0, Cheap);
    pub(crate) const FULL_SIZE:           LaneKind = kind(Stage::FullSize,     14.0,    2.5, Costly);
    pub(crate) const SANITIZED_SUPPLIED:  LaneKind = kind(Stage::Sanitizers,    6.0,   15.0, Costly);
    pub(crate) const SANITIZED_SMALL:     LaneKind = kind(Stage::Sanitizers,    2.0,    8.0, Costly);
    pub(crate) const SANITIZED_MEDIUM:    LaneKind = kind(Stage::Sanitizers,    1.0,    3.0, Costly);
    pub(crate) const SANITIZED_THIN:      LaneKind = kind(Stage::Sanitizers,    1.0,    3.5, Costly);

    pub(crate) const SLOWEST:             LaneKind = alone(Stage::Limits,     22.0, 0.0);
    pub(crate) const SANITIZED_FULL_SIZE: LaneKind = alone(Stage::Sanitizers,  2.0, 0.6);
}
