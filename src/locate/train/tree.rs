//! Trains the adaptive method: a table for each region, and above several, a root that chooses.

use super::{
    Cleaned, Trial,
    adaptive::{self, Fold, Plan, Role},
    calibrate,
    file::{Learned, LocatorFile, coverage, whole_region},
};
use crate::{
    Error, Result,
    locate::{
        root::{Choice, Distances},
        sections::RootRadius,
    },
    progress::Reporter,
    workers::Workers,
};

/// The root may take this share of a model's size. What it leaves goes to the regions.
const ROOT_SHARE: f64 = 0.25;
/// A cell's rings, pins and labels take about half of this, so a region with little room gets fewer.
const BYTES_PER_CELL: usize = 1200;

pub(super) fn train(
    posts: &Cleaned,
    file: &mut LocatorFile,
    workers: &Workers,
    reporter: &mut Reporter,
) -> Result<()> {
    let settings = &file.settings.clone();
    let plan = Plan { settings, role: Role::Region, cells: settings.cells, bytes: 0, workers };
    let members = posts.by_region();
    let regions = members.iter().len();
    if regions == 1 {
        let room = file.room(1.0);
        let learned = region(posts, &Plan { bytes: room.tables, ..plan }, reporter)?;
        file.add_region(posts, learned, room, None)?;
    } else {
        let root_plan =
            Plan { role: Role::Root, cells: regions, bytes: file.room(ROOT_SHARE).tables, ..plan };
        let root = adaptive::train(posts, &root_plan, reporter)?;
        file.sections.append(root.sections);
        let routes = Routes::new(posts, &root.folds[0]);
        // Small regions go last, and need more than their share by posts, since cells cost the same.
        let need = |members: &[u32]| (members.len() as f64).sqrt();
        for (number, own) in members.iter().enumerate() {
            let room = file.room(need(own) / members.iter().skip(number).map(need).sum::<f64>());
            let cells = settings.cells.min(room.tables / BYTES_PER_CELL).max(1);
            let own = posts.subset(own);
            let mut learned = region(&own, &Plan { cells, bytes: room.tables, ..plan }, reporter)?;
            routes.reweigh(number, &mut learned.trials);
            file.add_region(&own, learned, room, Some(routes.misrouted()))?;
        }
        routes.finish(file);
        file.terms += root.terms;
    }
    if file.terms == 0 {
        let reason =
            "no term has enough authors to be kept; give more posts, or lower `min_authors`";
        return Err(Error::TooLittleData(reason.to_owned()));
    }
    Ok(())
}

fn region(posts: &Cleaned, plan: &Plan<'_>, reporter: &mut Reporter) -> Result<Learned> {
    let table = adaptive::train(posts, plan, reporter)?;
    reporter.report("calibrating the radius", 0, 0)?;
    let trials = table.folds.iter().flat_map(|fold| fold.trials(posts, plan.workers)).collect();
    Ok(Learned { tables: table.sections, terms: table.terms, constant: table.constant, trials })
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

    fn misrouted(&self) -> f64 {
        // As if one more post had been sure and right, in case none is sure.
        self.weight(|choice, truth| choice.is_sure() && choice.region != truth)
            / (self.weight(|choice, _| choice.is_sure()) + 1.0)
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
