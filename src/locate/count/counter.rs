//! Reads each post of a set, and keeps a bounded sample of their likelihoods.

use std::{collections::BTreeMap, fmt};

use super::{CellShares, Census, CountCalibration, Likelihoods, RegionCountCalibration};
use crate::{
    Error, GridModel, Limits, NamedPlace, Result, Unplaced,
    lanes::Block,
    locate::{
        cells::CellExtents,
        locator::{Decision, Locator},
        name_evidence::NameEvidence,
        region::Scorer,
        terms::PostTerms,
    },
    random::Random,
    sort::SortCompact,
    workers::{Workers, ranges},
};

/// The sample has at most this many posts, or twice as many for several regions. Its own error is then a
/// small part of the model's.
const MAX_SAMPLE: usize = 1 << 14;
/// With many cells it has fewer, so that its likelihoods take at most 40 MB.
const MAX_LIKELIHOODS: usize = 10_000_000;
/// A post counts towards a region's cells only if it is this likely to be from that region.
const LIKELY: f64 = 0.5;
const POSTS_PER_JOB: usize = 512;

/// Takes any number of posts in bounded memory, and makes their [`Census`]. The result is the same
/// with any number of threads, and however the posts are split among calls.
pub struct Counter {
    model: GridModel,
    workers: Workers,
    priors: Vec<RegionPrior>,
    posts: u64,
    elsewhere: u64,
    /// The posts that are placed by their words.
    by_words: u64,
    /// Those that are placed by a name alone, by the numbers of the place or of the streets that cross there.
    places: BTreeMap<(u32, u32), (NamedPlace, u64)>,
    /// Each post draws a random key. These are the posts placed by their words whose key is at most
    /// `max_key`, which is halved whenever they grow too many.
    sample: Vec<(u64, PostLikelihoods)>,
    max_sample: usize,
    max_key: u64,
}

impl Counter {
    pub(crate) fn new(model: &GridModel, threads: usize) -> Result<Self> {
        let locator = &model.0;
        let prior = |scorer: &Scorer| RegionPrior {
            shares: unsmoothed(scorer, locator, &PostTerms::of(locator.rules, "")),
            extents: CellExtents::new(scorer.cells()),
        };
        let priors: Vec<_> = locator.regions.iter().map(|region| prior(&region.scorer)).collect();
        let widest =
            priors.iter().map(|prior| prior.shares.len()).max().unwrap_or(0) + priors.len();
        Ok(Self {
            model: model.clone(),
            workers: Workers::new(threads)?,
            max_sample: (MAX_SAMPLE * priors.len().clamp(1, 2))
                .min(MAX_LIKELIHOODS / widest.max(1)),
            priors,
            posts: 0,
            elsewhere: 0,
            by_words: 0,
            places: BTreeMap::new(),
            sample: Vec::new(),
            max_key: u64::MAX,
        })
    }

    /// Adds posts to the set.
    pub fn add(&mut self, texts: &[impl AsRef<str> + Sync]) {
        for texts in texts.chunks(self.max_sample / 4) {
            self.add_some(texts.len(), &|index| texts[index].as_ref());
        }
    }

    fn add_some<'a>(&mut self, count: usize, text: &(dyn Fn(usize) -> &'a str + Sync)) {
        let read = |index: usize| {
            let key = Random::new(self.posts + index as u64).next_u64();
            (key, self.evidence(text(index), key <= self.max_key))
        };
        let jobs = ranges(count, POSTS_PER_JOB);
        let evidence = self.workers.map(jobs, |some| some.map(read).collect::<Vec<_>>());
        self.posts += count as u64;
        for (key, evidence) in evidence.into_iter().flatten() {
            match evidence {
                PostEvidence::Elsewhere => self.elsewhere += 1,
                PostEvidence::NoEvidence => {}
                PostEvidence::Named(place) => {
                    let (own, other) = (place.number, place.crossed.unwrap_or(place.number));
                    self.places.entry((own.min(other), own.max(other))).or_insert((place, 0)).1 +=
                        1;
                }
                PostEvidence::Words(rows) => {
                    self.by_words += 1;
                    self.sample.extend(rows.map(|rows| (key, rows)));
                }
            }
        }
        while self.sample.len() > self.max_sample {
            self.max_key /= 2;
            self.sample.retain(|&(key, _)| key <= self.max_key);
        }
    }

    fn evidence(&self, text: &str, is_sampled: bool) -> PostEvidence {
        let (locator, region_shares) = (&self.model.0, is_sampled.then(Vec::new));
        let mut names = NameEvidence { region_shares, ..NameEvidence::default() };
        let terms = &locator.read(text);
        match locator.decide(terms, true, &mut names) {
            Err(Unplaced::Elsewhere(_)) => PostEvidence::Elsewhere,
            Err(_) => PostEvidence::NoEvidence,
            Ok(Decision { region: Some(region), .. }) => {
                PostEvidence::Words(is_sampled.then(|| self.likelihoods(terms, &names, region)))
            }
            Ok(decision) => {
                let place = decision.within(Limits::default()).ok().and_then(|it| it.place);
                place.map_or(PostEvidence::NoEvidence, PostEvidence::Named)
            }
        }
    }

    fn likelihoods(
        &self,
        terms: &PostTerms<'_>,
        names: &NameEvidence,
        region: usize,
    ) -> PostLikelihoods {
        let (locator, shares) = (&self.model.0, names.region_shares.as_deref().unwrap_or_default());
        let in_region = || {
            let words = unsmoothed(&locator.regions[region].scorer, locator, terms);
            let RegionPrior { shares: prior, extents } = &self.priors[region];
            (region, Likelihoods::with_names(words, prior, &names.components, extents))
        };
        let over_regions = || Likelihoods::row(shares, &locator.priors().regions);
        PostLikelihoods {
            over_regions: (!shares.is_empty()).then(over_regions),
            region: shares.get(region).is_none_or(|&share| share >= LIKELY).then(in_region),
        }
    }

    /// Estimates where the posts so far are from.
    ///
    /// # Errors
    /// [`Error::TooLittleData`] if each is from elsewhere, or has no term or place that the model knows.
    pub fn finish(&self) -> Result<Census> {
        if self.by_words == 0 && self.places.is_empty() {
            return Err(Error::TooLittleData(match (self.posts, self.elsewhere) {
                (0, _) => "there is no post to count".into(),
                (posts, elsewhere) => format!(
                    "no post says where in the model's region it is from: of {posts}, {elsewhere} \
                     seem to be from elsewhere, and {} have no term or place that the model knows",
                    posts - elsewhere
                ),
            }));
        }
        let (locator, rows) = (&self.model.0, || self.sample.iter().map(|(_, rows)| rows));
        let mut over_regions = Likelihoods::new(locator.regions.len());
        rows().flat_map(|rows| &rows.over_regions).for_each(|row| over_regions.push(row));
        let stored = locator.file.optional::<RegionCountCalibration>()?.unwrap_or_default();
        let over_regions = CellShares::fit(&over_regions, &locator.priors().regions, &stored.0);

        let mut calibrations = locator.file.sections::<CountCalibration>()?.into_iter();
        let jobs = (self.priors.iter().map(|prior| &prior.shares).enumerate())
            .map(|(region, prior)| (region, prior, calibrations.next().unwrap_or_default()));
        let regions = self.workers.map(jobs, |(region, prior, calibration)| {
            let mut over_cells = Likelihoods::new(prior.len());
            let own = rows().filter_map(|rows| rows.region.as_ref()).filter(|row| row.0 == region);
            own.for_each(|(_, row)| over_cells.push(row));
            CellShares::fit(&over_cells, prior, &calibration)
        });
        let mut places: Vec<_> = self.places.values().copied().collect();
        places.sort_compact_by(|a, b| b.1.cmp(&a.1));
        let (named, ours) = (places.iter().map(|it| it.1).sum(), self.posts - self.elsewhere);
        let unplaced = if regions.is_empty() { ours - named } else { 0 };
        Ok(Census {
            model: self.model.clone(),
            posts: ours - unplaced,
            unplaced,
            elsewhere: self.elsewhere,
            by_words: self.by_words,
            sampled: self.sample.len(),
            over_regions,
            regions,
            named,
            places,
        })
    }
}

impl fmt::Debug for Counter {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Counter").field("posts", &self.posts).finish_non_exhaustive()
    }
}

/// What one post tells a count.
enum PostEvidence {
    Elsewhere,
    NoEvidence,
    /// A name alone places it, where the model has no training posts.
    Named(NamedPlace),
    /// Its words place it. Only a post that is in the sample has their likelihoods.
    Words(Option<PostLikelihoods>),
}

struct PostLikelihoods {
    /// Only if there are several regions.
    over_regions: Option<Vec<Block>>,
    /// The post's likely region, and its row over that one's cells.
    region: Option<(usize, Vec<Block>)>,
}

/// The training posts' share of each of a region's cells, and how far those reach.
struct RegionPrior {
    shares: Vec<f64>,
    extents: CellExtents,
}

/// A posterior without the bigram method's smoothing. That would flatten each post's evidence, and EM
/// would make up for it by overshooting.
fn unsmoothed(scorer: &Scorer, locator: &Locator, terms: &PostTerms<'_>) -> Vec<f64> {
    match scorer {
        Scorer::Adaptive(_) => scorer.posterior(locator.file.bytes(), terms),
        Scorer::Bigram(bigram) => bigram.unsmoothed(locator.file.bytes(), terms),
    }
}
