//! Users' polygons.

use super::{
    EARTH_RADIUS_KM, LatLon, Polygon,
    planar::{self, Ring, STEP_RADIANS, Vertex},
};
use crate::{Error, Result};

/// A ring crosses itself if the area that it encloses differs by this share from its signed area.
const CROSSED_SHARE: f64 = 1e-6;
/// A ring with more crossings has its corners out of order, and would take all memory to repair.
const MAX_CROSSINGS: usize = 100_000;

/// A named part of the globe to [count](crate::Census::count) posts in, such as a district.
///
/// ```
/// use geolect::{Area, LatLon};
///
/// let corners = [(-16.0, 179.0), (-16.0, -179.0), (-17.0, -179.0), (-17.0, 179.0)];
/// let ring = corners.into_iter().map(LatLon::try_from).collect::<Result<_, _>>()?;
/// let taveuni = Area::new("around Taveuni", &[vec![ring]])?;
/// assert_eq!(taveuni.outline().len(), 2); // One part on each side of the antimeridian.
/// # Ok::<(), geolect::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Area {
    name: String,
    /// No ring crosses another or itself.
    pub(super) rings: Vec<Ring>,
    was_repaired: bool,
}

impl Area {
    /// The area that any of `polygons` covers. Each is its outer ring and then any holes, in either
    /// direction, and closed or not. Edges are straight in latitude and longitude, and one that spans over
    /// 180° goes the short way, across the antimeridian. A ring that crosses itself keeps all its loops.
    ///
    /// # Errors
    /// If a ring crosses itself over about 100,000 times, as when its corners are out of order.
    pub fn new(name: impl Into<String>, polygons: &[Vec<Vec<LatLon>>]) -> Result<Self> {
        let (name, mut rings, mut was_repaired) = (name.into(), Vec::new(), false);
        for polygon in polygons {
            let mut own = Vec::new();
            for ring in polygon {
                let pieces = planar::cut(ring, [-90.0, 90.0], [-180.0, 180.0]).into_iter();
                let corner = |[lon, lat]: Vertex| planar::point(lat, lon);
                let pieces: Vec<Ring> =
                    pieces.map(|it| it.into_iter().map(corner).collect()).collect();
                if pieces.iter().any(|piece| planar::crossings(piece) > MAX_CROSSINGS) {
                    let reason = format!("{name:?} is too tangled; are its corners out of order?");
                    return Err(Error::invalid("area", reason));
                }
                let enclosed = planar::odd_parts(&pieces);
                let [signed, real] = [&pieces, &enclosed].map(|rings| planar::steradians(rings));
                was_repaired |=
                    (real - signed.abs()).abs() > CROSSED_SHARE * real + STEP_RADIANS.powi(2);
                own.extend(enclosed);
            }
            rings.extend(if polygon.len() > 1 { planar::odd_parts(&own) } else { own });
        }
        if polygons.len() > 1 {
            rings = planar::union(&rings);
        }
        Ok(Self { name, rings, was_repaired })
    }

    /// The name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether one of its rings crossed itself.
    pub fn was_repaired(&self) -> bool {
        self.was_repaired
    }

    /// Its size on the sphere, which is 0 if its rings enclose nothing.
    pub fn area_km2(&self) -> f64 {
        planar::steradians(&self.rings) * EARTH_RADIUS_KM * EARTH_RADIUS_KM
    }

    /// Its shape, as valid polygons.
    pub fn outline(&self) -> Vec<Polygon> {
        planar::merge(&self.rings)
    }
}
