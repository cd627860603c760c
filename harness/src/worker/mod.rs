//! Workers: processes that run the solvers, so that one which hangs, aborts or eats all memory takes nothing else
//! with it.
//!
//! A worker is the program that holds the solvers, started again: a test, a fuzz target or xtask. It answers
//! [questions](Question) on a socket. A campaign knows a user's solvers only by asking such a program.

mod death;
mod launch;
mod line;
mod messages;
pub(crate) mod os;
mod process;
pub mod questions;
mod replayer;
pub mod run;
mod server;
mod sighting;
mod watchdog;
pub(crate) mod wire;

pub use self::launch::{Launch, Outcome, add_sanitizer_options};
pub use self::line::Line;
pub use self::messages::Question;
pub(crate) use self::messages::questions;
pub use self::process::{Asked, End, Worker};
pub use self::replayer::{Care, Patience, Replayer};
pub use self::server::Server;
pub use self::sighting::{Sighting, Stage};
pub use self::watchdog::{Allowance, Overrun};
pub(crate) use self::watchdog::{Guarded, watch_over};
