//! The one enumerator: every valid input of one size.

mod fillings;
mod inputs;
mod odometer;
mod outline;

pub use self::fillings::Fillings;
pub use self::inputs::Enumeration;
pub(crate) use self::inputs::NARROW;
