//! Describes the cells for the file, each with the extent of its posts.

use super::cells::{Cluster, Partition};
use crate::{
    EARTH_RADIUS_KM,
    geo::Vector,
    lanes::{Block, lane},
    locate::{
        adaptive::layout::StoredCell,
        train::{Cleaned, calibrate::weighted_rank},
    },
    sort::SortCompact,
};

/// Posts fill a disc out to 1.4 spreads, and a coast or a road further.
const EXTENT_IN_SPREADS: f64 = 2.5;
/// A cell reaches at least a quarter of the way to the next, up to this far.
const MAX_ROOM_KM: f64 = 5.0;
const EXTENT_KM: (f64, f64) = (0.05, 1e4);
/// A post outside every cell is in no credible region. So all extents grow, by up to this factor,
/// until they hold this share of the posts, which lets a 99% region hold 99%.
const MAX_GROWTH: f64 = 3.0;
const HELD_SHARE: f64 = 0.998;

pub(super) fn stored_cells(
    posts: &Cleaned,
    partition: &Partition,
    masses: &[Block],
) -> Vec<StoredCell> {
    let cells = &partition.cells;
    let extents_km: Vec<f64> = cells.iter().map(|cell| extent_km(cell, cells)).collect();
    let growth = growth(posts, partition, &extents_km);
    let total: f32 = masses.iter().flat_map(|block| block.0).sum();
    let stored =
        cells.iter().zip(extents_km).enumerate().map(|(index, (cell, extent_km))| StoredCell {
            centre: cell.centre.to_lat_lon(),
            spread_km: cell.spread_km as f32,
            extent_km: (growth * extent_km).min(EXTENT_KM.1) as f32,
            pins: 0,
            log_prior: (lane(masses, index) / total).ln(),
        });
    stored.collect()
}

fn extent_km(cell: &Cluster, all: &[Cluster]) -> f64 {
    // A cell whose posts share one position, such as a town's centre, stands for what is around it.
    let others =
        all.iter().map(|other| (other.centre - cell.centre).length()).filter(|&chord| chord > 0.0);
    let room_km = others.reduce(f64::min).unwrap_or(0.0) * EARTH_RADIUS_KM / 4.0;
    (EXTENT_IN_SPREADS * cell.spread_km).max(room_km.min(MAX_ROOM_KM)).max(EXTENT_KM.0)
}

fn growth(
    posts: &Cleaned,
    Partition { cells, cell_of, points }: &Partition,
    extents_km: &[f64],
) -> f64 {
    // Posts within their cell's extent need no growth, and are gathered in the first entry.
    let mut needed = vec![(1.0, 0.0)];
    for (post, (&cell, &point)) in cell_of.iter().zip(points).enumerate() {
        let chord = (Vector::from_f32(point) - cells[usize::from(cell)].centre).length();
        match chord * EARTH_RADIUS_KM / extents_km[usize::from(cell)] {
            ..=1.0 => needed[0].1 += posts.weight(post),
            growth => needed.push((growth, posts.weight(post))),
        }
    }
    needed.sort_compact_by(|a, b| a.0.total_cmp(&b.0));
    needed[weighted_rank(needed.iter().map(|post| post.1), HELD_SHARE)].0.min(MAX_GROWTH)
}
