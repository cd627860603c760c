//! From a [`Spec`](super::spec::Spec) to a [`Schema`](super::Schema). `stages` has the order of the work.

mod alignment;
mod bounds;
mod builder;
mod callee;
mod comparison;
pub(super) mod compiler;
mod decimals;
mod expr;
mod inequality;
mod layout;
mod pools;
mod properties;
mod roles;
mod settle;
mod stages;
