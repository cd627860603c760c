//! `gridiff hunt`, run on the programs in `tests/programs` and on variants of them.
//!
//! Needs gcc, g++, python3, Node.js and a JDK. Every hunt is bounded by a seed and a number of cases.

#![cfg(unix)]

mod hostile;
mod mistakes;
mod program;
mod quirks;
mod report;
mod stages;
mod user;
