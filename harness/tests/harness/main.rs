//! The harness through its public interface. One binary, since each would link for seconds.

mod hacks;
mod library;
mod own_types;
mod packs;
mod promises;
mod schemas;
mod spec;
mod values;
mod verdicts;
mod workers;
