use std::fmt;

use super::{Calibration, Likelihoods, sighting::Spot};
use crate::{
    Cell, GridModel, LatLon, NamedPlace, Surface, geo::Footprint, locate::cells::CellExtents,
    sort::SortCompact,
};

/// A place that is larger than its cell is shared among the cells under this many points.
const POINTS_OF_LARGE_PLACE: usize = 64;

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
    /// The posts whose words were heard, and how many of them were in the sample.
    pub(super) heard: u64,
    pub(super) sampled: usize,
    /// How those are spread over the regions, and within each.
    pub(super) root: Part,
    pub(super) regions: Vec<Part>,
    /// The posts that a name alone settled.
    pub(super) spots: Vec<Spot>,
}

/// How some posts are spread over the cells of one table.
#[derive(Clone, Debug, Default)]
pub(super) struct Part {
    pub shares: Vec<f64>,
    /// How the training posts were.
    pub prior: Vec<f64>,
    /// For each cell, how surely its posts are its own, from 0 to 1.
    pub sureness: Vec<f64>,
    /// The variance of a sum s of these, over s(1 − s).
    pub doubt: f64,
}

impl Part {
    pub fn fit(posts: &Likelihoods, prior: &[f64], calibration: &Calibration) -> Self {
        let leans = calibration.leans(prior.len());
        let shares = posts.shares(prior, &leans);
        let sureness = posts.sureness(&shares, &leans);
        let doubt = calibration.doubt(posts.rows().len());
        Self { shares, prior: prior.to_vec(), sureness, doubt }
    }
}

impl Census {
    /// The model that judged the posts.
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

    /// Of [`Self::posts`], those that say something of place. One that only may name a place counts in part.
    pub fn informative(&self) -> f64 {
        self.heard as f64 + self.spots.iter().map(|spot| spot.posts).sum::<f64>()
    }

    /// The share of the posts that is from each of the model's cells. A cell whose posts might as well be
    /// its neighbours' shares them, so sums of these are a little less sharp than [`Self::count`].
    pub fn surface(&self) -> Surface {
        let (cells, all) = (self.model.cells(), self.informative());
        let heard = self.heard as f64 / all;
        let mut shares = Vec::with_capacity(cells.len());
        for ((region, part), share) in
            self.model.0.regions.iter().zip(&self.regions).zip(&self.root.shares)
        {
            shares
                .extend(part.spilled(region.scorer.cells()).iter().map(|own| own * share * heard));
        }
        shares.resize(cells.len(), 0.0);
        if !self.spots.is_empty() {
            let extents = CellExtents::new(cells);
            let area_km2 = |at: LatLon| cells.get(extents.nearest(at)).map_or(0.0, Cell::area_km2);
            for &Spot { place: NamedPlace { location, .. }, extent_km, posts } in &self.spots {
                let is_large = 4.0 * extent_km * extent_km > area_km2(location);
                let points = if is_large { POINTS_OF_LARGE_PLACE } else { 1 };
                for point in
                    (Footprint::Disc { centre: location, radius_km: extent_km }).points(points)
                {
                    shares[extents.nearest(point)] += posts / all / points as f64;
                }
            }
        }
        Surface::of_probabilities(cells.clone(), shares, None)
    }

    /// Each cell's share of the posts over its share of the training posts, so 2 is twice as many as usual.
    /// It is `None` where none was. A model without posts guesses the usual shares from its places' people.
    pub fn relative(&self) -> Vec<Option<f64>> {
        let of_regions = self.regions.iter().zip(&self.root.prior);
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

    /// The places that alone settled posts, as all do in a model without training posts, each with its
    /// share, largest first. A place's span is in the first post that named it.
    pub fn places(&self) -> Vec<(NamedPlace, f64)> {
        let all = self.informative();
        let mut places: Vec<_> =
            self.spots.iter().map(|spot| (spot.place, spot.posts / all)).collect();
        places.sort_compact_by(|a, b| b.1.total_cmp(&a.1));
        places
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
