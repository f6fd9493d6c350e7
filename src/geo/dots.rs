//! Which share of each of many small shapes lies in an area. Each shape is stood for by evenly strewn
//! dots, so an area costs one pass over its edges, however many shapes and corners there are.

use std::f64::consts::TAU;

use super::{Area, Cell, EARTH_RADIUS_KM, Grid, LatLon, flat, unwrap::edges};

/// Dots in all, and the fewest and most for one shape. A city's cells get a thousand each.
const DOTS: usize = 1 << 18;
const DOTS_EACH: (usize, usize) = (16, 1024);
/// Steps of this share of a turn never line up (Vogel, 1979).
const GOLDEN_TURN: f64 = 0.618_033_988_749_895;

/// Where the posts of a cell or a place lie.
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
    pub fn dots(self, count: usize) -> impl Iterator<Item = LatLon> {
        (0..count).map(move |dot| {
            let (along, across) = ((dot as f64 + 0.5) / count as f64, dot as f64 * GOLDEN_TURN);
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

pub(crate) struct Dots {
    /// Each dot's latitude and longitude in steps, and its shape's number, from south to north.
    dots: Vec<(i32, i32, u32)>,
    /// Whether any area so far has held each dot.
    is_covered: Vec<bool>,
    each: usize,
}

impl Dots {
    pub fn new(shapes: &[Footprint]) -> Self {
        Self::with(shapes, (DOTS / shapes.len().max(1)).clamp(DOTS_EACH.0, DOTS_EACH.1))
    }

    pub fn with(shapes: &[Footprint], each: usize) -> Self {
        let of_shape = |(shape, number): (&Footprint, u32)| {
            let points = shape.dots(each).map(|at| flat::point(at.lat(), at.lon()));
            points.map(move |point| (point.y, point.x, number))
        };
        let mut dots: Vec<_> = shapes.iter().zip(0..).flat_map(of_shape).collect();
        dots.sort_unstable();
        Self { is_covered: vec![false; dots.len()], dots, each }
    }

    /// The shapes that reach into `area`, in order, each with its share there.
    pub fn shares_in(&mut self, area: &Area) -> Vec<(usize, f64)> {
        let first_from = |y: i32| self.dots.partition_point(|dot| dot.0 < y);
        let lats = || area.rings.iter().flatten().map(|corner| corner.y);
        let [start, end] = [lats().min(), lats().max()].map(|y| first_from(y.unwrap_or(0)));
        // A dot is inside if an odd number of edges pass to its east.
        let mut is_inside = vec![false; end - start];
        for (a, b) in area.rings.iter().flat_map(|ring| edges(ring)) {
            let (south, north) = if a.y < b.y { (a, b) } else { (b, a) };
            let slope = f64::from(north.x - south.x) / f64::from(north.y - south.y);
            for dot in first_from(south.y)..first_from(north.y) {
                let (y, x, _) = self.dots[dot];
                is_inside[dot - start] ^= f64::from(x - south.x) < slope * f64::from(y - south.y);
            }
        }
        let inside: Vec<_> = (start..end).filter(|dot| is_inside[dot - start]).collect();
        inside.iter().for_each(|&dot| self.is_covered[dot] = true);
        self.shares_of(inside.into_iter())
    }

    /// The same for what none of the areas so far has held.
    pub fn shares_left(&self) -> Vec<(usize, f64)> {
        self.shares_of((0..self.dots.len()).filter(|&dot| !self.is_covered[dot]))
    }

    fn shares_of(&self, dots: impl Iterator<Item = usize>) -> Vec<(usize, f64)> {
        let mut shapes: Vec<u32> = dots.map(|dot| self.dots[dot].2).collect();
        shapes.sort_unstable();
        let share = |own: &[u32]| (own[0] as usize, own.len() as f64 / self.each as f64);
        shapes.chunk_by(|a, b| a == b).map(share).collect()
    }
}
