//! `gridiff hunt`, run on the programs in `tests/programs` and on variants of them.
//!
//! Needs gcc, g++, python3, Node.js and a JDK. Every hunt is bounded by a seed and a number of cases.
//!
//! A fault that needs more than a few cells costs seconds, since the hunt then looks long for a smaller one. So most
//! faults here are tiny, and a test of how far the search reaches has a right program log what it was given.
//! Where `--time` cuts shrinking short, the test holds however early that happens.

#![cfg(unix)]

mod functions;
mod hostile;
mod languages;
mod mistakes;
mod persistent;
mod program;
mod quirks;
mod report;
mod stages;
mod user;
