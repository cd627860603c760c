//! The harness through its public interface. One binary, since each would link for seconds.

mod library;
mod schemas;
mod spec;
mod verdicts;
