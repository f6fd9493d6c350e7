//! A model's cells, and a post's posterior over all of them.

use std::{collections::BTreeMap, ops::Range, sync::OnceLock};

use super::{locator::Locator, mixture::Bump, naming::Names, region::Region, terms::Terms};
use crate::{
    Bounds, Cell, Cells, EARTH_RADIUS_KM, LatLon, Site, Surface,
    geo::{Point, Vector},
    names::table::Side,
};

/// Where a model has places and no posts, they are gathered in at most this many squares.
const MAX_SQUARES: usize = 2048;
/// The smallest squares are 2 to this power of a [`Point`]'s steps wide, about 180 m.
const FINEST_SHIFT: u32 = 14;
/// A region that is less likely than this gets its prior's shape, without its table being consulted.
const UNLIKELY: f64 = 1e-4;

/// What surfaces need of a model. Each part is worked out on first use.
#[derive(Clone)]
pub(crate) struct Ground {
    /// Those of each region in turn, and then those that have only places.
    pub cells: Cells,
    /// For the latter, a guess at their shares of the posts.
    bare_prior: Vec<f64>,
    extents: OnceLock<Extents>,
    priors: OnceLock<Priors>,
}

/// The probabilities before any text is read.
#[derive(Clone)]
pub(crate) struct Priors {
    pub regions: Vec<f64>,
    /// Within each region.
    pub cells: Vec<Vec<f64>>,
}

/// The centre and area of each of some cells.
#[derive(Clone)]
pub(crate) struct Extents {
    centres: Vec<Vector>,
    areas_km2: Vec<f64>,
}

impl Locator {
    pub fn ground(&self) -> &Ground {
        self.ground.get_or_init(|| {
            let (sites, bare_prior) = self.bare_sites().into_iter().unzip();
            let parts: Vec<_> = self.regions.iter().map(|region| region.scorer.cells()).collect();
            let (extents, priors) = Default::default();
            Ground { cells: Cells::joined(&parts, sites), bare_prior, extents, priors }
        })
    }

    pub fn priors(&self) -> &Priors {
        let of_nothing = |nothing: &Terms<'_>| Priors {
            regions: self.region_shares(nothing, &Names::default()),
            cells: (self.regions.iter())
                .map(|region| region.scorer.posterior(self.file.bytes(), nothing))
                .collect(),
        };
        self.ground().priors.get_or_init(|| of_nothing(&Terms::of(self.rules, "")))
    }

    /// A site for each square that has places and no posts, with a weight that grows with their people.
    fn bare_sites(&self) -> Vec<(Site, f64)> {
        let (mut squares, mut shift) = (BTreeMap::<(i32, i32), Vector>::new(), FINEST_SHIFT);
        let add = |squares: &mut BTreeMap<_, Vector>, square, sum| {
            let total = squares.entry(square).or_default();
            *total = *total + sum;
        };
        let records = self.places.iter().flat_map(|places| places.view().records());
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
        let extent_km =
            (f64::from(shift).exp2() / Point::PER_DEGREE).to_radians() * EARTH_RADIUS_KM;
        let is_bare = |sum: &Vector| {
            let (centre, position) = (sum.normalized(), sum.to_lat_lon());
            // A trained cell keeps its whole ground, unless its region had too few posts to be trusted.
            let has_posts = |region: &Region| {
                let is_in_cell = || region.scorer.cells().cell_at(position).is_some();
                region.is_known_at(centre, 0.0) || (region.levels.is_some() && is_in_cell())
            };
            !self.regions.iter().any(|region| region.bounds.contains(position) && has_posts(region))
        };
        let bare = squares.into_values().filter(is_bare);
        bare.map(|sum| (Site { centre: sum.to_lat_lon(), extent_km }, sum.length())).collect()
    }

    /// The probability of each region.
    pub(super) fn region_shares(&self, terms: &Terms<'_>, names: &Names) -> Vec<f64> {
        let Some(root) = &self.root else { return vec![1.0; self.regions.len()] };
        root.weigh(self.file.bytes(), terms, &names.by_region, |posterior, _| {
            posterior.probabilities().take(self.regions.len()).collect()
        })
    }

    /// The probability of each cell.
    pub fn posterior(&self, terms: &Terms<'_>) -> Surface {
        let mut names = Names { region_shares: Some(Vec::new()), ..Names::default() };
        let region = self.judge(terms, false, &mut names).ok().and_then(|verdict| verdict.region);
        self.posterior_after(terms, region, names)
    }

    /// The same, for a post that has been judged to draw on the words of `region`.
    pub(super) fn posterior_after(
        &self,
        terms: &Terms<'_>,
        region: Option<usize>,
        mut names: Names,
    ) -> Surface {
        let Ground { cells, bare_prior, extents, .. } = self.ground();
        let shares = names.region_shares.take().filter(|shares| !shares.is_empty());
        let shares = shares.unwrap_or_else(|| self.region_shares(terms, &names));
        let mut values = Vec::with_capacity(cells.len());
        for ((region, share), prior) in self.regions.iter().zip(shares).zip(&self.priors().cells) {
            let own =
                (share >= UNLIKELY).then(|| region.scorer.posterior(self.file.bytes(), terms));
            values.extend(own.as_ref().unwrap_or(prior).iter().map(|value| share * value));
        }
        if self.regions.is_empty() {
            values = self.kept_within(bare_prior.clone());
        }
        values.resize(cells.len(), 0.0);

        // Names take their share from the words of the region that they were weighed in, or from all.
        let taken =
            region.map_or(0..values.len(), |region| self.info.regions[region].cells.clone());
        mix_in(&mut values, taken, &names.bumps, |bump| {
            self.kept_within(extents.get_or_init(|| Extents::new(cells)).spread(bump))
        });
        let total: f64 = values.iter().sum();
        let levels = region.and_then(|region| self.regions[region].levels);
        Surface::of_probabilities(cells.clone(), values.iter().map(|value| value / total), levels)
    }

    /// Scales a weight for each cell to a probability, among the cells that posts may be from.
    fn kept_within(&self, mut weights: Vec<f64>) -> Vec<f64> {
        if let Some(bounds) = self.within {
            let shares = self.ground().cells.shares_in_box(bounds);
            weights.iter_mut().zip(shares).for_each(|(weight, share)| *weight *= share);
        }
        normalized(weights)
    }

    /// The middle of the region that has most posts or, with no posts, of the places.
    pub fn constant_guess(&self) -> LatLon {
        let main = self.choose(&Terms::of(self.rules, ""), &mut Names::default()).0.region;
        self.regions
            .get(main)
            .map_or_else(|| self.ground().middle(self.within), |region| region.constant.location)
    }
}

impl Ground {
    /// The weighted mean of the cells `within` bounds.
    fn middle(&self, within: Option<Bounds>) -> LatLon {
        let sums = self
            .cells
            .iter()
            .zip(&self.bare_prior)
            .filter(|(cell, _)| within.is_none_or(|bounds| bounds.contains(cell.centre())));
        let mean = sums
            .fold(Vector::default(), |sum, (cell, &weight)| {
                sum + cell.centre().to_vector() * weight
            })
            .to_lat_lon();
        within.map_or(mean, |bounds| bounds.nearest(mean))
    }
}

impl Extents {
    pub fn new(cells: &Cells) -> Self {
        let centres = cells.iter().map(|cell| cell.centre().to_vector()).collect();
        Self { centres, areas_km2: cells.iter().map(Cell::area_km2).collect() }
    }

    pub fn nearest(&self, position: LatLon) -> usize {
        position.to_vector().nearest(&self.centres)
    }

    /// The bump's probability in each cell. It is widened by the cell's own size, since a small bump's
    /// density at a large cell's centre says little.
    pub fn spread(&self, bump: &Bump) -> Vec<f64> {
        let weight = |(&centre, area_km2): (&Vector, &f64)| {
            let width_km2 = f64::from(bump.scale_km).powi(2) + area_km2 / 16.0;
            let chord = (centre - bump.centre) * EARTH_RADIUS_KM;
            area_km2 * width_km2 / (width_km2 + chord.dot(chord)).powi(2)
        };
        normalized(self.centres.iter().zip(&self.areas_km2).map(weight).collect())
    }
}

/// Gives each bump its share of the probability in the cells `taken`, and lays it out as `spread` says.
pub(super) fn mix_in(
    values: &mut [f64],
    taken: Range<usize>,
    bumps: &[Bump],
    spread: impl Fn(&Bump) -> Vec<f64>,
) {
    if bumps.is_empty() {
        return;
    }
    let whole: f64 = values[taken.clone()].iter().sum();
    let named: f64 = bumps.iter().map(|bump| f64::from(bump.share)).sum();
    values[taken].iter_mut().for_each(|value| *value *= (1.0 - named).max(0.0));
    for bump in bumps {
        let share = whole * f64::from(bump.share);
        values.iter_mut().zip(spread(bump)).for_each(|(value, part)| *value += share * part);
    }
}

/// Scaled to sum to 1, unless all are 0.
pub(crate) fn normalized(mut weights: Vec<f64>) -> Vec<f64> {
    let scale = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE).recip();
    weights.iter_mut().for_each(|weight| *weight *= scale);
    weights
}
