//! Trains the adaptive method: a table for each region and, if there are several, a region classifier.

use super::{
    ByteBudget, CleanCorpus, Prediction,
    adaptive::{self, Fold, TablePlan, TableRole, TermWeighting},
    calibrate, counting,
    domain::WordFrequencies,
    file::{LocatorFile, TrainedRegion, coverage, whole_region},
    mixing,
    start::StartWeights,
};
use crate::{
    Result,
    format::encoded_len,
    locate::{
        classifier::{MAX_CELLS_IN_ALL, RegionChoice, RegionDistances},
        count::{CountCalibration, RegionCountCalibration},
        mixture::{Mixer, MixerNetwork},
        sections::{ElsewhereThreshold, StoredMixer, UnsureRadius},
    },
    names::table::StoredTable,
    progress::Reporter,
    workers::Workers,
};

/// The region classifier may take this share of a model's size. What it leaves goes to the regions.
const CLASSIFIER_SHARE: f64 = 0.25;
/// A cell's rings, offsets and labels take about half of this, so a region with little room gets fewer.
const BYTES_PER_CELL: usize = 1200;

/// Trains each region in turn.
pub(super) struct RegionTrainer<'a, 'b> {
    pub file: &'a mut LocatorFile,
    pub places: Option<&'a StoredTable>,
    pub start: &'a StartWeights,
    pub workers: &'a Workers,
    pub reporter: &'a mut Reporter<'b>,
}

impl RegionTrainer<'_, '_> {
    /// Returns the weights that the largest region came to.
    pub fn train(&mut self, posts: &CleanCorpus) -> Result<StartWeights> {
        let (settings, members) = (self.file.settings, posts.by_region());
        let regions = members.iter().len();
        if regions == 1 {
            return self.add_region(posts, self.file.budget(1.0), settings.cells, None);
        }
        let bytes = self.file.budget(CLASSIFIER_SHARE).tables;
        let start = &TermWeighting::untrained();
        let plan = TablePlan {
            settings: &settings,
            role: TableRole::Classifier,
            cells: regions,
            bytes,
            start,
            workers: self.workers,
        };
        let classifier = adaptive::train(posts, &plan, self.reporter)?;
        self.file.sections.append(classifier.sections);
        let for_counts = counting::calibration(posts, &classifier.geometry, &classifier.folds, &[]);
        self.file.sections.push(&RegionCountCalibration(for_counts));
        self.file.terms += classifier.terms;
        let routes = Routes::new(posts, &classifier.folds[0]);
        // Small regions go last, and need more than their share by posts, since cells cost the same.
        let need = |members: &[u32]| (members.len() as f64).sqrt();
        let mut fitted = Vec::new();
        for (number, own) in members.iter().enumerate() {
            let budget =
                self.file.budget(need(own) / members.iter().skip(number).map(need).sum::<f64>());
            let cells = settings
                .cells
                .min(MAX_CELLS_IN_ALL / regions)
                .min(budget.tables / BYTES_PER_CELL)
                .max(1);
            fitted.push(self.add_region(
                &posts.subset(own),
                budget,
                cells,
                Some((&routes, number)),
            )?);
        }
        routes.finish(self.file);
        Ok(fitted.swap_remove(0))
    }

    /// Among several regions, `routed` has the classifier's choices and this region's number.
    fn add_region(
        &mut self,
        posts: &CleanCorpus,
        budget: ByteBudget,
        cells: usize,
        routed: Option<(&Routes<'_>, usize)>,
    ) -> Result<StartWeights> {
        let (settings, workers) = (self.file.settings, self.workers);
        let stored = |network: &MixerNetwork, usual_names| StoredMixer {
            weights: network.blocks().flat_map(|block| block.0).collect(),
            usual_names,
        };
        let largest = stored(&self.start.mixer, vec![0; mixing::MAX_USUAL_NAMES]);
        let bytes = budget.tables.saturating_sub(CountCalibration::bytes(cells)).saturating_sub(
            self.places
                .map_or(0, |_| encoded_len(&largest) + encoded_len(&ElsewhereThreshold(0.0))),
        );
        let plan = TablePlan {
            settings: &settings,
            role: TableRole::Region,
            cells,
            bytes,
            start: &self.start.weighting,
            workers,
        };
        let mut table = adaptive::train(posts, &plan, self.reporter)?;

        self.reporter.report("calibrating", 0, 0)?;
        let words = WordFrequencies::new(posts, settings, budget.words);
        let named_posts = mixing::named_posts(posts, &table.folds, &words, self.places, workers);
        let mut mixer =
            Mixer::new(self.start.mixer.clone(), posts.authors() as u64, table.constant);
        if self.places.is_some() {
            mixing::fit(&mut mixer, posts, &named_posts);
            table.sections.push(&stored(&mixer.network, mixing::usual_names(posts, &named_posts)));
            table.sections.push(&ElsewhereThreshold(mixing::elsewhere_threshold(&named_posts)));
        }
        let (mut predictions, components) =
            mixing::predictions(&mixer, posts, &named_posts, workers);
        table.sections.push(&counting::calibration(
            posts,
            &table.geometry,
            &table.folds,
            &components,
        ));
        if let Some((routes, number)) = routed {
            routes.reweigh(number, &mut predictions);
        }
        let learned = TrainedRegion {
            tables: table.sections,
            terms: table.terms,
            constant: table.constant,
            predictions,
        };
        self.file.add_region(
            posts,
            learned,
            words,
            routed.map(|(routes, number)| routes.misrouted(number)),
        );
        Ok(StartWeights { weighting: table.weighting, mixer: mixer.network })
    }
}

/// Where the region classifier sends posts whose authors it had not seen.
struct Routes<'a> {
    posts: &'a CleanCorpus,
    fold: &'a Fold,
    /// For each of the fold's new authors.
    choices: Vec<RegionChoice>,
}

impl<'a> Routes<'a> {
    fn new(posts: &'a CleanCorpus, fold: &'a Fold) -> Self {
        let distances = RegionDistances::new(&fold.geometry.cells);
        let choices =
            fold.held_out_posts.iter().map(|held_out| distances.choose(held_out.posterior()));
        Self { posts, fold, choices: choices.collect() }
    }

    /// The weight of the posts for which `counts` holds, given the choice and the true region.
    fn weight(&self, counts: impl Fn(RegionChoice, usize) -> bool) -> f64 {
        let all = self.fold.held_out_posts.iter().zip(&self.choices);
        let counted =
            all.filter(|(held_out, choice)| counts(**choice, self.posts.region(held_out.post)));
        counted.map(|(held_out, _)| held_out.weight).sum()
    }

    /// The share of the posts surely sent to `region` that are from another.
    fn misrouted(&self, region: usize) -> f64 {
        let is_sent = |choice: RegionChoice| choice.is_sure() && choice.region == region;
        // As if one more post had been sure and right, in case none is sure.
        self.weight(|choice, truth| is_sent(choice) && truth != region)
            / (self.weight(|choice, _| is_sent(choice)) + 1.0)
    }

    /// Scales the weights of a region's predictions, so that they stand for the posts that are rightly
    /// sent to it.
    fn reweigh(&self, region: usize, predictions: &mut [Prediction]) {
        let sent = self.weight(|choice, truth| choice.region == region && truth == region);
        let scale = sent.max(f64::EPSILON)
            / predictions.iter().map(|prediction| prediction.weight).sum::<f64>();
        predictions.iter_mut().for_each(|prediction| prediction.weight *= scale);
    }

    /// Calibrates the radius of posts whose region is not sure, and counts misrouted posts among the
    /// held-out errors.
    fn finish(&self, file: &mut LocatorFile) {
        let mut unsure = Vec::new();
        for (held_out, choice) in self.fold.held_out_posts.iter().zip(&self.choices) {
            let guess = choice.widen(file.constants[choice.region]);
            let prediction = self.fold.prediction(self.posts, held_out, guess);
            unsure.extend((!choice.is_sure()).then_some(prediction));
            if choice.region != self.posts.region(held_out.post) && !file.predictions.is_empty() {
                file.predictions.push(prediction);
            }
        }
        let radius = calibrate::radius(&unsure, f64::MAX, coverage(self.posts));
        let radius = radius.unwrap_or_else(|| whole_region(self.posts, file.constants[0].location));
        file.sections.push(&UnsureRadius(radius));
    }
}
