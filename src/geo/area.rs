use super::{
    EARTH_RADIUS_KM, LatLon, Polygon,
    flat::{self, Ring},
    unwrap::{self, Vertex},
};
use crate::{Error, Result};

/// A ring crosses itself if the area that it encloses differs by this share from its signed area.
const CROSSED_SHARE: f64 = 1e-6;
/// A ring that is this many times as long as it is wide is a scribble, whose millions of crossings would take
/// all memory to work out. Norway's coast, with every fjord, is under a hundred times.
const MOST_WINDING: f64 = 1000.0;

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
    /// None crosses another or itself.
    pub(super) rings: Vec<Ring>,
    was_repaired: bool,
}

impl Area {
    /// The area that any of `polygons` covers. Each is its outer ring and then any holes, in either
    /// direction, and closed or not. Edges are straight in latitude and longitude, and one that spans over
    /// 180° goes the short way, across the antimeridian. A ring that crosses itself keeps all its loops.
    ///
    /// # Errors
    /// If a ring is over a thousand times as long as it is wide, as when its corners are out of order.
    pub fn new(name: impl Into<String>, polygons: &[Vec<Vec<LatLon>>]) -> Result<Self> {
        let (name, mut rings, mut was_repaired) = (name.into(), Vec::new(), false);
        for polygon in polygons {
            let mut own = Vec::new();
            for ring in polygon {
                let pieces = unwrap::cut(ring, [-90.0, 90.0], [-180.0, 180.0]).into_iter();
                let corner = |[lon, lat]: Vertex| flat::point(lat, lon);
                let pieces: Vec<Ring> =
                    pieces.map(|it| it.into_iter().map(corner).collect()).collect();
                if pieces.iter().any(|piece| flat::winding(piece) > MOST_WINDING) {
                    let reason = format!("{name:?} is too tangled; are its corners out of order?");
                    return Err(Error::invalid("area", reason));
                }
                let enclosed = flat::odd_parts(&pieces);
                let [signed, real] = [&pieces, &enclosed].map(|rings| flat::square_steps(rings));
                was_repaired |= (real - signed.abs()).abs() > CROSSED_SHARE * real;
                own.extend(enclosed);
            }
            rings.extend(if polygon.len() > 1 { flat::odd_parts(&own) } else { own });
        }
        if polygons.len() > 1 {
            rings = flat::union(&rings);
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
        self.rings.iter().map(flat::steradians).sum::<f64>() * EARTH_RADIUS_KM * EARTH_RADIUS_KM
    }

    /// The distance from `from` to its farthest corner.
    pub(crate) fn reach_km(&self, from: LatLon) -> f64 {
        let corners = self.rings.iter().flatten().map(flat::position);
        corners.map(|corner| corner.distance_km(from)).fold(0.0, f64::max)
    }

    /// Its shape, as valid polygons.
    pub fn outline(&self) -> Vec<Polygon> {
        flat::merge(&self.rings)
    }
}
