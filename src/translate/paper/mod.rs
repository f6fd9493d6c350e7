//! Lee, Lee and Hwang, "Map Translation Using Geo-tagged Social Media" (2014).
//!
//! Where the paper is silent:
//!
//! - A candidate is any tag in the target's script, with spellings merged. Ties go to the scarcer tag.
//! - A name outside the hierarchy is taken to lie below all of it.
//! - Its Table 3 shows two candidates. Over all of them, SB puts "Yehliu" and "restaurant" first.
//! - Its baseline of transliteration uses geolect's own similarity of sounds.

mod pruning;

use self::pruning::Pruning;
use super::{
    PaperOptions, PaperScore,
    regions::{Blacklist, Level, Standing},
    scope::{Scope, Scored},
    sighting::Sighting,
    store::Tag,
};
use crate::sort::SortCompact;

/// The paper's method, prepared for one language and one map.
pub(super) struct Paper {
    score: PaperScore,
    blacklist: Blacklist,
    pruning: Option<Pruning>,
}

impl Paper {
    pub fn new(scope: &Scope, options: PaperOptions, map_names: &[Tag]) -> Self {
        let mut paper =
            Self { score: options.score, blacklist: Blacklist::default(), pruning: None };
        if options.hierarchy {
            paper.blacklist = Blacklist::new(scope.store(), |region, standing| {
                let ranked = paper.rank_at(scope, &Sighting::everywhere(region), standing, 1);
                ranked.first().map(|best| best.tag.id)
            });
        }
        paper.pruning =
            options.pruning.then(|| Pruning::new(scope.tags(), map_names, options.tolerance_km));
        paper
    }

    /// The first `limit` candidates, best first.
    pub fn rank(&self, scope: &Scope, name: &Sighting, limit: usize) -> Vec<Scored> {
        self.rank_at(scope, name, self.blacklist.standing(name.tag.id), limit)
    }

    fn rank_at(
        &self,
        scope: &Scope,
        name: &Sighting,
        standing: Standing<'_>,
        limit: usize,
    ) -> Vec<Scored> {
        let by_frequency = match self.score {
            PaperScore::Frequency => true,
            PaperScore::Scarcity => false,
            PaperScore::FrequencyThenScarcity => standing.level == Level::Upper,
        };
        // |D - Dc|. It is 0 if every photo has the name, where 1 keeps the logarithm finite.
        let without_name =
            scope.store().summary.photos.saturating_sub(name.tag.photos.into()).max(1);
        let mut ranked: Vec<Scored> = scope
            .candidates(name)
            .filter(|(tag, _)| !standing.barred.contains(&tag.id))
            .map(|(tag, pair)| {
                // Equations 1 to 3.
                let scarcity = (without_name as f64 / f64::from(tag.photos.max(1))).log10();
                let score = f64::from(pair.photos) * if by_frequency { 1.0 } else { scarcity };
                Scored { tag, pair, score, confidence: None }
            })
            .collect();
        ranked.sort_compact_by(Scored::best_first);
        // A region's own translation is found all over it, so PN would always drop it.
        let pruning = self.pruning.as_ref().filter(|_| standing.level == Level::Outside);
        let is_kept =
            |found: &Scored| !pruning.is_some_and(|pn| pn.drops(scope.tags(), &found.tag));
        ranked.into_iter().filter(is_kept).take(limit).collect()
    }
}
