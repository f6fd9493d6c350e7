//! The estimated shares of a set of posts, for each cell and for any area.

use std::{f64::consts::PI, fmt};

use super::{CountCalibration, Likelihoods};
use crate::{
    Area, Cell, Cells, EARTH_RADIUS_KM, GridModel, LatLon, NamedPlace, PlaceKind, Surface,
    geo::{Footprint, SamplePoints, Vector},
    lanes::LANES,
    locate::{cells::CellExtents, region::Scorer},
    sort::SortCompact,
};

/// A place that is larger than its cell is shared among the cells under this many points.
const POINTS_OF_LARGE_PLACE: usize = 64;
/// A cell and the ring around it.
const NEIGHBOURHOOD: usize = 7;
/// Nine tenths of a normal distribution lie within this many standard deviations.
const Z: f64 = 1.645;
/// No posts calibrate a count by names alone. About a fifth of such answers are the wrong place.
const DISPERSION_OF_NAMES: f64 = 0.03;
const DISPERSION_OF_ONE_NAME: f64 = 0.25;
/// A place is wholly in the area that holds its middle, if that has this share of its own size. So a
/// town on a coast counts for its district, though a disc of its size lies partly in the sea.
const COMPARABLE_SIZE: f64 = 0.25;

/// Where a set of posts is from, as far as their texts tell. Uncertain posts count too, and those that
/// say nothing are taken to be spread like the others. Posts from elsewhere are left out.
///
/// ```
/// use geolect::{Area, GridModel, LatLon};
///
/// let texts = ["Flooding in Rotterdam", "Rotterdam is under water", "Rain in Hamburg", "so tired"];
/// let census = GridModel::world().census(&texts)?;
///
/// let corners = [(50.7, 3.3), (50.7, 7.2), (53.6, 7.2), (53.6, 3.3)];
/// let ring = corners.into_iter().map(LatLon::try_from).collect::<Result<_, _>>()?;
/// let dutch = census.count(&[Area::new("Netherlands", &[vec![ring]])?]).areas[0];
/// assert!(dutch.low < 2.0 / 3.0 && 2.0 / 3.0 < dutch.high);
/// # Ok::<(), geolect::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Census {
    pub(super) model: GridModel,
    pub(super) posts: u64,
    pub(super) elsewhere: u64,
    /// The posts that are placed by their words, and how many of them were in the sample.
    pub(super) by_words: u64,
    pub(super) sampled: usize,
    /// How those are spread over the regions, and within each.
    pub(super) over_regions: CellShares,
    pub(super) regions: Vec<CellShares>,
    /// The posts that a name alone places.
    pub(super) places: Vec<PlaceCount>,
}

/// A place, and the posts that are about it.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlaceCount {
    pub place: NamedPlace,
    pub posts: f64,
}

/// How some posts are spread over the cells of one table.
#[derive(Clone, Debug, Default)]
pub(super) struct CellShares {
    pub shares: Vec<f64>,
    /// The training posts' shares.
    pub prior: Vec<f64>,
    /// For each cell, how certainly its posts are its own, from 0 to 1.
    pub certainty: Vec<f64>,
    /// The variance of a sum s of these, over s(1 − s).
    pub dispersion: f64,
}

impl CellShares {
    pub fn fit(posts: &Likelihoods, prior: &[f64], calibration: &CountCalibration) -> Self {
        let biases = calibration.biases(prior.len());
        let shares = posts.shares(prior, &biases);
        let certainty = posts.certainty(&shares, &biases);
        let dispersion = calibration.dispersion(posts.rows().len());
        Self { shares, prior: prior.to_vec(), certainty, dispersion }
    }

    /// The shares for a map. Words tell a district better than a cell, so EM piles a district's posts into
    /// whichever of its cells fits a little best, and a map would show that as a hot spot. So a cell keeps
    /// its posts only as far as they are certainly its own, and shares the rest with its neighbours.
    fn smoothed(&self, cells: &Cells) -> Vec<f64> {
        let prior = &self.prior;
        let centres: Vec<_> = cells.iter().map(|cell| cell.centre().to_vector()).collect();
        let mut smoothed = vec![0.0; centres.len()];
        for (cell, (&share, &certainty)) in self.shares.iter().zip(&self.certainty).enumerate() {
            if share > 0.0 {
                let near = nearest(centres[cell], &centres, prior);
                let usual: f64 = near.iter().map(|&(_, other)| prior[other]).sum();
                smoothed[cell] += share * certainty;
                for (_, other) in near {
                    smoothed[other] += share * (1.0 - certainty) * prior[other] / usual;
                }
            }
        }
        smoothed
    }

    /// The sum of the shares, each times its weight from 0 to 1, and that sum's variance. With weights of
    /// 0 and 1 alone, the variance is the dispersion times s(1 − s).
    fn sum(&self, weights: impl Iterator<Item = (usize, f64)>) -> (f64, f64) {
        let (mut mean, mut square) = (0.0, 0.0);
        for (cell, weight) in weights {
            mean += self.shares[cell] * weight;
            square += self.shares[cell] * weight * weight;
        }
        (mean, self.dispersion * (square - mean * mean).max(0.0))
    }
}

impl Census {
    /// The model that read the posts.
    pub fn model(&self) -> &GridModel {
        &self.model
    }

    /// The posts that are not from elsewhere. Every share is a fraction of these.
    pub fn posts(&self) -> u64 {
        self.posts
    }

    /// The posts that were left out, as they seem not to be from the model's region.
    pub fn elsewhere(&self) -> u64 {
        self.elsewhere
    }

    /// Of [`Self::posts`], those that say something of place.
    pub fn informative(&self) -> f64 {
        self.by_words as f64 + self.places.iter().map(|place| place.posts).sum::<f64>()
    }

    /// The share of the posts that is from each of the model's cells. A cell whose posts might as well be
    /// its neighbours' shares them, so sums of these are a little less sharp than [`Self::count`].
    pub fn surface(&self) -> Surface {
        let (cells, all) = (self.model.cells(), self.informative());
        let by_words = self.by_words as f64 / all;
        let mut shares = Vec::with_capacity(cells.len());
        let regions = self.model.0.regions.iter().zip(&self.regions);
        for ((region, part), share) in regions.zip(&self.over_regions.shares) {
            let own = part.smoothed(region.scorer.cells());
            shares.extend(own.iter().map(|own| own * share * by_words));
        }
        shares.resize(cells.len(), 0.0);
        if !self.places.is_empty() {
            let extents = CellExtents::new(cells);
            let area_km2 = |at: LatLon| cells.get(extents.nearest(at)).map_or(0.0, Cell::area_km2);
            for &PlaceCount { place, posts } in &self.places {
                let (location, extent_km) = (place.location, f64::from(place.extent_km));
                let is_large = 4.0 * extent_km * extent_km > area_km2(location);
                let points = if is_large { POINTS_OF_LARGE_PLACE } else { 1 };
                let disc = Footprint::Disc { centre: location, radius_km: extent_km };
                for point in disc.points(points) {
                    shares[extents.nearest(point)] += posts / all / points as f64;
                }
            }
        }
        Surface::of_probabilities(cells.clone(), shares, None)
    }

    /// Each cell's share of the posts over its share of the training posts, so 2 is twice as many as usual.
    /// It is `None` where none was. A model without posts guesses the usual shares from its places' people.
    pub fn relative(&self) -> Vec<Option<f64>> {
        let of_regions = self.regions.iter().zip(&self.over_regions.prior);
        let usual: Vec<f64> = match self.regions[..] {
            [] => self.model.prior().values().to_vec(),
            _ => of_regions
                .flat_map(|(part, &share)| part.prior.iter().map(move |it| it * share))
                .collect(),
        };
        let ratio =
            |(cell, own): (usize, &f64)| usual.get(cell).filter(|&&it| it > 0.0).map(|it| own / it);
        self.surface().values().iter().enumerate().map(ratio).collect()
    }

    /// The places of the posts that a name alone places, as in a model without training posts, each with its
    /// share, largest first. A place's span is in the first post that named it.
    pub fn places(&self) -> Vec<(NamedPlace, f64)> {
        let all = self.informative();
        let mut places: Vec<_> =
            self.places.iter().map(|place| (place.place, place.posts / all)).collect();
        places.sort_compact_by(|a, b| b.1.total_cmp(&a.1));
        places
    }

    /// The share of the posts that is from each area.
    pub fn count(&self, areas: &[Area]) -> Counts {
        let scorers = self.model.0.regions.iter().map(|region| &region.scorer);
        let mut all: Vec<_> = scorers.flat_map(footprints).collect();
        all.extend(self.footprints_of_places(areas));
        let (mut points, sums) = (SamplePoints::new(&all), AreaSummer::new(self));
        let areas = areas.iter().map(|area| sums.share(&points.shares_in(area))).collect();
        Counts { areas, outside: sums.share(&points.shares_left()) }
    }

    fn footprints_of_places(&self, areas: &[Area]) -> Vec<Footprint> {
        let disc =
            |it: &PlaceCount, radius_km| Footprint::Disc { centre: it.place.location, radius_km };
        let mut discs: Vec<_> =
            self.places.iter().map(|it| disc(it, it.place.extent_km.into())).collect();
        let mut middles = SamplePoints::with(&discs, 1);
        for area in areas.iter().filter(|_| !self.places.is_empty()) {
            let widest_km = (area.area_km2() / (COMPARABLE_SIZE * PI)).sqrt();
            for (index, _) in middles.shares_in(area) {
                let place = self.places[index].place;
                let extent_km = f64::from(place.extent_km);
                // Chile's extent follows its length, so its own outline is far smaller than its disc.
                let may_be_thin = matches!(place.kind, PlaceKind::Country | PlaceKind::Region);
                if extent_km <= widest_km
                    || (may_be_thin && extent_km <= area.reach_km(place.location))
                {
                    discs[index] = disc(&self.places[index], 0.0);
                }
            }
        }
        discs
    }
}

/// Writes, for example, `950 posts counted, 120 of them with no evidence; 50 from elsewhere left out`.
impl fmt::Display for Census {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (posts, elsewhere) = (self.posts, self.elsewhere);
        let (silent, plural) =
            (posts as f64 - self.informative(), if posts == 1 { "" } else { "s" });
        write!(
            out,
            "{posts} post{plural} counted, {silent:.0} of them with no evidence; {elsewhere} from \
             elsewhere left out"
        )
    }
}

/// The nearest cells that posts can be from, each after its squared distance.
fn nearest(from: Vector, centres: &[Vector], prior: &[f64]) -> Vec<(f64, usize)> {
    let mut near: Vec<(f64, usize)> = Vec::with_capacity(NEIGHBOURHOOD + 1);
    for (cell, &centre) in centres.iter().enumerate().filter(|&(cell, _)| prior[cell] > 0.0) {
        let square = (centre - from).dot(centre - from);
        if near.get(NEIGHBOURHOOD - 1).is_none_or(|furthest| square < furthest.0) {
            near.insert(near.partition_point(|other| other.0 <= square), (square, cell));
            near.truncate(NEIGHBOURHOOD);
        }
    }
    near
}

/// The posts of a [`Census`] in each of some areas.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// One for each area, in order. Where areas overlap, a post counts in each.
    pub areas: Vec<Share>,
    /// What falls in none.
    pub outside: Share,
}

/// The estimated part of a set of posts that is from one area.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Share {
    /// The number of posts, which is seldom whole.
    pub posts: f64,
    /// That, as a fraction of [`Census::posts`].
    pub share: f64,
    /// The true share is from here to `high` nine times in ten, for posts like the training posts.
    pub low: f64,
    /// The upper end of that interval.
    pub high: f64,
}

/// Where the posts of each of a region's cells lie.
fn footprints(scorer: &Scorer) -> impl Iterator<Item = Footprint> {
    scorer.cells().iter().map(move |cell| {
        let (block, lane) = (cell.index() / LANES, cell.index() % LANES);
        let spread = match scorer {
            Scorer::Adaptive(table) => table.geometry.points[block].spread.0[lane],
            Scorer::Bigram(_) => 0.0,
        };
        let spread_km = f64::from(spread).sqrt() * EARTH_RADIUS_KM;
        Footprint::of_cell(cell, scorer.cells().as_grid(), spread_km)
    })
}

/// Sums a census over an area. Footprints are numbered through the regions' cells, and then the places.
///
/// A share's variance has three terms. The model may put posts in the wrong region or cell, by as much as
/// held-out authors showed. Where an area cuts a cell, it is not known on which side its posts are. And
/// the posts that have evidence are a sample of all.
struct AreaSummer<'a> {
    census: &'a Census,
    places: CellShares,
    informative: f64,
}

impl<'a> AreaSummer<'a> {
    fn new(census: &'a Census) -> Self {
        let named: f64 = census.places.iter().map(|place| place.posts).sum();
        let places = CellShares {
            shares: census.places.iter().map(|place| place.posts / named).collect(),
            dispersion: DISPERSION_OF_NAMES + DISPERSION_OF_ONE_NAME / named.max(1.0),
            ..CellShares::default()
        };
        Self { census, places, informative: census.informative() }
    }

    /// `inside` has the footprints that reach into an area, in order, each with its share there.
    fn share(&self, mut inside: &[(usize, f64)]) -> Share {
        let Self { census, informative, .. } = *self;
        let (posts, by_words) = (census.posts as f64, census.by_words as f64 / informative);
        let weights =
            census.over_regions.shares.iter().map(|share| share * by_words).chain([1.0 - by_words]);
        let (mut first, mut share, mut variance, mut of_regions) = (0, 0.0, 0.0, Vec::new());
        for (part, weight) in census.regions.iter().chain([&self.places]).zip(weights) {
            let end = first + part.shares.len();
            let own = inside.split_off(..inside.partition_point(|&(shape, _)| shape < end));
            let own = own.unwrap_or_default().iter().map(|&(shape, cut)| (shape - first, cut));
            let (mean, misplaced) = part.sum(own.clone());
            // Half of a cell may hold from a tenth to nine tenths of its posts, and a few may be anywhere.
            let uncut = own.map(|(cell, cut)| {
                let unsure = weight * part.shares[cell] * cut * (1.0 - cut);
                unsure * unsure + unsure / posts
            });
            variance += weight * weight * misplaced + uncut.sum::<f64>();
            share += weight * mean;
            of_regions.push(mean);
            first = end;
        }
        let of_regions = of_regions.into_iter().take(census.regions.len()).enumerate();
        variance += by_words * by_words * census.over_regions.sum(of_regions).1;

        let used = informative - census.by_words as f64 + census.sampled as f64;
        let share = share.clamp(0.0, 1.0);
        let binomial = share * (1.0 - share);
        variance += binomial * (1.0 / used - 1.0 / posts);
        let (low, high) =
            interval(share, if binomial > 1e-9 { variance / binomial } else { 1.0 / used });
        Share { posts: share * posts, share, low, high }
    }
}

/// The ends of the interval around `share`, if a share s has the variance s(1 − s) × `dispersion`.
///
/// Wilson's (1927) takes that variance at each end, and so has a width at 0. But it never reaches 0 from
/// above, where an area with no posts is given a few of the others'. Wald's takes it at `share`, and does.
/// Each end is the further of the two.
fn interval(share: f64, dispersion: f64) -> (f64, f64) {
    let width = Z * Z * dispersion.max(0.0);
    let wald = (width * share * (1.0 - share)).sqrt();
    let wilson = |side: f64| (share + width / 2.0 + side * wald.hypot(width / 2.0)) / (1.0 + width);
    (wilson(-1.0).min(share - wald).max(0.0), wilson(1.0).max(share + wald).min(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interval_is_the_wider_of_walds_and_wilsons() {
        // Wilson's upper end for none of n is z² / (n + z²).
        assert!((interval(0.0, 1.0 / 20.0).1 - Z * Z / (20.0 + Z * Z)).abs() < 1e-12);
        // Wald's for 50 of 100 is a half, give or take z / 20.
        let (low, high) = interval(0.5, 1.0 / 100.0);
        assert!((low - (0.5 - Z / 20.0)).abs() < 1e-12 && (high - (0.5 + Z / 20.0)).abs() < 1e-12);
    }
}
