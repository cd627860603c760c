//! From text to a [`Spec`](super::Spec). Whether its names and values make sense is for the compiler to say.

mod constraint;
mod expr;
mod layout;
mod text;
mod tokens;
