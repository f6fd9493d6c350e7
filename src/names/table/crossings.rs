//! Finds where streets cross, so that a table needs none of their lines.

use super::{TableBuilder, layout::crossing_row};
use crate::geo::Point;

/// About 220 m, so that a square holds a few segments.
const SQUARE: i64 = 20_000;
/// A street that stops this short of another (about 17 m) meets it.
const SLACK: f64 = 1500.0;
/// A straight segment longer than this many squares is not a street's.
const MAX_SQUARES: i64 = 128;
/// A segment is tried against so many others in its square, so that a heap of them is not quadratic.
const MAX_NEIGHBOURS: usize = 64;

/// The sorted rows of the table. Two streets that cross twice get one of the two points.
pub(super) fn find(builder: &TableBuilder<'_>) -> Vec<u8> {
    let mut by_square: Vec<(u64, u64)> = Vec::new();
    for (line, (_, points)) in builder.lines.iter().enumerate() {
        for (segment, ends) in points.windows(2).enumerate() {
            let id = (line as u64) << 32 | segment as u64;
            squares(ends[0], ends[1], |square| by_square.push((square, id)));
        }
    }
    by_square.sort_unstable();
    by_square.dedup();

    let segment = |id: u64| {
        let (place, points) = builder.lines[(id >> 32) as usize];
        (place, [points[id as u32 as usize], points[id as u32 as usize + 1]])
    };
    let mut found: Vec<(u64, u64)> = Vec::new();
    for square in by_square.chunk_by(|a, b| a.0 == b.0) {
        for (index, &(_, id)) in square.iter().enumerate() {
            let (first, ends) = segment(id);
            for (second, other_ends) in
                square[index + 1..].iter().take(MAX_NEIGHBOURS).map(|&(_, id)| segment(id))
            {
                if first != second
                    && let Some(point) = meeting(ends, other_ends)
                {
                    let pair = u64::from(first.min(second)) << 32 | u64::from(first.max(second));
                    found.push((
                        pair,
                        u64::from(point.lat as u32) << 32 | u64::from(point.lon as u32),
                    ));
                }
            }
        }
    }
    found.sort_unstable();
    found.dedup_by_key(|(pair, _)| *pair);
    let point = |both: u64| Point { lat: (both >> 32) as i32, lon: both as i32 };
    found
        .into_iter()
        .flat_map(|(pair, at)| crossing_row((pair >> 32) as u32, pair as u32, point(at)))
        .collect()
}

/// The squares that a segment, with its slack, may touch. Some come more than once.
fn squares(from: Point, to: Point, mut each: impl FnMut(u64)) {
    let [from, to] = [from, to].map(|point| [i64::from(point.lat), i64::from(point.lon)]);
    let pieces = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()) / SQUARE + 1;
    if pieces > MAX_SQUARES {
        return;
    }
    for piece in 0..pieces {
        let [rows, columns] = [0, 1].map(|axis| {
            let [a, b] =
                [piece, piece + 1].map(|step| from[axis] + (to[axis] - from[axis]) * step / pieces);
            (a.min(b) - SLACK as i64).div_euclid(SQUARE)
                ..=(a.max(b) + SLACK as i64).div_euclid(SQUARE)
        });
        for row in rows {
            columns.clone().for_each(|column| each((row as u64) << 32 | u64::from(column as u32)));
        }
    }
}

/// Solves a + s·(b − a) = c + t·(d − c), and accepts s and t a little outside 0 to 1.
fn meeting([a, b]: [Point; 2], [c, d]: [Point; 2]) -> Option<Point> {
    let step = |from: Point, to: Point| {
        [f64::from(to.lat) - f64::from(from.lat), f64::from(to.lon) - f64::from(from.lon)]
    };
    let cross = |u: [f64; 2], v: [f64; 2]| u[0] * v[1] - u[1] * v[0];
    let (first, second, between) = (step(a, b), step(c, d), step(a, c));
    let (s, t) = (
        cross(between, second) / cross(first, second),
        cross(between, first) / cross(first, second),
    );
    let is_on =
        |share: f64, [x, y]: [f64; 2]| (share - 0.5).abs() <= 0.5 + SLACK / (x * x + y * y).sqrt();
    (s.is_finite() && is_on(s, first) && is_on(t, second)).then(|| {
        let along = |start: i32, step: f64| (f64::from(start) + s * step) as i32;
        Point { lat: along(a.lat, first[0]), lon: along(a.lon, first[1]) }
    })
}
