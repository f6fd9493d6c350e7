//! The half-degree squares of the globe, for asking what is within some tens of kilometres.

use crate::geo::Point;

const SIDE: i32 = 5_000_000;
const COLUMNS: i32 = 720;
/// The pole has a row of its own.
const ROWS: i32 = 361;
pub(super) const COUNT: usize = (ROWS * COLUMNS) as usize;

pub(super) fn square(point: Point) -> usize {
    beside(point, 0, 0)
}

/// The point's square, and those up to `reach` squares from it.
pub(super) fn around(point: Point, reach: i32) -> impl Iterator<Item = usize> + Clone {
    (-reach..=reach)
        .flat_map(move |north| (-reach..=reach).map(move |east| beside(point, north, east)))
}

fn beside(point: Point, north: i32, east: i32) -> usize {
    let row = (point.lat.div_euclid(SIDE) + north + ROWS / 2).clamp(0, ROWS - 1);
    (row * COLUMNS + (point.lon.div_euclid(SIDE) + east).rem_euclid(COLUMNS)) as usize
}
