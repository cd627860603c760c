//! The input model: which inputs are valid, how they are held, and how they are written and read.
//!
//! ```text
//! text -> spec (as stated) -> compile -> Schema: variables, limits and properties; a layout and its codec
//! ```

pub(crate) mod alphabet;
pub(crate) mod callee;
mod codec;
mod column;
mod compile;
pub(crate) mod complete;
pub(crate) mod decimals;
pub(crate) mod demand;
mod digest;
pub(crate) mod export;
pub(crate) mod expr;
pub(crate) mod extent;
pub(crate) mod grid;
pub(crate) mod grid_shape;
pub(crate) mod keep;
pub(crate) mod layout;
mod members;
pub(crate) mod memory;
pub(crate) mod place;
pub(crate) mod pool;
pub mod property;
mod quota;
pub(crate) mod random;
mod region;
pub(crate) mod schema;
pub(crate) mod scope;
pub(crate) mod sorting;
pub(crate) mod span;
pub mod spec;
pub(crate) mod style;
pub(crate) mod validate;
pub(crate) mod value;
pub(crate) mod variable;

pub use self::alphabet::{Alphabet, Colour, Tile};
pub use self::callee::{Argument, Callee, Class, Method, Nodes};
pub use self::codec::{Datum, OVERSIZE, ReadError, Sizes, numbered_lines, write_rows};
pub use self::column::Column;
pub(crate) use self::digest::digest;
pub use self::export::latex_escape;
pub use self::grid::{Axis, Cell, Grid, Pos, WAYS};
pub use self::grid_shape::GridShape;
pub use self::quota::Quota;
pub use self::random::Random;
pub use self::schema::Schema;
pub use self::span::Span;
pub use self::spec::SchemaError;
pub use self::style::{Answerer, Canvas, Style};
pub use self::value::Input;
