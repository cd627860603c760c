//! What turns a function-style solution into a program: one file for each language that has a driver.
//!
//! Each finds the function to call, and writes the few lines that join it to the driver in `shims/drivers/`.
//! The user's lines keep their numbers, so that compilers and crashes name the right ones.

pub(super) mod cpp;
pub(super) mod java;
pub(super) mod javascript;
mod nodes;
pub(super) mod python;
mod returns;
pub(super) mod rust;
#[cfg(test)]
mod tests;
