//! A model's cells, and how a mixture's components are spread over them.

use std::{collections::BTreeMap, ops::Range, sync::OnceLock};

use super::{mixture::Component, region::Region};
use crate::{
    Bounds, Cell, Cells, EARTH_RADIUS_KM, LatLon, Site,
    geo::{Point, Vector},
    names::table::{Side, StoredTable},
};

/// Where a model has places and no posts, they are gathered in at most this many squares.
const MAX_SQUARES: usize = 2048;
/// The smallest squares are 2 to this power of a [`Point`]'s steps wide, about 180 m.
const FINEST_SHIFT: u32 = 14;

/// All of a model's cells, as a surface shows them.
pub(crate) struct ModelCells {
    /// Those of each region in turn, and then the squares that have places and no posts.
    pub all: Cells,
    /// A guess at each of those squares' share of the posts.
    pub place_prior: Vec<f64>,
    extents: OnceLock<CellExtents>,
}

/// The centre and area of each of some cells.
pub(crate) struct CellExtents {
    centres: Vec<Vector>,
    areas_km2: Vec<f64>,
}

impl ModelCells {
    pub fn new(regions: &[Region], places: Option<&StoredTable>) -> Self {
        let (sites, place_prior) = place_sites(regions, places).into_iter().unzip();
        let parts: Vec<_> = regions.iter().map(|region| region.scorer.cells()).collect();
        Self { all: Cells::joined(&parts, sites), place_prior, extents: OnceLock::new() }
    }

    pub fn extents(&self) -> &CellExtents {
        self.extents.get_or_init(|| CellExtents::new(&self.all))
    }

    /// The weighted mean of the cells `within` bounds.
    pub fn middle(&self, within: Option<Bounds>) -> LatLon {
        let sums = self
            .all
            .iter()
            .zip(&self.place_prior)
            .filter(|(cell, _)| within.is_none_or(|bounds| bounds.contains(cell.centre())));
        let mean = sums
            .fold(Vector::default(), |sum, (cell, &weight)| {
                sum + cell.centre().to_vector() * weight
            })
            .to_lat_lon();
        within.map_or(mean, |bounds| bounds.nearest(mean))
    }
}

/// A site for each square that has places and no posts, with a weight that grows with their people.
fn place_sites(regions: &[Region], places: Option<&StoredTable>) -> Vec<(Site, f64)> {
    let (mut squares, mut shift) = (BTreeMap::<(i32, i32), Vector>::new(), FINEST_SHIFT);
    let add = |squares: &mut BTreeMap<_, Vector>, square, sum| {
        let total = squares.entry(square).or_default();
        *total = *total + sum;
    };
    let records = places.iter().flat_map(|places| places.view().records());
    for record in records.filter(|record| record.side == Side::Inside) {
        let weight = f64::from((record.ln_population / 2.0).exp());
        add(
            &mut squares,
            (record.point.lat >> shift, record.point.lon >> shift),
            record.position().to_vector() * weight,
        );
        while squares.len() > MAX_SQUARES {
            shift += 1;
            for ((lat, lon), sum) in std::mem::take(&mut squares) {
                add(&mut squares, (lat >> 1, lon >> 1), sum);
            }
        }
    }
    let extent_km = (f64::from(shift).exp2() / Point::PER_DEGREE).to_radians() * EARTH_RADIUS_KM;
    let has_no_posts = |sum: &Vector| {
        let (centre, position) = (sum.normalized(), sum.to_lat_lon());
        // A trained cell counts as having posts all over, unless its region had too few to calibrate.
        let has_posts = |region: &Region| {
            let is_in_cell = || region.scorer.cells().cell_at(position).is_some();
            region.has_posts_at(centre, 0.0) || (region.levels.is_some() && is_in_cell())
        };
        !regions.iter().any(|region| region.bounds.contains(position) && has_posts(region))
    };
    let kept = squares.into_values().filter(has_no_posts);
    kept.map(|sum| (Site { centre: sum.to_lat_lon(), extent_km }, sum.length())).collect()
}

impl CellExtents {
    pub fn new(cells: &Cells) -> Self {
        let centres = cells.iter().map(|cell| cell.centre().to_vector()).collect();
        Self { centres, areas_km2: cells.iter().map(Cell::area_km2).collect() }
    }

    pub fn nearest(&self, position: LatLon) -> usize {
        position.to_vector().nearest(&self.centres)
    }

    /// The component's probability in each cell. It is widened by the cell's own size, since a small component's
    /// density at a large cell's centre says little.
    pub fn spread(&self, component: &Component) -> Vec<f64> {
        let weight = |(&centre, area_km2): (&Vector, &f64)| {
            let width_km2 = f64::from(component.scale_km).powi(2) + area_km2 / 16.0;
            let chord = (centre - component.centre) * EARTH_RADIUS_KM;
            area_km2 * width_km2 / (width_km2 + chord.dot(chord)).powi(2)
        };
        normalized(self.centres.iter().zip(&self.areas_km2).map(weight).collect())
    }
}

/// Gives each component its share of the probability in the cells `taken`, and lays it out as `spread` says.
pub(super) fn mix_in(
    values: &mut [f64],
    taken: Range<usize>,
    components: &[Component],
    spread: impl Fn(&Component) -> Vec<f64>,
) {
    if components.is_empty() {
        return;
    }
    let whole: f64 = values[taken.clone()].iter().sum();
    let named: f64 = components.iter().map(|component| f64::from(component.share)).sum();
    values[taken].iter_mut().for_each(|value| *value *= (1.0 - named).max(0.0));
    for component in components {
        let share = whole * f64::from(component.share);
        values.iter_mut().zip(spread(component)).for_each(|(value, part)| *value += share * part);
    }
}

/// Scaled to sum to 1, unless all are 0.
pub(crate) fn normalized(mut weights: Vec<f64>) -> Vec<f64> {
    let scale = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE).recip();
    weights.iter_mut().for_each(|weight| *weight *= scale);
    weights
}
