//! The two kinds of input: a schema's, and those that a generator draws.

mod argument;
mod contract;
mod drawn;
mod schema;

pub use self::argument::Argument;
pub(super) use self::contract::{Decode, Inputs};
pub(super) use self::drawn::DrawnInputs;
pub(super) use self::schema::SchemaInputs;
