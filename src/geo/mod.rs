//! Positions, distances, bounds, cells and surfaces.

mod bounds;
mod cells;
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
mod vector;
mod voronoi;
mod zone;

pub use bounds::Bounds;
pub use cells::{Cell, Cells};
pub use flat::Polygon;
pub use grid::Grid;
pub(crate) use levels::Levels;
pub(crate) use point::Point;
pub use position::{EARTH_RADIUS_KM, LatLon};
pub use region::CredibleRegion;
#[cfg(feature = "io")]
pub(crate) use shape::{Shape, Vertex};
pub use surface::Surface;
pub(crate) use vector::Vector;
pub use voronoi::Site;
