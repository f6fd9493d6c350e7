//! Users' polygons, and the share of each cell or place that lies in one.

use std::f64::consts::TAU;

use super::{
    Cell, EARTH_RADIUS_KM, Grid, LatLon, Polygon,
    planar::{self, Ring, Vertex, edges},
};
use crate::{Error, Result};

/// A ring crosses itself if the area that it encloses differs by this share from its signed area.
const CROSSED_SHARE: f64 = 1e-6;
/// A ring that is this many times as long as it is wide has its corners out of order, and its millions of
/// crossings would take all memory to work out. Norway's coast, with every fjord, is under a hundred times.
const MAX_TORTUOSITY: f64 = 1000.0;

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
    rings: Vec<Ring>,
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
                let pieces = planar::cut(ring, [-90.0, 90.0], [-180.0, 180.0]).into_iter();
                let corner = |[lon, lat]: Vertex| planar::point(lat, lon);
                let pieces: Vec<Ring> =
                    pieces.map(|it| it.into_iter().map(corner).collect()).collect();
                if pieces.iter().any(|piece| planar::tortuosity(piece) > MAX_TORTUOSITY) {
                    let reason = format!("{name:?} is too tangled; are its corners out of order?");
                    return Err(Error::invalid("area", reason));
                }
                let enclosed = planar::odd_parts(&pieces);
                let [signed, real] = [&pieces, &enclosed].map(|rings| planar::square_steps(rings));
                was_repaired |= (real - signed.abs()).abs() > CROSSED_SHARE * real;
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
        self.rings.iter().map(planar::steradians).sum::<f64>() * EARTH_RADIUS_KM * EARTH_RADIUS_KM
    }

    /// The distance from `from` to its farthest corner.
    pub(crate) fn reach_km(&self, from: LatLon) -> f64 {
        let corners = self.rings.iter().flatten().map(planar::position);
        corners.map(|corner| corner.distance_km(from)).fold(0.0, f64::max)
    }

    /// Its shape, as valid polygons.
    pub fn outline(&self) -> Vec<Polygon> {
        planar::merge(&self.rings)
    }
}

/// Sample points in all, and the fewest and most for one footprint. A city's cells get a thousand each.
const POINTS: usize = 1 << 18;
const POINTS_EACH: (usize, usize) = (16, 1024);
/// The golden angle, in turns. Points on a spiral with this step cover a disc evenly (Vogel, 1979).
const GOLDEN_TURN: f64 = 0.618_033_988_749_895;

/// The shape over which the posts of a cell or a place are taken to be spread.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Footprint {
    Disc { centre: LatLon, radius_km: f64 },
    Box { grid: Grid, cell: usize },
}

impl Footprint {
    /// A Voronoi cell's posts are `spread_km` from its centre, as a root mean square.
    pub fn of_cell(cell: Cell<'_>, grid: Option<Grid>, spread_km: f64) -> Self {
        let disc = Self::Disc { centre: cell.centre(), radius_km: 2f64.sqrt() * spread_km };
        grid.map_or(disc, |grid| Self::Box { grid, cell: cell.index() })
    }

    /// `count` positions that cover it evenly. With 1, its middle.
    pub fn points(self, count: usize) -> impl Iterator<Item = LatLon> {
        (0..count).map(move |point| {
            let (along, across) = ((point as f64 + 0.5) / count as f64, point as f64 * GOLDEN_TURN);
            let (centre, north, east) = match self {
                Self::Disc { centre, radius_km } if radius_km > 0.0 && count > 1 => {
                    let (sin, cos) = (TAU * across).sin_cos();
                    let out = along.sqrt() * radius_km / EARTH_RADIUS_KM;
                    (centre, out * sin, out * cos / centre.lat().to_radians().cos())
                }
                Self::Disc { centre, .. } => return centre,
                Self::Box { grid, cell } => {
                    let (height, width) = grid.cell_radians();
                    let across = (across + 0.5).fract();
                    (grid.centre(cell), (along - 0.5) * height, (across - 0.5) * width)
                }
            };
            LatLon::wrapped(centre.lat() + north.to_degrees(), centre.lon() + east.to_degrees())
        })
    }
}

/// Evenly spread points that stand for each of many footprints. An area then costs one pass over its
/// edges, however many footprints and corners there are.
pub(crate) struct SamplePoints {
    /// Each point's latitude and longitude in steps, and its shape's number, from south to north.
    points: Vec<(i32, i32, u32)>,
    /// Whether any area so far has held each point.
    is_covered: Vec<bool>,
    each: usize,
}

impl SamplePoints {
    pub fn new(shapes: &[Footprint]) -> Self {
        Self::with(shapes, (POINTS / shapes.len().max(1)).clamp(POINTS_EACH.0, POINTS_EACH.1))
    }

    pub fn with(shapes: &[Footprint], each: usize) -> Self {
        let of_shape = |(shape, number): (&Footprint, u32)| {
            let points = shape.points(each).map(|at| planar::point(at.lat(), at.lon()));
            points.map(move |point| (point.y, point.x, number))
        };
        let mut points: Vec<_> = shapes.iter().zip(0..).flat_map(of_shape).collect();
        points.sort_unstable();
        Self { is_covered: vec![false; points.len()], points, each }
    }

    /// The shapes that reach into `area`, in order, each with its share there.
    pub fn shares_in(&mut self, area: &Area) -> Vec<(usize, f64)> {
        let first_from = |y: i32| self.points.partition_point(|point| point.0 < y);
        let lats = || area.rings.iter().flatten().map(|corner| corner.y);
        let [start, end] = [lats().min(), lats().max()].map(|y| first_from(y.unwrap_or(0)));
        // A point is inside if an odd number of edges pass to its east.
        let mut is_inside = vec![false; end - start];
        for (a, b) in area.rings.iter().flat_map(|ring| edges(ring)) {
            let (south, north) = if a.y < b.y { (a, b) } else { (b, a) };
            let slope = f64::from(north.x - south.x) / f64::from(north.y - south.y);
            for point in first_from(south.y)..first_from(north.y) {
                let (y, x, _) = self.points[point];
                is_inside[point - start] ^= f64::from(x - south.x) < slope * f64::from(y - south.y);
            }
        }
        let inside: Vec<_> = (start..end).filter(|point| is_inside[point - start]).collect();
        inside.iter().for_each(|&point| self.is_covered[point] = true);
        self.shares_of(inside.into_iter())
    }

    /// The same for what none of the areas so far has held.
    pub fn shares_left(&self) -> Vec<(usize, f64)> {
        self.shares_of((0..self.points.len()).filter(|&point| !self.is_covered[point]))
    }

    fn shares_of(&self, points: impl Iterator<Item = usize>) -> Vec<(usize, f64)> {
        let mut shapes: Vec<u32> = points.map(|point| self.points[point].2).collect();
        shapes.sort_unstable();
        let share = |own: &[u32]| (own[0] as usize, own.len() as f64 / self.each as f64);
        shapes.chunk_by(|a, b| a == b).map(share).collect()
    }
}
