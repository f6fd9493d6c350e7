//! The half-degree squares of the globe, for asking what is within some tens of kilometres.

use crate::geo::Point;

const SIDE: i32 = 5_000_000;
const COLUMNS: i32 = 720;

pub(super) struct Squares(Vec<u64>);

impl Squares {
    pub fn of(squares: impl Iterator<Item = usize>) -> Self {
        let mut bits = vec![0; (COLUMNS * COLUMNS / 64) as usize];
        squares.for_each(|square| bits[square / 64] |= 1 << (square % 64));
        Self(bits)
    }

    pub fn contains(&self, square: usize) -> bool {
        self.0[square / 64] >> (square % 64) & 1 == 1
    }
}

pub(super) fn square(point: Point) -> usize {
    beside(point, 0, 0)
}

/// The point's square, and those up to `reach` squares from it.
pub(super) fn around(point: Point, reach: i32) -> impl Iterator<Item = usize> + Clone {
    (-reach..=reach)
        .flat_map(move |north| (-reach..=reach).map(move |east| beside(point, north, east)))
}

fn beside(point: Point, north: i32, east: i32) -> usize {
    let along = |angle: i32, step: i32| (angle.div_euclid(SIDE) + step).rem_euclid(COLUMNS);
    (along(point.lat, north) * COLUMNS + along(point.lon, east)) as usize
}
