//! A user's own generator as a source of inputs. Whatever it makes is legal.

mod draws;
mod program;
mod shrink;
mod supply;

pub(super) use self::program::{GeneratorProgram, seed_of};
pub use self::supply::Generator;
