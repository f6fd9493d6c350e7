use std::{collections::BTreeMap, fmt};

use super::{
    Calibration, Census, Likelihoods, RootCalibration,
    census::Part,
    sighting::{Rows, Sighting, Spot, Table},
};
use crate::{
    Error, GridModel, Result,
    geo::Point,
    random::Random,
    workers::{Workers, ranges},
};

/// The sample has at most this many posts, or twice as many for several regions. Its own error is then a
/// small part of the model's.
const MAX_SAMPLE: usize = 1 << 14;
/// With many cells it has fewer, so that its likelihoods take at most 40 MB.
const MAX_LIKELIHOODS: usize = 10_000_000;
const POSTS_PER_JOB: usize = 512;

impl GridModel {
    /// Estimates where a set of posts is from. For posts that come in parts, use [`Self::counter`].
    ///
    /// # Errors
    /// As [`Counter::finish`].
    pub fn census(&self, texts: &[impl AsRef<str> + Sync]) -> Result<Census> {
        let mut counter = self.counter(0)?;
        counter.add(texts);
        counter.finish()
    }

    /// Starts a [`Census`]. With 0 `threads`, one for each core.
    ///
    /// # Errors
    /// Only if the threads cannot be started.
    pub fn counter(&self, threads: usize) -> Result<Counter> {
        let cells = || self.0.regions.iter().map(|region| region.scorer.cells());
        let widest = cells().map(|cells| cells.len()).max().unwrap_or(0) + cells().len();
        Ok(Counter {
            model: self.clone(),
            workers: Workers::new(threads)?,
            tables: self.0.tables(),
            posts: 0,
            elsewhere: 0,
            heard: 0,
            spots: BTreeMap::new(),
            sample: Vec::new(),
            max_sample: (MAX_SAMPLE * cells().len().clamp(1, 2))
                .min(MAX_LIKELIHOODS / widest.max(1)),
            max_lot: u64::MAX,
        })
    }
}

/// Takes any number of posts in bounded memory, and makes their [`Census`]. The result is the same
/// with any number of threads, and however the posts are split among calls.
pub struct Counter {
    model: GridModel,
    workers: Workers,
    tables: Vec<Table>,
    posts: u64,
    elsewhere: u64,
    /// The posts whose words were heard.
    heard: u64,
    spots: BTreeMap<(Point, u8), Spot>,
    /// Each post draws a lot. These are the heard ones whose lot is at most `max_lot`, which is halved
    /// whenever they grow too many.
    sample: Vec<(u64, Rows)>,
    max_sample: usize,
    max_lot: u64,
}

impl Counter {
    /// Adds posts to the set.
    pub fn add(&mut self, texts: &[impl AsRef<str> + Sync]) {
        for texts in texts.chunks(self.max_sample / 4) {
            self.add_some(texts.len(), &|index| texts[index].as_ref());
        }
    }

    fn add_some<'a>(&mut self, count: usize, text: &(dyn Fn(usize) -> &'a str + Sync)) {
        let Self { model, tables, posts, max_lot, .. } = &*self;
        let sight = |index: usize| {
            let lot = Random::new(posts + index as u64).next_u64();
            (lot, model.0.sight(text(index), lot <= *max_lot, tables))
        };
        let jobs = ranges(count, POSTS_PER_JOB);
        let sightings = self.workers.map(jobs, |some| some.map(sight).collect::<Vec<_>>());
        self.posts += count as u64;
        for (lot, sighting) in sightings.into_iter().flatten() {
            match sighting {
                Sighting::Elsewhere => self.elsewhere += 1,
                Sighting::NoEvidence => {}
                Sighting::Named(spot) => {
                    let key = (spot.place.location.into(), spot.place.kind as u8);
                    self.spots.entry(key).or_insert(Spot { posts: 0.0, ..spot }).posts +=
                        spot.posts;
                }
                Sighting::Heard(rows) => {
                    self.heard += 1;
                    self.sample.extend(rows.map(|rows| (lot, rows)));
                }
            }
        }
        while self.sample.len() > self.max_sample {
            self.max_lot /= 2;
            self.sample.retain(|&(lot, _)| lot <= self.max_lot);
        }
    }

    /// Estimates where the posts so far are from.
    ///
    /// # Errors
    /// [`Error::TooLittleData`] if each is from elsewhere, or has no term or place that the model knows.
    pub fn finish(&self) -> Result<Census> {
        if self.heard == 0 && self.spots.is_empty() {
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
        rows().filter(|rows| !rows.root.is_empty()).for_each(|rows| over_regions.push(&rows.root));
        let root = locator.file.optional::<RootCalibration>()?.map(|root| root.0);
        let root = Part::fit(&over_regions, &locator.priors().regions, &root.unwrap_or_default());

        let mut calibrations = locator.file.sections::<Calibration>()?.into_iter();
        let jobs = (self.tables.iter().map(|table| &table.prior).enumerate())
            .map(|(region, prior)| (region, prior, calibrations.next().unwrap_or_default()));
        let regions = self.workers.map(jobs, |(region, prior, calibration)| {
            let mut over_cells = Likelihoods::new(prior.len());
            let own = rows().filter_map(|rows| rows.region.as_ref()).filter(|row| row.0 == region);
            own.for_each(|(_, row)| over_cells.push(row));
            Part::fit(&over_cells, prior, &calibration)
        });
        Ok(Census {
            model: self.model.clone(),
            posts: self.posts - self.elsewhere,
            elsewhere: self.elsewhere,
            heard: self.heard,
            sampled: self.sample.len(),
            root,
            regions,
            spots: self.spots.values().copied().collect(),
        })
    }
}

impl fmt::Debug for Counter {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Counter").field("posts", &self.posts).finish_non_exhaustive()
    }
}
