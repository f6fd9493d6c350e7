//! Positions, distances, bounds, cells, surfaces and areas.

mod area;
mod bounds;
mod cells;
mod dots;
mod flat;
mod grid;
mod levels;
mod patch;
mod point;
mod position;
mod region;
#[cfg(feature = "io")]
mod shape;
mod surface;
pub(crate) mod unwrap;
mod vector;
mod voronoi;
mod zone;

pub use area::Area;
pub use bounds::Bounds;
pub use cells::{Cell, Cells};
pub(crate) use dots::{Dots, Footprint};
pub use flat::Polygon;
pub use grid::Grid;
pub(crate) use levels::Levels;
pub(crate) use point::Point;
pub use position::{EARTH_RADIUS_KM, LatLon};
pub use region::CredibleRegion;
#[cfg(feature = "io")]
pub(crate) use shape::Shape;
pub use surface::Surface;
#[cfg(feature = "io")]
pub(crate) use unwrap::Vertex;
pub(crate) use vector::Vector;
pub use voronoi::Site;
