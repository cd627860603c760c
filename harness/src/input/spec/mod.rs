//! A schema as it is stated: the syntax tree of the notation in `docs/schemas.md`.
//!
//! A [`Spec`] is parsed from text, or built by whoever knows an input in another way, as from a statement. It prints
//! as text that parses to the same tree, and it compiles to a [`Schema`](super::Schema). Each part has an [`Origin`],
//! which errors cite.
//!
//! ```
//! use gridiff_harness::input::spec::{Constraint, Expr, Origin, Spec};
//!
//! let mut spec: Spec = "N \n A[N] \n 1≤N≤2e5".parse()?;
//! assert_eq!(spec.to_string(), "N\nA[N]\n\n1 <= N <= 200000\n");
//!
//! let bounds = Constraint::between(Expr::Number(0), Expr::name("B"), Expr::Number(9));
//! spec.constrain(bounds, Origin::Sentence("Each B is a digit.".into()));
//! let error = spec.compile().unwrap_err();
//! assert_eq!(error.to_string(), "\"Each B is a digit.\": `B` stands on no earlier line of the input");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod constraint;
mod expr;
mod layout;
mod literal;
mod origin;
mod parse;
mod whole;

pub use self::constraint::{Chain, Choice, Constraint, Relation};
pub use self::expr::{Expr, Function, Operator};
pub use self::layout::{Block, Content, Grid, GridForm, Kind, Line, Passing, Repeat, Times, Word};
pub use self::literal::{Literal, Symbols};
pub use self::origin::{Origin, SchemaError, Stated};
pub use self::whole::Spec;
