//! The harness through its public interface. One binary, since each would link for seconds.

mod histories;
mod inference;
mod library;
mod released;
mod schemas;
mod targets;
mod verdicts;
