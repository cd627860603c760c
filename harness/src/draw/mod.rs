//! Pictures of a grid and its route.

mod excerpt;
mod picture;
mod svg;
mod text;

pub use self::picture::Picture;
pub use self::svg::svg;
