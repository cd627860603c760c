//! From failing choices to the simplest that fail in the same way.

mod numbers;
mod shrinker;
mod stages;
mod structure;
#[cfg(test)]
mod tests;
