//! The lines of a schema and its variables: from an input format, from a function's examples, or from samples
//! alone. Each of the three gives a [`Layout`], and the constraints are read against that.

mod argument;
mod examples;
mod fallback;
mod format;
mod function;
mod inferred;
mod lookup;
mod observe;
mod program;
mod shapes;
mod sizes;
mod variable;

pub(super) use self::examples::{Examples, json_values};
pub(super) use self::fallback::{Fallback, Limit};
pub(super) use self::format::{Format, Node, is_format_row};
pub(super) use self::lookup::{Layout, symbols_line};
pub(super) use self::variable::{Form, Variable};
