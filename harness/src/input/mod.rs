//! The input model: which inputs are valid, how they are held, and how they are written and read.
//!
//! A [`Schema`] is parsed from the notation of `docs/schemas.md`.
//!
//! ```
//! use gridiff_harness::input::{Schema, Sizes};
//!
//! let schema: Schema = "N K \n A[N] \n 1 <= K <= N <= 100 \n 0 <= A <= 10^18".parse()?;
//! let input = schema.read(&b"3 2\r\n5  0 7"[..], Sizes::Judge)?;
//! assert_eq!(schema.write(&input), "3 2\n5 0 7\n");
//!
//! let error = schema.read(&b"1 2\n5\n"[..], Sizes::Judge).unwrap_err();
//! assert_eq!(error.to_string(), "line 1, column 3: K is 2; the judge allows 1 to 1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod alphabet;
mod arguments;
pub(crate) mod builder;
mod column;
pub(crate) mod complete;
pub(crate) mod constraint;
mod datum;
mod export;
pub(crate) mod expr;
pub(crate) mod extent;
pub(crate) mod grid;
pub(crate) mod grid_shape;
pub(crate) mod infer;
pub(crate) mod keep;
pub(crate) mod layout;
mod notation;
pub(crate) mod place;
pub(crate) mod property;
pub(crate) mod random;
pub(crate) mod read;
pub(crate) mod schema;
pub(crate) mod scope;
pub(crate) mod span;
pub(crate) mod style;
pub(crate) mod validate;
pub(crate) mod value;
pub(crate) mod variable;
pub(crate) mod write;

pub use self::alphabet::{Alphabet, Colour, Tile};
pub use self::column::Column;
pub use self::datum::Datum;
pub use self::export::latex_escape;
pub use self::grid::{Grid, Pos};
pub use self::grid_shape::GridShape;
pub use self::infer::{Doubt, Guess, Inference, Known, Strength};
pub use self::notation::SchemaError;
pub use self::random::Random;
pub use self::read::{ReadError, Sizes, numbered_lines};
pub use self::schema::Schema;
pub use self::span::Span;
pub use self::style::Style;
pub use self::value::Input;
