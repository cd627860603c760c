//! Histories, and all that workers, fuzzers and triage know of the solvers that get them.

mod fault;
mod feed;
mod outline;
mod shrinker;
mod suite;
mod watch;

pub use self::fault::{HistoryFault, Replay};
pub use self::feed::{Feed, History};
pub use self::outline::{Marks, Needs, Outline, Telltale};
pub use self::shrinker::{HistoryShrinker, without};
pub use self::suite::{ALL_SOLVERS, Judgement, Suite};
pub use self::watch::{Actor, Call, REFERENCE, Watch};
