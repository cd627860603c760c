//! The lines of a schema and their names: from an input format, from a function's examples, or from samples
//! alone. Each of the three gives a [`Skeleton`], and the constraints are read against that.

mod argument;
mod clues;
mod contents;
mod design;
mod digits;
mod examples;
mod fallback;
mod fold;
mod format;
mod function;
mod inferred;
mod kinds;
mod lookup;
mod node;
mod observe;
mod program;
mod quantity;
mod shapes;
mod sizes;
mod skeleton;

pub(super) use self::contents::names_in;
pub(super) use self::design::Design;
pub(super) use self::digits::NumberRange;
pub(super) use self::examples::{Examples, json_values};
pub(super) use self::fallback::Fallback;
pub(super) use self::format::{Format, is_format_row, kind_of_line};
pub(super) use self::node::Node;
pub(super) use self::quantity::{Quantity, ValueType};
pub(super) use self::skeleton::Skeleton;
