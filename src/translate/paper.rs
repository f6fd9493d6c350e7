//! Lee, Lee and Hwang, "Map Translation Using Geo-tagged Social Media" (2014).
//!
//! Where the paper is silent:
//!
//! - A candidate is any tag in the target's script, with spellings merged. Ties go to the scarcer tag.
//! - A name outside the hierarchy is taken to lie below all of it.
//! - Its Table 3 shows two candidates. Over all of them, SB puts "Yehliu" and "restaurant" first.
//! - Its baseline of transliteration uses geolect's own similarity of sounds.

use hashbrown::{HashMap, HashSet};

use super::{
    input::{PaperOptions, PaperScore},
    store::{PhotoTag, Square, Tags},
    tag_view::{Blacklist, LocalTag, PerTag, RegionLevel, ScoredTag, Standing, TagView},
};
use crate::{
    geo::{EARTH_RADIUS_KM, Vector},
    sort::SortCompact,
};

/// The paper's method, prepared for one language and one map.
pub(super) struct Paper {
    score: PaperScore,
    blacklist: Blacklist,
    pruning: Option<Pruning>,
}

impl Paper {
    pub fn new(view: &TagView, options: PaperOptions, map_names: &[PhotoTag]) -> Self {
        let mut paper =
            Self { score: options.score, blacklist: Blacklist::default(), pruning: None };
        if options.hierarchy {
            paper.blacklist = Blacklist::new(&view.store, |region, standing| {
                let ranked = paper.rank_at(view, &LocalTag::everywhere(region), standing, 1);
                ranked.first().map(|best| best.tag.id)
            });
        }
        paper.pruning =
            options.pruning.then(|| Pruning::new(view.tags(), map_names, options.tolerance_km));
        paper
    }

    /// The first `limit` candidates, best first.
    pub fn rank(&self, view: &TagView, name: &LocalTag, limit: usize) -> Vec<ScoredTag> {
        self.rank_at(view, name, self.blacklist.standing(name.tag.id), limit)
    }

    fn rank_at(
        &self,
        view: &TagView,
        name: &LocalTag,
        standing: Standing<'_>,
        limit: usize,
    ) -> Vec<ScoredTag> {
        let by_frequency = match self.score {
            PaperScore::Frequency => true,
            PaperScore::Scarcity => false,
            PaperScore::FrequencyThenScarcity => standing.level == RegionLevel::Upper,
        };
        // |D - Dc|. It is 0 if every photo has the name, where 1 keeps the logarithm finite.
        let without_name = view.store.summary.photos.saturating_sub(name.tag.photos.into()).max(1);
        let mut ranked: Vec<ScoredTag> = view
            .candidates(name, usize::MAX)
            .filter(|(tag, _)| !standing.barred.contains(&tag.id))
            .map(|(tag, pair)| {
                // Equations 1 to 3.
                let scarcity = (without_name as f64 / f64::from(tag.photos.max(1))).log10();
                let score = f64::from(pair.photos) * if by_frequency { 1.0 } else { scarcity };
                ScoredTag { tag, pair, score, confidence: None }
            })
            .collect();
        ranked.sort_compact_by(ScoredTag::best_first);
        // A region's own translation is found all over it, so PN would always drop it.
        let pruning = self.pruning.as_ref().filter(|_| standing.level == RegionLevel::Outside);
        let is_kept =
            |found: &ScoredTag| !pruning.is_some_and(|pn| pn.drops(view.tags(), &found.tag));
        ranked.into_iter().filter(is_kept).take(limit).collect()
    }
}

/// PN, the paper's equation 4: a tag found at both places of a distant pair names no place.
struct Pruning {
    /// Where each of the map's names was photographed, from south to north. Names with fewer cells
    /// come first, since they are the likeliest to be distant from another.
    places: Vec<Vec<Vector>>,
    places_by_cell: HashMap<Square, Vec<u32>>,
    /// The tolerance as a chord of the unit sphere.
    tolerance: f64,
    verdicts: PerTag<bool>,
}

impl Pruning {
    fn new(tags: Tags<'_>, map_names: &[PhotoTag], tolerance_km: f64) -> Self {
        let cells_of = |name| tags.record(name).footprint.iter().map(|(cell, _)| cell).collect();
        let mut footprints: Vec<Vec<Square>> = map_names.iter().map(cells_of).collect();
        footprints.sort_compact_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        footprints.dedup();
        let mut places_by_cell = HashMap::<_, Vec<_>>::new();
        for (place, cells) in (0..).zip(&footprints) {
            cells.iter().for_each(|&cell| places_by_cell.entry(cell).or_default().push(place));
        }
        let angle = (tolerance_km / EARTH_RADIUS_KM).min(std::f64::consts::PI);
        let vectors = |cells: Vec<Square>| cells.into_iter().map(Square::vector).collect();
        let (places, tolerance) =
            (footprints.into_iter().map(vectors).collect(), 2.0 * (angle / 2.0).sin());
        Self { places, places_by_cell, tolerance, verdicts: PerTag::new(tags) }
    }

    /// Whether the paper's sum is above zero, which the first distant pair settles.
    fn drops(&self, tags: Tags<'_>, tag: &PhotoTag) -> bool {
        *self.verdicts.get(tag, || {
            let mut seen = HashSet::new();
            let mut met: Vec<(u32, Vector)> = Vec::new();
            for (cell, _) in tags.record(tag).footprint.iter() {
                let places = self.places_by_cell.get(&cell).into_iter().flatten();
                met.extend(places.filter(|&&it| seen.insert(it)).map(|&it| (it, cell.vector())));
            }
            // Places met within half the tolerance of one point are all near one another.
            let Some(&(_, first)) = met.first() else { return false };
            if met.iter().all(|&(_, at)| (at - first).length() <= self.tolerance / 2.0) {
                return false;
            }
            met.sort_compact_by_key(|&(place, _)| place);
            met.iter().enumerate().any(|(count, &(a, at_a))| {
                let mut far = met[..count].iter().filter(|other| !self.is_near(at_a, other.1));
                far.any(|other| self.are_distant(a, other.0))
            })
        })
    }

    fn is_near(&self, a: Vector, b: Vector) -> bool {
        (a - b).dot(a - b) <= self.tolerance * self.tolerance
    }

    fn are_distant(&self, larger: u32, smaller: u32) -> bool {
        let others = &self.places[larger as usize];
        self.places[smaller as usize].iter().all(|&at| {
            let south = others.partition_point(|other| other.z < at.z - self.tolerance);
            let mut band =
                others[south..].iter().take_while(|other| other.z <= at.z + self.tolerance);
            !band.any(|&other| self.is_near(at, other))
        })
    }
}
