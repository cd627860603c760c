//! The solvers through their public interface, on every back end.

mod contract;
mod dream;
mod gravity;
mod keys;
mod marbles;
mod support;
mod wall;
