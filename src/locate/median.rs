//! The geometric median of a posterior: the point with the least mean distance to where a post may be
//! from. It is found by Weiszfeld's algorithm.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::answer::Guess;
use crate::{
    geo::{EARTH_RADIUS_KM, Vector},
    lanes::{Block, Floats, LANES, inverse_root, rough_inverse_root},
};

/// Weiszfeld's steps are too short, most of all along a coast or a valley. The first is stretched by
/// a fixed factor, and later ones by what the last step showed (Barzilai and Borwein, 1988). Three
/// such steps locate as well as ten plain ones.
const FIRST_STRETCH: f32 = 1.5;
const MAX_STRETCH: f32 = 2.5;
/// More are taken while the mean distance still falls this steeply, as it does when a little
/// probability on another continent has dragged the starting point far out of town.
const SETTLED_SLOPE: f32 = 0.25;
const MAX_MIDDLE_STEPS: usize = 8;
/// About a metre, squared, so that no distance is 0.
const LEAST_SPREAD: f32 = 2.5e-14;

/// Sixteen points, as unit vectors. Each stands for posts that are spread around it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Points {
    pub axes: [Block; 3],
    /// The mean squared distance of a point's posts from it, in Earth radii.
    pub spread: Block,
}

impl Points {
    /// Packs centres and their spreads in kilometres into `len` blocks. The last point is repeated
    /// to fill them, and its copies should get no weight.
    pub fn pack(centres: &[(Vector, f64)], len: usize) -> Vec<Self> {
        let mut blocks = vec![Self::default(); len];
        for (index, &(centre, spread_km)) in
            centres.iter().chain(centres.last().into_iter().cycle()).take(len * LANES).enumerate()
        {
            blocks[index / LANES].set(index % LANES, centre, spread_km);
        }
        blocks
    }

    /// Sixteen copies of one point.
    #[inline]
    pub fn splat(centre: Vector, spread_km: f64) -> Self {
        let spread = ((spread_km / EARTH_RADIUS_KM).powi(2) as f32).max(LEAST_SPREAD);
        Self {
            axes: centre.to_f32().map(|axis| Block([axis; LANES])),
            spread: Block([spread; LANES]),
        }
    }

    #[inline]
    pub fn set(&mut self, lane: usize, centre: Vector, spread_km: f64) {
        let Self { axes, spread } = Self::splat(centre, spread_km);
        for (own, axis) in self.axes.iter_mut().zip(axes) {
            own.0[lane] = axis.0[0];
        }
        self.spread.0[lane] = spread.0[0];
    }

    /// The vectors from `point` to the points, and the mean squared distances to their posts.
    #[inline(always)]
    pub fn seen_from<S: Simd>(&self, simd: S, point: [f32; 3]) -> ([f32x16<S>; 3], f32x16<S>) {
        self.part_seen_from(simd, 0, point)
    }

    #[inline(always)]
    fn part_seen_from<S: Simd, V: Floats<S>>(
        &self,
        simd: S,
        first: usize,
        point: [f32; 3],
    ) -> ([V; 3], V) {
        let [x, y, z] = &self.axes;
        let [x, y, z]: [V; 3] = [x.part(simd, first), y.part(simd, first), z.part(simd, first)];
        let (x, y, z) = (x - point[0], y - point[1], z - point[2]);
        ([x, y, z], x.mul_add(x, y.mul_add(y, z.mul_add(z, self.spread.part::<S, V>(simd, first)))))
    }
}

/// Points, and a weight for each.
pub(crate) type Weighted<'a> = (&'a [Points], &'a [Block]);

/// A geometric median, and the mean distance from it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Median {
    pub point: [f32; 3],
    pub expected_error_km: f64,
}

impl Median {
    /// The weights of all the sets are probabilities times `total`. The first set may not be empty.
    #[inline(never)]
    pub fn of(sets: &[Weighted<'_>], total: f32) -> Self {
        dispatch!(Level::new(), simd => Self::search(simd, sets, total))
    }

    #[inline(always)]
    fn search<S: Simd>(simd: S, sets: &[Weighted<'_>], total: f32) -> Self {
        let mut sums = [f32x16::splat(simd, 0.0); 3];
        for (points, weights) in sets {
            for (Points { axes: [x, y, z], .. }, weights) in points.iter().zip(*weights) {
                add_scaled(
                    &mut sums,
                    [x.load(simd), y.load(simd), z.load(simd)],
                    weights.load(simd),
                );
            }
        }
        let [x, y, z] = &sets[0].0[0].axes;
        let mean = on_sphere(reduce(sums, total)).unwrap_or([x.0[0], y.0[0], z.0[0]]);

        let mut pull = WeiszfeldStep::at::<S, false>(simd, sets, mean);
        let (mut point, mut stretch) = (moved(mean, pull.step, FIRST_STRETCH), FIRST_STRETCH);
        for _ in 0..MAX_MIDDLE_STEPS {
            let before =
                std::mem::replace(&mut pull, WeiszfeldStep::at::<S, false>(simd, sets, point));
            stretch = pull.stretch_after(&before, stretch);
            point = moved(point, pull.step, stretch);
            if dot(pull.step, pull.step) * (pull.strength / total).powi(2)
                < SETTLED_SLOPE * SETTLED_SLOPE
            {
                break;
            }
        }
        let last = WeiszfeldStep::at::<S, true>(simd, sets, point);
        let stretch = last.stretch_after(&pull, stretch);
        // The distance falls by this much if it is a parabola along the last step.
        let gain =
            (0.5 * stretch * last.strength * dot(last.step, last.step)).min(0.5 * last.distance);
        let expected_error_km = f64::from((last.distance - gain) / total) * EARTH_RADIUS_KM;
        Self { point: moved(point, last.step, stretch), expected_error_km }
    }

    #[inline]
    pub fn vector(&self) -> Vector {
        Vector::from_f32(self.point)
    }

    #[inline]
    pub fn guess(&self) -> Guess {
        Guess { location: self.vector().to_lat_lon(), expected_error_km: self.expected_error_km }
    }
}

/// One step of Weiszfeld's algorithm, in which each point pulls by its weight over its distance.
struct WeiszfeldStep {
    /// Weiszfeld's step.
    step: [f32; 3],
    /// The weighted sums of the points' inverse distances and, if it was asked for, of their distances.
    strength: f32,
    distance: f32,
}

impl WeiszfeldStep {
    #[inline(always)]
    fn at<S: Simd, const MEASURE: bool>(simd: S, sets: &[Weighted<'_>], point: [f32; 3]) -> Self {
        // Sums run over offsets, which are small in a city, where whole vectors would lose metres.
        let zero = S::f32s::splat(simd, 0.0);
        let (mut sums, mut strength, mut distance) = ([zero; 3], zero, zero);
        for (points, weights) in sets {
            for (block, weights) in points.iter().zip(*weights) {
                for part in 0..LANES / S::f32s::LEN {
                    let first = part * S::f32s::LEN;
                    let (offsets, squared) = block.part_seen_from::<S, S::f32s>(simd, first, point);
                    let inverse =
                        if MEASURE { inverse_root(squared) } else { rough_inverse_root(squared) };
                    let pull = inverse * weights.part::<S, S::f32s>(simd, first);
                    add_scaled(&mut sums, offsets, pull);
                    strength += pull;
                    if MEASURE {
                        distance = (pull * squared).mul_add(arc_over_chord(squared), distance);
                    }
                }
            }
        }
        let strength = strength.reduce_sum();
        Self { step: reduce(sums, strength), strength, distance: distance.reduce_sum() }
    }

    /// The stretch for this step. The one `before`, stretched by `stretch`, removed some share of the pull,
    /// so this divides by that share.
    #[inline(always)]
    fn stretch_after(&self, before: &Self, stretch: f32) -> f32 {
        let removed = 1.0 - dot(self.step, before.step) / (dot(before.step, before.step) + 1e-30);
        (stretch / removed.max(1e-3)).clamp(1.0, MAX_STRETCH)
    }
}

#[inline(always)]
fn add_scaled<S: Simd, V: Floats<S>>(sums: &mut [V; 3], offsets: [V; 3], weights: V) {
    for axis in 0..3 {
        sums[axis] = offsets[axis].mul_add(weights, sums[axis]);
    }
}

#[inline(always)]
fn reduce<S: Simd, V: Floats<S>>([x, y, z]: [V; 3], divisor: f32) -> [f32; 3] {
    let scale = divisor.recip();
    [x.reduce_sum() * scale, y.reduce_sum() * scale, z.reduce_sum() * scale]
}

#[inline(always)]
fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// Moves `point` by `step × stretch`, and back on to the sphere.
#[inline(always)]
fn moved(point: [f32; 3], step: [f32; 3], stretch: f32) -> [f32; 3] {
    on_sphere([
        point[0] + step[0] * stretch,
        point[1] + step[1] * stretch,
        point[2] + step[2] * stretch,
    ])
    .unwrap_or(point)
}

/// `None` at the Earth's centre.
#[inline(always)]
fn on_sphere([x, y, z]: [f32; 3]) -> Option<[f32; 3]> {
    let squared = dot([x, y, z], [x, y, z]);
    // Near 1, as it is within a few hundred kilometres, one Newton step is as exact as the square root.
    let scale =
        if (squared - 1.0).abs() < 5e-4 { 1.5 - 0.5 * squared } else { squared.sqrt().recip() };
    (scale < 1e6).then_some([x * scale, y * scale, z * scale])
}

/// An arc's length over its chord's, from the chord's square: exact when short, and within 4% for any.
#[inline(always)]
fn arc_over_chord<S: Simd, V: Floats<S>>(squared: V) -> V {
    let fourth = (squared * squared).max(1e-12);
    (fourth * fourth).mul_add(0.001_58, squared.mul_add(1.0 / 24.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::LatLon;

    fn median(weighted: &[(f64, f64, f32)]) -> Guess {
        let centre = |&(lat, lon, _): &_| (LatLon::new(lat, lon).unwrap().to_vector(), 0.01);
        let points = Points::pack(&weighted.iter().map(centre).collect::<Vec<_>>(), 1);
        let weights = Block::pack(weighted.iter().map(|it| it.2), 1, 0.0);
        Median::of(&[(&points, &weights)], weights[0].0.iter().sum()).guess()
    }

    /// The median of a convex quadrilateral is where its diagonals cross (Fagnano, 1775). Here that is
    /// 1° north on the antimeridian, and the corners are 0.1°, 0.1°, 0.1° and 0.2° from it.
    #[test]
    fn four_points_meet_where_their_diagonals_cross() {
        let found =
            median(&[(1.1, 180.0, 1.0), (0.9, 180.0, 1.0), (1.0, 179.9, 1.0), (1.0, -179.8, 1.0)]);
        assert!(found.location.distance_km(LatLon::new(1.0, 180.0).unwrap()) < 0.3, "{found:?}");
        let mean_km = 0.125f64.to_radians() * EARTH_RADIUS_KM;
        assert!((found.expected_error_km / mean_km - 1.0).abs() < 0.01, "{found:?}");
    }

    /// A point with over half of the weight is the median, however far off the rest is.
    #[test]
    fn a_far_point_does_not_drag_the_median() {
        let found = median(&[(40.7, -74.0, 0.95), (51.5, 0.0, 0.05)]);
        assert!(found.location.distance_km(LatLon::new(40.7, -74.0).unwrap()) < 1.0, "{found:?}");
    }
}
