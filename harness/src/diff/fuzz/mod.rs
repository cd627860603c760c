//! Fuzz targets. No fuzz engine is linked here: the macro names libFuzzer in the crate that uses it.

mod growth;
mod invocation;
mod library;
mod night;
mod session;
mod target;

pub use self::library::IntoFuzz;
pub use self::night::{ARTIFACTS_VARIABLE, FAULT_LINE};
pub use self::session::Session;
pub use self::target::{Checked, Fuzz, FuzzLimits};
pub use super::serve::Parent;
