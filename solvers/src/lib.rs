//! Very fast solvers for grid shortest-path judge problems, from judge text to answer.
//!
//! ```
//! use gridiff_solvers::{Dream, Gravity, Solver};
//!
//! let mut dream = Dream::new();
//! assert_eq!(dream.solve(b"1 4\n1 2 3 1\n")?, Some(3));
//! assert_eq!(dream.solve(b"1 5\n1 2 4 3 1\n")?, None);
//!
//! // Text may also arrive in chunks. What `feed` leaves is offered again.
//! let mut gravity = Gravity::new();
//! assert_eq!(gravity.feed(b"3 3\n##.\nC.")?, 8);
//! gravity.feed(b"C.D\n#..\n")?;
//! assert_eq!(gravity.finish()?, Some(1));
//! # Ok::<(), gridiff_solvers::ParseError>(())
//! ```
//!
//! # Layout
//!
//! `stream` and `header` cut the text into rows for every puzzle. Dream, Wall and Gravity parse rows into
//! bit planes with the kernels in `arch`, the only home of `unsafe`. Dream and Wall then share the search in
//! `layers`. Keys and Marbles search the text itself, kept in a `sheet`. The comment at the top of each
//! search says why it is right.

mod arch;
mod backend;
mod bits;
mod buffer;
mod dream;
mod error;
mod gravity;
mod header;
mod keys;
mod layers;
mod marbles;
mod sheet;
mod solver;
mod stream;
mod wall;

pub use backend::Backend;
pub use dream::Dream;
pub use error::ParseError;
pub use gravity::Gravity;
pub use keys::Keys;
pub use marbles::Marbles;
pub use solver::Solver;
pub use wall::Wall;
