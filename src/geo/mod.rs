//! Positions, distances, bounds, cells, surfaces and areas.

mod area;
mod bounds;
mod cells;
#[cfg(feature = "geo-types")]
mod geo_types;
mod grid;
pub(crate) mod planar;
mod position;
mod samples;
#[cfg(feature = "io")]
mod shape;
mod surface;
mod voronoi;

pub use area::Area;
pub use bounds::Bounds;
pub use cells::{Cell, Cells};
pub use grid::Grid;
pub use planar::Polygon;
#[cfg(feature = "io")]
pub(crate) use planar::Vertex;
pub use position::{EARTH_RADIUS_KM, LatLon};
pub(crate) use position::{Point, Vector};
pub(crate) use samples::{SamplePoints, disc};
#[cfg(feature = "io")]
pub(crate) use shape::Shape;
pub(crate) use surface::Levels;
pub use surface::{CredibleRegion, Surface};
pub use voronoi::Site;
