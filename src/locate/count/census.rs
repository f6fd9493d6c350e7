//! The shares of a set of posts, for each cell and for any area.

use std::{f64::consts::PI, fmt};

use super::{Breakdown, CellShares, Contents, CountBy, Counts, breakdown::breakdown, holding};
use crate::{
    Area, Cell, EARTH_RADIUS_KM, GridModel, LatLon, NamedPlace, Result, Surface,
    geo::{SamplePoints, disc},
    lanes::LANES,
    locate::region::Scorer,
};

/// Sample points for all cells, and the fewest and most for one.
const POINTS: usize = 1 << 17;
const POINTS_EACH: (usize, usize) = (16, 1024);

/// Where a set of posts is from, or what places it is about. Posts from elsewhere are left out.
///
/// A model with training posts estimates it. Uncertain posts count too, and those that say nothing are taken
/// to be spread like the others. A model without posts counts what it finds: each post that
/// [`GridModel::locate`] places counts once, and the rest are left out.
///
/// ```
/// use geolect::{CountBy, GridModel};
///
/// let texts = ["Flooding in Rotterdam", "Utrecht is under water", "Rain in Hamburg", "so tired"];
/// let census = GridModel::world().census(&texts)?;
/// assert_eq!((census.posts(), census.unplaced()), (3, 1));
///
/// let countries = census.count_by(CountBy::Country)?;
/// assert_eq!(countries.places[0].country.as_deref(), Some("NL"));
/// assert_eq!(countries.counts.areas[0].posts, 2.0);
/// # Ok::<(), geolect::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Census {
    pub(super) model: GridModel,
    pub(super) posts: u64,
    pub(super) elsewhere: u64,
    pub(super) unplaced: u64,
    /// The posts that are placed by their words, and how many of them were in the sample.
    pub(super) by_words: u64,
    pub(super) sampled: usize,
    /// How those are spread over the regions, and within each.
    pub(super) over_regions: CellShares,
    pub(super) regions: Vec<CellShares>,
    /// The posts that a name alone places, in all and for each place, largest first.
    pub(super) named: u64,
    pub(super) places: Vec<(NamedPlace, u64)>,
}

impl Census {
    /// The model that read the posts.
    pub fn model(&self) -> &GridModel {
        &self.model
    }

    /// Whether the model has training posts, so that the shares are estimates and have intervals.
    pub fn is_estimate(&self) -> bool {
        !self.regions.is_empty()
    }

    /// The posts that are counted. Every share is a fraction of these.
    pub fn posts(&self) -> u64 {
        self.posts
    }

    /// The posts that were left out, as they seem not to be from the model's region.
    pub fn elsewhere(&self) -> u64 {
        self.elsewhere
    }

    /// The posts that a model without training posts left out, as it found no place in them.
    pub fn unplaced(&self) -> u64 {
        self.unplaced
    }

    /// Of [`Self::posts`], those that say something of place.
    pub fn informative(&self) -> f64 {
        (self.by_words + self.named) as f64
    }

    /// The share of the posts that is from each of the model's cells. A cell whose posts might as well be
    /// its neighbours' shares them, so sums of these are a little less sharp than [`Self::count`].
    ///
    /// A country or other wide place that mostly lies outside its cell is in none, so the sum may be under 1.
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
        for (place, posts) in &self.places {
            let cell = self.model.0.cells().extents().nearest(place.location);
            let area_km2 = cells.get(cell).map_or(0.0, Cell::area_km2);
            if !holding::is_wide(place) || area_km2 >= holding::size_km2(place) / 2.0 {
                shares[cell] += *posts as f64 / all;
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
        self.places.iter().map(|&(place, posts)| (place, posts as f64 / all)).collect()
    }

    /// The share of the posts that is from each area. A named place counts whole in the area that holds its
    /// point, unless most of it lies outside that area.
    pub fn count(&self, areas: &[Area]) -> Counts {
        let footprints = self.footprints();
        let each = (POINTS / footprints.len().max(1)).clamp(POINTS_EACH.0, POINTS_EACH.1);
        let places = || self.places.iter().map(|(place, _)| place);
        let mut cells = SamplePoints::new(&mut footprints.iter().map(|it| disc(it.0, it.1, each)));
        let mut middles = SamplePoints::new(&mut places().map(|place| vec![place.location]));
        let bodies: Vec<_> = places().map(holding::body).collect();
        let has_body: Vec<_> = bodies.iter().map(|body| !body.is_empty()).collect();
        let mut bodies = SamplePoints::new(&mut bodies.into_iter());
        let mut left: Vec<_> = self.places.iter().map(|&(_, posts)| posts).collect();
        let share = |area: &Area| {
            let (parts, area_km2, mut named) = (bodies.shares_in(area), area.area_km2(), 0);
            for (index, _) in middles.shares_in(area) {
                let (place, posts) = &self.places[index];
                let is_held = match has_body[index] {
                    true => parts.iter().any(|&(body, part)| body == index && part >= 0.5),
                    false => holding::fits(place, &self.model.name_of(place), area, area_km2),
                };
                if is_held {
                    (named, left[index]) = (named + posts, 0);
                }
            }
            Contents { cells: cells.shares_in(area), named }.share(self)
        };
        let areas = areas.iter().map(share).collect();
        let named: u64 = left.iter().sum();
        let astray: u64 = middles.shares_left().iter().map(|&(index, _)| left[index]).sum();
        let outside = Contents { cells: cells.shares_left(), named }.share(self);
        Counts { areas, outside, too_large: named - astray }
    }

    /// The share of the posts that is from each country, state or place.
    ///
    /// # Errors
    /// If the model has training posts, and the feature `atlas` is off.
    pub fn count_by(&self, by: CountBy) -> Result<Breakdown> {
        breakdown(self, by)
    }

    /// For each cell of each region, the centre and radius of a disc over which its posts are taken to lie.
    pub(super) fn footprints(&self) -> Vec<(LatLon, f64)> {
        let scorers = self.model.0.regions.iter().map(|region| &region.scorer);
        let cells = scorers.flat_map(|it| it.cells().iter().map(move |cell| (it, cell)));
        let footprint = |(scorer, cell): (&Scorer, Cell<'_>)| match scorer {
            Scorer::Adaptive(table) => {
                // The mean squared distance from a disc's centre is half its squared radius.
                let square =
                    table.geometry.points[cell.index() / LANES].spread.0[cell.index() % LANES];
                (cell.centre(), (2.0 * f64::from(square)).sqrt() * EARTH_RADIUS_KM)
            }
            Scorer::Bigram(_) => (cell.centre(), (cell.area_km2() / PI).sqrt()),
        };
        cells.map(footprint).collect()
    }
}

/// Writes, for example, `950 posts counted, 120 of them with no evidence; 50 from elsewhere left out`.
impl fmt::Display for Census {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { posts, elsewhere, unplaced, .. } = *self;
        write!(out, "{posts} post{} counted", if posts == 1 { "" } else { "s" })?;
        match self.is_estimate() {
            true => {
                write!(out, ", {} of them with no evidence", posts - self.by_words - self.named)
            }
            false => write!(out, "; {unplaced} with no place left out"),
        }?;
        match elsewhere {
            0 => Ok(()),
            _ => write!(out, "; {elsewhere} from elsewhere left out"),
        }
    }
}
