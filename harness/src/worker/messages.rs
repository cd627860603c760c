//! What a worker and its parent say to each other.

use super::watchdog::Overrun;
use super::wire::{Wire, wired};
use crate::history::{Actor, History};

/// `cargo gridiff` and a user's crate may be of different releases. Any change to a message needs a new number.
pub(super) const PROTOCOL: u32 = 1;

/// A worker prints this line when it is ready. What comes before is its test harness's.
pub(super) const READY: &str = "gridiff: this process is a worker\n";

/// Something to ask of a worker.
pub trait Question: Wire {
    const NAME: &str;
    type Answer: Wire;
}

/// Defines structs that are [`Question`]s.
macro_rules! questions {
    ($($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $field:ident: $type:ty),* $(,)? } -> $answer:ty;)*) => {$(
        $(#[$doc])*
        pub struct $name {
            $($(#[$about])* pub $field: $type),*
        }

        $crate::worker::wire::wired!(struct $name { $($field),* });

        impl $crate::worker::Question for $name {
            const NAME: &str = stringify!($name);
            type Answer = $answer;
        }
    )*};
}
pub(crate) use questions;

/// A message from the worker, after its greeting.
pub(super) enum Reply {
    /// This call is next, on a new input or on the last one. It tells who is to blame for an abort.
    Starting(Actor, Option<Box<[u8]>>),
    /// With the journal. The worker then ends.
    GaveUp(Overrun, History),
    Answer(Result<Box<[u8]>, String>),
}

wired! { enum Reply { Starting(actor, input), GaveUp(overrun, journal), Answer(answer) } }
