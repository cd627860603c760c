//! The one generator: random inputs that are valid by construction, and favour bounds, ties and extremes.

mod blueprint;
mod canvas;
mod climb;
mod dice;
mod habit;
mod layouts;
mod level;
mod mutate;
mod palette;
mod puzzle;
mod relief;
mod scale;
mod space;
mod steering;
mod styles;
mod wave;

pub(crate) use self::blueprint::Blueprint;
pub(crate) use self::habit::any_value;
pub use self::layouts::carve_maze;
pub use self::mutate::mutate;
pub use self::palette::Palette;
pub(crate) use self::scale::Scale;
pub use self::space::InputSpace;
pub(crate) use self::steering::Steering;
pub use self::styles::adversaries;
