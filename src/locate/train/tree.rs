//! Trains the adaptive method: a table for each region, and above several, a root that chooses.

use super::{
    Cleaned, Room, Trial, Weights,
    adaptive::{self, Fold, Gate, Plan, Role},
    calibrate, counting,
    familiarity::WordUse,
    file::{Learned, LocatorFile, coverage, whole_region},
    mixing,
};
use crate::{
    Result,
    format::encoded_len,
    learn::Network,
    locate::{
        count::{Calibration, RootCalibration},
        mixture::Mixer,
        root::{Choice, Distances, MAX_CELLS_IN_ALL},
        sections::{FarBar, RootRadius, StoredMixer},
    },
    names::table::StoredTable,
    progress::Reporter,
    workers::Workers,
};

/// The root may take this share of a model's size. What it leaves goes to the regions.
const ROOT_SHARE: f64 = 0.25;
/// A cell's rings, pins and labels take about half of this, so a region with little room gets fewer.
const BYTES_PER_CELL: usize = 1200;

/// Trains each region in turn.
pub(super) struct Tree<'a, 'b> {
    pub file: &'a mut LocatorFile,
    pub places: Option<&'a StoredTable>,
    pub start: &'a Weights,
    pub workers: &'a Workers,
    pub reporter: &'a mut Reporter<'b>,
}

impl Tree<'_, '_> {
    /// Returns the weights that the largest region came to.
    pub fn train(&mut self, posts: &Cleaned) -> Result<Weights> {
        let (settings, members) = (self.file.settings, posts.by_region());
        let regions = members.iter().len();
        if regions == 1 {
            return self.add_region(posts, self.file.room(1.0), settings.cells, None);
        }
        let bytes = self.file.room(ROOT_SHARE).tables;
        let start = &Gate::untrained();
        let plan = Plan {
            settings: &settings,
            role: Role::Root,
            cells: regions,
            bytes,
            start,
            workers: self.workers,
        };
        let root = adaptive::train(posts, &plan, self.reporter)?;
        self.file.sections.append(root.sections);
        let for_counts = counting::calibration(posts, &root.geometry, &root.folds, &[]);
        self.file.sections.push(&RootCalibration(for_counts));
        self.file.terms += root.terms;
        let routes = Routes::new(posts, &root.folds[0]);
        // Small regions go last, and need more than their share by posts, since cells cost the same.
        let need = |members: &[u32]| (members.len() as f64).sqrt();
        let mut fitted = Vec::new();
        for (number, own) in members.iter().enumerate() {
            let room =
                self.file.room(need(own) / members.iter().skip(number).map(need).sum::<f64>());
            let cells = settings
                .cells
                .min(MAX_CELLS_IN_ALL / regions)
                .min(room.tables / BYTES_PER_CELL)
                .max(1);
            fitted.push(self.add_region(
                &posts.subset(own),
                room,
                cells,
                Some((&routes, number)),
            )?);
        }
        routes.finish(self.file);
        Ok(fitted.swap_remove(0))
    }

    /// Among several regions, `routed` has the root's routes and this region's number.
    fn add_region(
        &mut self,
        posts: &Cleaned,
        room: Room,
        cells: usize,
        routed: Option<(&Routes<'_>, usize)>,
    ) -> Result<Weights> {
        let (settings, workers) = (self.file.settings, self.workers);
        let stored = |network: &Network, usual_names| StoredMixer {
            weights: network.weights().collect(),
            usual_names,
        };
        let largest = stored(&self.start.mixer, vec![0; mixing::MAX_USUAL_NAMES]);
        let bytes = room.tables.saturating_sub(Calibration::bytes(cells)).saturating_sub(
            self.places.map_or(0, |_| encoded_len(&largest) + encoded_len(&FarBar(0.0))),
        );
        let plan = Plan {
            settings: &settings,
            role: Role::Region,
            cells,
            bytes,
            start: &self.start.gate,
            workers,
        };
        let mut table = adaptive::train(posts, &plan, self.reporter)?;

        self.reporter.report("calibrating", 0, 0)?;
        let words = WordUse::new(posts, settings, room.words);
        let cases = mixing::cases(posts, &table.folds, &words, self.places, workers);
        let mut mixer =
            Mixer::new(self.start.mixer.clone(), posts.authors() as u64, table.constant);
        if self.places.is_some() {
            mixing::fit(&mut mixer, posts, &cases);
            table.sections.push(&stored(&mixer.network, mixing::usual_names(posts, &cases)));
            table.sections.push(&FarBar(mixing::far_bar(&cases)));
        }
        let (mut trials, bumps) = mixing::trials(&mixer, posts, &cases, workers);
        table.sections.push(&counting::calibration(posts, &table.geometry, &table.folds, &bumps));
        if let Some((routes, number)) = routed {
            routes.reweigh(number, &mut trials);
        }
        let learned = Learned {
            tables: table.sections,
            terms: table.terms,
            constant: table.constant,
            trials,
        };
        self.file.add_region(
            posts,
            learned,
            words,
            routed.map(|(routes, number)| routes.misrouted(number)),
        );
        Ok(Weights { gate: table.gate, mixer: mixer.network })
    }
}

/// Where the root sends posts whose authors it had not seen.
struct Routes<'a> {
    posts: &'a Cleaned,
    fold: &'a Fold,
    /// For each of the fold's strangers.
    choices: Vec<Choice>,
}

impl<'a> Routes<'a> {
    fn new(posts: &'a Cleaned, fold: &'a Fold) -> Self {
        let distances = Distances::new(&fold.geometry.cells);
        let choices = fold.strangers.iter().map(|stranger| distances.choose(stranger.posterior()));
        Self { posts, fold, choices: choices.collect() }
    }

    /// The weight of the posts for which `counts` holds, given the choice and the true region.
    fn weight(&self, counts: impl Fn(Choice, usize) -> bool) -> f64 {
        let all = self.fold.strangers.iter().zip(&self.choices);
        let counted =
            all.filter(|(stranger, choice)| counts(**choice, self.posts.region(stranger.post)));
        counted.map(|(stranger, _)| stranger.weight).sum()
    }

    /// The share of the posts surely sent to `region` that are from another.
    fn misrouted(&self, region: usize) -> f64 {
        let is_sent = |choice: Choice| choice.is_sure() && choice.region == region;
        // As if one more post had been sure and right, in case none is sure.
        self.weight(|choice, truth| is_sent(choice) && truth != region)
            / (self.weight(|choice, _| is_sent(choice)) + 1.0)
    }

    /// Makes a region's own trials stand for the posts that are rightly sent to it.
    fn reweigh(&self, region: usize, trials: &mut [Trial]) {
        let sent = self.weight(|choice, truth| choice.region == region && truth == region);
        let scale = sent.max(f64::EPSILON) / trials.iter().map(|trial| trial.weight).sum::<f64>();
        trials.iter_mut().for_each(|trial| trial.weight *= scale);
    }

    /// Calibrates the radius of doubtful posts, and counts misrouted posts among the held-out errors.
    fn finish(&self, file: &mut LocatorFile) {
        let mut doubtful = Vec::new();
        for (stranger, choice) in self.fold.strangers.iter().zip(&self.choices) {
            let guess = choice.doubt(file.constants[choice.region]);
            let trial = self.fold.trial(self.posts, stranger, guess);
            doubtful.extend((!choice.is_sure()).then_some(trial));
            if choice.region != self.posts.region(stranger.post) && !file.trials.is_empty() {
                file.trials.push(trial);
            }
        }
        let radius = calibrate::radius(&doubtful, f64::MAX, coverage(self.posts));
        let radius = radius.unwrap_or_else(|| whole_region(self.posts, file.constants[0].location));
        file.sections.push(&RootRadius(radius));
    }
}
