//! Finds the namesakes nearest to a position, however many there are.

use smallvec::SmallVec;

use crate::geo::Vector;

/// So many neighbours are enough to vote on a translation.
pub const NEIGHBOURS: usize = 8;

/// A k-d tree of numbered points: the middle of a slice parts the rest along one axis.
#[derive(Clone, Default)]
pub struct PointTree(pub Vec<([f32; 3], u32)>);

/// The squared distance and the number of each, the nearest first.
type Found = SmallVec<[(f32, u32); NEIGHBOURS + 1]>;

impl PointTree {
    /// Makes a tree of the points, once all have been added.
    pub fn arrange(&mut self) {
        fn arrange(points: &mut [([f32; 3], u32)], axis: usize) {
            if points.len() > NEIGHBOURS {
                let (before, _, after) = points.select_nth_unstable_by(points.len() / 2, |a, b| {
                    a.0[axis].total_cmp(&b.0[axis])
                });
                arrange(before, (axis + 1) % 3);
                arrange(after, (axis + 1) % 3);
            }
        }
        arrange(&mut self.0, 0);
    }

    /// The numbers of the points nearest to `origin`, or without one, of an even sample.
    pub fn nearest(&self, origin: Option<Vector>) -> SmallVec<[u32; NEIGHBOURS]> {
        let Some(origin) = origin.filter(|_| self.0.len() > NEIGHBOURS) else {
            let step = self.0.len().div_ceil(NEIGHBOURS).max(1);
            return self.0.iter().step_by(step).map(|it| it.1).collect();
        };
        let mut found = Found::new();
        search(&self.0, 0, origin.to_f32(), &mut found);
        found.iter().map(|it| it.1).collect()
    }
}

fn search(points: &[([f32; 3], u32)], axis: usize, origin: [f32; 3], found: &mut Found) {
    let (middle, is_leaf) = (points.len() / 2, points.len() <= NEIGHBOURS);
    for &(point, number) in if is_leaf { points } else { &points[middle..=middle] } {
        let distance = (0..3).map(|at| (point[at] - origin[at]).powi(2)).sum();
        found.insert(found.partition_point(|it| it.0 <= distance), (distance, number));
        found.truncate(NEIGHBOURS);
    }
    if !is_leaf {
        let (offset, sides) =
            (origin[axis] - points[middle].0[axis], [&points[..middle], &points[middle + 1..]]);
        search(sides[usize::from(offset > 0.0)], (axis + 1) % 3, origin, found);
        if found.get(NEIGHBOURS - 1).is_none_or(|last| offset * offset < last.0) {
            search(sides[usize::from(offset <= 0.0)], (axis + 1) % 3, origin, found);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::LatLon;

    #[test]
    fn it_finds_what_a_search_of_all_points_finds() {
        let at = |n: u32| {
            LatLon::wrapped(f64::from(n * 37 % 997) / 20.0, f64::from(n * 91 % 1009) / 9.0)
        };
        let mut tree = PointTree((0..900).map(|n| (at(n).to_vector().to_f32(), n)).collect());
        tree.arrange();
        for origin in (900..950).map(at) {
            let mut all: Vec<u32> = (0..900).collect();
            all.sort_by(|&a, &b| at(a).distance_km(origin).total_cmp(&at(b).distance_km(origin)));
            assert_eq!(tree.nearest(Some(origin.to_vector()))[..], all[..NEIGHBOURS]);
        }
    }
}
