//! Rust's own values as inputs.
//!
//! A generator builds its value from choices, which are numbers with 0 as the simplest. Generating, mutating and
//! shrinking all work on the choices and run the generator again, so every value is one that it can make.

#[cfg(feature = "arbitrary")]
mod arbitrary;
pub(crate) mod debug_text;
mod dice;
mod draw;
mod generate;
mod generator;
mod integer;
mod letter;
mod mutate;
mod record;
mod shrink;

#[cfg(feature = "arbitrary")]
pub(crate) use self::arbitrary::draw_arbitrary;
pub use self::draw::Draw;
pub use self::generate::Generate;
pub(crate) use self::generator::Generator;
pub use self::integer::Integer;
pub use self::mutate::NativeMutation;
